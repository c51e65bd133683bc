package custom

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

// A generator is a program that gets a seed as its last argument, and prints a case.
type generator struct {
	*program

	mu            sync.Mutex
	runs, changes int
	last          string
	ignoresSeeds  bool
}

func newGenerator(spec Program, load loader) *generator {
	return &generator{program: newProgram(spec, i18n.M("the generator %s", spec.Path), load, quickToBuild(spec))}
}

// seedOf gives case i of a run's seed a number that fits any program's int.
func seedOf(runSeed uint64, i int) string {
	const casesPerSeed, largest = 1_000_003, 1<<31 - 1
	return strconv.FormatUint(((runSeed-1)*casesPerSeed+uint64(i))%largest+1, 10)
}

func printsNoCase(o engine.Outcome) bool { return !o.Answered() || engine.Trim(o.Output) == "" }

// generatorRule lets two runs print different cases, since any case will do.
var generatorRule = engine.WarmRule{
	Agree:        func(warm, fresh engine.Outcome) bool { return printsNoCase(warm) == printsNoCase(fresh) },
	IsSuspicious: printsNoCase,
}

// print returns the case that the generator prints for a seed.
func (g *generator) print(ctx context.Context, seed string) (string, error) {
	o, err := g.run(ctx, run.Call{Args: append(slices.Clip(g.Args), seed)}, engine.FullEffort, generatorRule)
	if err != nil {
		return "", err
	}
	text, fault := g.textOf(o)
	switch {
	case o.Ending.Verdict() == engine.TLE && !g.IsFound:
		return "", i18n.Errorf("%v", fault) // another try would take as long
	case !fault.IsZero():
		return "", g.blame(nil, i18n.M("with the seed %s, %v", seed, fault))
	case g.keepsRepeating(text):
		return "", g.blame(nil, i18n.M("%v keeps printing the same case: "+
			"it must take its seed from its last argument, not from the clock", g.name))
	}
	return text, nil
}

// openTest runs a program that takes no seed, and prints one test of a folder.
func (g *generator) openTest(ctx context.Context) (io.ReadCloser, error) {
	if err := g.build(); err != nil && ctx.Err() == nil {
		return nil, g.blame(nil, i18n.MessageOf(err))
	}
	o, err := g.runAs(ctx, run.Call{}, engine.FullEffort, engine.Fresh)
	if err != nil {
		return nil, err
	}
	text, fault := g.textOf(o)
	if !fault.IsZero() {
		return nil, g.blame(nil, fault)
	}
	return io.NopCloser(strings.NewReader(text)), nil
}

// textOf returns what a run printed, or else why that is no case.
func (g *generator) textOf(o engine.Outcome) (text string, fault i18n.Message) {
	switch {
	case !o.Answered():
		fault = i18n.M("%v failed: %v", g.name, howItEnded(o))
	case o.Output == "":
		fault = i18n.M("%v printed nothing", g.name)
	}
	return strings.ReplaceAll(o.Output, "\r\n", "\n"), fault
}

// keepsRepeating is true of a generator whose first cases hardly change from one to the
// next, as when it takes its seed from the clock.
func (g *generator) keepsRepeating(text string) bool {
	const fewRuns, manyRuns, runsPerChange = 10, 36, 6
	g.mu.Lock()
	defer g.mu.Unlock()
	g.runs++
	if g.runs > manyRuns {
		return g.ignoresSeeds
	}
	if g.runs > 1 && text != g.last {
		g.changes++
	}
	g.last = text
	if g.runs == fewRuns && g.changes == 0 || g.runs == manyRuns && g.changes < manyRuns/runsPerChange {
		g.ignoresSeeds = true
	}
	return g.ignoresSeeds
}

// blame discards a case. If the user named the generator, nobody passes while it is at fault.
func (g *generator) blame(c problem.Case, reason i18n.Message) error {
	if g.IsFound {
		return &engine.ValidationError{Reason: reason}
	}
	return &engine.InconclusiveError{Case: c, Reason: reason}
}

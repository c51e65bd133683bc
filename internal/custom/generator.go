package custom

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

// A generator is a program that gets a seed as its first argument, and prints a case.
type generator struct {
	*member
	freshOnly atomic.Bool

	mu            sync.Mutex
	runs, changes int
	last          string
	ignoresSeeds  bool
}

// seedOf gives case i of a run's seed a number that fits any program's int.
func seedOf(runSeed uint64, i int) string {
	const casesPerSeed, largest = 1_000_003, 1<<31 - 1
	return strconv.FormatUint(((runSeed-1)*casesPerSeed+uint64(i))%largest+1, 10)
}

// print returns what a program prints, and why that is no case if it is none.
func (g *generator) print(ctx context.Context, args ...string) (text, fault string, err error) {
	mode := engine.Quick
	if g.freshOnly.Load() {
		mode = engine.Fresh
	}
	o, err := g.run(ctx, run.Call{Args: args}, patient, mode)
	if printedNothing := engine.Trim(o.Output) == ""; err == nil && o.Warm && (printedNothing || o.Ending == engine.Crashed) {
		o, err = g.run(ctx, run.Call{Args: args}, patient, engine.Fresh)
		g.freshOnly.Store(o.Answered() && engine.Trim(o.Output) != "")
	}
	switch {
	case err != nil:
	case o.Ending.Verdict() == engine.TLE && !g.IsFound:
		err = i18n.Errorf("%v failed: %s", g, howItEnded(o)) // another try would take as long
	case !o.Answered():
		fault = "failed: " + howItEnded(o)
	case o.Output == "":
		fault = "printed nothing"
	}
	return strings.ReplaceAll(o.Output, "\r\n", "\n"), fault, err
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

// generate returns case i of the generators, which take turns.
func (j *Jury) generate(ctx context.Context, runSeed uint64, i int) (engine.TestCase, error) {
	g, seed := j.generators[i%len(j.generators)], seedOf(runSeed, i/len(j.generators))
	e := engine.TestCase{Name: g.Path + " " + seed, IsGiven: true, IsPresumed: g.IsFound}
	text, fault, err := g.print(ctx, seed)
	if err != nil {
		return e, err
	} else if fault != "" {
		return e, g.blame(nil, "with the seed %s, %v %s", seed, g, fault)
	}
	if g.keepsRepeating(text) {
		return e, g.blame(nil, "%v keeps printing the same case: "+
			"it must take its seed from its first argument, not from the clock", g)
	}

	e.Case = j.spec.Inputs.CaseOf("its output", text)
	if err := e.Case.Validate(); err != nil {
		fault = err.Error()
	} else if !e.IsPresumed {
		if fault, err = j.admit(ctx, e.Case); err != nil {
			return e, err
		}
		e.IsAdmitted = true
	}
	if fault != "" {
		return e, g.blame(e.Case, "with the seed %s, %v printed an invalid case: %s", seed, g, fault)
	}
	j.remember(e.Case)
	return e, nil
}

// blame loses a case. If the user named the generator, nobody passes while it is at fault.
func (g *generator) blame(c problem.Case, format string, args ...any) error {
	reason := fmt.Sprintf(format, args...)
	if g.IsFound {
		return &engine.RejectedError{Reason: reason}
	}
	return &engine.DoubtError{Case: c, Reason: reason}
}

func (j *Jury) remember(c problem.Case) {
	const maxCases, maxBytes = 300, 100 << 10
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.made) < maxCases && len(c.String()) <= maxBytes {
		j.made = append(j.made, c)
	}
}

func (j *Jury) madeSoFar() []problem.Case {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.made[:len(j.made):len(j.made)]
}

// tests builds a program that prints a test only when that is read.
func (j *Jury) tests() (tests []engine.Test) {
	for _, test := range j.spec.Tests {
		t := engine.Test{Name: test.Path, AnswerPath: test.AnswerPath}
		if test.Maker != nil {
			maker := &generator{member: j.newMember("generator", *test.Maker)}
			t.Name, t.Text = maker.Path, maker.printTest
		} else if test.Path == "" {
			t.Name, t.Text = "the empty input", func(context.Context) (string, error) { return "", nil }
		}
		tests = append(tests, t)
	}
	return tests
}

func (g *generator) printTest(ctx context.Context) (string, error) {
	g.freshOnly.Store(true)
	if err := g.ready(); err != nil && ctx.Err() == nil {
		return "", g.blame(nil, "%v", err)
	}
	text, fault, err := g.print(ctx)
	if fault != "" {
		err = g.blame(nil, "%v %s", g, fault)
	}
	return text, err
}

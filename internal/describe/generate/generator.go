// Package generate makes valid inputs of a description, of the kinds that find bugs.
package generate

import (
	"errors"
	"runtime"
	"sync"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// A Generator makes the cases of one description. It is safe for concurrent use.
type Generator struct {
	description *syntax.Description
	// maxSize, if not 0, is what no size goes above unless its least value does.
	maxSize int
	hints   *Hints
	// tests is the repeat of the test cases in an input, or nil.
	tests      *syntax.Repeat
	allowances map[*syntax.Var]allowance
	// witness is a small case that is known to be valid.
	witness *input.Case
}

// How long a case is looked for: in attempts, and in the bytes that they come to.
type patience struct{ attempts, bytes int }

// A draw counts as so many bytes, whether or not it can be used.
const bytesPerDraw = 16

var (
	forWitness = patience{attempts: 3000, bytes: 30 << 20}
	forCase    = patience{attempts: 60, bytes: 4 * input.MaxBytes}
)

// New returns a generator whose sizes stay at or below maxSize, if that is not 0.
// If it can find no input that satisfies the description, it says what was in the way.
func New(d *syntax.Description, maxSize int) (*Generator, error) {
	g := &Generator{description: d, maxSize: maxSize, hints: &Hints{}, tests: testsOf(d), allowances: allowancesOf(d)}
	var obstacle *input.Misfit
	g.witness, obstacle = g.search(dice{engine.Seeded(0, 0)}, Level{}, forWitness)
	if g.witness != nil {
		g.witness = g.witness.Compact()
		return g, nil
	}
	reason := i18n.M("no input was found that satisfies this: %v", obstacle.Err)
	if maxSize > 0 {
		reason = i18n.M("no input was found that satisfies this with sizes up to %d: %v", maxSize, obstacle.Err)
	}
	return nil, &syntax.Error{Name: d.Name, Place: obstacle.Rule, Reason: reason}
}

// With returns a generator that also draws on some hints.
func (g *Generator) With(hints *Hints) *Generator {
	with := *g
	with.hints = hints
	return &with
}

// testsOf finds the test cases: a block that repeats as often as the first line, and
// nothing else, says.
func testsOf(d *syntax.Description) *syntax.Repeat {
	root := d.Root
	if len(root.Inner) == 1 && len(root.Vars) == 1 && root.Inner[0].Kind == syntax.Times && root.Inner[0].Count.IsPlainName() {
		return root.Inner[0]
	}
	return nil
}

// A case takes several times the memory of its text while it is made. So large ones are
// made one at a time, and what that leaves behind is collected at once.
const (
	largeReach = 100_000
	largeBytes = 512 << 10
)

var makingLarge sync.Mutex

// Make returns a valid case, as near to a level as the description allows.
func (g *Generator) Make(source engine.Choices, level Level) *input.Case {
	if level.SizeBound >= largeReach {
		makingLarge.Lock()
		defer makingLarge.Unlock()
	}
	c, _ := g.search(dice{source}, level, forCase)
	if c == nil {
		return g.witness
	}
	if len(c.String()) >= largeBytes {
		c = c.Compact()
		runtime.GC()
	}
	return c
}

// search makes attempts until one is valid. Otherwise it returns the commonest obstacle.
func (g *Generator) search(d dice, level Level, left patience) (*input.Case, *input.Misfit) {
	var commonest *input.Misfit
	met := map[syntax.Place]int{}
	for failures := 1; failures <= left.attempts && left.bytes > 0; failures++ {
		m := g.newMaker(d, level)
		c, err := m.make()
		if err == nil {
			return c, nil
		}
		left.bytes -= m.spent + m.Work + m.draws*bytesPerDraw
		obstacle, hasRule := errors.AsType[*input.Misfit](err)
		if !hasRule {
			obstacle = &input.Misfit{Rule: g.description.Root.Place, Err: err}
		}
		isTooLarge := errors.Is(obstacle.Err, errTooLarge)
		if !isTooLarge {
			met[obstacle.Rule]++
		}
		if commonest == nil || met[obstacle.Rule] > met[commonest.Rule] || errors.Is(commonest.Err, errTooLarge) {
			commonest = obstacle
		}

		switch {
		case !isTooLarge:
			level = level.afterMisfit(d, failures)
		case !level.takesAllRoom:
			level = level.smaller(m.largestReach, m.excess())
		default:
			return nil, obstacle
		}
	}
	return nil, commonest
}

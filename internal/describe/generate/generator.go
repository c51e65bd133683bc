// Package generate makes valid inputs of a description, of the kinds that find bugs.
package generate

import (
	"cmp"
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
	// maxSize is the user's limit on every size, or 0. A size whose range starts above it takes its least value.
	maxSize int
	hints   *Hints
	// tests is the repeat of the test cases in an input, or nil.
	tests     *syntax.Repeat
	sumLimits map[*syntax.Var]sumLimit
	// fallback is a small valid case, which is returned when a search finds none.
	fallback *input.Case
}

// A searchBudget limits the search for one case: the attempts, and the bytes that they may add up to.
type searchBudget struct{ attempts, bytes int }

// bytesPerDraw is what one draw takes from a searchBudget, whether or not its value is used.
const bytesPerDraw = 16

var (
	fallbackBudget = searchBudget{attempts: 3000, bytes: 30 << 20}
	caseBudget     = searchBudget{attempts: 60, bytes: 4 * input.MaxBytes}
)

// New returns a generator whose sizes stay at or below maxSize, if that is not 0. If it finds no input that
// satisfies the description, its error names the rule that was broken most often.
func New(d *syntax.Description, maxSize int) (*Generator, error) {
	g := &Generator{description: d, maxSize: maxSize, hints: &Hints{}, tests: testsOf(d), sumLimits: sumLimitsOf(d)}
	violation := checkLeastSize(d)
	if violation == nil {
		g.fallback, _, violation = g.search(random{engine.Seeded(0, 0)}, Level{}, fallbackBudget)
	}
	if violation == nil {
		g.fallback = g.fallback.Compact()
		return g, nil
	}
	reason := i18n.M("no input was found that satisfies this: %v", violation.Err)
	if maxSize > 0 {
		reason = i18n.M("no input was found that satisfies this with sizes up to %d: %v", maxSize, violation.Err)
	}
	return nil, &syntax.Error{Name: d.Name, Place: violation.Rule, Reason: reason}
}

// WithHints returns a generator that also uses some hints.
func (g *Generator) WithHints(hints *Hints) *Generator {
	with := *g
	with.hints = hints
	return &with
}

// testsOf returns the repeat of the test cases, if the input is one number and a block that repeats that often.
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
	largeSizeBound = 100_000
	largeBytes     = 512 << 10
)

var makingLarge sync.Mutex

// Make returns a valid case, as near to a level as the description allows.
func (g *Generator) Make(source engine.Choices, level Level) *input.Case {
	if level.SizeBound >= largeSizeBound {
		makingLarge.Lock()
		defer makingLarge.Unlock()
	}
	const manyInvalid = 6
	c, invalid, _ := g.search(random{source}, level, caseBudget)
	if c == nil || invalid >= manyInvalid {
		c = g.grow(random{source}, cmp.Or(c, g.fallback), level)
	}
	if len(c.String()) >= largeBytes {
		c = c.Compact()
		runtime.GC()
	}
	return c
}

// search makes attempts until one is valid, and counts those that broke a rule. If none is valid, it
// returns an error of the rule that most of them broke.
func (g *Generator) search(rng random, level Level, left searchBudget) (_ *input.Case, invalid int, commonest *input.ValidationError) {
	counts := map[syntax.Place]int{} // of the attempts that broke each rule
	for failures := 1; failures <= left.attempts && left.bytes > 0; failures++ {
		m := g.newMaker(rng, level)
		c, err := m.make()
		if err == nil {
			return c, invalid, nil
		}
		left.bytes -= m.bytesUsed + m.Work + m.draws*bytesPerDraw
		violation, hasRule := errors.AsType[*input.ValidationError](err)
		if !hasRule {
			violation = &input.ValidationError{Rule: g.description.Root.Place, Err: err}
		}
		isTooLarge := errors.Is(violation.Err, errTooLarge)
		if !isTooLarge {
			counts[violation.Rule]++
			invalid++
		}
		if commonest == nil || counts[violation.Rule] > counts[commonest.Rule] || errors.Is(commonest.Err, errTooLarge) {
			commonest = violation
		}

		switch {
		case !isTooLarge:
			level = level.afterInvalid(rng, failures)
		case !level.hasFullBudget:
			level = level.smaller(m.largestBound, m.excess())
		default:
			return nil, invalid, violation
		}
	}
	return nil, invalid, commonest
}

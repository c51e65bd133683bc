package custom

import (
	"cmp"
	"context"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// A Group is how some tests are judged. A case that is shrunk stays in the group of its test.
type Group struct {
	// Tolerance and Layout hold if there is no checker. A description's `output` replaces the tolerance.
	Tolerance describe.Tolerance
	Layout    engine.Layout

	CheckerArgs []string
	// ValidatorArgs are by the validator's path.
	ValidatorArgs map[string][]string
}

// groups are all those of a problem. There is at least one.
type groups []*Group

// of returns the group of a case. A case that has none may be of any, so it is legal if one of
// them allows it, and an output is right if one of them accepts it.
func (all groups) of(tc engine.TestCase) groups {
	if g, _ := tc.Group.(*Group); g != nil {
		return groups{g}
	}
	return all
}

// A comparer judges outputs with the problem's checker, or else token by token.
type comparer struct {
	groups  groups
	checker *checker // nil if there is none
	// stated is the description's tolerance, or nil if it has no `output` that compares tokens.
	stated        *describe.Tolerance
	needsAny      bool // the description says `output any`
	isStrict      bool
	isInteractive bool
}

func newComparer(spec Spec, load loader, n *notes) *comparer {
	c := &comparer{groups: spec.Groups, isStrict: spec.IsStrict && !spec.StatesLayout, isInteractive: spec.Interactor != nil}
	if t, isStated := spec.Inputs.Tolerance(); isStated {
		c.stated, c.needsAny = t, t == nil
	}
	if spec.Checker != nil {
		c.checker = newChecker(spec, load, n)
	}
	return c
}

// check is an [engine.Checker].
func (c *comparer) check(ctx context.Context, tc engine.TestCase, got string) (first *engine.Mismatch, err error) {
	for _, g := range c.groups.of(tc) {
		mismatch, err := c.checkIn(ctx, tc, g, got)
		if mismatch == nil {
			return nil, err
		}
		first = cmp.Or(first, mismatch)
	}
	return first, nil
}

func (c *comparer) checkIn(ctx context.Context, tc engine.TestCase, g *Group, got string) (*engine.Mismatch, error) {
	switch {
	case c.checker != nil && !tc.HasAnswer():
		return c.checker.checkAlone(ctx, tc, g, got)
	case c.checker != nil:
		return c.checker.check(ctx, tc, g, got)
	case c.isInteractive:
		return nil, nil // the interactor has accepted the run
	case c.needsAny:
		return nil, nil // answers are still wanted, to print or to export
	}
	tolerance, layout := c.toleranceOf(g), g.Layout
	if c.isStrict && !tolerance.IsFloat { // a judge reads real numbers with a checker, which skips white space
		layout = engine.SameLines
	}
	return engine.WithLayout(engine.ByTokens(tolerance.SameToken), layout)(ctx, tc, got)
}

// canCompare is false if nothing can tell a right output from a wrong one, even with the answer.
func (c *comparer) canCompare() bool { return !c.needsAny || c.checker != nil || c.isInteractive }

func (c *comparer) toleranceOf(g *Group) *describe.Tolerance { return cmp.Or(c.stated, &g.Tolerance) }

// noteWideTolerances is for a typing mistake such as 1e6 for 1e-6.
func (c *comparer) noteWideTolerances(n *notes) {
	for _, g := range c.groups {
		t := c.toleranceOf(g)
		if widest := max(t.Absolute, t.Relative); widest >= 1 && c.checker == nil {
			n.add(i18n.M("The tolerance for numbers is %v, so even a number that is far off passes. Is a minus sign missing?", widest))
		}
	}
}

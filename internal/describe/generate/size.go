package generate

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// maxFewTests is the usual limit on test cases: a failure among few is easier to read.
const maxFewTests = 3

// size draws a name that counts or lengths depend on.
func (m *maker) size(v *syntax.Var, span input.Span, try int) value.Value {
	span = m.withinAllowance(v, span)
	reach := m.level.SizeBound
	switch {
	case m.tests != nil && v == m.tests.Count.Var && !m.level.ManyTests:
		if m.level.Full || m.chance(60) {
			return span.Low
		}
		reach = min(reach, maxFewTests-1)
	case v.IsExponent:
		reach = bits.Len(uint(reach))
	case m.level.Full:
	case m.chance(12):
		reach = min(reach, 2) // one thin side, or few queries
	case reach <= SizeBounds[SmallSteps-1] && m.followsAnotherSize(v) && m.chance(15):
		reach *= 3 // a dense graph, or many queries
	}
	if m.maxSize > 0 {
		span.High = span.Nearest(value.Int(m.maxSize))
	}
	last, _ := value.Min(span.Last(), value.Int(input.MaxBytes)).Int64()
	reach = min(reach+try, int(last))
	if m.retries > 0 || try > 0 {
		return span.At(m.logUpTo(value.Int(reach)))
	}
	drawn := span.At(value.Int(m.within(reach)))
	if !m.level.Full && m.chance(15) {
		// The length of an array in the program, or of a block.
		span.High = span.At(value.Int(reach))
		return m.number(oneOf(m.dice, notable, mined), nil, span)
	}
	return drawn
}

func (m *maker) followsAnotherSize(v *syntax.Var) bool {
	return slices.ContainsFunc(v.Field.Owner.Vars[:v.Column], func(other *syntax.Var) bool { return other.IsSize })
}

// within draws how far a size goes, and favours the far end.
func (m *maker) within(reach int) int {
	m.largestReach = max(m.largestReach, reach)
	switch {
	case m.level.Full || reach == 0:
		return reach
	case m.chance(35):
		return m.Between(0, reach)
	case m.chance(30):
		return reach
	}
	return m.Between(reach/2, reach)
}

// length draws the length of a text or a list that no name gives.
func (m *maker) length(least, most, reach int) int {
	if m.maxSize > 0 {
		most = min(most, m.maxSize)
	}
	if most <= least {
		return least
	}
	return least + m.within(min(reach, most-least))
}

// An allowance is a condition sum(n) <= k or sum(len(s)) <= k. Sizes cannot be
// changed afterwards, so they are drawn within it.
type allowance struct {
	across *syntax.Repeat
	op     syntax.Op
	limit  *syntax.Expr
}

func allowancesOf(d *syntax.Description) map[*syntax.Var]allowance {
	allowances := map[*syntax.Var]allowance{}
	for _, r := range d.Repeats {
		for _, item := range r.Bodies[0] {
			c, isCondition := item.(*syntax.Condition)
			if !isCondition || len(c.AnyOf) > 1 {
				continue
			}
			for _, claim := range claimsOf(c.AnyOf[0]) {
				if v, across := summedSize(claim.subject); v != nil && claim.limitsFromAbove() {
					allowances[v] = allowance{across: across, op: claim.op, limit: claim.other}
				}
			}
		}
	}
	return allowances
}

// summedSize returns n of sum(n) if that is a size, or s of sum(len(s)), and the
// repeat that is summed.
func summedSize(e *syntax.Expr) (*syntax.Var, *syntax.Repeat) {
	if e.Op != syntax.Sum || e.Args[0].List == nil {
		return nil, nil
	}
	term, list := e.Args[0], e.Args[0].List
	isSize := term.Op == syntax.Name && term.Var.IsSize
	isLength := term.Op == syntax.Len && term.Args[0].Var.Field.IsText()
	if !isSize && !isLength {
		return nil, nil
	}
	return list.Name.Var, list.Repeats[0]
}

// withinAllowance narrows the span of a size, or of a length, to what is left for it.
func (m *maker) withinAllowance(v *syntax.Var, span input.Span) input.Span {
	a, isLimited := m.allowances[v]
	if !isLimited {
		return span
	}
	limit, err := m.Number(a.limit)
	if err != nil {
		return span // it uses a name that comes later
	}
	if a.op == syntax.Less {
		limit = limit.Sub(value.Int(1))
	}
	left := limit.Sub(m.fields[v.Field.ID].used[v])
	rowsLeft := value.Int(max(m.planned[a.across.ID]-m.Row(a.across).Index, 1))
	forOthers := rowsLeft.Sub(value.Int(1)).Mul(span.Low)
	if m.level.Full {
		forOthers = left.Sub(left.Div(rowsLeft))
	}
	span.High = span.Nearest(left.Sub(forOthers))
	if a.op == syntax.Equal && rowsLeft.Equal(value.Int(1)) && v.Field.Owner == a.across {
		span.Low = span.High
	}
	return span
}

func (m *maker) chargeAllowance(v *syntax.Var, drawn value.Value) {
	if _, isLimited := m.allowances[v]; !isLimited {
		return
	}
	if drawn.IsText() {
		drawn = value.Int(input.Length(drawn))
	}
	state := &m.fields[v.Field.ID]
	if state.used == nil {
		state.used = map[*syntax.Var]value.Value{}
	}
	state.used[v] = state.used[v].Add(drawn)
}

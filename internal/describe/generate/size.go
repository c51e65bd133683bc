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
	span = m.withinSumLimit(v, span)
	if m.maxSize > 0 {
		span.High = span.Nearest(value.Int(m.maxSize))
	}
	sizeBound, isSmall := m.level.SizeBound, m.level.SizeBound <= SizeBounds[SmallSteps-1]
	switch {
	case m.tests != nil && v == m.tests.Count.Var && !m.level.ManyTests:
		if m.level.Full || m.chance(60) {
			return span.Low
		}
		sizeBound = min(sizeBound, maxFewTests-1)
	case v.IsExponent:
		sizeBound = bits.Len(uint(sizeBound))
	case m.level.Full && m.level.VariesSizes && m.dependsOnAnother(v):
		return span.At(m.logUpTo(value.Min(span.Last(), value.Int(sizeBound))))
	case m.level.Full:
	case isSmall && m.followsAnotherSize(v) && m.chance(20):
		// A size such as the number of edges or of marked cells reaches the square of the others.
		square := min((sizeBound+2)*(sizeBound+2), maxNearlyAll)
		if isWithinReach := span.Last().Less(value.Int(square)); isWithinReach {
			return span.At(value.Max(span.Last().Sub(value.Int(oneOf(m.random, 0, 0, 1, 2))), value.Value{}))
		}
		sizeBound = oneOf(m.random, 3*sizeBound, 3*sizeBound, min(sizeBound*sizeBound, square))
	case m.chance(12):
		sizeBound = min(sizeBound, 2) // one thin side, or few queries
	}
	last := value.Min(span.Last(), value.Int(input.MaxBytes)).AsInt()
	sizeBound = min(sizeBound+try, last)
	if staysLargest := m.level.Full && v != v.Field.Vars[0] && v.Field.Relation != ""; !staysLargest && (m.retries > 0 || try > 0) {
		return span.At(m.logUpTo(value.Int(sizeBound)))
	}
	drawn := span.At(value.Int(m.within(sizeBound)))
	if !m.level.Full && m.chance(15) {
		// A power of two or a number from the program may be the length of one of its arrays or blocks.
		span.High = span.At(value.Int(sizeBound))
		return m.number(oneOf(m.random, nearPower, nearHint), nil, span)
	}
	return drawn
}

// maxNearlyAll bounds a size that is let beyond its level to come near its own limit.
const maxNearlyAll = 1000

// sizeChoice picks one of the spans of a size such as n in 1|10|1000..2000, among those that the level reaches.
func (m *maker) sizeChoice(spans []input.Span) input.Span {
	spans = slices.SortedFunc(slices.Values(spans), func(a, b input.Span) int { return value.Compare(a.Low, b.Low) })
	limit := spans[0].Low.Add(value.Int(m.level.SizeBound))
	if m.maxSize > 0 {
		limit = value.Min(limit, value.Int(m.maxSize))
	}
	for len(spans) > 1 && limit.Less(spans[len(spans)-1].Low) {
		spans = spans[:len(spans)-1]
	}
	if m.level.Full {
		return spans[len(spans)-1]
	}
	return pick(m.random, spans)
}

// dependsOnAnother is true of k in both `k in 1..n` and `k<=n in 1..9`.
func (m *maker) dependsOnAnother(v *syntax.Var) bool {
	f := v.Field
	return f.Choices[0].High.Vars() != nil || f.Relation != "" && v == f.Vars[0]
}

func (m *maker) followsAnotherSize(v *syntax.Var) bool {
	isSize := func(other *syntax.Var) bool { return other.IsSize }
	return slices.ContainsFunc(v.Field.Owner.Vars[:v.Column], isSize) || slices.ContainsFunc(v.Field.Choices[0].High.Vars(), isSize)
}

// within draws how far a size goes above its least value, and favours the upper half of the bound.
func (m *maker) within(sizeBound int) int {
	m.largestBound = max(m.largestBound, sizeBound)
	switch {
	case m.level.Full || sizeBound == 0:
		return sizeBound
	case m.chance(35):
		return m.Between(0, sizeBound)
	case m.chance(30):
		return sizeBound
	}
	return m.Between(sizeBound/2, sizeBound)
}

// length draws the length of a text or a list whose length is not a name in the input.
func (m *maker) length(minLength, maxLength, sizeBound int) int {
	if m.maxSize > 0 {
		maxLength = min(maxLength, m.maxSize)
	}
	if maxLength <= minLength {
		return minLength
	}
	return minLength + m.within(min(sizeBound, maxLength-minLength))
}

// A sumLimit is a condition such as sum(n) <= k or sum(len(s)) <= k. A size cannot be changed once rows have
// been built for it, so it is drawn within what is left of the limit.
type sumLimit struct {
	across *syntax.Repeat
	op     syntax.Op
	limit  *syntax.Expr
}

func sumLimitsOf(d *syntax.Description) map[*syntax.Var]sumLimit {
	sumLimits := map[*syntax.Var]sumLimit{}
	for _, r := range d.Repeats {
		for _, item := range r.Bodies[0] {
			c, isCondition := item.(*syntax.Condition)
			if !isCondition || len(c.AnyOf) > 1 {
				continue
			}
			for _, constraint := range constraintsOf(c.AnyOf[0]) {
				if v, across := summedSize(constraint.subject); v != nil && constraint.limitsFromAbove() {
					sumLimits[v] = sumLimit{across: across, op: constraint.op, limit: constraint.other}
				}
			}
		}
	}
	return sumLimits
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

// withinSumLimit narrows the span of a size, or of a length, so that the later rows still fit its sumLimit.
func (m *maker) withinSumLimit(v *syntax.Var, span input.Span) input.Span {
	a, isLimited := m.sumLimits[v]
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

func (m *maker) addToSum(v *syntax.Var, drawn value.Value) {
	if _, isLimited := m.sumLimits[v]; !isLimited {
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

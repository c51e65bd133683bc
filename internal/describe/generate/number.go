package generate

import (
	"math/big"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A style is a way to draw a number.
type style int

const (
	nearZero style = iota
	uniform
	nearLow
	nearHigh
	nearEnds
	logUniform    // each number of digits is as likely
	nearPower     // next to a power of two or ten, or a square
	nearHint      // next to a number from a program or a sample
	roundFraction // a half, a quarter or a tenth of the way
	nearEarlier   // next to an earlier value, or to what two of them make
	mixed         // another style for each value
)

// styles are picked from at random. One that finds more bugs is listed more often.
var styles = []style{
	nearZero, nearZero, uniform, uniform, uniform, nearLow, nearHigh, nearHigh, nearEnds,
	logUniform, logUniform, nearPower, nearHint, roundFraction, nearEarlier, mixed, mixed,
}

// anyStyle picks a style other than mixed.
func (m *maker) anyStyle() style { return pick(m.random, styles[:slices.Index(styles, mixed)]) }

// A caseDistribution is the random choices that all the fields of one case share.
type caseDistribution struct {
	// shared, if not nil, is the distribution that every field starts from.
	shared *distribution
	// shapePercent is the chance that a list is made sorted, reversed, constant or periodic.
	shapePercent int
	// maxMagnitude is how far a number may be from zero, or 0 for no limit.
	maxMagnitude value.Value
	// numbers and texts are a few earlier values of the case, which later ones may resemble.
	numbers, texts []value.Value
	textDistribution
	// reusePercent is the chance that a row of one form takes a value of an earlier row, of any form.
	reusePercent int
}

func (m *maker) chooseCaseDistribution() {
	m.alphabets = map[string]*alphabet{}
	if m.level.Fill == AnyValues {
		if m.chance(35) {
			m.shared = m.newDistribution()
		}
		m.shapePercent, m.reusePercent = oneOf(m.random, 0, 0, 30, 80), oneOf(m.random, 0, 30, 70)
	}
	if m.level.Digits > 0 {
		m.maxMagnitude, _ = value.Int(10).Pow(value.Int(m.level.Digits))
		m.maxMagnitude = value.Max(m.maxMagnitude, value.Int(3*m.level.SizeBound))
	}
}

func (m *maker) remember(v value.Value) {
	const kept = 16
	list := &m.numbers
	if v.IsText() {
		list = &m.texts
	}
	if len(*list) < kept {
		*list = append(*list, v)
	} else {
		(*list)[m.bytesUsed%kept] = v
	}
}

// A distribution is how one field draws its values throughout a case.
type distribution struct {
	style  style
	spread int // how many steps from its point a style such as nearLow may go
	// If poolSize is not 0, the first values are kept in pool, and all later ones are picked from it.
	poolSize int
	pool     []value.Value
	choices  weights
	fill     Fill
	textStyle
	// prefersRanges sets the style ofRanges for a class that has several.
	prefersRanges bool
}

// distributionFor chooses how a field draws its values.
func (m *maker) distributionFor(f *syntax.Field) *distribution {
	if m.level.Fill != HighParameters {
		return m.newDistribution()
	}
	if f.StandsAlone() && !f.IsText() {
		return m.extremeDistribution(AllHighest)
	}
	return &distribution{style: uniform}
}

func (m *maker) newDistribution() *distribution {
	if m.shared != nil {
		return new(*m.shared)
	}
	if m.level.Fill != AnyValues {
		return m.extremeDistribution(m.level.Fill)
	}
	dist := &distribution{style: pick(m.random, styles), spread: oneOf(m.random, 1, 2, 3, 5, 10, 30)}
	dist.textStyle, dist.prefersRanges = m.anyTextStyle(), m.chance(40)
	if m.chance(20) {
		dist.poolSize = m.Between(2, 6)
	}
	return dist
}

// extremeDistribution gives one value again and again, and others near it only if that is rejected.
func (m *maker) extremeDistribution(fill Fill) *distribution {
	if fill == EachAtAnEnd {
		fill = Fill(m.Between(int(AllHighest), int(AllEqual)))
	}
	dist := &distribution{fill: fill}
	switch fill {
	case AllHighest:
		dist.style = nearHigh
	case AllLowest:
		dist.style = nearLow
	case AllEqual:
		dist.style, dist.poolSize = logUniform, 1
	}
	return dist
}

// widen raises the spread, after a value was rejected.
func (dist *distribution) widen() { dist.spread = min(dist.spread+1, input.MaxBytes) }

// choice picks one of the spans and patterns of a domain: by weight at the first try, and uniformly after that.
func (dist *distribution) choice(m *maker, choices, try int) int {
	if try > 0 {
		return m.below(choices)
	}
	if len(dist.choices) != choices {
		dist.choices = m.weights(choices)
	}
	return dist.choices.draw(m.random)
}

// weights are the cumulative weights of some choices. They are nil if there is only one.
type weights []int

// weights draws equal or skewed weights, so that in some cases a choice is rare, and in others nearly the only one.
func (rng random) weights(choices int) weights {
	if choices == 1 {
		return nil
	}
	totals, total := make(weights, choices), 0
	isEven := rng.chance(35)
	for i := range totals {
		total++
		if !isEven {
			total += oneOf(rng, 0, 2, 5, 20)
		}
		totals[i] = total
	}
	return totals
}

func (w weights) draw(rng random) int {
	if w == nil {
		return 0
	}
	choice, _ := slices.BinarySearch(w, rng.Between(1, w[len(w)-1]))
	return choice
}

func (m *maker) drawNumber(dist *distribution, span input.Span) value.Value {
	if dist.poolSize > 0 && len(dist.pool) == dist.poolSize {
		if v := pick(m.random, dist.pool); v.IsNumber() {
			return span.Nearest(v)
		}
	}
	s := dist.style
	if s == mixed {
		s = m.anyStyle()
	}
	v := m.number(s, dist, span)
	if len(dist.pool) < dist.poolSize {
		dist.pool = append(dist.pool, v)
	}
	return v
}

// withinMagnitude narrows a span to at most maxMagnitude on each side of its number that is nearest to zero.
func (m *maker) withinMagnitude(span input.Span) input.Span {
	if m.maxMagnitude.Sign() == 0 {
		return span
	}
	middle := span.Nearest(value.Value{})
	span.Low, span.High = span.Nearest(middle.Sub(m.maxMagnitude)), span.Nearest(middle.Add(m.maxMagnitude))
	return span
}

// number draws from a span. Only the styles nearZero, nearLow, nearHigh and nearEnds use dist.
func (m *maker) number(s style, dist *distribution, span input.Span) value.Value {
	span = m.withinMagnitude(span)
	last := span.Last()
	near := func() value.Value { return m.upTo(value.Min(last, value.Int(dist.spread))) }
	if s == nearEnds {
		s = oneOf(m.random, nearLow, nearHigh)
	}
	switch s {
	case nearLow:
		return span.At(near())
	case nearHigh:
		return span.At(last.Sub(near()))
	case nearZero:
		unit := span.Step
		if !unit.IsWhole() && dist.spread%2 == 1 {
			unit = value.Int(1)
		}
		return m.besideZero(span, near().Mul(unit))
	case logUniform:
		return m.besideZero(span, m.logUpTo(last).Mul(span.Step))
	case roundFraction:
		parts := oneOf(m.random, 2, 4, 10)
		return span.At(last.Mul(value.Int(m.Between(0, parts))).Div(value.Int(parts)))
	case nearPower, nearHint, nearEarlier:
		const tries = 4
		for range tries {
			target := m.boundaryValue(s, span).Add(span.Step.Mul(value.Int(oneOf(m.random, 0, 0, -1, 1))))
			if span.Low.Sign() < 0 && m.chance(30) {
				target = target.Neg()
			}
			if !target.Less(span.Low) && !span.High.Less(target) {
				return span.Nearest(target)
			}
		}
	}
	return span.At(m.upTo(last))
}

// besideZero goes a distance from the number that is nearest to zero, to either side.
func (m *maker) besideZero(span input.Span, distance value.Value) value.Value {
	middle := span.Nearest(value.Value{})
	if span.Low.Less(middle) && (middle.Equal(span.High) || m.chance(50)) {
		distance = distance.Neg()
	}
	return span.Nearest(middle.Add(distance))
}

// boundaryValue returns a number near which programs tend to go wrong.
func (m *maker) boundaryValue(s style, span input.Span) value.Value {
	switch {
	case s == nearHint && len(m.hints.numbers) > 0:
		return pick(m.random, m.hints.numbers)
	case s == nearEarlier && len(m.numbers) > 0:
		a, b := pick(m.random, m.numbers), pick(m.random, m.numbers)
		switch m.below(6) {
		case 0:
			return a.Add(b)
		case 1:
			return a.Sub(b)
		case 2:
			return a.Mul(value.Int(m.Between(2, 4)))
		}
		return a
	}
	magnitude := value.Max(span.Low.Abs(), span.High.Abs()).Div(value.Int(1))
	switch m.below(5) {
	case 0:
		root := m.logUpTo(value.Big(new(big.Int).Sqrt(magnitude.BigInt())))
		return root.Mul(root)
	case 1:
		power, _ := value.Int(10).Pow(value.Int(m.below(input.Length(magnitude))))
		return power
	case 2:
		return value.PowerOfTwo(oneOf(m.random, 7, 8, 15, 16, 31, 31, 32, 32, 53, 63, 64)) // where a type ends
	}
	return value.PowerOfTwo(m.Between(0, magnitude.Bits()))
}

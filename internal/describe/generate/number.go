package generate

import (
	"math/big"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/value"
)

// A style is a way to draw a number.
type style int

const (
	nearZero style = iota
	evenly
	nearLow
	nearHigh
	nearEnds
	byLength // each number of digits is as likely
	notable  // next to a power of two or ten, or a square
	mined    // next to a number from a program or a sample
	coarse   // a half, a quarter or a tenth of the way
	echo     // next to an earlier value, or to what two of them make
	mixed    // another style for each value
)

// styles has the more fruitful ones twice.
var styles = []style{
	nearZero, nearZero, evenly, evenly, evenly, nearLow, nearHigh, nearHigh, nearEnds,
	byLength, byLength, notable, mined, coarse, echo, mixed, mixed,
}

// anyStyle is never mixed.
func (m *maker) anyStyle() style { return pick(m.dice, styles[:slices.Index(styles, mixed)]) }

// A taste is what all the fields of a case have in common.
type taste struct {
	// shared, if not nil, is the habit that every field starts from.
	shared       *habit
	shapePercent int
	// ceiling is how large a number may be, or 0.
	ceiling value.Value
	// numbers and texts are the latest values.
	numbers, texts []value.Value
	spelling
}

func (m *maker) chooseTaste() {
	if m.chance(35) {
		m.shared = m.newHabit()
	}
	m.shapePercent = oneOf(m.dice, 0, 0, 30, 80)
	if m.level.Digits > 0 {
		m.ceiling, _ = value.Int(10).Pow(value.Int(m.level.Digits))
		m.ceiling = value.Max(m.ceiling, value.Int(3*m.level.SizeBound))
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
		(*list)[m.spent%kept] = v
	}
}

// A habit is how one field draws its values throughout a case.
type habit struct {
	style  style
	spread int // how near "near" is, in steps
	// Once the pool has poolSize values, they are all that is drawn, if poolSize is not 0.
	poolSize int
	pool     []value.Value
	choices  weights
	textStyle
}

func (m *maker) newHabit() *habit {
	if m.shared != nil {
		return new(*m.shared)
	}
	h := &habit{style: pick(m.dice, styles), spread: oneOf(m.dice, 1, 2, 3, 5, 10, 30), textStyle: m.anyTextStyle()}
	if m.chance(20) {
		h.poolSize = m.Between(2, 6)
	}
	return h
}

// widen makes room after a value could not be used.
func (h *habit) widen() { h.spread = min(h.spread+1, input.MaxBytes) }

// choice picks one of so many choices of a domain.
func (h *habit) choice(m *maker, choices, try int) int {
	if try > 0 {
		return m.below(choices)
	}
	if len(h.choices) != choices {
		h.choices = m.weights(choices)
	}
	return h.choices.draw(m.dice)
}

// weights are running totals of how likely each of some choices is.
type weights []int

// weights draws even or uneven ones, so that any choice may be rare, or nearly all.
func (d dice) weights(choices int) weights {
	if choices == 1 {
		return nil
	}
	totals, total := make(weights, choices), 0
	isEven := d.chance(35)
	for i := range totals {
		total++
		if !isEven {
			total += oneOf(d, 0, 2, 5, 20)
		}
		totals[i] = total
	}
	return totals
}

func (w weights) draw(d dice) int {
	if w == nil {
		return 0
	}
	choice, _ := slices.BinarySearch(w, d.Between(1, w[len(w)-1]))
	return choice
}

func (m *maker) habitual(h *habit, span input.Span) value.Value {
	if h.poolSize > 0 && len(h.pool) == h.poolSize {
		if v := pick(m.dice, h.pool); v.IsNumber() {
			return span.Nearest(v)
		}
	}
	s := h.style
	if s == mixed {
		s = m.anyStyle()
	}
	v := m.number(s, h, span)
	if len(h.pool) < h.poolSize {
		h.pool = append(h.pool, v)
	}
	return v
}

// belowCeiling narrows a span to the part that is nearest to zero.
func (m *maker) belowCeiling(span input.Span) input.Span {
	if m.ceiling.Sign() == 0 {
		return span
	}
	middle := span.Nearest(value.Value{})
	span.Low, span.High = span.Nearest(middle.Sub(m.ceiling)), span.Nearest(middle.Add(m.ceiling))
	return span
}

// number draws from a span. The habit is needed only for the styles named near.
func (m *maker) number(s style, h *habit, span input.Span) value.Value {
	span = m.belowCeiling(span)
	last := span.Last()
	near := func() value.Value { return m.upTo(value.Min(last, value.Int(h.spread))) }
	if s == nearEnds {
		s = oneOf(m.dice, nearLow, nearHigh)
	}
	switch s {
	case nearLow:
		return span.At(near())
	case nearHigh:
		return span.At(last.Sub(near()))
	case nearZero:
		unit := span.Step
		if !unit.IsWhole() && h.spread%2 == 1 {
			unit = value.Int(1)
		}
		return m.besideZero(span, near().Mul(unit))
	case byLength:
		return m.besideZero(span, m.logUpTo(last).Mul(span.Step))
	case coarse:
		parts := oneOf(m.dice, 2, 4, 10)
		return span.At(last.Mul(value.Int(m.Between(0, parts))).Div(value.Int(parts)))
	case notable, mined, echo:
		const tries = 4
		for range tries {
			target := m.landmark(s, span).Add(span.Step.Mul(value.Int(oneOf(m.dice, 0, 0, -1, 1))))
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

// landmark returns a number at which programs tend to go wrong.
func (m *maker) landmark(s style, span input.Span) value.Value {
	switch {
	case s == mined && len(m.hints.numbers) > 0:
		return pick(m.dice, m.hints.numbers)
	case s == echo && len(m.numbers) > 0:
		a, b := pick(m.dice, m.numbers), pick(m.dice, m.numbers)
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
	most := value.Max(span.Low.Abs(), span.High.Abs()).Div(value.Int(1))
	switch m.below(5) {
	case 0:
		root := m.logUpTo(value.Big(new(big.Int).Sqrt(most.BigInt())))
		return root.Mul(root)
	case 1:
		power, _ := value.Int(10).Pow(value.Int(m.below(input.Length(most))))
		return power
	case 2:
		return value.TwoTo(oneOf(m.dice, 7, 8, 15, 16, 31, 31, 32, 32, 53, 63, 64)) // where a type ends
	}
	return value.TwoTo(m.Between(0, most.Bits()))
}

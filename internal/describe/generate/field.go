package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

var errTooFewValues = i18n.Errorf("there are too few different values")

// field gives the names of a field their values in a row.
func (m *maker) field(row input.Row, f *syntax.Field) (err error) {
	state := &m.fields[f.ID]
	if state.domain, err = m.Domain(f); err != nil {
		return err
	}
	if state.domain.Choices() == 0 && f.From == nil {
		return i18n.Errorf("the range of %s is empty: %w", f.Vars[0].Name, input.ErrEmptyRange)
	}
	var tuple input.Tuple
	if row.Index < len(state.ahead) && m.retries == 0 {
		tuple = state.ahead[row.Index]
	} else if tuple, err = m.tuple(f); err != nil {
		return err
	}
	if err := m.useBoxes(f, tuple); err != nil {
		return err
	}
	if f.ForbidsDuplicates() {
		state.taken.Add(tuple)
	}
	state.last = tuple
	row.SetTuple(f, tuple)
	for i, v := range tuple {
		m.countBytes(v)
		m.remember(v)
		m.addToSum(f.Vars[i], v)
	}
	if f.Grid == nil {
		m.arrangeGrid(f, []input.Row{row})
	}
	return nil
}

// The first tries at a tuple follow the field's distribution. The next are uniform within the level's bounds,
// and the last are uniform over the whole domain. Each constant is where its stage ends.
const (
	triesByDistribution = 4
	triesWithinBounds   = 12
	triesInAll          = 40
)

// tuple draws values that are in the domain, in their relation, and not yet taken.
func (m *maker) tuple(f *syntax.Field) (input.Tuple, error) {
	state := &m.fields[f.ID]
	if state.distribution == nil {
		state.distribution = m.distributionFor(f)
	}
	tuple := make(input.Tuple, len(f.Vars))
	for try := 0; try < triesInAll && state.unused == nil && !m.needsMostValues(f); try++ {
		m.draws++
		for i, v := range f.Vars {
			if m.level.FillsByName && f.StandsAlone() && try == 0 {
				state.distribution = m.distributionFor(f)
			}
			var err error
			if tuple[i], err = m.value(v, state, try); err != nil {
				return nil, err
			}
		}
		if m.accepts(f, tuple) {
			return tuple, nil
		}
		state.distribution.widen()
	}
	return m.unusedTuple(f)
}

// needsMostValues is true of a long permutation, where nearly every draw would be taken.
func (m *maker) needsMostValues(f *syntax.Field) bool {
	const long = 1000
	rows, domain := m.planned[f.Owner.ID], m.fields[f.ID].domain
	isPlain := len(f.Vars) == 1 && len(domain.Spans) == 1 && domain.Patterns == nil && !f.Varies && !isDrawnInOrder(f)
	return rows > long && f.Distinct && f.Scope == f.Owner && isPlain && domain.Spans[0].Last().Less(value.Int(2*rows))
}

// accepts reports whether a tuple keeps the field's rules. It may swap a pair, to make their relation hold.
func (m *maker) accepts(f *syntax.Field, tuple input.Tuple) bool {
	state := &m.fields[f.ID]
	if f.Relation != "" && !f.Relation.Holds(tuple[0], tuple[1]) {
		slices.Reverse(tuple)
		if !f.Relation.Holds(tuple[0], tuple[1]) {
			return false
		}
	}
	isExcluded := func(v value.Value) bool { return slices.ContainsFunc(state.domain.Not, v.Equal) }
	isLoop := f.IsGraph() && !allowsLoops(f) && tuple[0].Equal(tuple[1])
	isTaken := f.ForbidsDuplicates() && state.taken.Has(tuple)
	isOutOfOrder := isDrawnInOrder(f) && state.last != nil && input.CompareTuples(tuple, state.last) < 0
	return !slices.ContainsFunc(tuple, isExcluded) && !isLoop && !isTaken && !isOutOfOrder && m.agreesWithBoxes(f, tuple)
}

func (m *maker) agreesWithBoxes(f *syntax.Field, tuple input.Tuple) bool {
	if !f.ReadsBoxes() {
		return true
	}
	defer m.Undo(m.Mark())
	return m.useBoxes(f, tuple) == nil
}

func (m *maker) useBoxes(f *syntax.Field, tuple input.Tuple) error {
	for i, v := range f.Vars {
		if err := m.UseBoxes(v, tuple[i]); err != nil {
			return err
		}
	}
	return nil
}

// fromBox draws a value that is in a box. Programs often treat the latest differently from the others.
func (m *maker) fromBox(v *syntax.Var) (value.Value, error) {
	drawn, found := m.Draw(v.Field.From, func(count int) int { return oneOf(m.random, count-1, m.below(count), m.below(count)) })
	if !found {
		return drawn, i18n.Errorf("%s is empty: %w", v.Field.From.Name, input.ErrEmptyRange)
	}
	return drawn, nil
}

// fromEarlierRow returns a value that an earlier row of any form has, if the domain has it too.
// A query such as "find" then asks for what "add" has added.
func (m *maker) fromEarlierRow(f *syntax.Field) (earlier value.Value, found bool) {
	row := m.Row(f.Owner)
	if len(f.Owner.Bodies) == 1 || row.Index == 0 || !m.chance(m.reusePercent) {
		return earlier, false
	}
	row.Index = m.below(row.Index)
	for range f.Owner.Vars {
		if earlier = *row.Cell(pick(m.random, f.Owner.Vars)); !earlier.IsAbsent() && m.fields[f.ID].domain.Has(earlier) {
			return earlier, true
		}
	}
	return earlier, false
}

func (m *maker) value(v *syntax.Var, state *fieldState, try int) (value.Value, error) {
	if v.Field.From != nil {
		return m.fromBox(v)
	}
	if try == 0 && !v.IsSize {
		if earlier, found := m.fromEarlierRow(v.Field); found {
			return earlier, nil
		}
	}
	domain := state.domain
	choice := 0
	if domain.Choices() > 1 {
		choice = state.distribution.choice(m, domain.Choices(), try)
	}
	if choice >= len(domain.Spans) {
		return m.text(v, m.withinMaxSize(domain.Patterns, choice-len(domain.Spans)), try)
	}
	span := domain.Spans[choice]
	if v.IsSize && len(domain.Spans) > 1 && m.retries == 0 {
		span = m.sizeChoice(domain.Spans)
	}
	if isDrawnInOrder(v.Field) && v == v.Field.Vars[0] {
		span = m.nextInOrder(v.Field, span)
	}
	switch {
	case v.IsSize:
		return m.size(v, span, try), nil
	case try >= triesWithinBounds:
		return span.At(m.upTo(span.Last())), nil
	case try >= triesByDistribution:
		return m.number(uniform, state.distribution, span), nil
	case m.retries > 0:
		return m.number(m.anyStyle(), state.distribution, span), nil
	}
	return m.drawNumber(state.distribution, span), nil
}

// unusedTuple goes through all the tuples of a field in a random order, and returns the first that is
// accepted. That finds the last free ones, which independent draws would miss.
func (m *maker) unusedTuple(f *syntax.Field) (input.Tuple, error) {
	maxTuples := 1 << 30
	if len(f.Owner.Bodies) > 1 && f.NotIn != nil {
		maxTuples = 64 // the box may be full in row after row, and another form of row will do
	}
	state := &m.fields[f.ID]
	var choices value.Value
	for _, span := range state.domain.Spans {
		choices = choices.Add(span.Last()).Add(value.Int(1))
	}
	tuples, err := choices.Pow(value.Int(len(f.Vars)))
	if err != nil || value.Int(maxTuples).Less(tuples) || f.Vars[0].IsSize && m.maxSize > 0 {
		return nil, errTooFewValues
	}
	// The order is kept for the next row only if a tuple that was rejected here would be rejected there too.
	order := state.unused
	if order == nil {
		order = newShuffledRange(tuples.AsInt())
	}
	if f.ForbidsDuplicates() && !f.Varies && f.Scope == f.Owner {
		state.unused = order
	}
	tuple := make(input.Tuple, len(f.Vars))
	for order.left > 0 && m.hasRoomFor(m.Work) {
		m.Work++
		m.draws++
		index := value.Int(order.next(m.random))
		for i := range tuple {
			tuple[i] = nth(state.domain.Spans, index.Mod(choices))
			index = index.Div(choices)
		}
		if m.accepts(f, tuple) {
			return tuple, nil
		}
	}
	return nil, errTooFewValues
}

// nth returns the number at an index, from 0, in the spans laid end to end.
func nth(spans []input.Span, index value.Value) value.Value {
	for spans[0].Last().Less(index) {
		index = index.Sub(spans[0].Last()).Sub(value.Int(1))
		spans = spans[1:]
	}
	return spans[0].At(index)
}

// canMove reports whether a field's values may change rows once they are all drawn.
func canMove(f *syntax.Field) bool {
	isUsed := func(v *syntax.Var) bool { return v.IsUsed }
	hasCondition := func(body []syntax.Item) bool { return slices.ContainsFunc(body, is[*syntax.Condition]) }
	return !f.Varies && !slices.ContainsFunc(f.Vars, isUsed) && !slices.ContainsFunc(f.Owner.Bodies, hasCondition) && !f.Owner.ReadsBoxes
}

// isDrawnInOrder is true of a sorted field that cannot be sorted afterwards.
func isDrawnInOrder(f *syntax.Field) bool { return f.Sorted && !canMove(f) }

// nextInOrder narrows a span to what follows the last value and leaves room for the rest.
func (m *maker) nextInOrder(f *syntax.Field, span input.Span) input.Span {
	if last := m.fields[f.ID].last; last != nil && last[0].IsNumber() {
		span.Low = span.Nearest(last[0])
	}
	rowsLeft := m.planned[f.Owner.ID] - m.Row(f.Owner).Index
	share := span.Last().Div(value.Int(max(rowsLeft, 1))).Add(value.Int(1))
	span.High = span.Nearest(span.At(share))
	return span
}

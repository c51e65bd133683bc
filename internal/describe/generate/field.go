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
	if state.domain.Choices() == 0 {
		return i18n.Errorf("the range of %s is empty", f.Vars[0].Name)
	}
	var tuple input.Tuple
	if row.Index < len(state.edges) && m.retries == 0 {
		tuple = state.edges[row.Index]
	} else if tuple, err = m.tuple(f); err != nil {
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
		state.distribution = m.newDistribution()
	}
	tuple := make(input.Tuple, len(f.Vars))
	for try := 0; try < triesInAll && state.unused == nil && !m.needsMostValues(f); try++ {
		m.draws++
		for i, v := range f.Vars {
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
	isLoop := f.IsGraph() && tuple[0].Equal(tuple[1])
	isTaken := f.ForbidsDuplicates() && state.taken.Has(tuple)
	isOutOfOrder := isDrawnInOrder(f) && state.last != nil && input.CompareTuples(tuple, state.last) < 0
	return !slices.ContainsFunc(tuple, isExcluded) && !isLoop && !isTaken && !isOutOfOrder
}

func (m *maker) value(v *syntax.Var, state *fieldState, try int) (value.Value, error) {
	domain := state.domain
	choice := 0
	if domain.Choices() > 1 {
		choice = state.distribution.choice(m, domain.Choices(), try)
	}
	if choice >= len(domain.Spans) {
		return m.text(v, domain.Patterns[choice-len(domain.Spans)], try)
	}
	span := domain.Spans[choice]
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
	const maxTuples = 1 << 30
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
	return !f.Varies && !slices.ContainsFunc(f.Vars, isUsed) && !slices.ContainsFunc(f.Owner.Bodies, hasCondition)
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

// arrange gives the fields of a finished table their order and their shape.
func (m *maker) arrange(t *input.Table) {
	for _, v := range t.Repeat.Vars {
		if f := v.Field; v == f.Vars[0] && t.Rows > 1 && !f.Sorted && canMove(f) && m.fields[f.ID].edges == nil {
			m.shape(t, f)
		}
	}
	for _, f := range t.Repeat.Covered {
		if f.Scope == t.Repeat && f.Sorted && canMove(f) {
			rearrange(t.RowsOf(f), f, sortTuples)
		}
		if f.Grid == t.Repeat {
			m.arrangeGrid(f, t.RowsOf(f))
		}
	}
}

func sortTuples(tuples []input.Tuple) { slices.SortFunc(tuples, input.CompareTuples) }

func rearrange(rows []input.Row, f *syntax.Field, change func([]input.Tuple)) {
	tuples := make([]input.Tuple, len(rows))
	for i, row := range rows {
		tuples[i] = row.Tuple(f)
	}
	change(tuples)
	for i, row := range rows {
		row.SetTuple(f, tuples[i])
	}
}

// shape makes some sequences sorted, reversed, constant or periodic, or nearly so.
func (m *maker) shape(t *input.Table, f *syntax.Field) {
	if !m.chance(m.shapePercent) {
		return
	}
	mayRepeat := !f.ForbidsDuplicates()
	if isWholeColumn := len(f.Vars) == 1 && len(t.Repeat.Bodies) == 1; isWholeColumn {
		reshape(m.random, t.Columns[f.Vars[0].Column], mayRepeat, value.Sort)
		return
	}
	rearrange(t.RowsOf(f), f, func(tuples []input.Tuple) { reshape(m.random, tuples, mayRepeat, sortTuples) })
}

func reshape[T any](rng random, list []T, mayRepeat bool, sort func([]T)) {
	if len(list) < 2 {
		return
	}
	outlier := pick(rng, list)
	if mayRepeat && rng.chance(40) {
		period := oneOf(rng, 1, 2, rng.Between(1, 5))
		for i := period; i < len(list); i++ {
			list[i] = list[i-period]
		}
		if rng.chance(50) {
			list[oneOf(rng, 0, len(list)-1, rng.below(len(list)))] = outlier
		}
		return
	}
	sort(list)
	if rng.chance(50) {
		slices.Reverse(list)
	}
	if rng.chance(30) {
		i, j := rng.below(len(list)), rng.below(len(list))
		list[i], list[j] = list[j], list[i]
	}
}

package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// arrange gives the fields of a finished table their order and their shape.
func (m *maker) arrange(t *input.Table) {
	for _, v := range t.Repeat.Vars {
		if f := v.Field; v == f.Vars[0] && t.Rows > 1 && canMove(f) && m.fields[f.ID].ahead == nil {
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

// shape makes some sequences sorted, reversed, constant or periodic, or nearly so, or an arithmetic progression.
func (m *maker) shape(t *input.Table, f *syntax.Field) {
	if !m.chance(m.shapePercent) {
		return
	}
	mayRepeat := !f.ForbidsDuplicates()
	if isWholeColumn := len(f.Vars) == 1 && len(t.Repeat.Bodies) == 1; isWholeColumn {
		if column := t.Columns[f.Vars[0].Column]; !m.chance(20) || !m.progression(f, column) {
			reshape(m.random, column, mayRepeat, value.Sort)
		}
		return
	}
	rearrange(t.RowsOf(f), f, func(tuples []input.Tuple) { reshape(m.random, tuples, mayRepeat, sortTuples) })
}

// progression fills a column with numbers at equal steps, and reports whether the field has room for that.
func (m *maker) progression(f *syntax.Field, column []value.Value) bool {
	domain := m.fields[f.ID].domain
	if domain.Choices() != 1 || domain.Spans == nil || domain.Not != nil || f.Vars[0].IsSize {
		return false
	}
	span, steps := m.withinMagnitude(domain.Spans[0]), value.Int(len(column)-1)
	longestStep := span.Last().Div(steps)
	if longestStep.Sign() == 0 {
		return false
	}
	one := value.Int(1)
	step := oneOf(m.random, one, longestStep, m.logUpTo(longestStep.Sub(one)).Add(one))
	slack := span.Last().Sub(step.Mul(steps))
	nearZero := value.Min(span.IndexOf(span.Nearest(value.Value{})), slack)
	start := oneOf(m.random, nearZero, slack, m.upTo(slack))
	for i := range column {
		column[i] = span.At(start.Add(step.Mul(value.Int(i))))
	}
	if m.chance(30) {
		slices.Reverse(column)
	}
	return true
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

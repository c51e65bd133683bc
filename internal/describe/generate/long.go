package generate

import (
	"math"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/value"
)

// sampleRows is how many rows of a long array are drawn one by one, with all the care that
// a small case gets.
const sampleRows = 2000

// continueArray gives a plain array the rest of its rows, and leaves any other table as it
// is. Values that are spread evenly go on so; of any other habit, the first ones are a fair
// sample, and the rest are picked from among them.
func (m *maker) continueArray(t *input.Table, rows int) {
	span, isPlain := m.PlainSpan(t.Repeat)
	if !isPlain {
		return
	}
	v := t.Repeat.Vars[0]
	if _, hasAllowance := m.allowances[v]; hasAllowance || v.IsSize || v.Field.Distinct || isDrawnInOrder(v.Field) {
		return
	}
	habit, sample := m.fields[v.Field.ID].habit, t.Columns[0]
	bounds, _ := m.belowCeiling(span).Bounds()
	width := uint64(bounds.High - bounds.Low)
	isEven := habit.style == evenly && habit.poolSize == 0
	if isEven && width >= math.MaxInt {
		return // a source cannot draw that in one go
	}
	for t.Rows < rows && m.hasRoomFor(0) {
		var next value.Value
		if isEven {
			next = value.Int(bounds.Low + int64(m.Between(0, int(width))))
		} else {
			next = pick(m.dice, sample)
		}
		t.AddValue(next)
		m.spend(next)
		m.spent++ // as for any row
	}
	m.Enter(input.Row{Table: t, Index: t.Rows - 1})
}

package generate

import (
	"math"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// sampleRows is how many rows of a long array are drawn one by one, with all the care that
// a small case gets.
const sampleRows = 2000

// continueArray gives a plain array the rest of its rows, if there is room for them at so
// many bytes each. Any other table is left as it is. Values that are spread evenly go on so;
// of any other habit the first ones are a fair sample, and the rest are picked from among them.
func (m *maker) continueArray(t *input.Table, rows, bytesPerRow int) {
	span, isPlain := m.PlainSpan(t.Repeat)
	bytes := (rows - t.Rows) * bytesPerRow
	if !isPlain || !m.hasRoomFor(bytes) || m.dependsOnOtherRows(t.Repeat.Vars[0]) {
		return
	}
	habit, sample := m.fields[t.Repeat.Vars[0].Field.ID].habit, t.Columns[0]
	bounds, _ := m.belowCeiling(span).Bounds()
	width := uint64(bounds.High - bounds.Low)
	isEven := habit.style == evenly && habit.poolSize == 0
	if isEven && width >= math.MaxInt {
		return // a source cannot draw that in one go
	}
	values := sample
	for len(values) < rows {
		if isEven {
			values = append(values, value.Int(bounds.Low+int64(m.Between(0, int(width)))))
		} else {
			values = append(values, pick(m.dice, sample))
		}
	}
	t.SetValues(values)
	m.spent += bytes
	m.Enter(input.Row{Table: t, Index: t.Rows - 1})
}

func (m *maker) dependsOnOtherRows(v *syntax.Var) bool {
	_, hasAllowance := m.allowances[v]
	return hasAllowance || v.IsSize || v.Field.Distinct || isDrawnInOrder(v.Field)
}

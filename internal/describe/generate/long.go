package generate

import (
	"math"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// sampleRows is how many rows of a long array are drawn in the general way, one by one.
const sampleRows = 2000

// continueArray quickly adds the remaining rows of a plain array, if they fit the budget at bytesPerRow each.
// It leaves any other table as it is. A uniform distribution goes on as such. For any other, the rows so far
// are a fair sample, and the rest are picked from among them.
func (m *maker) continueArray(t *input.Table, rows, bytesPerRow int) {
	span, isPlain := m.PlainSpan(t.Repeat)
	bytes := (rows - t.Rows) * bytesPerRow
	if !isPlain || !m.hasRoomFor(bytes) || m.dependsOnOtherRows(t.Repeat.Vars[0]) {
		return
	}
	distribution, sample := m.fields[t.Repeat.Vars[0].Field.ID].distribution, t.Columns[0]
	low, high, _ := m.withinMagnitude(span).Bounds()
	width := uint64(high - low)
	isEven := distribution.style == uniform && distribution.poolSize == 0
	if isEven && width >= math.MaxInt {
		return // a source cannot draw that in one go
	}
	values := sample
	for len(values) < rows {
		if isEven {
			values = append(values, value.Int(low+int64(m.Between(0, int(width)))))
		} else {
			values = append(values, pick(m.random, sample))
		}
	}
	t.SetValues(values)
	m.bytesUsed += bytes
	m.Enter(input.Row{Table: t, Index: t.Rows - 1})
}

func (m *maker) dependsOnOtherRows(v *syntax.Var) bool {
	_, hasSumLimit := m.sumLimits[v]
	return hasSumLimit || v.IsSize || v.Field.Distinct || isDrawnInOrder(v.Field)
}

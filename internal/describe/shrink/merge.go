package shrink

import (
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
)

// mergeRows deletes a row and adds its numbers to those of the row before. That shortens a case whose failure
// depends on a sum.
func (k *shrinker) mergeRows() {
	for _, dim := range k.dimensions() {
		if dim.size == nil || dim.length <= dim.minLength || dim.length > shortLength {
			continue
		}
		for position := 1; position < dim.length; position++ {
			merge := func(d *draft) {
				d.addToRowBefore(dim.size, dim.length, position)
				dim.cuts[len(dim.cuts)-1](d, interval{position, position + 1})
			}
			if k.try(merge) {
				return // the dimensions have changed
			}
		}
	}
}

func (d *draft) addToRowBefore(size *syntax.Var, rows, position int) {
	d.isAbandoned = true
	d.Walk(d.root, func(t *input.Table) {
		if t.Rows != rows || !t.Repeat.Count.Mentions(size) {
			return
		}
		for i, column := range t.Columns {
			before, deleted := column[position-1], column[position]
			if before.IsNumber() && deleted.IsNumber() && !t.Repeat.Vars[i].IsSize && !t.Repeat.Vars[i].Field.IsGraph() {
				column[position-1], d.isAbandoned = before.Add(deleted), false
			}
		}
	})
}

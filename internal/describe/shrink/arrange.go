package shrink

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// The passes here make a small case easier to read, though no shorter.

const fewLabels = 8

// exchangeLabels swaps two vertices of a graph, or two values of a permutation.
func (k *shrinker) exchangeLabels() {
	cells := k.cells(value.Value.IsNumber)
	for _, f := range k.description.Fields {
		labels := slices.CompactFunc(sortedValues(cells, isOfField(f)), value.Value.Equal)
		if !f.IsGraph() && !f.Distinct || len(labels) > fewLabels {
			continue
		}
		for i, low := range labels {
			for _, high := range labels[i+1:] {
				k.try(func(d *draft) { d.exchange(f, low, high) })
			}
		}
	}
}

func (d *draft) exchange(f *syntax.Field, a, b value.Value) {
	for _, row := range d.root.RowsOf(f) {
		tuple := row.Tuple(f)
		for i, label := range tuple {
			if label.Equal(a) || label.Equal(b) {
				tuple[i] = a.Add(b).Sub(label)
			}
		}
		if f.Relation != "" && !f.Relation.Holds(tuple[0], tuple[1]) {
			slices.Reverse(tuple)
		}
		row.SetTuple(f, tuple)
	}
}

// sortLines puts the lines of each repeat in the order of their first field.
func (k *shrinker) sortLines() {
	for _, r := range k.description.Repeats {
		if r.Kind != syntax.Lines || len(r.Vars) < 2 || len(r.Bodies) > 1 {
			continue
		}
		k.try(func(d *draft) {
			d.Walk(d.root, func(t *input.Table) {
				if t.Repeat == r && t.Rows <= shortLength {
					sortRows(t, r.Vars[0].Field)
				}
			})
		})
	}
}

func sortRows(t *input.Table, by *syntax.Field) {
	rows := t.RowsOf(by)
	slices.SortStableFunc(rows, func(a, b input.Row) int { return input.CompareTuples(a.Tuple(by), b.Tuple(by)) })
	order := make([]int, len(rows))
	for i, row := range rows {
		order[i] = row.Index
	}
	t.Select(order)
}

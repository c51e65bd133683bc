package shrink

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// dropUnusedLabels deletes, all at once, the vertices that no edge or query names. They lie scattered
// among the others, where deleting by halves would not get at them. The first and the last stay,
// since a path is often asked for between those.
func (k *shrinker) dropUnusedLabels() {
	for _, size := range k.description.Root.Vars {
		if indexes := k.indexesOf(size); size.IsSize && indexes != nil {
			k.try(func(d *draft) { d.keepUsedLabels(size, indexes) })
		}
	}
}

func (d *draft) keepUsedLabels(size *syntax.Var, indexes []*syntax.Field) {
	count := input.Row{Table: d.root}.Cell(size)
	positions, first := count.AsInt(), 1
	var labels []*value.Value
	d.eachValue(func(row input.Row, v *syntax.Var) {
		if cell := row.Cell(v); slices.Contains(indexes, v.Field) && cell.IsWhole() && cell.Sign() >= 0 && !count.Less(*cell) {
			labels = append(labels, cell)
			if low := v.Field.Choices[0].Low; low != nil && low.Op == syntax.Constant && low.Value.Sign() == 0 {
				first = 0
			}
		}
	})
	used := []int{0, positions - 1} // counted from 0
	for _, label := range labels {
		used = append(used, min(max(label.AsInt()-first, 0), positions-1))
	}
	used = slices.Compact(slices.Sorted(slices.Values(used)))
	if d.isAbandoned = positions < shortLength || len(used) > positions/2; d.isAbandoned {
		return
	}
	for _, label := range labels {
		rank, _ := slices.BinarySearch(used, label.AsInt()-first)
		*label = value.Int(rank + first)
	}
	*count = value.Int(len(used))
	d.Walk(d.root, func(t *input.Table) {
		if t.Rows == positions && t.Repeat.Count.Mentions(size) {
			t.Select(used)
		}
	})
}

// drawOthers has a value from a box be a lower one of those that went into it. The rows that gave the
// higher one may then be deleted.
func (k *shrinker) drawOthers() {
	const maxTries = 3
	for _, f := range k.description.Fields {
		if f.From == nil {
			continue
		}
		var put []value.Value
		newDraft(k.description, k.best.Root()).eachValue(func(row input.Row, v *syntax.Var) {
			if slices.Contains(v.Into, f.From) {
				put = append(put, *row.Cell(v))
			}
		})
		value.Sort(put)
		put = slices.CompactFunc(put, value.Value.Equal)
		for i := range min(len(k.best.Root().RowsOf(f)), shortLength) {
			for _, lower := range put[:min(len(put), maxTries)] {
				k.try(func(d *draft) {
					if rows := d.root.RowsOf(f); i < len(rows) {
						rows[i].SetTuple(f, slices.Repeat(input.Tuple{lower}, len(f.Vars)))
					}
				})
			}
		}
	}
}

package shrink

import (
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A numbering gives indexes their values after a deletion.
type numbering struct {
	deleted interval // of values
	low     int      // the least value there can be
	// mergedInto, if not nil, has the vertex that takes over the edges of each deleted one.
	mergedInto map[int]int
}

func (n numbering) of(index int) int {
	if survivor, has := n.mergedInto[index]; has {
		index = survivor
	}
	switch {
	case index < n.deleted.start:
		return index
	case index >= n.deleted.end:
		return index - n.deleted.length()
	}
	return max(n.deleted.start-1, n.low)
}

// apply renumbers a field in some rows of one table, and marks the rows that must go:
// those that the field's traits no longer allow and, if dropsRows is set, those that
// pointed at a deleted position.
func (n numbering) apply(f *syntax.Field, rows []input.Row, dropsRows bool, unwanted []bool) {
	taken := input.NewTupleSet(f, 0)
	for _, row := range rows {
		wasDeleted := false
		for _, v := range f.Vars {
			if cell := row.Cell(v); cell.IsWhole() {
				wasDeleted = wasDeleted || n.deleted.has(cell.AsInt())
				*cell = value.Int(n.of(cell.AsInt()))
			}
		}
		if !wasDeleted && !f.ForbidsDuplicates() {
			continue
		}
		tuple := row.Tuple(f)
		isLoop := (f.IsGraph() || n.mergedInto != nil) && wasDeleted && tuple[0].Equal(tuple[1])
		isRepeated := f.ForbidsDuplicates() && taken.Has(tuple)
		if wasDeleted && dropsRows || isLoop || isRepeated || input.CheckRow(row, f) != nil && !n.flip(row, f) {
			unwanted[row.Index] = true
		} else if f.ForbidsDuplicates() {
			taken.Add(row.Tuple(f))
		}
	}
}

// flip exchanges the ends of an edge that now points the wrong way, and reports whether the row is then valid.
func (numbering) flip(row input.Row, f *syntax.Field) bool {
	tuple := row.Tuple(f)
	if len(tuple) != 2 {
		return false
	}
	row.SetTuple(f, input.Tuple{tuple[1], tuple[0]})
	return input.CheckRow(row, f) == nil
}

// contractions contracts each deleted vertex into the nearest one that stays. So a graph
// stays connected, and a tree loses just one edge for each vertex.
func contractions(f *syntax.Field, rows []input.Row, n numbering) map[int]int {
	edges, labels := input.Edges(f, rows)
	neighbours := make([][]int, len(labels))
	for _, e := range edges {
		neighbours[e.From] = append(neighbours[e.From], e.To)
		neighbours[e.To] = append(neighbours[e.To], e.From)
	}
	const none = -1
	survivor := make([]int, len(labels))
	var queue []int
	for v, label := range labels {
		survivor[v] = none
		if !n.deleted.has(label.AsInt()) {
			survivor[v], queue = v, append(queue, v)
		}
	}
	mergedInto := map[int]int{}
	for i := 0; i < len(queue); i++ {
		for _, next := range neighbours[queue[i]] {
			if survivor[next] == none {
				survivor[next], queue = survivor[queue[i]], append(queue, next)
				mergedInto[labels[next].AsInt()] = labels[survivor[next]].AsInt()
			}
		}
	}
	return mergedInto
}

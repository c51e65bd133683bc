package shrink

import (
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A numbering gives indexes their values after a deletion.
type numbering struct {
	gone interval // of values
	low  int      // the least value there can be
	// heirs, if not nil, has the vertex that takes the edges of each deleted one.
	heirs map[int]int
}

func (n numbering) of(index int) int {
	if heir, has := n.heirs[index]; has {
		index = heir
	}
	switch {
	case index < n.gone.start:
		return index
	case index >= n.gone.end:
		return index - n.gone.length()
	}
	return max(n.gone.start-1, n.low)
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
				wasDeleted = wasDeleted || n.gone.has(asInt(*cell))
				*cell = value.Int(n.of(asInt(*cell)))
			}
		}
		if !wasDeleted && !f.Distinct && !f.Simple {
			continue
		}
		tuple := row.Tuple(f)
		isLoop := f.IsGraph() && wasDeleted && tuple[0].Equal(tuple[1])
		isRepeated := (f.Distinct || f.Simple) && taken.Has(tuple)
		if wasDeleted && dropsRows || isLoop || isRepeated || input.CheckRow(row, f) != nil && !n.turn(row, f) {
			unwanted[row.Index] = true
		} else if f.Distinct || f.Simple {
			taken.Add(row.Tuple(f))
		}
	}
}

// turn exchanges the ends of an edge that has come to point the wrong way, and
// reports whether that mends it.
func (numbering) turn(row input.Row, f *syntax.Field) bool {
	tuple := row.Tuple(f)
	if len(tuple) != 2 {
		return false
	}
	row.SetTuple(f, input.Tuple{tuple[1], tuple[0]})
	return input.CheckRow(row, f) == nil
}

// heirsOf contracts each deleted vertex into the nearest one that stays. So a graph
// stays connected, and a tree loses just one edge for each vertex.
func heirsOf(f *syntax.Field, rows []input.Row, n numbering) map[int]int {
	edges, labels := input.Edges(f, rows)
	neighbours := make([][]int, len(labels))
	for _, e := range edges {
		neighbours[e.From] = append(neighbours[e.From], e.To)
		neighbours[e.To] = append(neighbours[e.To], e.From)
	}
	const none = -1
	heir := make([]int, len(labels))
	var queue []int
	for v, label := range labels {
		heir[v] = none
		if !n.gone.has(asInt(label)) {
			heir[v], queue = v, append(queue, v)
		}
	}
	heirs := map[int]int{}
	for i := 0; i < len(queue); i++ {
		for _, next := range neighbours[queue[i]] {
			if heir[next] == none {
				heir[next], queue = heir[queue[i]], append(queue, next)
				heirs[asInt(labels[next])] = asInt(labels[heir[next]])
			}
		}
	}
	return heirs
}

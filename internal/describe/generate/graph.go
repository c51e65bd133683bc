package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// planGraph draws all the edges of a field in advance, if it is a graph or looks like one. It returns the
// number of rows that the table is to have, which is another if the graph cannot have that many edges.
func (m *maker) planGraph(t *input.Table, f *syntax.Field, rows int) (int, error) {
	state := &m.fields[f.ID]
	state.ahead = nil
	mustBeDrawnAhead := f.Tree || f.Connected || f.DAG
	if isDrawnAhead := mustBeDrawnAhead || canBeDrawnAsAGraph(f) && m.level.Fill == AnyValues && m.chance(40); !isDrawnAhead {
		return rows, nil
	}
	span, err := m.Vertices(f, t)
	if err != nil {
		return 0, err
	}
	vertices := value.Min(span.Last().Add(value.Int(1)), value.Int(input.MaxBytes)).AsInt()
	if !f.Tree && !f.Connected {
		vertices = min(vertices, 2*rows+2) // no edge would touch the others
	}

	wanted := m.edgesFor(f, vertices, rows)
	switch {
	case wanted == rows:
	case !mustBeDrawnAhead:
		return rows, nil
	case !t.Repeat.IsFree() && (isCountOfVertices(t.Repeat.Count, f) || !m.Solve(t.Repeat.Count, wanted)):
		kind := i18n.M("such a graph")
		if f.Tree {
			kind = i18n.M("a tree")
		}
		return 0, input.WithRule(f.Place, i18n.Errorf("%s of %d vertices cannot have %d edges", kind, vertices, rows))
	}
	if !m.hasRoomFor(2 * wanted * minValueBytes / 3) {
		return 0, errTooLarge
	}
	state.ahead = m.labelled(f, m.edges(f, vertices, wanted), span, vertices)
	return wanted, nil
}

// isCountOfVertices is true of a count that cannot change unless the vertices do.
func isCountOfVertices(count *syntax.Expr, f *syntax.Field) bool {
	isAnother := func(v *syntax.Var) bool { return !f.Choices[0].High.Mentions(v) }
	return !slices.ContainsFunc(count.Vars(), isAnother)
}

// canBeDrawnAsAGraph is true of a pair that has no rule which the edges of a graph might break.
func canBeDrawnAsAGraph(f *syntax.Field) bool {
	isWithinTable := f.Scope == nil || f.Scope == f.Owner
	return f.MayBeEdges() && f.Not == nil && f.NotIn == nil && isWithinTable && !f.Sorted && !f.Vars[0].IsSize
}

// allowsLoops reports whether an edge may have one vertex at both ends.
func allowsLoops(f *syntax.Field) bool {
	return !f.Simple && !f.Tree && !f.DAG && f.Relation != syntax.Less && f.Relation != syntax.Unequal
}

// edgesFor returns the number of edges nearest to rows that a graph can have.
func (m *maker) edgesFor(f *syntax.Field, vertices, rows int) int {
	pairs := int64(vertices) * int64(vertices-1) / 2
	switch {
	case f.Tree:
		return max(vertices-1, 0)
	case f.ForbidsDuplicates() && int64(rows) > pairs:
		return max(int(pairs)-oneOf(m.random, 0, 0, 1, 2), vertices-1, 0) // all of them, or nearly
	case pairs == 0 && (!allowsLoops(f) || vertices == 0):
		return 0
	case f.Connected:
		return max(rows, vertices-1)
	}
	return rows
}

// edges returns count edges, none from a higher vertex to a lower one.
func (m *maker) edges(f *syntax.Field, vertices, count int) []input.Edge {
	var edges []input.Edge
	if f.Tree || f.Connected || m.chance(60) {
		edges = m.tree(min(vertices, count+1))
	}
	isSimple := f.ForbidsDuplicates()
	taken := map[input.Edge]bool{}
	add := func(a, b int) {
		e := input.Edge{From: min(a, b), To: max(a, b)}
		if (a != b || allowsLoops(f)) && !taken[e] {
			edges = append(edges, e)
			taken[e] = isSimple
		}
	}
	for i := 0; isSimple && len(edges) < count && i < len(edges); i++ {
		taken[edges[i]] = true
	}
	if isDense := isSimple && int64(vertices)*int64(vertices) < 8*int64(count); isDense {
		pairs := newShuffledRange(vertices * vertices)
		for len(edges) < count {
			pair := pairs.next(m.random)
			add(pair/vertices, pair%vertices)
		}
	}
	// Short edges keep a deep graph deep. They get longer if there are too few of them.
	longest := oneOf(m.random, 3, vertices, vertices)
	loopPercent := oneOf(m.random, 0, 0, 20)
	for misses := 0; len(edges) < count; {
		from, before := m.below(vertices), len(edges)
		if m.chance(loopPercent) {
			add(from, from)
		} else {
			add(from, (from+m.Between(1, longest))%vertices)
		}
		if len(edges) == before {
			misses++
			longest = max(longest, min(misses/4, vertices))
		}
	}
	return edges
}

// tree gives each vertex but 0 a parent below it.
func (m *maker) tree(vertices int) (edges []input.Edge) {
	spine := m.Between(1, max(vertices/2, 1))
	parentOf := oneOf(m.random,
		func(v int) int { return m.below(v) },                    // random
		func(v int) int { return m.below(v) },                    // twice as often
		func(v int) int { return v - 1 },                         // a path
		func(int) int { return 0 },                               // a star
		func(v int) int { return (v - 1) / 2 },                   // a binary tree
		func(v int) int { return m.Between(max(v-3, 0), v-1) },   // deep
		func(v int) int { return min(v-1, spine-1) },             // a broom
		func(v int) int { return m.caterpillarParent(v, spine) }, // a caterpillar
	)
	for v := 1; v < vertices; v++ {
		edges = append(edges, input.Edge{From: parentOf(v), To: v})
	}
	return edges
}

func (m *maker) caterpillarParent(v, spine int) int {
	if v < spine {
		return v - 1
	}
	return m.below(spine)
}

// labelled turns edges into values of the span. It may shuffle the labels, the edges and their ends.
func (m *maker) labelled(f *syntax.Field, edges []input.Edge, span input.Span, vertices int) []input.Tuple {
	labels := make([]int, vertices)
	for v := range labels {
		labels[v] = v
	}
	if m.chance(60) {
		shuffle(m.random, labels)
	}
	if m.chance(60) {
		shuffle(m.random, edges)
	}
	turnPercent := oneOf(m.random, 0, 10, 50, 50, 100)
	tuples := make([]input.Tuple, len(edges))
	for i, e := range edges {
		tuple := input.Tuple{span.At(value.Int(labels[e.From])), span.At(value.Int(labels[e.To]))}
		if f.Relation == syntax.Less || f.Relation == syntax.AtMost {
			slices.SortFunc(tuple, value.Compare)
		} else if !f.DAG && m.chance(turnPercent) {
			slices.Reverse(tuple)
		}
		tuples[i] = tuple
	}
	if f.Sorted {
		sortTuples(tuples)
	}
	return tuples
}

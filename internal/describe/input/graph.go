package input

import (
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// Vertices returns the range of a graph whose edges are the rows of a table. It
// works for a table with no rows, too.
func (c *Context) Vertices(f *syntax.Field, t *Table) (Span, error) {
	c.Enter(Row{Table: t})
	domain, err := c.Domain(f)
	if err != nil {
		return Span{}, err
	}
	if len(domain.Spans) == 0 {
		return Span{Low: value.Int(1), Step: value.Int(1)}, nil // it has no numbers
	}
	return domain.Spans[0], nil
}

// An Edge joins two vertices, which are numbered from 0.
type Edge struct{ From, To int }

// Edges returns the edges in some rows, and a vertex's label by its number. Only
// vertices that an edge touches get a number, as the range may be vast.
func Edges(f *syntax.Field, rows []Row) (edges []Edge, labels []value.Value) {
	numbers := make(map[value.Key]int, len(rows))
	number := func(label value.Value) int {
		n, known := numbers[label.Key()]
		if !known {
			n = len(labels)
			numbers[label.Key()], labels = n, append(labels, label)
		}
		return n
	}
	for _, row := range rows {
		edges = append(edges, Edge{From: number(*row.Cell(f.Vars[0])), To: number(*row.Cell(f.Vars[1]))})
	}
	return edges, labels
}

func (c *Context) checkGraph(f *syntax.Field, t *Table, rows []Row) error {
	vertices, err := c.Vertices(f, t)
	if err != nil {
		return err
	}
	edges, labels := Edges(f, rows)
	components := newUnionFind(len(labels))
	joins := 0
	for i, e := range edges {
		if e.From == e.To && (f.Simple || f.Tree || f.DAG) {
			return errorAt(rows[i], f, i18n.Errorf("the edge %s is a loop", rows[i].Tuple(f)))
		}
		if components.union(e.From, e.To) {
			joins++
		} else if f.Tree {
			return errorAt(rows[i], f, i18n.Errorf("the edge %s closes a cycle, so this is no tree", rows[i].Tuple(f)))
		}
	}
	if (f.Tree || f.Connected) && value.Int(joins).Less(vertices.Last()) {
		return i18n.Errorf("the edges %s do not connect all of the vertices %v", namesOf(f), vertices)
	}
	if f.DAG && hasCycle(edges, len(labels)) {
		return i18n.Errorf("the edges %s have a cycle, so this is no dag", namesOf(f))
	}
	return nil
}

// A unionFind tells which vertices are connected. It holds the parent of each vertex, and a root is its own.
type unionFind []int

// newUnionFind puts each vertex in a component of its own.
func newUnionFind(vertices int) unionFind {
	components := make(unionFind, vertices)
	for v := range components {
		components[v] = v
	}
	return components
}

// find returns the root of v's component.
func (parents unionFind) find(v int) int {
	for parents[v] != v {
		parents[v] = parents[parents[v]]
		v = parents[v]
	}
	return v
}

// union joins the components of a and b, and reports whether they were apart.
func (parents unionFind) union(a, b int) bool {
	a, b = parents.find(a), parents.find(b)
	parents[a] = b
	return a != b
}

// hasCycle is Kahn's algorithm: it removes vertices that no edge enters, and a cycle is what remains.
func hasCycle(edges []Edge, vertices int) bool {
	next, entering := make([][]int, vertices), make([]int, vertices)
	for _, e := range edges {
		next[e.From] = append(next[e.From], e.To)
		entering[e.To]++
	}
	var free []int
	for v, count := range entering {
		if count == 0 {
			free = append(free, v)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, v := range next[free[i]] {
			entering[v]--
			if entering[v] == 0 {
				free = append(free, v)
			}
		}
	}
	return len(free) < vertices
}

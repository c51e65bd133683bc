package describe

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/problem"
)

// A Sketch is what a description tells of one case, for a page to show.
type Sketch struct {
	// Names has the names of the values on each of the first lines, such as "n k".
	Names  []string `json:"names"`
	Graphs []Graph  `json:"graphs"`
	// Grids have a text for each cell of each row.
	Grids [][][]string `json:"grids"`
}

// A Graph is one that is small enough to draw.
type Graph struct {
	Vertices   []string `json:"vertices"`
	Edges      []Edge   `json:"edges"`
	IsTree     bool     `json:"tree"`
	IsDirected bool     `json:"directed"`
}

// An Edge has the other values of its row, such as a weight, for its label.
type Edge struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Label string `json:"label"`
}

// What is small enough to name and to draw.
const maxNamedLines, maxDrawings, maxVertices, maxEdges, maxSide = 200, 4, 24, 40, 20

// Sketch returns the zero value for a case that does not fit the description.
func (in *Inputs) Sketch(c problem.Case) (s Sketch) {
	whole := c.(*input.Case)
	if !whole.HasTree() {
		return s
	}
	s.Names = []string{""}
	s.addNames(whole.Root())
	context := input.NewContext(in.Description)
	context.Walk(whole.Root(), func(t *input.Table) {
		if len(s.Graphs)+len(s.Grids) == maxDrawings {
			return
		}
		if graph, isOne := graphOf(context, t); isOne {
			s.Graphs = append(s.Graphs, graph)
		} else if grid := gridOf(t); grid != nil {
			s.Grids = append(s.Grids, grid)
		}
	})
	return s
}

// addNames goes through a table in the order in which it is printed.
func (s *Sketch) addNames(t *input.Table) {
	rows := t.Rows
	if t.Repeat.IsWithinALine() {
		rows = min(rows, 1)
	}
	for i := 0; i < rows && len(s.Names) <= maxNamedLines; i++ {
		for _, item := range t.Body(i) {
			switch item := item.(type) {
			case *syntax.Field:
				for _, v := range item.Vars {
					s.addName(v.Name, t.Repeat.IsWithinALine())
				}
			case *syntax.Repeat:
				s.addNames(input.Row{Table: t, Index: i}.Inner(item))
			case syntax.EndOfLine:
				s.Names = append(s.Names, "")
			}
		}
	}
	if t.Repeat.LastLine != "" {
		s.Names = append(s.Names, "")
	}
}

func (s *Sketch) addName(name string, isList bool) {
	if isList {
		name += "[]"
	}
	last := &s.Names[len(s.Names)-1]
	*last = strings.TrimSpace(*last + " " + name)
}

// graphOf takes a table for a graph if a trait says so, or if its first two values are called u and v.
func graphOf(context *input.Context, t *input.Table) (g Graph, isOne bool) {
	vars := t.Repeat.Vars
	if len(vars) < 2 || len(t.Repeat.Bodies) > 1 || t.Rows == 0 || t.Rows > maxEdges || t.Repeat.Kind == syntax.Once {
		return g, false
	}
	field := vars[0].Field
	if isNamedAsEdges := vars[0].Name == "u" && vars[1].Name == "v"; !field.IsGraph() && !isNamedAsEdges {
		return g, false
	}
	g.IsTree, g.IsDirected = field.Tree, field.DAG
	context.Enter(input.Row{Table: t})
	if domain, err := context.Domain(field); err == nil && len(domain.Spans) == 1 { // so that a vertex without edges is drawn
		span := domain.Spans[0]
		for vertex := span.Low; !span.High.Less(vertex) && len(g.Vertices) <= maxVertices; vertex = vertex.Add(span.Step) {
			g.Vertices = append(g.Vertices, vertex.String())
		}
	}
	if len(g.Vertices) > maxVertices {
		g.Vertices = nil
	}
	for row := range t.Rows {
		var values []string
		for _, column := range t.Columns {
			values = append(values, column[row].String())
		}
		g.Edges = append(g.Edges, Edge{From: values[0], To: values[1], Label: strings.Join(values[2:], " ")})
		for _, end := range values[:2] {
			if !slices.Contains(g.Vertices, end) {
				g.Vertices = append(g.Vertices, end)
			}
		}
	}
	return g, len(g.Vertices) <= maxVertices
}

// gridOf returns nil unless the table has lines of equal length, each of which is one text or one array.
func gridOf(t *input.Table) (grid [][]string) {
	r := t.Repeat
	if r.Kind != syntax.Lines || len(r.Bodies) > 1 || len(r.Vars)+len(r.Inner) != 1 || t.Rows < 2 || t.Rows > maxSide {
		return nil
	}
	for row := range t.Rows {
		var cells []string
		if len(r.Vars) == 1 && r.Vars[0].Field.IsText() {
			cells = strings.Split(t.Columns[0][row].String(), "")
		} else if len(r.Inner) == 1 && r.Inner[0].Kind == syntax.Array {
			for _, cell := range t.Inner[0][row].Columns[0] {
				cells = append(cells, cell.String())
			}
		}
		if len(cells) < 2 || len(cells) > maxSide || row > 0 && len(cells) != len(grid[0]) {
			return nil
		}
		grid = append(grid, cells)
	}
	return grid
}

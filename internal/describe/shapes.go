package describe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/problem"
)

// Shapes names what is special about a case, such as a sorted array or a value at its bound. A
// test set should have each shape on a small case and on a large one.
func (in *Inputs) Shapes(c problem.Case) []string {
	const largeSize = 1000
	// The case is read again, since it would keep its tree, which takes much more room than its text.
	read := input.Parse(in.Description, "case", c.String())
	if !read.HasTree() {
		return nil
	}
	s := shapes{Context: input.NewContext(in.Description), found: map[string]bool{}, isLarge: read.Size() >= largeSize}
	const maxTables = 200
	tables := 0
	s.Walk(read.Root(), func(t *input.Table) {
		if tables++; tables <= maxTables {
			s.addTable(t)
		}
	})
	return slices.Sorted(maps.Keys(s.found))
}

type shapes struct {
	*input.Context
	found   map[string]bool
	isLarge bool
}

func (s shapes) addIf(holds bool, subject any, shape string) {
	if holds {
		s.found[fmt.Sprint(subject, " ", shape, " ", s.isLarge)] = true
	}
}

func (s shapes) addTable(t *input.Table) {
	const fewRows, maxRowsLookedAt = 3, 50
	s.addIf(true, t.Repeat.ID, fmt.Sprint("has rows: ", min(t.Rows, fewRows+1)))
	for i := range min(t.Rows, maxRowsLookedAt) {
		row := input.Row{Table: t, Index: i * max(t.Rows/maxRowsLookedAt, 1)}
		s.Enter(row)
		s.addIf(true, t.Repeat.ID, fmt.Sprint("has the form ", t.BodyIndex(row.Index)))
		s.addRow(row)
	}
	for _, v := range t.Repeat.Vars {
		column := slices.DeleteFunc(slices.Clone(t.Columns[v.Column]), value.Value.IsAbsent)
		s.addSequence(v.Name, column)
		if f := v.Field; f.IsGraph() && len(f.Vars) == 2 && v == f.Vars[0] {
			s.addGraph(v.Name, slices.Concat(column, t.Columns[f.Vars[1].Column]))
		}
	}
}

func (s shapes) addRow(row input.Row) {
	var previous *syntax.Var // the last number before this one
	for _, v := range row.Table.Repeat.Vars {
		switch cell := *row.Cell(v); {
		case cell.IsAbsent():
		case cell.IsNumber():
			s.addNumber(v, cell)
			if previous != nil {
				s.addIf(true, v.Name, fmt.Sprint("against the one before is ", value.Compare(cell, *row.Cell(previous))))
			}
			previous = v
		default:
			s.addText(v.Name, []rune(cell.String()))
		}
	}
}

func (s shapes) addNumber(v *syntax.Var, number value.Value) {
	const digitsPerStep = 3
	text := number.String()
	s.addIf(text == "0", v.Name, "is zero")
	s.addIf(strings.HasPrefix(text, "-"), v.Name, "is negative")
	s.addIf(true, v.Name, fmt.Sprint("has digits: ", (len(strings.TrimPrefix(text, "-"))+1)/digitsPerStep))
	if domain, err := s.Domain(v.Field); err == nil && len(domain.Spans) > 0 {
		s.addIf(value.Compare(number, domain.Spans[0].Low) == 0, v.Name, "is lowest")
		s.addIf(value.Compare(number, domain.Spans[len(domain.Spans)-1].High) == 0, v.Name, "is highest")
	}
}

func (s shapes) addText(name string, chars []rune) {
	const shortLength = 3
	s.addIf(true, name, fmt.Sprint("has the length ", min(len(chars), shortLength+1)))
	if len(chars) < shortLength {
		return
	}
	reversed := slices.Clone(chars)
	slices.Reverse(reversed)
	s.addIf(slices.Equal(chars, reversed), name, "is a palindrome")
	different := slices.Compact(slices.Sorted(slices.Values(chars)))
	s.addIf(true, name, fmt.Sprint("has different characters: ", min(len(different), shortLength+1)))
}

func (s shapes) addSequence(name string, values []value.Value) {
	const minLength = 3
	if len(values) < minLength {
		return
	}
	different := len(countEach(values))
	falling := func(a, b value.Value) int { return value.Compare(b, a) }
	isRising, isFalling := slices.IsSortedFunc(values, value.Compare), slices.IsSortedFunc(values, falling)
	s.addIf(different == 1, name, "is constant")
	s.addIf(different == len(values), name, "is distinct")
	s.addIf(1 < different && different < len(values), name, "has duplicates")
	s.addIf(different > 1, name, fmt.Sprint("rises and falls: ", isRising, isFalling))
}

func (s shapes) addGraph(name string, ends []value.Value) {
	const minEdges = 3
	edges := len(ends) / 2
	if edges < minEdges {
		return
	}
	degrees := countEach(ends)
	highest := slices.Max(slices.Collect(maps.Values(degrees)))
	s.addIf(highest <= 2, name, "is a path")
	s.addIf(highest == edges, name, "is a star")
	s.addIf(2 < highest && highest < edges, name, "branches")
	s.addIf(4*edges >= len(degrees)*len(degrees), name, "is dense")
}

func countEach(values []value.Value) map[string]int {
	counts := map[string]int{}
	for _, v := range values {
		counts[v.String()]++
	}
	return counts
}

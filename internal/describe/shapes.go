package describe

import (
	"fmt"
	"maps"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/problem"
)

// Shapes names what is special about a case, such as a sorted array or a value at its bound.
func (in *Inputs) Shapes(c problem.Case) []string {
	// The case is read again, since it would keep its tree, which takes much more room than its text.
	read := input.Parse(in.Description, "case", c.String())
	if !read.HasTree() {
		return nil
	}
	s := shapes{Context: input.NewContext(in.Description), found: map[string]bool{}}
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
	found map[string]bool
}

func (s shapes) addIf(holds bool, subject any, shape string) {
	if holds {
		s.found[fmt.Sprint(subject, " ", shape)] = true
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
			s.addGraph(f, t)
		}
	}
}

func (s shapes) addRow(row input.Row) {
	const maxCompared = 5 // of the numbers before one
	var earlier []*syntax.Var
	for _, v := range row.Table.Repeat.Vars {
		switch cell := *row.Cell(v); {
		case cell.IsAbsent():
		case cell.IsNumber():
			s.addNumber(v, cell)
			for _, other := range earlier[max(len(earlier)-maxCompared, 0):] {
				s.addRelation(v, cell, other, *row.Cell(other))
			}
			earlier = append(earlier, v)
		default:
			s.addText(v.Name, []rune(cell.String()))
		}
	}
}

func (s shapes) addNumber(v *syntax.Var, number value.Value) {
	const digitsPerStep, tiny = 3, 4
	digits := len(number.Abs().String())
	s.addIf(number.Sign() == 0, v.Name, "is zero")
	s.addIf(number.Sign() < 0, v.Name, "is negative")
	if v.Field.StandsAlone() {
		s.addIf(true, v.Name, fmt.Sprint("has digits: ", digits))
		s.addIf(number.IsWhole() && number.Abs().Less(value.Int(tiny)), v.Name, "is "+number.String())
	} else {
		s.addIf(true, v.Name, fmt.Sprint("has groups of digits: ", (digits+1)/digitsPerStep))
	}
	if domain, err := s.Domain(v.Field); err == nil && len(domain.Spans) > 0 {
		s.addIf(value.Compare(number, domain.Spans[0].Low) == 0, v.Name, "is lowest")
		s.addIf(value.Compare(number, domain.Spans[len(domain.Spans)-1].High) == 0, v.Name, "is highest")
	}
}

// addRelation compares two numbers of one row.
func (s shapes) addRelation(v *syntax.Var, number value.Value, other *syntax.Var, otherNumber value.Value) {
	one := value.Int(1)
	smaller, larger := value.Min(number, otherNumber), value.Max(number, otherNumber)
	relation := [...]string{"< ", "= ", "> "}[value.Compare(number, otherNumber)+1] + other.Name
	s.addIf(true, v.Name, relation)
	s.addIf(larger.Sub(smaller).Equal(one), v.Name, relation+" by one")
	if v.Field.StandsAlone() && one.Less(smaller) && smaller.Less(larger) {
		s.addIf(larger.Mod(smaller).Sign() == 0, v.Name, relation+" by a whole factor")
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
	if different == 1 {
		return
	}
	s.addIf(true, name, fmt.Sprint("rises and falls: ", isRising, isFalling))
	minimum, maximum := slices.MinFunc(values, value.Compare), slices.MaxFunc(values, value.Compare)
	first, last := values[0], values[len(values)-1]
	s.addIf(first.Equal(minimum), name, "starts with its minimum")
	s.addIf(first.Equal(maximum), name, "starts with its maximum")
	s.addIf(last.Equal(minimum), name, "ends with its minimum")
	s.addIf(last.Equal(maximum), name, "ends with its maximum")
}

func (s shapes) addGraph(f *syntax.Field, t *input.Table) {
	const minEdges = 3
	name, edges := f.Vars[0].Name, t.Rows
	if edges < minEdges {
		return
	}
	degrees := countEach(slices.Concat(t.Columns[f.Vars[0].Column], t.Columns[f.Vars[1].Column]))
	if vertices, err := s.Vertices(f, t); err == nil {
		all := vertices.Last().Add(value.Int(1))
		s.addIf(value.Int(len(degrees)).Less(all), name, "has an isolated vertex")
	}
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

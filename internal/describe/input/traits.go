package input

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A Tuple is the values of a field's names in one row.
type Tuple []value.Value

// Tuple returns the values of a field in the row.
func (r Row) Tuple(f *syntax.Field) Tuple {
	tuple := make(Tuple, len(f.Vars))
	for i, v := range f.Vars {
		tuple[i] = *r.Cell(v)
	}
	return tuple
}

// SetTuple changes the values of a field in the row.
func (r Row) SetTuple(f *syntax.Field, tuple Tuple) {
	for i, v := range f.Vars {
		*r.Cell(v) = tuple[i]
	}
}

// CompareTuples orders tuples by their first values that differ.
func CompareTuples(a, b Tuple) int { return slices.CompareFunc(a, b, value.Compare) }

func (t Tuple) String() string {
	words := make([]string, len(t))
	for i, v := range t {
		words[i] = v.String()
	}
	return strings.Join(words, " ")
}

func namesOf(f *syntax.Field) string {
	var names []string
	for _, v := range f.Vars {
		names = append(names, v.Name)
	}
	return strings.Join(names, " ")
}

// CheckRow checks the traits that hold within one row.
func CheckRow(row Row, f *syntax.Field) error {
	first, last := f.Vars[0], f.Vars[len(f.Vars)-1]
	if f.Relation != "" && !f.Relation.Holds(*row.Cell(first), *row.Cell(last)) {
		return i18n.Errorf("%s are %.40s (wanted: %s%s%s)", namesOf(f), row.Tuple(f), first.Name, f.Relation, last.Name)
	}
	for _, v := range f.Vars {
		if f.Balanced && !IsBalanced(row.Cell(v).String()) {
			return i18n.Errorf("the brackets of %s are not balanced", v.Name)
		}
	}
	if f.Grid == nil && f.IsGrid() {
		return checkGrid(f, []Row{row})
	}
	return nil
}

// The brackets, in pairs.
const (
	Openers = "([{<"
	Closers = ")]}>"
)

// IsBalanced reports whether the brackets of a text match. Other characters do not count.
func IsBalanced(text string) bool { return len(UnmatchedBrackets(text)) == 0 }

// UnmatchedBrackets returns the byte offsets of the brackets of a text that have no partner.
func UnmatchedBrackets(text string) (unmatched []int) {
	var open []int
	for offset, char := range text {
		kindClosed := strings.IndexRune(Closers, char)
		switch last := len(open) - 1; {
		case strings.ContainsRune(Openers, char):
			open = append(open, offset)
		case kindClosed < 0:
		case last >= 0 && text[open[last]] == Openers[kindClosed]:
			open = open[:last]
		default:
			unmatched = append(unmatched, offset)
		}
	}
	return append(unmatched, open...)
}

// checkTraits checks the traits that hold across the rows of a table.
func (c *Context) checkTraits(t *Table) error {
	for _, f := range t.Repeat.Covered {
		rows := t.RowsOf(f)
		var err error
		if f.Scope == t.Repeat {
			err = checkOrder(f, rows)
		}
		if err == nil && f.IsGraph() {
			err = c.checkGraph(f, t, rows)
		}
		if err == nil && f.Polygon {
			err = c.checkPolygon(f, rows)
		}
		if err == nil && f.Grid == t.Repeat {
			err = checkGrid(f, rows)
		}
		if err != nil {
			return WithRule(f.Place, err)
		}
	}
	return nil
}

// errorAt returns the error of a field's trait, placed at the line of a row.
func errorAt(row Row, f *syntax.Field, err error) error {
	return &ValidationError{Rule: f.Place, Err: err, line: row.line()}
}

func checkOrder(f *syntax.Field, rows []Row) error {
	var seen *TupleSet
	if f.ForbidsDuplicates() {
		seen = NewTupleSet(f, len(rows))
	}
	var before Tuple
	for _, row := range rows {
		tuple := row.Tuple(f)
		if f.Sorted && before != nil && CompareTuples(tuple, before) < 0 {
			return errorAt(row, f, i18n.Errorf("%.40s comes after %.40s, so %s is not in order", tuple, before, namesOf(f)))
		}
		before = tuple
		if seen == nil {
			continue
		}
		if isRepeated := seen.Has(tuple); isRepeated && f.Simple {
			return errorAt(row, f, i18n.Errorf("the edge %s comes twice, so the graph is not simple", tuple))
		} else if isRepeated {
			return errorAt(row, f, i18n.Errorf("%.40s comes twice, so %s is not distinct", tuple, namesOf(f)))
		}
		seen.Add(tuple)
	}
	return nil
}

func checkGrid(f *syntax.Field, rows []Row) error {
	v := f.Vars[0]
	if f.Symmetric {
		if err := checkSymmetry(f, rows); err != nil {
			return err
		}
	}
	if f.Border != nil {
		grid := NewGrid(v, rows, ByCharacter(f, *f.Border))
		for i, line := range grid.Lines {
			for column, cell := range line {
				if grid.IsBorder(i, column) && !cell.Equal(*f.Border) {
					err := i18n.Errorf("%s has %.20s on its border (allowed there: %v)", v.Name, cell, *f.Border)
					return errorAt(grid.LocationOf(i, column).Row, f, err)
				}
			}
		}
	}
	for _, target := range f.Once {
		found := 0
		for _, row := range rows {
			if ByCharacter(f, target) {
				found += strings.Count(row.Cell(v).String(), target.String())
			} else if row.Cell(v).Equal(target) {
				found++
			}
			if found > 1 {
				return errorAt(row, f, i18n.Errorf("%s has %v more than once", v.Name, target))
			}
		}
		if found == 0 {
			return i18n.Errorf("%s has no %v (it must have one)", v.Name, target)
		}
	}
	return nil
}

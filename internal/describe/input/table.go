// Package input holds a described input as a tree of values. It reads one from text
// and checks it against its description, and prints it back.
package input

import (
	"slices"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A Table is one occurrence of a repeat: its rows, stored by column. The whole
// input is a table of one row.
//
//	n in 1..9                 n | .            the root
//	n lines: k in 1..9,           `-> k | .    a row for each line
//	         a[k] in 0..1                 `-> a    a table for each line
type Table struct {
	Repeat *syntax.Repeat
	Rows   int
	// Columns has a value in each row for each of the repeat's Vars, and Inner a
	// table for each of its Inner. A row that takes another body has [value.Absent]
	// and nil there.
	Columns [][]value.Value
	Inner   [][]*Table

	bodies []uint16 // the body of each row, if the repeat has several
	// origins, if not nil, has the index that each row had before [Table.Select] moved it.
	origins []int
	// line is where the table starts in the text, and lines has the line of each row. They are for errors.
	line  int
	lines []int32
}

// NewTable returns a table with no rows.
func NewTable(r *syntax.Repeat) *Table {
	return &Table{Repeat: r, Columns: make([][]value.Value, len(r.Vars)), Inner: make([][]*Table, len(r.Inner))}
}

// Reserve makes room for the given number of further rows.
func (t *Table) Reserve(rows int) {
	for i := range t.Columns {
		t.Columns[i] = slices.Grow(t.Columns[i], rows)
	}
}

// AddRow adds a row that takes one of the repeat's bodies, and has no values yet.
func (t *Table) AddRow(body int) (row int) {
	for i := range t.Columns {
		t.Columns[i] = append(t.Columns[i], value.Absent)
	}
	for i := range t.Inner {
		t.Inner[i] = append(t.Inner[i], nil)
	}
	if len(t.Repeat.Bodies) > 1 {
		t.bodies = append(t.bodies, uint16(body))
	}
	t.Rows++
	return t.Rows - 1
}

// Body returns the items of a row.
func (t *Table) Body(row int) []syntax.Item { return t.Repeat.Bodies[t.BodyIndex(row)] }

// BodyIndex returns which of the repeat's bodies a row takes.
func (t *Table) BodyIndex(row int) int {
	if t.bodies == nil {
		return 0
	}
	return int(t.bodies[row])
}

// Truncate keeps the first rows.
func (t *Table) Truncate(rows int) {
	for i := range t.Columns {
		t.Columns[i] = t.Columns[i][:rows]
	}
	for i := range t.Inner {
		t.Inner[i] = t.Inner[i][:rows]
	}
	if t.bodies != nil {
		t.bodies = t.bodies[:rows]
	}
	t.lines = t.lines[:min(len(t.lines), rows)]
	t.Rows = rows
}

// Select keeps the given rows, in the given order. The copies of a row that is given twice share their inner tables.
func (t *Table) Select(rows []int) {
	for i := range t.Columns {
		t.Columns[i] = picked(t.Columns[i], rows)
	}
	for i := range t.Inner {
		t.Inner[i] = picked(t.Inner[i], rows)
	}
	if t.bodies != nil {
		t.bodies = picked(t.bodies, rows)
	}
	origins := make([]int, len(rows))
	for i, row := range rows {
		origins[i] = t.originOf(row)
	}
	t.Rows, t.lines, t.origins = len(rows), nil, origins
}

func (t *Table) originOf(row int) int {
	if t.origins == nil {
		return row
	}
	return t.origins[row]
}

// InsertCopy puts a copy of one row before another, or at the end.
func (t *Table) InsertCopy(row, before int) {
	order := make([]int, t.Rows)
	for i := range order {
		order[i] = i
	}
	t.Select(slices.Insert(order, before, row))
	for _, tables := range t.Inner {
		tables[before] = tables[before].Clone()
	}
}

func picked[T any](all []T, places []int) []T {
	chosen := make([]T, len(places))
	for i, place := range places {
		chosen[i] = all[place]
	}
	return chosen
}

// Drop removes the rows for which unwanted is true.
func (t *Table) Drop(unwanted func(row int) bool) {
	kept := make([]int, 0, t.Rows)
	for row := range t.Rows {
		if !unwanted(row) {
			kept = append(kept, row)
		}
	}
	t.Select(kept)
}

// Clone returns a copy, to any depth, of a table that may be nil.
func (t *Table) Clone() *Table {
	if t == nil {
		return nil
	}
	clone := NewTable(t.Repeat)
	clone.Rows, clone.bodies = t.Rows, slices.Clone(t.bodies)
	for i, column := range t.Columns {
		clone.Columns[i] = slices.Clone(column)
	}
	for i, tables := range t.Inner {
		clone.Inner[i] = make([]*Table, len(tables))
		for row, inner := range tables {
			clone.Inner[i][row] = inner.Clone()
		}
	}
	return clone
}

// A Row is one row of a table.
type Row struct {
	Table *Table
	Index int
}

// Cell returns the place of a name's value in the row.
func (r Row) Cell(v *syntax.Var) *value.Value { return &r.Table.Columns[v.Column][r.Index] }

// Inner returns the table of an inner repeat in the row, or nil.
func (r Row) Inner(inner *syntax.Repeat) *Table { return r.Table.Inner[inner.Slot][r.Index] }

// Has reports whether the row's body has a field.
func (r Row) Has(f *syntax.Field) bool { return !r.Cell(f.Vars[0]).IsAbsent() }

func (r Row) line() int {
	if r.Index < len(r.Table.lines) {
		return int(r.Table.lines[r.Index])
	}
	return r.Table.line
}

// RowsOf lists, in the input's order, the rows in or below t that hold a field.
func (t *Table) RowsOf(f *syntax.Field) (rows []Row) {
	var walk func(t *Table, path []*syntax.Repeat)
	walk = func(t *Table, path []*syntax.Repeat) {
		for i := 0; t != nil && i < t.Rows; i++ {
			row := Row{t, i}
			if len(path) > 0 {
				walk(row.Inner(path[0]), path[1:])
			} else if row.Has(f) {
				rows = append(rows, row)
			}
		}
	}
	walk(t, f.Owner.PathFrom(t.Repeat))
	return rows
}

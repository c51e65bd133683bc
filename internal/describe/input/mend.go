package input

import (
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A Mender makes a tree that has been edited agree with its boxes again. A value that was drawn
// from a box follows the value that was put there, if the edit has changed that. A row that has
// nothing to draw on any more is dropped.
type Mender struct {
	*Context
	description *syntax.Description
	root        *Table
	// sources has, for each drawn value, the value that it was a copy of before the edit.
	sources map[cellID]source
	// visit, if not nil, is called with each value that has to do with a box, before it is checked.
	visit func(id cellID, cell *value.Value)
}

// A cellID names a value of a tree. It stays the same when other rows are dropped or moved.
type cellID struct {
	table *Table
	row   int // where it first was
	name  *syntax.Var
}

type source struct {
	cellID
	value value.Value
}

// NewMender takes a valid tree that is about to be edited.
func NewMender(d *syntax.Description, root *Table) *Mender {
	m := &Mender{Context: NewContext(d), description: d, root: root, sources: map[cellID]source{}}
	type boxedValue struct {
		box *syntax.Box
		key value.Key
	}
	putBy := map[boxedValue][]cellID{}
	m.isLenient = true // so that no row is dropped yet
	m.replay(func(id cellID, cell *value.Value) {
		f := id.name.Field
		drawn := boxedValue{f.From, cell.Key()}
		if ids := putBy[drawn]; len(ids) > 0 {
			m.sources[id] = source{ids[len(ids)-1], *cell}
			if f.IsTaken {
				putBy[drawn] = ids[:len(ids)-1]
			}
		}
		for _, box := range id.name.Into {
			put := boxedValue{box, cell.Key()}
			putBy[put] = append(putBy[put], id)
		}
	})
	return m
}

// Mend is called after the edit. The tree may still be invalid.
func (m *Mender) Mend() {
	m.isLenient = false
	now := map[cellID]value.Value{}
	m.replay(func(id cellID, cell *value.Value) {
		from := m.sources[id]
		if v, isStillThere := now[from.cellID]; isStillThere && cell.Equal(from.value) {
			*cell = v
		}
		if id.name.Into != nil {
			now[id] = *cell
		}
	})
	m.mirrorGrids()
}

func (m *Mender) replay(visit func(cellID, *value.Value)) {
	if m.description.Boxes != nil {
		m.visit = visit
		m.FollowBoxes(m.description)
		m.ClearCache()
		_ = m.table(m.root) // whoever reads the tree back meets the error too
	}
}

// Refill puts the values of some items of a row into their boxes again, after those changes have been undone.
func (c *Context) Refill(row Row, items ...syntax.Item) error {
	return (&Mender{Context: c}).items(row, items)
}

// RefillTable is [Context.Refill] for a whole table.
func (c *Context) RefillTable(t *Table) error { return (&Mender{Context: c}).table(t) }

func (m *Mender) table(t *Table) error {
	if t == nil || !t.Repeat.ReadsBoxes && !t.Repeat.FillsBoxes {
		return nil
	}
	var kept []int
	var firstErr error
	for i := range t.Rows {
		row, mark := Row{t, i}, m.Mark()
		m.StartRow(row)
		if err := m.items(row, t.Body(i)); err == nil {
			kept = append(kept, i)
		} else if m.Undo(mark); firstErr == nil {
			firstErr = err
		}
	}
	if firstErr == nil || t == m.root {
		return firstErr
	}
	if !t.Repeat.IsFree() && (len(kept) == 0 && t.Repeat.IsWithinALine() || !m.Solve(t.Repeat.Count, len(kept))) {
		return firstErr
	}
	t.Select(kept)
	return nil
}

func (m *Mender) items(row Row, items []syntax.Item) (err error) {
	for _, item := range items {
		switch item := item.(type) {
		case *syntax.Field:
			err = m.field(row, item)
		case *syntax.Repeat:
			err = m.table(row.Inner(item))
		case syntax.Take:
			err = m.Take(item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Mender) field(row Row, f *syntax.Field) error {
	for _, v := range f.Vars {
		cell := row.Cell(v)
		// Its range may end at the size of a box.
		if f.Varies && f.From == nil && cell.IsNumber() && !v.IsSize {
			domain, err := m.Domain(f)
			if err != nil || len(domain.Spans) == 0 {
				return ErrEmptyRange
			}
			*cell = domain.Nearest(*cell)
		}
		if m.visit != nil && (f.From != nil || v.Into != nil) {
			m.visit(cellID{row.Table, row.Table.originOf(row.Index), v}, cell)
		}
		if err := m.UseBoxes(v, *cell); err != nil {
			return err
		}
	}
	return nil
}

// mirrorGrids makes each grid that must be symmetric so again.
func (m *Mender) mirrorGrids() {
	m.Walk(m.root, func(t *Table) {
		for _, f := range t.Repeat.Covered {
			if f.Symmetric && f.Grid == t.Repeat {
				Mirror(f, t.RowsOf(f))
			}
		}
	})
}

package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// arrangeGrid changes the values of a field in some rows so that its traits symmetric, border and once hold.
func (m *maker) arrangeGrid(f *syntax.Field, rows []input.Row) {
	if len(rows) == 0 {
		return
	}
	if f.Symmetric {
		input.Mirror(f, rows)
	}
	if f.Border != nil {
		grid := input.NewGrid(f.Vars[0], rows, input.ByCharacter(f, *f.Border))
		for i, line := range grid.Lines {
			for column := range line {
				if grid.IsBorder(i, column) {
					line[column] = *f.Border
				}
			}
		}
		grid.WriteBack()
	}
	for _, only := range f.Once {
		target := input.Target{Low: only, High: only, ByCharacter: input.ByCharacter(f, only)}
		grid := input.NewGrid(f.Vars[0], rows, target.ByCharacter)
		m.setCount(f, grid, target, 1)
		grid.WriteBack()
	}
}

type gridCell struct{ line, column int }

// setCount changes cells of a grid until the wanted number of them match a target, if it can. It leaves the
// border and the locked cells alone, and locks the values that must come once.
func (m *maker) setCount(f *syntax.Field, grid *input.Grid, target input.Target, wanted int) {
	isUnique := func(v value.Value) bool { return slices.ContainsFunc(f.Once, v.Equal) }
	var matching, others []gridCell
	count := 0
	for i, line := range grid.Lines {
		for column, v := range line {
			matches := target.Matches(v)
			if matches {
				count++
			}
			switch isFixed := f.Border != nil && grid.IsBorder(i, column) || m.locked[grid.LocationOf(i, column)]; {
			case isFixed:
			case matches:
				matching = append(matching, gridCell{i, column})
			default:
				others = append(others, gridCell{i, column})
			}
		}
	}

	toChange, changes := others, wanted-count
	if count > wanted {
		toChange, changes = matching, count-wanted
	}
	shuffle(m.random, toChange)
	const tries = 30
	for _, at := range toChange[:min(changes, len(toChange))] {
		cell := &grid.Lines[at.line][at.column]
		if count < wanted {
			*cell, _ = asCell(m.fields[f.ID].domain, target.Low, target.ByCharacter)
		}
		hasOnlyChoice := count < wanted && target.Low.Equal(target.High)
		for try := 0; try < tries && !hasOnlyChoice; try++ {
			drawn := m.anyCell(f, target.ByCharacter)
			if target.Matches(drawn) == (count < wanted) && !isUnique(drawn) {
				*cell = drawn
				break
			}
		}
	}
	for _, at := range slices.Concat(matching, others) {
		if v := grid.Lines[at.line][at.column]; isUnique(v) && target.Matches(v) {
			m.locked[grid.LocationOf(at.line, at.column)] = true
		}
	}
}

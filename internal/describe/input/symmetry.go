package input

import (
	"slices"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// squareOf returns the grid of a symmetric field, or nil if it is not square.
func squareOf(f *syntax.Field, rows []Row) *Grid {
	isOfTexts := f.Owner.Kind != syntax.Array
	grid := NewGrid(f.Vars[0], rows, isOfTexts)
	if slices.ContainsFunc(grid.Lines, func(line []value.Value) bool { return len(line) != len(grid.Lines) }) {
		return nil
	}
	return grid
}

func checkSymmetry(f *syntax.Field, rows []Row) error {
	name, grid := f.Vars[0].Name, squareOf(f, rows)
	if grid == nil {
		return i18n.Errorf("%s is not square, so it is not symmetric", name)
	}
	for i, line := range grid.Lines {
		for j, cell := range line[:i] {
			if opposite := grid.Lines[j][i]; !cell.Equal(opposite) {
				err := i18n.Errorf("%[1]s[%[2]d][%[3]d] is %.20[4]s and %[1]s[%[3]d][%[2]d] is %.20[5]s, so it is not symmetric",
					name, i+1, j+1, cell, opposite)
				return errorAt(grid.LocationOf(i, j).Row, f, err)
			}
		}
	}
	return nil
}

// Mirror copies the values above the diagonal of a square grid to their places below it.
func Mirror(f *syntax.Field, rows []Row) {
	grid := squareOf(f, rows)
	if grid == nil {
		return
	}
	for i, line := range grid.Lines {
		for j := range i {
			line[j] = grid.Lines[j][i]
		}
	}
	grid.WriteBack()
}

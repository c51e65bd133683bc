package game

import (
	"slices"
)

// A Symmetry is a way to rotate and reflect a square board: any set of the three
// below, done in their order.
type Symmetry int

// The parts of a symmetry, and how many sets of them there are.
const (
	MirrorColumns Symmetry = 1 << iota
	MirrorRows
	Transpose

	Symmetries Symmetry = 8
)

// Has reports whether a part is in the symmetry.
func (y Symmetry) Has(part Symmetry) bool { return y&part != 0 }

// Cell returns where a cell of an n×n board goes.
func (y Symmetry) Cell(row, col, n int) (int, int) {
	if y.Has(MirrorColumns) {
		col = n - 1 - col
	}
	if y.Has(MirrorRows) {
		row = n - 1 - row
	}
	if y.Has(Transpose) {
		row, col = col, row
	}
	return row, col
}

// MapGrid writes the image of src into dst.
func MapGrid[T any](y Symmetry, dst, src [][]T) {
	for r, row := range src {
		for c, value := range row {
			toRow, toCol := y.Cell(r, c, len(src))
			dst[toRow][toCol] = value
		}
	}
}

// A Cut removes Count rows from Row on, and as many columns from Col on.
type Cut struct{ Row, Col, Count int }

// CoarseCuts returns cuts at each corner that remove all lines but two, a half, a quarter, or one line.
func CoarseCuts(n int) (cuts []Cut) {
	for _, count := range []int{n - 2, n / 2, n / 4, 1} {
		if count <= 0 || count >= n {
			continue
		}
		far := n - count
		cuts = append(cuts,
			Cut{Row: far, Col: far, Count: count},
			Cut{Row: 0, Col: 0, Count: count},
			Cut{Row: 0, Col: far, Count: count},
			Cut{Row: far, Col: 0, Count: count},
		)
	}
	return cuts
}

// FineCuts drop any one row with any one column.
func FineCuts(n int) (cuts []Cut) {
	for row := range n {
		for col := range n {
			cuts = append(cuts, Cut{Row: row, Col: col, Count: 1})
		}
	}
	return cuts
}

// CutGrid returns what a cut leaves. It shares no memory with the grid.
func CutGrid[T any](grid [][]T, cut Cut) (left [][]T) {
	for _, row := range slices.Concat(grid[:cut.Row], grid[cut.Row+cut.Count:]) {
		left = append(left, slices.Concat(row[:cut.Col], row[cut.Col+cut.Count:]))
	}
	return left
}

// ClearedRuns returns copies of the grid with a run of its non-zero cells cleared:
// all of them, then each half, each quarter, down to each one.
func ClearedRuns[Grid ~[][]T, T ~int](grid Grid) (copies []Grid) {
	type cell struct{ row, col int }
	var filled []cell
	for r, row := range grid {
		for c, value := range row {
			if value != 0 {
				filled = append(filled, cell{r, c})
			}
		}
	}
	for length := len(filled); length > 0; length /= 2 {
		for run := range slices.Chunk(filled, length) {
			cleared := CutGrid(grid, Cut{}) // a copy, as nothing is cut
			for _, at := range run {
				cleared[at.row][at.col] = 0
			}
			copies = append(copies, cleared)
		}
	}
	return copies
}

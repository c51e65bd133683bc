// Package problem defines the inputs of the two games: their types and limits,
// their clean text form, and a reader for the forms that people paste.
package problem

import (
	"slices"
	"strconv"
)

// A Case is one input: a [Tiles] or a [Stacks].
type Case interface {
	// Size is N, the side of the board.
	Size() int
	// Validate reports the first rule of the input format that the case breaks.
	Validate() error
	// String is the contest's own format: single spaces, LF, a final newline.
	String() string
}

// A Direction is numbered as in the input of the stack games.
type Direction int

// The four directions.
const (
	Right Direction = 1 + iota
	Left
	Up
	Down
)

// String returns "right", "left", "up" or "down".
func (d Direction) String() string {
	if d < Right || d > Down {
		return "Direction(" + strconv.Itoa(int(d)) + ")"
	}
	return [...]string{"right", "left", "up", "down"}[d-Right]
}

func appendRow[T ~int](text []byte, row ...T) []byte {
	for i, v := range row {
		if i > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(v), 10)
	}
	return append(text, '\n')
}

// square returns an n×n grid of zeros in two allocations.
func square[T any](n int) [][]T {
	cells := make([]T, n*n)
	rows := make([][]T, n)
	for r := range rows {
		start, end := r*n, (r+1)*n
		rows[r] = cells[start:end:end] // capped, so that an append spares the next row
	}
	return rows
}

// cloneGrid copies a grid, whose rows may differ in length, in two allocations.
func cloneGrid[T any](grid [][]T) [][]T {
	cells := slices.Concat(grid...)
	rows := make([][]T, len(grid))
	for r, row := range grid {
		end := len(row)
		rows[r] = cells[:end:end]
		cells = cells[end:]
	}
	return rows
}

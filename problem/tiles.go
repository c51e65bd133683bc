package problem

import (
	"github.com/refute/refute/internal/i18n"
)

// Limits of a [Tiles] case.
const (
	MinTilesSize = 1
	MaxTilesSize = 20
	MaxTile      = 1024
)

// Tiles is a board of 2048 (problems 12100 and 12094), indexed [row][column].
// A cell is 0 when empty.
type Tiles [][]int

// NewTiles returns an empty n×n board.
func NewTiles(n int) Tiles { return square[int](n) }

// Clone returns a copy that shares no memory with t.
func (t Tiles) Clone() Tiles { return cloneGrid(t) }

// Size implements [Case].
func (t Tiles) Size() int { return len(t) }

// String implements [Case].
func (t Tiles) String() string {
	const headerBytes, cellBytes = 4, len("16 ") // a guess; text grows if it must
	n := len(t)
	text := make([]byte, 0, headerBytes+cellBytes*n*n)
	text = appendRow(text, n)
	for _, row := range t {
		text = appendRow(text, row...)
	}
	return string(text)
}

// Validate implements [Case].
func (t Tiles) Validate() error {
	if err := checkRange("N", len(t), MinTilesSize, MaxTilesSize); err != nil {
		return err
	}
	for r, row := range t {
		if err := checkTileRow(r, row, len(t)); err != nil {
			return err
		}
	}
	return t.checkNotEmpty()
}

func (t Tiles) checkNotEmpty() error {
	for _, row := range t {
		for _, v := range row {
			if v != 0 {
				return nil
			}
		}
	}
	return i18n.Errorf("the board is empty (at least one cell must hold a tile)")
}

func checkTileRow(r int, row []int, n int) error {
	if len(row) != n {
		return rowLengthError(r, len(row), n)
	}
	for _, v := range row {
		inRange := uint(v) <= MaxTile // as a uint, a negative number is too large
		atMostOneBit := v&(v-1) == 0
		if !inRange || !atMostOneBit || v == 1 {
			return i18n.Errorf("%d is not a tile (0, or a power of two from 2 to %d)", v, MaxTile)
		}
	}
	return nil
}

var tilesGrammar = grammar{
	header:     1,
	headerName: i18n.M("N"),
	numbers: func(header []int) (int, error) {
		n := header[0]
		return n * n, checkRange("N", n, MinTilesSize, MaxTilesSize)
	},
	isRow: func(row []int) bool {
		return len(row) <= MaxTilesSize && checkTileRow(0, row, len(row)) == nil
	},
	body: readTiles,
}

func readTiles(header []int, next rowSource) (Case, error) {
	t := NewTiles(header[0])
	for r := range t {
		row, err := next(len(t), i18n.M("row"), r, len(t))
		if err == nil {
			err = checkTileRow(r, row, len(t))
		}
		if err != nil {
			return nil, err
		}
		copy(t[r], row)
	}
	return t, t.checkNotEmpty()
}

func checkRange(name string, v, lo, hi int) error {
	if v < lo || v > hi {
		return i18n.Errorf("%s is %d (allowed: %d to %d)", name, v, lo, hi)
	}
	return nil
}

func rowLengthError(r, found, n int) error {
	return i18n.Errorf("row %d has %s (N is %d, so it needs %d)", r+1, countNumbers(found), n, n)
}

func countNumbers(n int) i18n.Message {
	if n == 1 {
		return i18n.M("1 number")
	}
	return i18n.M("%d numbers", n)
}

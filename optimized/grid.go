// Package optimized solves both games fast. It shares no game logic with
// package reference, and it allocates nothing for a move.
package optimized

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/problem"
)

// A row holds one byte a cell, the first cell in the low byte of the first
// word: 0 if the cell is empty, otherwise the tile's exponent, at most 31.
type row [4]uint64

// A grid is a board of some height and width, which travel beside it. In the
// rows above its height, cells past its width are 0; the other rows are junk.
// It has 24 rows so that it can be transposed eight rows at a time.
//
// Every kernel slides tiles toward row 0, all columns at once. A move down
// reads the rows backwards, and a move sideways transposes first.
type grid [24]row

// A lane is one byte of a word, and holds one cell.
const (
	lanes    = 8 // in a word
	laneBits = 8
)

func (r *row) at(c int) uint8 {
	word, lane := c/lanes, c%lanes
	return uint8(r[word] >> (lane * laneBits))
}

// set puts a tile on a cell that is empty.
func (r *row) set(c int, exponent uint8) {
	word, lane := c/lanes, c%lanes
	r[word] |= uint64(exponent) << (lane * laneBits)
}

// A Board is a position of 2048, packed. Its tiles may exceed the input's limit.
type Board struct {
	cells grid
	n     int
	top   uint8 // the largest exponent
}

// Pack returns the packed form of a square board of at most 20×20.
func Pack(t problem.Tiles) Board {
	b := Board{n: len(t)}
	all := 0 // its highest bit is the largest tile
	for r, tiles := range t {
		for c, tile := range tiles {
			b.cells[r].set(c, exponent(tile))
			all |= tile
		}
	}
	b.top = exponent(all)
	return b
}

// exponent is the logarithm of a tile, rounded down, and 0 for an empty cell.
func exponent(tile int) uint8 { return uint8(bits.Len(uint(tile) >> 1)) }

// tileOf undoes exponent. No tile is 1, so clearing that bit leaves 0 for an empty cell.
func tileOf(exponent uint8) int { return (1 << exponent) &^ 1 }

// Tiles returns the board unpacked.
func (b *Board) Tiles() problem.Tiles {
	t := problem.NewTiles(b.n)
	for r, tiles := range t {
		for c := range tiles {
			tiles[c] = tileOf(b.cells[r].at(c))
		}
	}
	return t
}

// Move plays one move and reports whether it changed the board.
func (b *Board) Move(d problem.Direction) bool {
	var turned, slid grid
	n := b.n
	sideways := d == problem.Left || d == problem.Right
	backwards := d == problem.Right || d == problem.Down

	// Turn the board so that the move is toward row 0, and make it.
	from := &b.cells
	if sideways {
		transpose(&turned, from, n, n)
		from = &turned
	}
	b.top = merge(&slid, from, n, n, backwards)
	height := compact(&slid, n, n)
	clear(slid[height:])

	// Turn it back.
	if backwards {
		slices.Reverse(slid[:n])
	}
	changed := !sameRows(&slid, from, n)
	if sideways {
		transpose(&b.cells, &slid, n, n)
	} else {
		b.cells = slid
	}
	return changed
}

func sameRows(a, b *grid, height int) bool {
	for r := range a[:height] {
		if a[r] != b[r] {
			return false
		}
	}
	return true
}

// Largest returns the largest tile on the board.
func (b *Board) Largest() int { return tileOf(b.top) }

// Count returns the number of tiles on the board.
func (b *Board) Count() (tiles int) {
	for _, r := range b.cells[:b.n] {
		for _, word := range r[:wordsIn(b.n)] {
			filled := zeroHighs(word) ^ highs
			tiles += bits.OnesCount64(filled)
		}
	}
	return tiles
}

package tiles

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

const (
	maxSize     = problem.MaxTilesSize
	maxExponent = 10 // of problem.MaxTile
)

var (
	// directions are in the order of their numbers.
	directions = []problem.Direction{problem.Right, problem.Left, problem.Up, problem.Down}
	// usualOrder is how the usual contest solution tries them.
	usualOrder = []problem.Direction{problem.Left, problem.Right, problem.Up, problem.Down}
)

func isSideways(d problem.Direction) bool { return d == problem.Left || d == problem.Right }

// exponentOf is the logarithm to the base 2, rounded down. That of a gap is 0.
func exponentOf(tile int) int { return bits.Len(uint(tile) >> 1) }

func tileOf(exponent int) int {
	if exponent == 0 {
		return 0
	}
	return 1 << exponent
}

// half returns the next smaller tile. A 2 becomes a gap, and a gap stays one.
func half(tile int) int { return tileOf(exponentOf(tile / 2)) }

// exponents returns a board as one exponent a cell, row after row.
func exponents(t problem.Tiles) []uint8 {
	cells := make([]uint8, 0, len(t)*len(t))
	for _, row := range t {
		for _, tile := range row {
			cells = append(cells, uint8(exponentOf(tile)))
		}
	}
	return cells
}

// newBoard asks for the tile of each cell, row after row.
func newBoard(n int, tileAt func(r, c int) int) problem.Tiles {
	t := problem.NewTiles(n)
	for r, row := range t {
		for c := range row {
			row[c] = tileAt(r, c)
		}
	}
	return t
}

func image(y game.Symmetry, t problem.Tiles) problem.Tiles {
	turned := problem.NewTiles(len(t))
	game.MapGrid(y, turned, t)
	return turned
}

// widen puts in empty rows and columns where the cut would take them out again.
// That changes no answer.
func widen(t problem.Tiles, gap game.Cut) problem.Tiles {
	wide := problem.NewTiles(len(t) + gap.Count)
	for r, row := range t {
		to := wide[r]
		if r >= gap.Row {
			to = wide[r+gap.Count]
		}
		copy(to, row[:gap.Col])
		copy(to[gap.Col+gap.Count:], row[gap.Col:])
	}
	return wide
}

func sameBoard(a, b problem.Tiles) bool { return slices.EqualFunc(a, b, slices.Equal) }

func largestTile(t problem.Tiles) (largest int) {
	for _, row := range t {
		largest = max(largest, slices.Max(row))
	}
	return largest
}

func countTiles(t problem.Tiles) (count int) {
	for _, row := range t {
		for _, tile := range row {
			if tile != 0 {
				count++
			}
		}
	}
	return count
}

func isFull(t problem.Tiles) bool { return countTiles(t) == len(t)*len(t) }

func sumTiles(t problem.Tiles) (sum int) {
	for _, row := range t {
		for _, tile := range row {
			sum += tile
		}
	}
	return sum
}

// Package example is a solver of 12100 as a user might write it. Its test file
// has all that it takes to put it under the harness.
package example

import (
	"slices"

	"github.com/refute/refute/problem"
)

func solve(board problem.Tiles) int { return search(board, 5) }

func search(board problem.Tiles, left int) int {
	best := slices.Max(slices.Concat(board...))
	for i := 0; i < 4 && left > 0; i++ {
		board = rotated(board)
		best = max(best, search(slidLeft(board), left-1))
	}
	return best
}

func rotated(board problem.Tiles) problem.Tiles {
	out := problem.NewTiles(len(board))
	for r, row := range board {
		for c, tile := range row {
			out[c][len(board)-1-r] = tile
		}
	}
	return out
}

func slidLeft(board problem.Tiles) problem.Tiles {
	out := problem.NewTiles(len(board))
	for r, row := range board {
		last, open := -1, 0
		for _, tile := range row {
			if tile != 0 && tile == open {
				tile *= 2
				out[r][last], open = tile, 0
			} else if tile != 0 {
				last++
				out[r][last] = tile
				open = tile
			}
		}
	}
	return out
}

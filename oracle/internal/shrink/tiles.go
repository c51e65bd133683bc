package shrink

import (
	"slices"

	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// Tiles are the passes for 2048. Each lowers [TilesWeight].
var Tiles = []Pass{
	cutTiles(emptyCuts), cutTiles(func(t problem.Tiles) []cut { return coarseCuts(len(t)) }),
	pass(dropTiles), pass(halveFrom),
	cutTiles(func(t problem.Tiles) []cut { return fineCuts(len(t)) }),
	pass(playFirstMove), pass(lowerTile),
}

// TilesWeight orders boards: by size, then by the number of tiles, then by their sum.
func TilesWeight(c problem.Case, _ int) []int {
	count, sum := 0, 0
	for _, tile := range slices.Concat(c.(problem.Tiles)...) {
		count, sum = count+min(tile, 1), sum+tile
	}
	return []int{c.Size(), count, sum}
}

func cutTiles(cuts func(problem.Tiles) []cut) Pass {
	return pass(func(t problem.Tiles, offer func(problem.Tiles)) {
		for _, k := range cuts(t) {
			offer(problem.Tiles(cutGrid(t, k)).Clone())
		}
	})
}

func emptyCuts(t problem.Tiles) []cut {
	row := slices.IndexFunc(t, func(row []int) bool { return slices.Max(row) == 0 })
	for col := range t {
		if row >= 0 && !slices.ContainsFunc(t, func(row []int) bool { return row[col] != 0 }) {
			return []cut{{row, col, 1}}
		}
	}
	return nil
}

func dropTiles(t problem.Tiles, offer func(problem.Tiles)) {
	clearRuns(t, func(clearIn func([][]int)) {
		next := t.Clone()
		clearIn(next)
		offer(next)
	})
}

// halveFrom halves every tile of at least some value. A 2 becomes a gap.
func halveFrom(t problem.Tiles, offer func(problem.Tiles)) {
	for least := 2; least <= slices.Max(slices.Concat(t...)); least *= 2 {
		next := t.Clone()
		for _, row := range next {
			for c, tile := range row {
				if tile >= least {
					row[c] = tile / 2 &^ 1
				}
			}
		}
		offer(next)
	}
}

func playFirstMove(t problem.Tiles, offer func(problem.Tiles)) {
	for d := problem.Right; d <= problem.Down; d++ {
		if next := reference.Slide(t, d); TilesWeight(next, 0)[1] < TilesWeight(t, 0)[1] {
			offer(next)
		}
	}
}

func lowerTile(t problem.Tiles, offer func(problem.Tiles)) {
	for r, row := range t {
		for c, tile := range row {
			for _, lower := range []int{2, tile / 2} {
				if tile > 2 {
					next := t.Clone()
					next[r][c] = lower
					offer(next)
				}
			}
		}
	}
}

package tiles

import (
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// Each of the passes lowers the weight.
var passes = []engine.Pass[problem.Tiles]{
	cutEmptyLines, cutCoarsely, dropTiles, halveLargeTiles, cutFinely, playFirstMove, lowerOneTile,
}

// weight orders boards: by size, then by the number of tiles, then by their sum.
func weight(t problem.Tiles, _ int) []int { return []int{len(t), countTiles(t), sumTiles(t)} }

func cutEmptyLines(t problem.Tiles) []problem.Tiles {
	isEmpty := func(line []int) bool { return slices.Max(line) == 0 }
	row := slices.IndexFunc(t, isEmpty)
	col := slices.IndexFunc(image(game.Transpose, t), isEmpty)
	if row < 0 || col < 0 {
		return nil
	}
	return afterEach(t, game.Cut{Row: row, Col: col, Count: 1})
}

func cutCoarsely(t problem.Tiles) []problem.Tiles { return afterEach(t, game.CoarseCuts(len(t))...) }

func cutFinely(t problem.Tiles) []problem.Tiles { return afterEach(t, game.FineCuts(len(t))...) }

func afterEach(t problem.Tiles, cuts ...game.Cut) (smaller []problem.Tiles) {
	for _, cut := range cuts {
		smaller = append(smaller, game.CutGrid(t, cut))
	}
	return smaller
}

func dropTiles(t problem.Tiles) []problem.Tiles { return game.ClearedRuns(t) }

// halveLargeTiles halves every tile of at least some value.
func halveLargeTiles(t problem.Tiles) (lighter []problem.Tiles) {
	for minTile := 2; minTile <= largestTile(t); minTile *= 2 {
		halved := newBoard(len(t), func(r, c int) int {
			if t[r][c] >= minTile {
				return half(t[r][c])
			}
			return t[r][c]
		})
		lighter = append(lighter, halved)
	}
	return lighter
}

// playFirstMove makes each move that merges something.
func playFirstMove(t problem.Tiles) (lighter []problem.Tiles) {
	for _, d := range directions {
		if next := reference.Slide(t, d); countTiles(next) < countTiles(t) {
			lighter = append(lighter, next)
		}
	}
	return lighter
}

// lowerOneTile makes a tile a 2, or half of what it is.
func lowerOneTile(t problem.Tiles) (lighter []problem.Tiles) {
	with := func(r, c, tile int) problem.Tiles {
		next := t.Clone()
		next[r][c] = tile
		return next
	}
	for r, row := range t {
		for c, tile := range row {
			if tile > 2 {
				lighter = append(lighter, with(r, c, 2), with(r, c, half(tile)))
			}
		}
	}
	return lighter
}

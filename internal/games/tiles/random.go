package tiles

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// kinds are the tiles with the exponents from lo to hi.
type kinds struct{ lo, hi int }

func (k kinds) draw(rng *game.Random) int { return tileOf(rng.Between(k.lo, k.hi)) }

func anyCell(rng *game.Random, t problem.Tiles) *int {
	r := rng.IntN(len(t))
	c := rng.IntN(len(t))
	return &t[r][c]
}

// fill returns a board on which about percent of the cells hold a tile, and at least one does.
func fill(rng *game.Random, n, percent int, k kinds) problem.Tiles {
	t := problem.NewTiles(n)
	certain := anyCell(rng, t)
	*certain = k.draw(rng)
	for _, row := range t {
		for c := range row {
			if rng.Chance(percent) {
				row[c] = k.draw(rng)
			}
		}
	}
	return t
}

// fillWithFew is fill with up to maxKinds consecutive powers of two, such as 8, 16 and 32.
func fillWithFew(rng *game.Random, n, percent, maxKinds int) problem.Tiles {
	count := rng.Between(1, maxKinds)
	lo := rng.Between(1, maxExponent+1-count)
	return fill(rng, n, percent, kinds{lo: lo, hi: lo + count - 1})
}

// Stretch spreads a board over a larger one, corner to corner. Empty rows and
// columns change no answer.
func Stretch(rng *game.Random, t problem.Tiles, n int) problem.Tiles {
	if len(t) == n {
		return t
	}
	rows := spreadLines(rng, len(t), n)
	cols := spreadLines(rng, len(t), n)
	wide := problem.NewTiles(n)
	for r, row := range t {
		for c, tile := range row {
			wide[rows[r]][cols[c]] = tile
		}
	}
	return wide
}

// spreadLines picks count of n lines, in order, with the first and the last among them.
func spreadLines(rng *game.Random, count, n int) []int {
	lines := []int{0, n - 1}
	for _, inner := range rng.Perm(n - 2)[:count-2] {
		lines = append(lines, 1+inner)
	}
	slices.Sort(lines)
	return lines
}

// perturb returns a valid board that differs from t in at most two cells.
func perturb(rng *game.Random, t problem.Tiles) problem.Tiles {
	for {
		next := t.Clone()
		a := anyCell(rng, next)
		b := anyCell(rng, next)
		switch rng.IntN(7) {
		case 0, 1:
			*a, *b = *b, *a
		case 2:
			*a = 0
		case 3:
			*a = *b
		case 4: // the next larger tile
			*a = tileOf(min(exponentOf(*b)+1, maxExponent))
		case 5:
			*a = half(*b)
		default: // split b in two
			*a = half(*b)
			*b = *a
		}
		if next.Validate() == nil {
			return next
		}
	}
}

package tiles

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// kinds are the tiles with the exponents from lo to hi.
type kinds struct{ lo, hi int }

func (k kinds) draw(s *game.Source) int { return tileOf(s.Between(k.lo, k.hi)) }

func anyCell(s *game.Source, t problem.Tiles) *int {
	r := s.IntN(len(t))
	c := s.IntN(len(t))
	return &t[r][c]
}

// fill returns a board on which so many cells in a hundred hold a tile, and at least one does.
func fill(s *game.Source, n, percent int, k kinds) problem.Tiles {
	t := problem.NewTiles(n)
	certain := anyCell(s, t)
	*certain = k.draw(s)
	for _, row := range t {
		for c := range row {
			if s.Chance(percent) {
				row[c] = k.draw(s)
			}
		}
	}
	return t
}

// fillWithFew is fill with at most so many neighbouring kinds.
func fillWithFew(s *game.Source, n, percent, maxKinds int) problem.Tiles {
	count := s.Between(1, maxKinds)
	lo := s.Between(1, maxExponent+1-count)
	return fill(s, n, percent, kinds{lo: lo, hi: lo + count - 1})
}

// stretch spreads a board over a larger one, corner to corner. Empty rows and
// columns change no answer.
func stretch(s *game.Source, t problem.Tiles, n int) problem.Tiles {
	if len(t) == n {
		return t
	}
	rows := spreadLines(s, len(t), n)
	cols := spreadLines(s, len(t), n)
	wide := problem.NewTiles(n)
	for r, row := range t {
		for c, tile := range row {
			wide[rows[r]][cols[c]] = tile
		}
	}
	return wide
}

// spreadLines picks count of n lines, in order, with the first and the last among them.
func spreadLines(s *game.Source, count, n int) []int {
	lines := []int{0, n - 1}
	for _, inner := range s.Perm(n - 2)[:count-2] {
		lines = append(lines, 1+inner)
	}
	slices.Sort(lines)
	return lines
}

// mutate returns a valid board that differs from t in at most two cells.
func mutate(s *game.Source, t problem.Tiles) problem.Tiles {
	for {
		next := t.Clone()
		a := anyCell(s, next)
		b := anyCell(s, next)
		switch s.IntN(7) {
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

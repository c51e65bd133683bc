package tiles

import (
	"cmp"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// maxDoublings is how often a tile can double on an n×n board. Each doubling takes a
// move, and twice as many tiles of the input as the one before.
func (p puzzle) maxDoublings(n int) int { return min(p.moves, exponentOf(n*n)) }

// blockDoublings is how often a block of equal tiles doubles on an n×n board. If
// its sides are powers of two, every move halves it.
func (p puzzle) blockDoublings(n int) int { return min(p.moves, 2*exponentOf(n)) }

func (p puzzle) possible(answer, size int) error {
	size = cmp.Or(size, maxSize)
	maxAnswer := problem.MaxTile << p.maxDoublings(size)
	isTile := answer >= 2 && answer == tileOf(exponentOf(answer))
	if !isTile || answer > maxAnswer {
		return i18n.Errorf("no board of up to %d×%d has the answer %d (answers are powers of two from 2 to %d)",
			size, size, answer, maxAnswer)
	}
	return nil
}

func (p puzzle) largestAnswer(rng *game.Random) (problem.Tiles, bool) {
	n := rng.SizeIn(8, maxSize)
	return p.findAnswer(rng, n, problem.MaxTile<<p.blockDoublings(n))
}

// withAnswer prefers an affordable board, but a costly one is better than none.
func (p puzzle) withAnswer(rng *game.Random, answer int) (latest problem.Tiles, found bool) {
	const attempts = 20
	minSize := 1
	for problem.MaxTile<<p.blockDoublings(minSize) < answer {
		minSize++
	}
	for range attempts {
		n := rng.SizeIn(minSize, maxSize)
		t, ok := p.findAnswer(rng, n, answer)
		if !ok {
			continue
		}
		latest, found = t, true
		if IsAffordable(t, p.moves) {
			break
		}
	}
	return latest, found
}

// findAnswer starts from a block of equal tiles that add up to the answer, tries
// boards full of that tile if the block does not fit, and then makes what changes
// it can without changing the answer.
func (p puzzle) findAnswer(rng *game.Random, n, answer int) (problem.Tiles, bool) {
	exponent := exponentOf(answer)
	minDoublings := max(exponent-maxExponent, 0)
	maxDoublings := max(minDoublings, min(exponent-1, p.blockDoublings(n)))
	doublings := rng.Between(minDoublings, maxDoublings)
	part := answer >> doublings

	t := scatteredBlock(rng, n, part, doublings)
	tries := 20_000 >> (p.moves / 2) // each takes longer with more moves
	for ; !p.hasAnswer(t, answer); tries-- {
		if tries == 0 {
			return nil, false
		}
		t = mostlyOf(rng, n, part)
	}
	for range 2 * n {
		if next := perturb(rng, t); p.hasAnswer(next, answer) {
			t = next
		}
	}
	return t, true
}

// hasAnswer reports whether a board has an answer, much more quickly than solving it.
func (p puzzle) hasAnswer(t problem.Tiles, answer int) bool {
	b := optimized.Pack(t)
	return b.Reaches(answer, p.moves) && !b.Reaches(2*answer, p.moves)
}

// scatteredBlock puts copies of a tile where some random rows and columns cross. They are enough
// for the tile to double the given number of times, if that many fit.
func scatteredBlock(rng *game.Random, n, tile, doublings int) problem.Tiles {
	width := 1 << (doublings / 2)
	height := (1 << doublings) / width
	cols := rng.Perm(n)[:min(n, width)]
	rows := rng.Perm(n)[:min(n, height)]
	t := problem.NewTiles(n)
	for _, r := range rows {
		for _, c := range cols {
			t[r][c] = tile
		}
	}
	return t
}

// mostlyOf returns a board of one tile, with some gaps and a few 2s.
func mostlyOf(rng *game.Random, n, tile int) problem.Tiles {
	percent := rng.Between(65, 100)
	t := fill(rng, n, percent, kinds{lo: exponentOf(tile), hi: exponentOf(tile)})
	for range rng.IntN(n) {
		*anyCell(rng, t) = 2
	}
	return t
}

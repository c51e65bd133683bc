package stress

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

func (g tiles) allMoves(s *Source) problem.Tiles { return g.searched(s, g.moves, false) }

func (g tiles) oneMoreMove(s *Source) problem.Tiles { return g.searched(s, g.moves+1, false) }

func (g tiles) onePath(s *Source) problem.Tiles { return g.searched(s, g.moves, true) }

// searched finds a board of the size asked for. Deep searches are affordable on
// small boards only, which are then stretched.
func (g tiles) searched(s *Source, moves int, narrow bool) problem.Tiles {
	n := s.sizeIn(4, 5)
	if moves > 6 && n > 5 {
		return s.Stretch(g.needing(s, 5, moves, narrow), n)
	}
	return g.needing(s, n, moves, narrow)
}

// Needing returns an n×n board whose best tile within so many moves needs them
// all, or nil if this attempt finds none.
func Needing(s *Source, n, moves int, narrow bool) problem.Tiles {
	return tiles{}.needing(s, n, moves, narrow)
}

// needing is [Needing]. With narrow it goes on to make the sequences that reach
// the best tile as few as it can. Two is the least, since a last merge works from
// either side.
func (tiles) needing(s *Source, n, moves int, narrow bool) problem.Tiles {
	start := s.fill(n, s.between(40, 100), 1, s.between(3, min(moves+3, 8)))
	t, spare := descend(start, 120*moves, s.mutateTiles, func(t problem.Tiles, _ int) int {
		b, best := optimized.Pack(t), optimized.BestTile(t, moves)
		spare := 0
		for spare < moves && b.Reaches(best, moves-spare-1) {
			spare++
		}
		return spare
	})
	if spare > 0 {
		return nil
	}
	if narrow {
		t, _ = descend(t, 300, s.mutateTiles, func(t problem.Tiles, most int) int {
			b, best := optimized.Pack(t), optimized.BestTile(t, moves)
			if b.Reaches(best, moves-1) {
				return most + 1
			}
			return len(BestSequences(b, best, moves, min(most+3, 200))) - 2
		})
	}
	largest := slices.Max(slices.Concat(t...))
	shift := s.IntN(maxExponent + 2 - bits.Len(uint(largest)))
	for _, row := range t {
		for c := range row {
			row[c] <<= shift
		}
	}
	return symmetry(s.IntN(8)).tiles(t)
}

// BestSequences lists up to limit sequences of exactly so many moves after which
// the board holds the tile.
func BestSequences(b optimized.Board, tile, moves, limit int) (found [][]problem.Direction) {
	path := make([]problem.Direction, moves)
	var walk func(b optimized.Board, depth int)
	walk = func(b optimized.Board, depth int) {
		if depth == moves {
			found = append(found, slices.Clone(path))
			return
		}
		for d := problem.Right; d <= problem.Down && len(found) < limit; d++ {
			next := b
			if next.Move(d); next.Reaches(tile, moves-depth-1) {
				path[depth] = d
				walk(next, depth+1)
			}
		}
	}
	walk(b, 0)
	return found
}

// doublings is the most times that a tile can double on an n×n board: once a
// move, and each time out of twice as many tiles.
func (g tiles) doublings(n int) int { return min(g.moves, bits.Len(uint(n*n))-1) }

func (g tiles) possible(answer, size int) error {
	if size == 0 {
		size = maxBoard
	}
	if most := problem.MaxTile << g.doublings(size); answer < 2 || answer > most || answer&(answer-1) != 0 {
		return fmt.Errorf("no board of up to %d×%d has the answer %d (answers are powers of two from 2 to %d)", size, size, answer, most)
	}
	return nil
}

func (g tiles) largestAnswer(s *Source) problem.Tiles {
	n := s.sizeIn(8, maxBoard)
	// A block whose sides are powers of two halves in every move.
	return g.makingTile(s, n, problem.MaxTile<<min(g.moves, 2*(bits.Len(uint(n))-1)))
}

func (g tiles) withAnswer(s *Source, answer int) problem.Case {
	least := 1
	for problem.MaxTile<<min(g.moves, 2*(bits.Len(uint(least))-1)) < answer {
		least++
	}
	// The answer comes first: a costly board is better than none.
	var found problem.Case
	for range 20 {
		if t := g.makingTile(s, s.sizeIn(least, maxBoard), answer); t != nil {
			if found = t; g.isAffordable(t) {
				break
			}
		}
	}
	return found
}

// makingTile scatters a block of equal tiles that add up to the answer over
// random rows and columns, searches on if the block does not fit, and then makes
// what changes it can without changing the answer.
func (g tiles) makingTile(s *Source, n, answer int) problem.Tiles {
	exponent := bits.Len(uint(answer)) - 1
	fewest := max(exponent-maxExponent, 0)
	k := s.between(fewest, max(fewest, min(g.moves, exponent-1, 2*(bits.Len(uint(n))-1))))
	t, cols := problem.NewTiles(n), s.Perm(n)[:min(n, 1<<(k/2))]
	for _, r := range s.Perm(n)[:min(n, 1<<(k-k/2))] {
		for _, c := range cols {
			t[r][c] = answer >> k
		}
	}
	distance := func(t problem.Tiles, _ int) int {
		if b := optimized.Pack(t); b.Reaches(answer, g.moves) && !b.Reaches(2*answer, g.moves) {
			return 0
		}
		return 1
	}
	for tries := 20_000 >> (g.moves / 2); distance(t, 0) > 0; tries-- {
		if tries == 0 {
			return nil
		}
		t = s.fill(n, s.between(65, 100), exponent-k, exponent-k)
		for range s.IntN(n) {
			t[s.IntN(n)][s.IntN(n)] = 2
		}
	}
	for range 2 * n {
		if next := s.mutateTiles(t); distance(next, 0) == 0 {
			t = next
		}
	}
	return t
}

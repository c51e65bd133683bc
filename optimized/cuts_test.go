package optimized

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/refute/refute/problem"
)

// Each test here is the claim behind one cut of the search.

func randomTiles(rng *rand.Rand, n int) problem.Tiles {
	t, density, kinds := problem.NewTiles(n), 20+rng.IntN(81), 1+rng.IntN(6)
	t[0][0] = 2
	for _, row := range t {
		for c := range row {
			if rng.IntN(100) < density {
				row[c] = 2 << rng.IntN(kinds)
			}
		}
	}
	return t
}

// uncut plays every sequence.
func uncut(b Board, moves int) uint8 {
	best := b.top
	for d := problem.Right; moves > 0 && d <= problem.Down; d++ {
		next := b
		next.Move(d)
		best = max(best, uncut(next, moves-1))
	}
	return best
}

func forBoards(count, maxSize int, check func(rng *rand.Rand, b Board)) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range count {
		check(rng, Pack(randomTiles(rng, 1+rng.IntN(maxSize))))
	}
}

func TestWeightBoundCutsNoImprovement(t *testing.T) {
	cuts := 0
	forBoards(3000, 5, func(rng *rand.Rand, b Board) {
		left := 1 + rng.IntN(4)
		best := uncut(b, left)
		if s := (&searcher{best: best}); !s.mayImprove(&b.cells, b.n, b.n, left) {
			cuts++
		}
		if s := (&searcher{best: best - 1}); best > b.top && !s.mayImprove(&b.cells, b.n, b.n, left) {
			t.Fatalf("cut, though %d moves make %d:\n%v", left, tileOf(best), b.Tiles())
		}
	})
	if cuts == 0 {
		t.Error("the bound never cut")
	}
}

func TestPairTestEqualsTheLastMove(t *testing.T) {
	forBoards(5000, 20, func(_ *rand.Rand, b Board) {
		if got, want := paired(&b.cells, b.n, b.n, b.top), uncut(b, 1) > b.top; got != want {
			t.Fatalf("paired is %v, want %v:\n%v", got, want, b.Tiles())
		}
	})
}

func TestSeenTableRespectsDepth(t *testing.T) {
	s := &searcher{stamp: 1}
	forBoards(200, 20, func(_ *rand.Rand, b Board) {
		s.stamp++
		var got []bool
		for _, left := range []int{4, 4, 3, 5, 4} {
			got = append(got, s.seenBefore(&b.cells, b.n, b.n, left))
		}
		if want := []bool{false, true, true, false, true}; !slices.Equal(got, want) {
			t.Fatalf("seen with 4, 4, 3, 5, 4 moves left: %v, want %v", got, want)
		}
	})
}

func TestEmptyRowAndColumnChangeNoAnswer(t *testing.T) {
	forBoards(500, 6, func(rng *rand.Rand, b Board) {
		wider, col := slices.Insert(b.Tiles(), rng.IntN(b.n+1), make([]int, b.n)), rng.IntN(b.n+1)
		for r := range wider {
			wider[r] = slices.Insert(wider[r], col, 0)
		}
		if got, want := uncut(Pack(wider), 4), uncut(b, 4); got != want {
			t.Fatalf("exponent %d, want %d:\n%v", got, want, wider)
		}
	})
}

func TestAllCutsTogetherKeepTheAnswer(t *testing.T) {
	forBoards(400, 20, func(rng *rand.Rand, b Board) {
		moves := rng.IntN(7)
		want := tileOf(uncut(b, moves))
		if got := BestTile(b.Tiles(), moves); got != want || !b.Reaches(want, moves) || b.Reaches(2*want, moves) {
			t.Fatalf("%d moves: got %d, want %d, and Reaches to agree:\n%v", moves, got, want, b.Tiles())
		}
	})
}

package optimized

import (
	"math/rand/v2"
	"testing"

	"github.com/refute/refute/problem"
)

// randomGrid fills the rows below height with junk, as the search leaves them.
func randomGrid(rng *rand.Rand) (g grid, height, width int) {
	height, width = 1+rng.IntN(20), 1+rng.IntN(20)
	density, low, kinds := rng.IntN(101), 1+rng.IntN(20), 1+rng.IntN(8)
	for r := range g {
		for c := range 32 {
			if r >= height {
				g[r].set(c, uint8(rng.Uint32()))
			} else if c < width && rng.IntN(100) < density {
				g[r].set(c, uint8(low+rng.IntN(kinds)))
			}
		}
	}
	return g, height, width
}

// Where there is no assembly this compares the portable kernels with themselves;
// package fuzz checks whichever is in use against the reference.
func FuzzKernelsMatchTheirPortableTwins(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		rng := rand.New(rand.NewPCG(seed, 0))
		for range 200 {
			g, h, w := randomGrid(rng)
			a, _, _ := randomGrid(rng)
			b := a
			transpose(&a, &g, h, w)
			if transposePortable(&b, &g, h, w); !sameRows(&a, &b, w) {
				t.Fatalf("transpose differs on %x", g[:h])
			}
			backwards := rng.IntN(2) == 0
			top := merge(&a, &g, h, w, backwards)
			if top != mergePortable(&b, &g, h, w, backwards) || !sameRows(&a, &b, h) {
				t.Fatalf("merge differs on %x", g[:h])
			}
			floor := top - min(top, uint8(rng.IntN(9)))
			if weigh(&a, h, w, floor) != weighPortable(&a, h, w, floor) {
				t.Fatalf("weigh above %d differs on %x", floor, a[:h])
			}
			if e := max(top, 2) - 1; paired(&g, h, w, e) != pairedPortable(&g, h, w, e) {
				t.Fatalf("paired for %d differs on %x", e, g[:h])
			}
			if n := compact(&a, h, w); n != compactPortable(&b, h, w) || !sameRows(&a, &b, n) {
				t.Fatalf("compact differs on %x", g[:h])
			}
		}
	})
}

func TestPlayDoesNotAllocate(t *testing.T) {
	game := problem.NewStacks(12)
	for i := range 10 {
		game.Pieces = append(game.Pieces, problem.Piece{Row: i, Col: i * i % 12, Dir: problem.Direction(1 + i%4)})
	}
	board := Pack(randomTiles(rand.New(rand.NewPCG(1, 1)), 20))
	s := &searcher{levels: make([]level, 6), goal: 0xFF}
	if n := testing.AllocsPerRun(10, func() {
		EndTurn(game, true, problem.MaxTurns)
		EndTurn(game, false, problem.MaxTurns)
		s.best = board.top
		s.stamp++
		s.visit(&board.cells, 20, 20, 5)
	}); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
}

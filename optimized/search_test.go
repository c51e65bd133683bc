package optimized

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/refute/refute/problem"
)

func TestReachesMeansATileAtLeastAsLarge(t *testing.T) {
	pair := problem.Tiles{{2, 2}, {0, 0}}
	for _, tc := range []struct {
		why         string
		board       problem.Tiles
		tile, moves int
		want        bool
	}{
		{"the best tile", pair, 4, 5, true},
		{"just below the best tile", pair, 3, 5, true},
		{"just above the best tile", pair, 5, 5, false},
		{"between two tiles", pair, 6, 5, false},
		{"above the board's tiles, with no move", pair, 3, 0, false},
		{"every tile exceeds 1", pair, 1, 0, true},
		{"every tile exceeds 0", pair, 0, 0, true},
		{"every tile exceeds a negative number", pair, -1, 5, true},
		{"the smallest int", pair, math.MinInt, 5, true},
		{"the largest int", pair, math.MaxInt, 10, false},
		{"an empty board makes no tile", problem.NewTiles(2), 1, 5, false},
		{"negative moves keep what is there", pair, 2, -1, true},
		{"negative moves make nothing", pair, 3, -1, false},
		{"the fewest moves", pair, 4, math.MinInt, false},
	} {
		b := Pack(tc.board)
		if got := b.Reaches(tc.tile, tc.moves); got != tc.want {
			t.Errorf("%s: Reaches(%d, %d) is %v, want %v", tc.why, tc.tile, tc.moves, got, tc.want)
		}
	}
}

func TestReachesAgreesWithBestTile(t *testing.T) {
	forBoards(200, 5, func(rng *rand.Rand, b Board) {
		moves := rng.IntN(8) - 2
		best := BestTile(b.Tiles(), moves)
		for tile := -2; tile <= 2*best+1; tile++ {
			if got := b.Reaches(tile, moves); got != (best >= tile) {
				t.Fatalf("Reaches(%d, %d) is %v, but the best tile is %d:\n%v", tile, moves, got, best, b.Tiles())
			}
		}
	})
}

package tiles

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// What the usual solution may spend of its one second, and what its work costs, in
// nanoseconds. The prices were fitted to the C++ baseline at 2 GHz.
const (
	timeAllowed      = 180_000_000
	pricePerMove     = 60
	pricePerTwoCells = 5
	pricePerTile     = 3
)

func priceOfMove(n, tiles int) int { return pricePerMove + pricePerTwoCells*n*n/2 + pricePerTile*tiles }

// affordable redraws a board until a good contest solution finds it easy.
func (p puzzle) affordable(draw maker) maker {
	const attempts = 200
	return func(rng *game.Random) (problem.Tiles, bool) {
		for range attempts {
			if t, found := draw(rng); found && IsAffordable(t, p.moves) {
				return t, true
			}
		}
		return nil, false
	}
}

// IsAffordable reports whether the usual solution answers a board well within the time limit.
// It adds up the work of a depth-first search that skips moves that change nothing, and
// boards whose largest tile could not beat the best even if every move doubled it.
func IsAffordable(t problem.Tiles, moves int) bool {
	n := len(t)
	sequences := 1 << (2 * moves)         // 4 to the power of the moves
	movesWithoutCuts := sequences * 4 / 3 // 4 + 16 + ... + sequences
	if movesWithoutCuts <= timeAllowed/priceOfMove(n, n*n) {
		return true
	}

	spent, best := 0, 0
	boards := make([]optimized.Board, moves+1) // by moves left
	var search func(left int)
	search = func(left int) {
		b := &boards[left]
		best = max(best, b.Largest())
		isHopeless := b.Largest()<<left <= best
		if left == 0 || isHopeless || spent > timeAllowed {
			return
		}
		spent += len(usualOrder) * priceOfMove(n, b.Count())
		for _, d := range usualOrder {
			boards[left-1] = *b
			changed := boards[left-1].Move(d)
			if changed {
				search(left - 1)
			}
		}
	}
	boards[moves] = optimized.Pack(t)
	search(moves)
	return spent <= timeAllowed
}

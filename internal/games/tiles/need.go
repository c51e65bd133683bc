package tiles

import (
	"math"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// minRoomySize is the smallest size on which boards that need every move are readily found.
const minRoomySize = 4

// A need asks for a board whose best tile within so many moves needs them all.
type need struct {
	moves int
	// fewPaths also asks for as few sequences to that tile as can be found.
	fewPaths bool
}

// make finds a board of the source's size. Deep searches are affordable on small
// boards only, which are then stretched.
func (w need) make(rng *game.Random) (problem.Tiles, bool) {
	const shallowMoves, smallSize = 6, 5
	n := rng.SizeIn(minRoomySize, smallSize)
	if w.moves > shallowMoves && n > smallSize {
		return w.findStretched(rng, smallSize, n)
	}
	return w.find(rng, n)
}

func (w need) findStretched(rng *game.Random, from, to int) (problem.Tiles, bool) {
	t, found := w.find(rng, from)
	if !found {
		return nil, false
	}
	return stretch(rng, t, to), true
}

// find makes one attempt at an n×n board.
func (w need) find(rng *game.Random, n int) (problem.Tiles, bool) {
	const stepsPerMove, narrowingSteps = 120, 300
	percent := rng.Between(40, 100)
	hi := rng.Between(3, min(w.moves+3, 8))
	start := fill(rng, n, percent, kinds{lo: 1, hi: hi})

	t, spare := improve(rng, start, stepsPerMove*w.moves, w.spareMoves)
	if spare > 0 {
		return nil, false
	}
	if w.fewPaths {
		t, _ = improve(rng, t, narrowingSteps, w.sparePaths)
	}

	// Doubling all tiles and turning the board keep what was found.
	doublings := rng.Between(0, maxExponent-exponentOf(largestTile(t)))
	doubled := newBoard(n, func(r, c int) int { return t[r][c] << doublings })
	return image(rng.AnySymmetry(), doubled), true
}

// A cost says how far a board is from what is wanted. It may stop counting once it
// is past most.
type cost func(t problem.Tiles, most int) int

// improve changes a board a little at a time, keeping each change that does not
// raise the cost, until the cost is 0 or the steps are used up.
func improve(rng *game.Random, t problem.Tiles, steps int, costOf cost) (best problem.Tiles, least int) {
	const noLimit = math.MaxInt16 // small enough to be added to
	best, least = t, costOf(t, noLimit)
	for ; steps > 0 && least > 0; steps-- {
		next := mutate(rng, best)
		if nextCost := costOf(next, least); nextCost <= least {
			best, least = next, nextCost
		}
	}
	return best, least
}

// spareMoves counts the moves that the best tile does not need.
func (w need) spareMoves(t problem.Tiles, _ int) int {
	best := optimized.BestTile(t, w.moves)
	return w.moves - movesNeeded(optimized.Pack(t), best, w.moves)
}

// sparePaths counts the sequences to the best tile beyond the fewest possible. A
// board with a spare move costs too much.
func (w need) sparePaths(t problem.Tiles, most int) int {
	const fewest = 2 // a last merge works from either side
	const countUpTo = 200
	tooMuch := most + 1
	b, best := optimized.Pack(t), optimized.BestTile(t, w.moves)
	if b.Reaches(best, w.moves-1) {
		return tooMuch
	}
	paths := pathsTo(b, best, w.moves, min(fewest+tooMuch, countUpTo))
	return len(paths) - fewest
}

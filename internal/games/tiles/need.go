package tiles

import (
	"math"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// minRoomySize is the smallest size on which boards that need every move are readily found.
const minRoomySize = 4

// A Need asks for a board on which the best tile within Moves moves takes all of them.
type Need struct {
	Moves int
	// FewPaths also asks for as few sequences to that tile as can be found.
	FewPaths bool
}

// make finds a board of the size asked for. Deep searches are affordable on small
// boards only, which are then stretched.
func (need Need) make(rng *game.Random) (problem.Tiles, bool) {
	const shallowMoves, smallSize = 6, 5
	n := rng.SizeIn(minRoomySize, smallSize)
	if need.Moves > shallowMoves && n > smallSize {
		return need.findStretched(rng, smallSize, n)
	}
	return need.Find(rng, n)
}

func (need Need) findStretched(rng *game.Random, from, to int) (problem.Tiles, bool) {
	t, found := need.Find(rng, from)
	if !found {
		return nil, false
	}
	return Stretch(rng, t, to), true
}

// Find makes one attempt at an n×n board.
func (need Need) Find(rng *game.Random, n int) (problem.Tiles, bool) {
	const stepsPerMove, narrowingSteps = 120, 300
	percent := rng.Between(40, 100)
	hi := rng.Between(3, min(need.Moves+3, 8))
	start := fill(rng, n, percent, kinds{lo: 1, hi: hi})

	t, spare := improve(rng, start, stepsPerMove*need.Moves, need.spareMoves)
	if spare > 0 {
		return nil, false
	}
	if need.FewPaths {
		t, _ = improve(rng, t, narrowingSteps, need.sparePaths)
	}

	// Doubling all tiles and turning the board keep what was found.
	doublings := rng.Between(0, maxExponent-exponentOf(largestTile(t)))
	doubled := newBoard(n, func(r, c int) int { return t[r][c] << doublings })
	return image(rng.AnySymmetry(), doubled), true
}

// A cost says how far a board is from what is wanted. It may stop counting once it
// is past maxCost.
type cost func(t problem.Tiles, maxCost int) int

// improve is hill climbing: it changes a board a little at a time, keeping each change that does not
// raise the cost, until the cost is 0 or the steps are used up.
func improve(rng *game.Random, t problem.Tiles, steps int, costOf cost) (best problem.Tiles, bestCost int) {
	const noLimit = math.MaxInt16 // small enough to be added to
	best, bestCost = t, costOf(t, noLimit)
	for ; steps > 0 && bestCost > 0; steps-- {
		next := perturb(rng, best)
		if nextCost := costOf(next, bestCost); nextCost <= bestCost {
			best, bestCost = next, nextCost
		}
	}
	return best, bestCost
}

// spareMoves counts the moves that the best tile does not need.
func (need Need) spareMoves(t problem.Tiles, _ int) int {
	best := optimized.BestTile(t, need.Moves)
	return need.Moves - movesNeeded(optimized.Pack(t), best, need.Moves)
}

// sparePaths counts the sequences to the best tile beyond the fewest possible. A
// board with a spare move costs too much.
func (need Need) sparePaths(t problem.Tiles, maxCost int) int {
	const minPaths = 2 // a last merge works from either side
	const countUpTo = 200
	tooMuch := maxCost + 1
	b, best := optimized.Pack(t), optimized.BestTile(t, need.Moves)
	if b.Reaches(best, need.Moves-1) {
		return tooMuch
	}
	paths := pathsTo(b, best, need.Moves, min(minPaths+tooMuch, countUpTo), directions)
	return len(paths) - minPaths
}

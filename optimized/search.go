package optimized

import (
	"math"
	"math/bits"
	"sync"

	"github.com/refute/refute/problem"
)

// BestTile returns the largest tile that at most the given number of moves can
// make. A negative number of moves counts as none.
func BestTile(t problem.Tiles, moves int) int {
	b := Pack(t)
	return tileOf(b.search(moves, b.top, noGoal))
}

// Reaches reports whether at most the given number of moves can make a tile at
// least as large as tile, which may be any number. It agrees with [BestTile],
// and is much quicker for a large tile.
func (b *Board) Reaches(tile, moves int) bool {
	if tile <= b.Largest() {
		return true
	}
	tooSmall := exponent(tile - 1) // of the largest tile that falls short
	goal := tooSmall + 1
	return b.search(moves, tooSmall, goal) >= goal
}

// A searcher walks the tree of moves, depth first, looking only for a tile
// larger than the best so far. It never turns a board back after a move, nor
// keeps the empty rows that a move leaves: mirroring, transposing or dropping
// an empty row changes no order of tiles in any line, and so no answer.
type searcher struct {
	seen   [1 << seenBits]seenBoard
	levels []level // indexed by moves left
	best   uint8   // the exponent to beat
	goal   uint8   // stop at this exponent
	stamp  uint64  // marks the entries of seen that belong to this search
}

// A level holds the boards that one call of visit works on.
type level struct{ turned, child grid }

// A seenBoard is kept whole, so that a clash of hashes cannot lose an answer.
type seenBoard struct {
	cells                    grid
	stamp                    uint64
	height, width, movesLeft int
}

const (
	noGoal = math.MaxUint8 // an exponent that no tile has

	seenBits = 10 // of a hash, that choose its entry in seen
	// Below this many moves left, searching a board again is cheaper than looking it up.
	seenFrom = 3
)

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// search returns the largest exponent that the moves can make, or best if that
// is larger. It stops early at goal. No tile of the board may exceed best.
func (b *Board) search(moves int, best, goal uint8) uint8 {
	s := searchers.Get().(*searcher)
	defer searchers.Put(s)
	if len(s.levels) <= moves {
		s.levels = make([]level, moves+1)
	}
	s.best, s.goal = best, goal
	s.stamp++
	if moves > 0 && s.mayImprove(&b.cells, b.n, b.n, moves) {
		s.visit(&b.cells, b.n, b.n, moves)
	}
	return s.best
}

// visit tries every move on a board that has at least one move left.
func (s *searcher) visit(g *grid, height, width, movesLeft int) {
	if movesLeft == 1 {
		// One move doubles a tile at most once, so it beats the best tile only by
		// joining two of them; and if two meet in a line, some pair of them joins.
		if paired(g, height, width, s.best) {
			s.best++
		}
		return
	}
	if movesLeft >= seenFrom && s.seenBefore(g, height, width, movesLeft) {
		return
	}

	// A move sideways is a move up or down on the transposed board.
	const up, down = false, true
	turned := &s.levels[movesLeft].turned
	transpose(turned, g, height, width)
	if !s.try(turned, width, height, movesLeft, up) {
		return
	}
	if !s.try(turned, width, height, movesLeft, down) {
		return
	}
	if !s.try(g, height, width, movesLeft, up) {
		return
	}
	s.try(g, height, width, movesLeft, down)
}

// try makes one move and searches on. It reports whether the moves that are
// still to be tried on g can matter.
func (s *searcher) try(g *grid, height, width, movesLeft int, backwards bool) bool {
	before := s.best
	child := &s.levels[movesLeft].child
	top := merge(child, g, height, width, backwards)
	s.best = max(s.best, top)
	if s.best < s.goal && s.mayImprove(child, height, width, movesLeft-1) {
		childHeight := compact(child, height, width)
		// A move that changes nothing leaves the same board with fewer moves.
		unchanged := childHeight == height && sameRows(child, g, height)
		if !unchanged {
			s.visit(child, childHeight, width, movesLeft-1)
		}
	}
	if s.best == before {
		return true // g passed the bound for this tile on the way here
	}
	return s.best < s.goal && s.mayImprove(g, height, width, movesLeft)
}

// mayImprove is false if the tiles cannot make the next larger tile, wherever
// they stand. A move at most doubles a tile, so a tile that is more than movesLeft
// doublings below the target can be no part of it; the others must add up to it.
func (s *searcher) mayImprove(g *grid, height, width, movesLeft int) bool {
	doublings := min(movesLeft, int(s.best))
	if doublings > weighRange {
		return true
	}
	floor := s.best - uint8(doublings) // the largest exponent that is of no use
	target := 1 << doublings           // in units of the smallest tile that is
	return weigh(g, height, width, floor) >= target
}

// seenBefore reports whether this search has met the board with at least as
// many moves left, and otherwise records it. That visit is over or under way,
// and covers every sequence that this one would try.
func (s *searcher) seenBefore(g *grid, height, width, movesLeft int) bool {
	index := hashRows(g, height) >> (64 - seenBits) // the top bits are the best mixed
	e := &s.seen[index]
	usable := e.stamp == s.stamp && e.movesLeft >= movesLeft
	if usable && e.height == height && e.width == width && sameRows(&e.cells, g, height) {
		return true
	}
	e.stamp, e.movesLeft = s.stamp, movesLeft
	e.height, e.width = height, width
	copy(e.cells[:height], g[:height])
	return false
}

// hashRows mixes the three words that a row of 20 cells takes. The rotations and
// shifts only keep equal words from cancelling: any others would be as right.
func hashRows(g *grid, height int) uint64 {
	const golden = 0x9E3779B97F4A7C15 // 2⁶⁴ over the golden ratio, as in Fibonacci hashing
	var hash uint64
	for r := range g[:height] {
		folded := g[r][0] + bits.RotateLeft64(g[r][1], 5)*3 + g[r][2]<<13
		hash = bits.RotateLeft64(hash, 23) + folded*golden
	}
	return hash * golden
}

package fault

import (
	"bytes"
	"hash/maphash"
	"math"
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// tileRules is a solver of 2048 with room for mistakes.
type tileRules struct {
	moves int // that the problem allows
	depth int // that the solver makes

	// How a move goes.
	join     joiner
	joinWays [5]bool // the directions that use join
	frozen   func(d problem.Direction, line, n int) bool
	most     uint8 // the largest exponent, if not 0

	// How the moves are searched. A nil explore searches rightly and slides
	// rightly, so that the answer follows from the optimized solver's.
	explore                   func(s *tileSearch, left int)
	order                     []problem.Direction
	noRepeat, skipIdle, bound bool
	score                     func(board []uint8) int            // what a greedy search follows
	key                       func(board []uint8, n int) []uint8 // what it remembers of a board, if not all
	patience                  int                                // the moves after which it stops, if not 0
	onlyLoses                 bool                               // it never finds more than the right answer

	stuck  bool // a board that cannot move is not scored
	prints int  // the answer for a stuck board, or one that passes most
}

// maxWork bounds one answer, in cells moved; it takes about two seconds.
const maxWork = 400_000_000

// A tileSearch is one run of a solver. Its methods named by explore search on
// from boards[left].
type tileSearch struct {
	*tileRules
	boards     [][]uint8 // indexed by moves left
	line       []uint8
	best       uint8
	ceiling    uint8 // no search can pass it
	work, made int
	seen       map[seenKey]int
	after      [][]uint8 // the boards that calls on a shared board left behind
	path       []problem.Direction

	// For Play: the boards of the right game, which of them the search met in
	// time, and the moves that led to its best board.
	right    [][]uint8
	met      []bool
	bestPath []problem.Direction
}

// A seenKey stands for a board by a 64-bit hash. A clash is too unlikely to
// matter to a model of a faulty program.
type seenKey struct {
	board      uint64
	left, with int32
}

var hashSeed = maphash.MakeSeed()

func keyOf(board []uint8, left, with int) seenKey {
	return seenKey{maphash.Bytes(hashSeed, board), int32(left), int32(with)}
}

func (r *tileRules) newSearch(t problem.Tiles, right int) *tileSearch {
	s := &tileSearch{tileRules: r, line: make([]uint8, len(t)), seen: map[seenKey]int{}}
	for range r.depth + 1 {
		s.boards = append(s.boards, exponents(t))
	}
	total := right
	if !r.onlyLoses {
		total = 0
		for _, tile := range slices.Concat(t...) {
			total += tile
		}
	}
	for 2<<s.ceiling <= total {
		s.ceiling++
	}
	return s
}

// Answer implements [Model].
func (r *tileRules) Answer(c problem.Case, right int) (int, bool) {
	t := c.(problem.Tiles)
	switch {
	case r.explore != nil:
		s := r.newSearch(t, right)
		r.explore(s, r.depth)
		return 1 << s.best, s.work <= maxWork
	case r.depth != r.moves:
		return optimized.BestTile(t, r.depth), true
	case r.prints == math.MinInt16:
		return int(int16(right)), true // the answer alone is cut to 16 bits
	case r.most != 0 && right > 1<<r.most, r.stuck && isStuck(t):
		return r.prints, true
	}
	return right, true
}

func isStuck(t problem.Tiles) bool {
	b := optimized.Pack(t)
	return !slices.ContainsFunc(allWays, b.Move)
}

// Play implements [Model]. Both games follow the moves of whichever finds more,
// for as long as they can.
func (r *tileRules) Play(c problem.Case) (right, faulty []play.Step) {
	t := c.(problem.Tiles)
	path, answer := play.BestMoves(t, r.moves), optimized.BestTile(t, r.moves)
	faultyPath := path
	if r.explore == nil && r.depth > r.moves {
		faultyPath = play.BestMoves(t, r.depth)
		path = faultyPath
	} else if r.explore != nil {
		s := r.newSearch(t, answer)
		for _, step := range play.Slides(t, path, reference.Slide) {
			s.right, s.met = append(s.right, exponents(step.Tiles)), append(s.met, false)
		}
		r.explore(s, r.depth)
		switch missed := slices.Index(s.met, false); {
		case 1<<s.best > answer:
			path = r.shortened(t, s)
			faultyPath = path
		case r.score != nil:
			faultyPath = s.path
		case r.join == nil && missed > 0:
			faultyPath = path[:missed-1]
		}
	}
	if r.explore == nil {
		faultyPath = faultyPath[:min(len(faultyPath), r.depth)]
	}
	return play.Slides(t, path[:min(len(path), r.moves)], reference.Slide), play.Slides(t, faultyPath, r.slideTiles)
}

// shortened returns the fewest moves with which a solver that slides wrongly gets
// what the search s got.
func (r *tileRules) shortened(t problem.Tiles, s *tileSearch) []problem.Direction {
	for shallow := *r; r.join != nil && len(s.bestPath) > 1; {
		shallow.depth = len(s.bestPath) - 1
		next := shallow.newSearch(t, 0)
		next.right = [][]uint8{} // not nil, so that it keeps its path
		if shallow.explore(next, shallow.depth); next.best < s.best {
			break
		}
		s = next
	}
	return s.bestPath
}

// enter scores a board and reports whether to search on from it.
func (s *tileSearch) enter(board []uint8, left int) bool {
	top := slices.Max(board)
	if top > s.best {
		s.best = top
		if s.right != nil {
			s.bestPath = slices.Clone(s.path)
		}
	}
	for k := s.depth - left; k < len(s.right); k++ {
		s.met[k] = s.met[k] || bytes.Equal(board, s.right[k])
	}
	return left > 0 && !s.done() && (!s.bound || int(top)+left > int(s.best))
}

func (s *tileSearch) done() bool {
	return s.best >= s.ceiling || s.work > maxWork || s.patience > 0 && s.made >= s.patience
}

// move plays d and reports whether the search goes on to the result.
func (s *tileSearch) move(dst, src []uint8, d problem.Direction) bool {
	s.work, s.made = s.work+len(src)+20, s.made+1
	changed := s.slide(dst, src, s.line, d)
	if changed && s.right != nil {
		s.path = append(s.path, d)
	}
	return (changed || !s.skipIdle) && !s.done()
}

// branch gives each move but one its own copy of the board.
func (s *tileSearch) branch(left int, but problem.Direction, next func(d problem.Direction)) {
	played := len(s.path)
	for _, d := range s.order {
		if d != but && s.move(s.boards[left-1], s.boards[left], d) {
			next(d)
		}
		s.path = s.path[:played]
	}
}

// isNew records a key and reports whether it was new.
func (s *tileSearch) isNew(key seenKey) bool {
	before := len(s.seen)
	s.seen[key] = 0
	return len(s.seen) > before
}

func (s *tileSearch) everything(left int) { s.everythingBut(left, 0) }

func (s *tileSearch) everythingBut(left int, but problem.Direction) {
	if !s.enter(s.boards[left], left) {
		return
	}
	remembered := s.boards[left]
	if s.key != nil {
		remembered = s.key(remembered, len(s.line))
	}
	if s.isNew(keyOf(remembered, left, int(but))) {
		s.branch(left, but, func(d problem.Direction) {
			if !s.noRepeat {
				d = 0
			}
			s.everythingBut(left-1, d)
		})
	}
}

// visited skips every board that it has marked, however many moves are left.
func visited(markFirst, markLast bool) func(*tileSearch, int) {
	return func(s *tileSearch, left int) {
		marked := (markFirst || left < s.depth) && (markLast || left > 0)
		if marked && !s.isNew(keyOf(s.boards[left], 0, 0)) || !s.enter(s.boards[left], left) {
			return
		}
		s.branch(left, 0, func(problem.Direction) { s.explore(s, left-1) })
	}
}

// shared moves one board and undoes only the moves that leave fewer than
// restored to play.
func shared(restored int) func(*tileSearch, int) {
	return func(s *tileSearch, left int) {
		board := s.boards[s.depth]
		if !s.enter(board, left) {
			return
		}
		if left <= restored {
			copy(s.boards[left], board)
			s.branch(left, 0, func(problem.Direction) { s.enter(s.boards[left-1], left-1) })
			return
		}
		// What a call leaves behind depends only on this key. Play needs every move.
		key := keyOf(board, left, int(s.best))
		if i, ok := s.seen[key]; ok && s.right == nil {
			copy(board, s.after[i])
			return
		}
		for _, d := range s.order {
			if s.move(board, board, d) {
				s.explore(s, left-1)
			}
		}
		s.seen[key], s.after = len(s.after), append(s.after, slices.Clone(board))
	}
}

// siblingsShare copies the board once a call, so each move follows the one before.
func (s *tileSearch) siblingsShare(left int) {
	board := s.boards[left]
	if !s.enter(board, left) || left > 1 && !s.isNew(keyOf(board, left, 0)) {
		return
	}
	for _, d := range s.order {
		if s.move(board, board, d) {
			played := len(s.path)
			copy(s.boards[left-1], board)
			s.siblingsShare(left - 1)
			s.path = s.path[:played]
		}
	}
}

func (s *tileSearch) greedy(left int) {
	if !s.enter(s.boards[left], left) {
		return
	}
	chosen, high := problem.Direction(0), -1
	s.branch(left, 0, func(d problem.Direction) {
		if score := s.score(s.boards[left-1]); score > high {
			chosen, high = d, score
		}
	})
	if chosen != 0 {
		s.move(s.boards[left-1], s.boards[left], chosen)
		s.greedy(left - 1)
	}
}

func largest(board []uint8) int { return int(slices.Max(board)) }

func gaps(board []uint8) int { return bytes.Count(board, []byte{0}) }

// gameScore grows by the value of each tile that a merge makes.
func gameScore(board []uint8) (score int) {
	for _, e := range board {
		score += int(e) << e
	}
	return score
}

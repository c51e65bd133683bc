package tiles

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A formula is a faulty solver whose answer can be computed with the optimized solver,
// so it needs no search of its own.
type formula struct {
	slider
	allowed, made int // the moves that the problem allows, and that this solver makes
	answer        func(t problem.Tiles, right int) int
}

// Answer implements [game.Model].
func (f *formula) Answer(t problem.Tiles, right int) (int, bool) { return f.answer(t, right), true }

// Play implements [game.Model]. Both games follow the moves of whichever may go on
// longer, for as long as they can.
func (f *formula) Play(t problem.Tiles) (right, faulty []game.Step) {
	moves := bestPath(t, max(f.allowed, f.made))
	return record(t, moves.first(f.allowed), reference.Slide), record(t, moves.first(f.made), f.slideTiles)
}

// A solver is a faulty solver whose answer is found by running its search.
type solver struct {
	slider
	name  string
	moves int

	explore explorer
	order   []problem.Direction
	cuts
	scoring
	// isTooTight, if not nil, is a wrong bound.
	isTooTight wrongBound
	// neverRepeats bars the direction of the move before.
	neverRepeats bool
	// score is what a greedy search follows. It is nil for any other.
	score func(board []uint8) int
	// key, if not nil, returns what is remembered of an n×n board.
	key func(board []uint8, n int) []uint8
	// onlyLoses is set if it never finds more than the right answer, so that it can stop there.
	onlyLoses bool
}

// cuts are the usual ways to prune.
type cuts struct {
	// bound leaves a board that would not beat the best if every move doubled its largest tile.
	bound bool
	// skipIdle does not search on after a move that changed nothing.
	skipIdle bool
}

var bothCuts = cuts{bound: true, skipIdle: true}

// Answer implements [game.Model].
func (m *solver) Answer(t problem.Tiles, right int) (int, bool) {
	s := m.newSearch(t, right)
	s.run()
	return s.bestTile(), s.work <= maxWork
}

// Play implements [game.Model]. Both games follow the moves of whichever finds
// more, for as long as they can.
func (m *solver) Play(t problem.Tiles) (right, faulty []game.Step) {
	answer := optimized.BestTile(t, m.moves)
	rightPath := bestPath(t, m.moves)
	s := m.newSearch(t, answer)
	s.trace(record(t, rightPath, reference.Slide))

	faultyPath := rightPath
	firstMissed := slices.Index(s.met, false)
	switch {
	case m.onlyMerges:
		// It plays the right game, and takes the wrong number from it.
	case s.bestTile() > answer: // the right game follows its moves
		faultyPath = m.shortened(t, answer, s)
		rightPath = faultyPath.first(m.moves)
	case m.score != nil: // a greedy search has only one path
		faultyPath = s.path
	case m.join == nil && firstMissed > 0: // it slides rightly, but never gets to a board of the right game
		faultyPath = rightPath.first(firstMissed - 1)
	}
	return record(t, rightPath, reference.Slide), record(t, faultyPath, m.slideTiles)
}

// shortened returns the moves by which the search s got its tile; for a solver
// that slides wrongly, the fewest that get it.
func (m *solver) shortened(t problem.Tiles, right int, s *search) path {
	for m.join != nil && len(s.bestPath) > 1 {
		shallow := *m
		shallow.moves = len(s.bestPath) - 1
		next := shallow.newSearch(t, right)
		next.trace(nil)
		if next.best < s.best {
			break
		}
		s = next
	}
	return s.bestPath
}

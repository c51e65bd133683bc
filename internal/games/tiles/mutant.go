package tiles

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A Mutant describes a depth-first search with a mistake that is not a known fault. The
// suites are chosen to catch such mutants. The zero Mutant is a right search.
type Mutant struct {
	// Join replaces the right way to slide a line, in the directions in Ways.
	Join Joiner
	Ways []problem.Direction
	// IsFrozen says which lines of an n×n board a move leaves as they are.
	IsFrozen func(d problem.Direction, line, n int) bool
	// Key returns what the search remembers of an n×n board, to skip it the next time.
	Key func(board []uint8, n int) []uint8
	// Order, if not nil, is the order in which the directions are tried.
	Order []problem.Direction
	// Prunes is set if the search makes the usual cuts.
	Prunes bool
}

// Model returns the mutant as a solver of the game with the given limit on the moves.
func (m Mutant) Model(moves int) game.Model[problem.Tiles] {
	s := &solver{
		slider:    slider{join: m.Join, ways: m.Ways, isFrozen: m.IsFrozen},
		moves:     moves,
		explore:   exploreAll,
		order:     usualOrder,
		key:       m.Key,
		onlyLoses: m.Join == nil && m.IsFrozen == nil,
	}
	if m.Order != nil {
		s.order = m.Order
	}
	if m.Prunes {
		s.cuts = bothCuts
	}
	return s
}

package tiles

import (
	"bytes"
	"slices"

	"github.com/refute/refute/problem"
)

// An explorer continues a search from s.boards[left], where left is the number of moves that remain.
type explorer func(s *search, left int)

// exploreAll is the right search, unless the solver's options make it wrong.
func exploreAll(s *search, left int) { exploreAllBut(s, left, noDirection) }

func exploreAllBut(s *search, left int, barred problem.Direction) {
	board := s.boards[left]
	goesOn := s.enter(board, left)
	if !goesOn {
		return
	}
	if s.key != nil {
		board = s.key(board, len(s.line))
	}
	first := s.mark(visit{board: hash(board), left: left, barred: barred})
	if !first {
		return
	}
	s.branch(left, barred, func(d problem.Direction) {
		if s.neverRepeats {
			exploreAllBut(s, left-1, d)
		} else {
			exploreAll(s, left-1)
		}
	})
}

// marking skips every board that it has marked, however many moves are left.
type marking struct{ sparesFirst, sparesLast bool }

func (m marking) explore(s *search, left int) {
	spared := m.sparesFirst && left == s.moves || m.sparesLast && left == 0
	if !spared {
		first := s.mark(visit{board: hash(s.boards[left])})
		if !first {
			return
		}
	}
	goesOn := s.enter(s.boards[left], left)
	if goesOn {
		s.branch(left, noDirection, func(problem.Direction) { m.explore(s, left-1) })
	}
}

// sharing makes all moves on one board. A single backup undoes only the last move.
type sharing struct{ hasBackup bool }

// A sharedCall is all that decides what a call leaves on the shared board.
type sharedCall struct {
	board uint64
	left  int
	best  uint8
}

func (h sharing) explore(s *search, left int) {
	board := s.boards[s.moves]
	goesOn := s.enter(board, left)
	if !goesOn {
		return
	}
	if h.hasBackup && left == 1 {
		copy(s.boards[left], board)
		s.branch(left, noDirection, func(problem.Direction) { s.enter(s.boards[0], 0) })
		return
	}
	call := sharedCall{board: hash(board), left: left, best: s.best}
	if after, known := s.leftBehind[call]; known && !s.tracing { // a trace needs every move
		copy(board, after)
		return
	}
	for _, d := range s.order {
		goesOn = s.move(board, board, d)
		if goesOn {
			h.explore(s, left-1)
		}
	}
	s.leftBehind[call] = slices.Clone(board)
}

// exploreOnOneCopy copies the board once a call, so each move follows the one before.
func exploreOnOneCopy(s *search, left int) {
	board := s.boards[left]
	goesOn := s.enter(board, left)
	if goesOn && left > 1 { // a last move is cheaper to repeat than to look up
		goesOn = s.mark(visit{board: hash(board), left: left})
	}
	if !goesOn {
		return
	}
	for _, d := range s.order {
		goesOn = s.move(board, board, d)
		if goesOn {
			played := len(s.path)
			copy(s.boards[left-1], board)
			exploreOnOneCopy(s, left-1)
			s.path = s.path[:played]
		}
	}
}

// exploreGreedily follows the first move with the highest score.
func exploreGreedily(s *search, left int) {
	goesOn := s.enter(s.boards[left], left)
	if !goesOn {
		return
	}
	chosen, highest := noDirection, -1
	s.branch(left, noDirection, func(d problem.Direction) {
		if score := s.score(s.boards[left-1]); score > highest {
			chosen, highest = d, score
		}
	})
	if chosen != noDirection {
		s.move(s.boards[left-1], s.boards[left], chosen)
		exploreGreedily(s, left-1)
	}
}

func scoreLargest(board []uint8) int { return int(slices.Max(board)) }

func scoreGaps(board []uint8) int { return bytes.Count(board, []byte{0}) }

// scoreMerges grows by the value of each tile that a merge makes.
func scoreMerges(board []uint8) (score int) {
	for _, exponent := range board {
		score += int(exponent) * tileOf(int(exponent))
	}
	return score
}

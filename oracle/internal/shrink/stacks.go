package shrink

import (
	"slices"

	"github.com/refute/refute/problem"
)

// Stacks are the passes for the stacking games. Each makes the board smaller, the
// pieces fewer or a cell paler.
var Stacks = []Pass{cutStacks(coarseCuts), pass(dropPiece), pass(whiten), cutStacks(fineCuts)}

// StacksWeight orders games: by size, then by the number of pieces, then by how
// much there is to follow, in turns and in coloured cells.
func StacksWeight(c problem.Case, answer int) []int {
	s, effort := c.(problem.Stacks), answer
	if answer < 0 {
		effort = 20 // it has to be followed until it repeats
	}
	for _, color := range slices.Concat(s.Board...) {
		effort += min(int(color), 1)
	}
	return []int{s.Size(), len(s.Pieces), effort}
}

// cutStacks offers each cut twice: with the pieces on it dropped, and with them
// pushed onto the line beside it.
func cutStacks(cuts func(n int) []cut) Pass {
	return pass(func(s problem.Stacks, offer func(problem.Stacks)) {
		for _, k := range cuts(s.Size()) {
			board := cutGrid(s.Board, k)
			shift := func(at, from int) (int, bool) {
				if at < from {
					return at, true
				}
				return min(max(at-k.count, from), len(board)-1), at >= from+k.count
			}
			var kept, pushed []problem.Piece
			for _, p := range s.Pieces {
				row, rowStays := shift(p.Row, k.row)
				col, colStays := shift(p.Col, k.col)
				p.Row, p.Col = row, col
				if pushed = append(pushed, p); rowStays && colStays {
					kept = append(kept, p)
				}
			}
			offer(problem.Stacks{Board: board, Pieces: kept}.Clone())
			offer(problem.Stacks{Board: board, Pieces: pushed}.Clone())
		}
	})
}

func dropPiece(s problem.Stacks, offer func(problem.Stacks)) {
	for i := range s.Pieces {
		next := s.Clone()
		next.Pieces = slices.Delete(next.Pieces, i, i+1)
		offer(next)
	}
}

func whiten(s problem.Stacks, offer func(problem.Stacks)) {
	clearRuns(s.Board, func(clearIn func([][]problem.Color)) {
		next := s.Clone()
		clearIn(next.Board)
		offer(next)
	})
}

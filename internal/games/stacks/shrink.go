package stacks

import (
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// Each of the passes makes the board smaller, the pieces fewer or a cell white.
var passes = []engine.Pass[problem.Stacks]{cutBoard(game.CoarseCuts), dropPiece, whiten, cutBoard(game.FineCuts)}

// weight orders games: by size, then by the number of pieces, then by how much there
// is to follow, in turns and in coloured cells.
func weight(c problem.Stacks, answer int) []int {
	const turnsToRepeat = 20 // about what it takes to see that a game never ends
	effort := answer
	if answer == never {
		effort = turnsToRepeat
	}
	for _, color := range slices.Concat(c.Board...) {
		if color != problem.White {
			effort++
		}
	}
	return []int{c.Size(), len(c.Pieces), effort}
}

// simplest has four pieces in a row, which gather in the first turn.
func simplest() problem.Stacks {
	c := problem.NewStacks(minSize)
	for col := range problem.MinPieces {
		c.Pieces = append(c.Pieces, problem.Piece{Col: col, Dir: problem.Right})
	}
	return c
}

// cutBoard offers each cut twice: with the pieces on it dropped, and with them
// pushed onto the line beside it.
func cutBoard(cuts func(size int) []game.Cut) engine.Pass[problem.Stacks] {
	return func(c problem.Stacks) (smaller []problem.Stacks) {
		for _, cut := range cuts(c.Size()) {
			dropped, pushed := afterCut(c, cut)
			smaller = append(smaller, dropped, pushed)
		}
		return smaller
	}
}

func afterCut(c problem.Stacks, cut game.Cut) (dropped, pushed problem.Stacks) {
	dropped.Board = game.CutGrid(c.Board, cut)
	pushed = dropped.Clone()
	lastLine := dropped.Size() - 1
	// renumber says where a row or a column goes when lines are cut from first on.
	renumber := func(line, first int) (to int, survives bool) {
		switch {
		case line < first:
			return line, true
		case line < first+cut.Count:
			return min(first, lastLine), false
		default:
			return line - cut.Count, true
		}
	}
	for _, p := range c.Pieces {
		row, rowSurvives := renumber(p.Row, cut.Row)
		col, colSurvives := renumber(p.Col, cut.Col)
		p.Row, p.Col = row, col
		pushed.Pieces = append(pushed.Pieces, p)
		if rowSurvives && colSurvives {
			dropped.Pieces = append(dropped.Pieces, p)
		}
	}
	return dropped, pushed
}

func dropPiece(c problem.Stacks) (smaller []problem.Stacks) {
	for i := range c.Pieces {
		fewer := c.Clone()
		fewer.Pieces = slices.Delete(fewer.Pieces, i, i+1)
		smaller = append(smaller, fewer)
	}
	return smaller
}

func whiten(c problem.Stacks) (whiter []problem.Stacks) {
	for _, board := range game.ClearedRuns(c.Board) {
		whiter = append(whiter, problem.Stacks{Board: board, Pieces: slices.Clone(c.Pieces)})
	}
	return whiter
}

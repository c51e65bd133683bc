package stacks

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A cell is a row and a column, counted from 0.
type cell struct{ row, col int }

func cellOf(p problem.Piece) cell { return cell{p.Row, p.Col} }

// String counts from 1, as the input does.
func (at cell) String() string { return fmt.Sprintf("(%d,%d)", at.row+1, at.col+1) }

// next returns the neighbouring cell, which may be off the board.
func (at cell) next(d problem.Direction) cell {
	step := directions[d].step
	return cell{at.row + step.row, at.col + step.col}
}

func (at cell) isOn(board [][]problem.Color) bool {
	return min(at.row, at.col) >= 0 && max(at.row, at.col) < len(board)
}

func sameCell(p, q problem.Piece) bool { return cellOf(p) == cellOf(q) }

// isTaken reports whether a piece of the case starts on the cell of p.
func isTaken(c problem.Stacks, p problem.Piece) bool {
	return slices.ContainsFunc(c.Pieces, func(q problem.Piece) bool { return sameCell(p, q) })
}

func anyStartsOnBlue(c problem.Stacks) bool {
	return slices.ContainsFunc(c.Pieces, func(p problem.Piece) bool { return c.Board[p.Row][p.Col] == problem.Blue })
}

// directions has, for each direction, its step, its images under reflection and its arrow.
var directions = [...]struct {
	step                 cell
	opposite, transposed problem.Direction
	arrow                string
}{
	problem.Right: {step: cell{0, 1}, opposite: problem.Left, transposed: problem.Down, arrow: "→"},
	problem.Left:  {step: cell{0, -1}, opposite: problem.Right, transposed: problem.Up, arrow: "←"},
	problem.Up:    {step: cell{-1, 0}, opposite: problem.Down, transposed: problem.Left, arrow: "↑"},
	problem.Down:  {step: cell{1, 0}, opposite: problem.Up, transposed: problem.Right, arrow: "↓"},
}

func isVertical(d problem.Direction) bool { return d == problem.Up || d == problem.Down }

// turned returns p facing the other way.
func turned(p problem.Piece) problem.Piece {
	p.Dir = directions[p.Dir].opposite
	return p
}

// A Ground is what a piece finds in its way: a cell of some colour, or the wall.
type Ground int8

const (
	white = Ground(problem.White)
	red   = Ground(problem.Red)
	blue  = Ground(problem.Blue)
	wall  = blue + 1
)

// Blocks reports whether a piece cannot step there.
func (g Ground) Blocks() bool { return g == blue || g == wall }

// ahead returns the cell that p faces, which is off the board if the ground is the wall.
func ahead(board [][]problem.Color, p problem.Piece) (cell, Ground) {
	to := cellOf(p).next(p.Dir)
	if !to.isOn(board) {
		return to, wall
	}
	return to, Ground(board[to.row][to.col])
}

func blueCells(count int) []problem.Color { return slices.Repeat([]problem.Color{problem.Blue}, count) }

// block paints the cells ahead of p and behind it blue.
func block(board [][]problem.Color, p problem.Piece) {
	for _, facing := range []problem.Piece{p, turned(p)} {
		if to, found := ahead(board, facing); found != wall {
			board[to.row][to.col] = problem.Blue
		}
	}
}

// intoFarCorner returns the pieces of c, moved as if its board were the bottom right
// corner of one of the given size.
func intoFarCorner(c problem.Stacks, size int) []problem.Piece {
	margin := size - c.Size()
	pieces := slices.Clone(c.Pieces)
	for i := range pieces {
		pieces[i].Row += margin
		pieces[i].Col += margin
	}
	return pieces
}

// image returns c rotated or reflected.
func image(y game.Symmetry, c problem.Stacks) problem.Stacks {
	mapped := problem.NewStacks(c.Size())
	game.MapGrid(y, mapped.Board, c.Board)
	for _, p := range c.Pieces {
		p.Row, p.Col = y.Cell(p.Row, p.Col, c.Size())
		mirrorInItsWay := game.MirrorColumns
		if isVertical(p.Dir) {
			mirrorInItsWay = game.MirrorRows
		}
		if y.Has(mirrorInItsWay) {
			p = turned(p)
		}
		if y.Has(game.Transpose) {
			p.Dir = directions[p.Dir].transposed
		}
		mapped.Pieces = append(mapped.Pieces, p)
	}
	return mapped
}

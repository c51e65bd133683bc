package stacks

import (
	"github.com/refute/refute/problem"
)

// This file finds the cell ahead of a piece for a model, whose walls and directions may be wrong.

// margins say by how many cells each wall is too far out, or too far in if negative.
type margins struct{ top, bottom, left, right int }

// A table maps each direction to another. In the zero table, every entry stands for the right one.
type table [problem.Down + 1]problem.Direction

func tableOf(right, left, up, down problem.Direction) table {
	return table{problem.Right: right, problem.Left: left, problem.Up: up, problem.Down: down}
}

// ahead returns the cell that the model takes p to face, and what it finds there.
func (g *modelGame) ahead(p problem.Piece) (cell, Ground) {
	way := p.Dir
	if wrongWay := g.goes[way]; wrongWay != 0 {
		way = wrongWay
	}
	to := cellOf(p).next(way)

	size, m := len(g.board), &g.margins
	if to.row < -m.top || to.row >= size+m.bottom || to.col < -m.left || to.col >= size+m.right {
		return to, wall
	}
	return to, g.groundAt(to)
}

func (g *modelGame) turned(p problem.Piece) problem.Piece {
	if wrongWay := g.turnsTo[p.Dir]; wrongWay != 0 {
		p.Dir = wrongWay
		return p
	}
	return turned(p)
}

// groundAt takes a cell off the board as white, as it is in an array of zeros.
func (g *modelGame) groundAt(at cell) Ground {
	if !at.isOn(g.board) {
		return white
	}
	return Ground(g.board[at.row][at.col])
}

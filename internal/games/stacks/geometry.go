package stacks

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// This file is how a model finds its way, with its walls and its directions right or wrong.

// margins say by how many cells each wall is too far out, or too far in if negative.
type margins struct{ top, bottom, left, right int }

// A table has a direction for each direction.
type table [problem.Down + 1]problem.Direction

func tableOf(right, left, up, down problem.Direction) table {
	return table{problem.Right: right, problem.Left: left, problem.Up: up, problem.Down: down}
}

// A compass is a model's two tables of directions. The zero compass is the right one.
type compass struct {
	goes    table // where a piece steps
	turnsTo table // what it faces after turning round
}

// ahead returns the cell that the model takes p to face, and what it finds there.
func (g *modelGame) ahead(p problem.Piece) (cell, ground) {
	way := p.Dir
	if wrongWay := g.compass.goes[way]; wrongWay != 0 {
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
	if wrongWay := g.compass.turnsTo[p.Dir]; wrongWay != 0 {
		p.Dir = wrongWay
		return p
	}
	return turned(p)
}

// groundAt takes a cell off the board as white, as it is in an array of zeros.
func (g *modelGame) groundAt(at cell) ground {
	if !at.isOn(g.board) {
		return white
	}
	return ground(g.board[at.row][at.col])
}

// wrongCompasses has each wrong order of the four steps, and each wrong pairing of
// opposites. A wrong order may also come with the pairs that the right one has.
func (r ruleSet) wrongCompasses() []variant {
	const right, left, up, down = problem.Right, problem.Left, problem.Up, problem.Down
	rightPairs := tableOf(left, right, down, up)

	var all []variant
	wrongOrders := game.Orders([]problem.Direction{right, left, up, down})[1:]
	for _, ways := range wrongOrders {
		goes := tableOf(ways[0], ways[1], ways[2], ways[3])
		name := fmt.Sprintf("1 to 4 are %v", ways)
		all = append(all, r.variant(name, mistakes{compass: compass{goes: goes, turnsTo: oppositesIn(goes)}}))
		if oppositesIn(goes) != rightPairs {
			all = append(all, r.variant(name+", 1 turns to 2", mistakes{compass: compass{goes: goes}}))
		}
	}
	return append(all,
		r.variant("1 turns to 3", mistakes{compass: compass{turnsTo: tableOf(up, down, right, left)}}),
		r.variant("1 turns to 4", mistakes{compass: compass{turnsTo: tableOf(down, up, left, right)}}),
	)
}

// oppositesIn pairs the directions that a table sends opposite ways.
func oppositesIn(goes table) (opposites table) {
	for d := problem.Right; d <= problem.Down; d++ {
		back := directions[goes[d]].opposite
		opposites[d] = problem.Direction(slices.Index(goes[:], back))
	}
	return opposites
}

// wrongWalls moves two walls that meet, all four the same way, or any one.
func (r ruleSet) wrongWalls() (all []variant) {
	add := func(name string, m margins) { all = append(all, r.variant(name, mistakes{margins: m})) }
	for _, wrong := range []struct {
		by    int
		words string
	}{{-1, "too near"}, {+1, "too far"}} {
		by := wrong.by
		add("bottom and right "+wrong.words, margins{bottom: by, right: by})
		add("top and left "+wrong.words, margins{top: by, left: by})
		add("bottom and right "+wrong.words+", the others with them", margins{bottom: by, right: by, top: -by, left: -by})
		add("top "+wrong.words, margins{top: by})
		add("bottom "+wrong.words, margins{bottom: by})
		add("left "+wrong.words, margins{left: by})
		add("right "+wrong.words, margins{right: by})
	}
	return all
}

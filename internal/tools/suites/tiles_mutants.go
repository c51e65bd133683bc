package main

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/games/tiles"
	"github.com/refute/refute/problem"
)

// The mutants in this file stand for mistakes that no known fault covers. A suite of 2048
// is chosen to catch them, so that every rule and every limit decides some answer.

var directions = []problem.Direction{problem.Left, problem.Right, problem.Up, problem.Down}

// ruleMutants break a rule in one direction only.
func ruleMutants() (all []tiles.Mutant) {
	for _, rule := range tiles.WrongRules {
		// The usual cuts save time, and change no answer unless a tile can double twice in a move.
		all = append(all, inEachDirection(tiles.Mutant{Join: rule.Join, Prunes: !rule.Repeats})...)
	}
	return all
}

// edgeMutants leave the first or the last line of the largest board as it is, in one direction.
func edgeMutants() (all []tiles.Mutant) {
	for _, way := range directions {
		for _, edge := range []int{0, maxBoard - 1} {
			isFrozen := func(d problem.Direction, line, n int) bool { return d == way && line == edge && n == maxBoard }
			all = append(all, tiles.Mutant{IsFrozen: isFrozen})
		}
	}
	return all
}

// shortBufferMutants lose the last tile of a full line of the largest board.
func shortBufferMutants() []tiles.Mutant {
	m := tiles.Mutant{Join: joinInShortBuffer, Ways: directions, Prunes: true}
	return append(inEachDirection(m), m)
}

func joinInShortBuffer(line []uint8) []uint8 {
	packed := tiles.JoinNothing(line)
	return tiles.JoinRightly(packed[:min(len(packed), maxBoard-1)])
}

// shortRangeMutants merge no tiles that are more than half a line apart.
func shortRangeMutants() []tiles.Mutant {
	m := tiles.Mutant{Join: joinAtShortRange, Ways: directions}
	return append(inEachDirection(m), m)
}

func joinAtShortRange(line []uint8) []uint8 {
	gap, afterTile := 0, false
	for i, tile := range line {
		switch {
		case tile == 0:
			gap++
		case afterTile && gap > len(line)/2:
			near, far := tiles.JoinRightly(line[:i]), tiles.JoinRightly(line[i:])
			return append(near, far...)
		default:
			gap, afterTile = 0, true
		}
	}
	return tiles.JoinRightly(line)
}

// keyMutants remember the boards that they have seen by a key that leaves something out.
func keyMutants() (all []tiles.Mutant) {
	for _, key := range []func([]uint8, int) []uint8{firstCells, lastCells, tilesWithoutGaps, lineSums} {
		all = append(all, inEveryOrder(tiles.Mutant{Key: key})...)
	}
	return all
}

// lineSumMutants remember boards by the sums of their lines, with the usual cuts or without.
// They are seldom wrong, and the cuts change on which boards.
func lineSumMutants() []tiles.Mutant {
	return slices.Concat(inEveryOrder(tiles.Mutant{Key: lineSums}), inEveryOrder(tiles.Mutant{Key: lineSums, Prunes: true}))
}

// cellsInKey is as many cells as an 8×8 board has.
const cellsInKey = 64

func firstCells(board []uint8, _ int) []uint8 { return board[:min(len(board), cellsInKey)] }

func lastCells(board []uint8, _ int) []uint8 { return board[max(len(board)-cellsInKey, 0):] }

func tilesWithoutGaps(board []uint8, _ int) []uint8 { return tiles.JoinNothing(slices.Clone(board)) }

func lineSums(board []uint8, n int) []uint8 {
	rows, cols := make([]int, n), make([]int, n)
	for i, exponent := range board {
		if exponent > 0 {
			rows[i/n] += 1 << exponent
			cols[i%n] += 1 << exponent
		}
	}
	return fmt.Append(nil, rows, cols)
}

// inEachDirection returns a mutant for each direction, which slides wrongly in that one alone.
func inEachDirection(m tiles.Mutant) (all []tiles.Mutant) {
	for _, d := range directions {
		m.Ways = []problem.Direction{d}
		all = append(all, m)
	}
	return all
}

// inEveryOrder repeats a mutant for each order in which the directions can be tried.
func inEveryOrder(m tiles.Mutant) (all []tiles.Mutant) {
	for _, order := range game.Orders(directions) {
		m.Order = order
		all = append(all, m)
	}
	return all
}

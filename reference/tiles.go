// Package reference plays both games as their rules read. It is the
// specification that everything else is checked against, and it is slow.
package reference

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/problem"
)

var directions = []problem.Direction{problem.Right, problem.Left, problem.Up, problem.Down}

// Slide returns the board after one move.
func Slide(board problem.Tiles, d problem.Direction) problem.Tiles {
	n := len(board)
	after := problem.NewTiles(n)
	queue := make([]int, 0, n)
	for line := range n {
		// The tiles of the line queue up, the one nearest the wall first.
		waiting := queue // it starts empty for each line
		for i := range n {
			if tile := *cell(board, d, line, i); tile != 0 {
				waiting = append(waiting, tile)
			}
		}
		// Each leaves the queue alone, or with an equal tile right behind it.
		for i := 0; len(waiting) > 0; i++ {
			tile := waiting[0]
			waiting = waiting[1:]
			if len(waiting) > 0 && waiting[0] == tile {
				tile += waiting[0]
				waiting = waiting[1:]
			}
			*cell(after, d, line, i) = tile
		}
	}
	return after
}

// cell is the cell of a line that lies i steps from the wall that d points to.
func cell(board problem.Tiles, d problem.Direction, line, i int) *int {
	last := len(board) - 1
	switch d {
	case problem.Left:
		return &board[line][i]
	case problem.Right:
		return &board[line][last-i]
	case problem.Up:
		return &board[i][line]
	default:
		return &board[last-i][line]
	}
}

// BestTile returns the largest tile that at most the given number of moves can
// make. It tries every sequence, and only remembers what it has worked out.
func BestTile(board problem.Tiles, moves int) int {
	return bestTile(board, moves, map[position]int{})
}

type position struct {
	cells string
	moves int
}

func bestTile(board problem.Tiles, moves int, known map[position]int) int {
	best := 0
	for _, row := range board {
		best = max(best, slices.Max(row))
	}
	if moves == 0 {
		return best
	}
	here := position{spell(board), moves}
	if answer, ok := known[here]; ok {
		return answer
	}
	for _, d := range directions {
		best = max(best, bestTile(Slide(board, d), moves-1, known))
	}
	known[here] = best
	return best
}

// spell names a board with one byte a cell; tiles are powers of two.
func spell(board problem.Tiles) string {
	name := make([]byte, 0, len(board)*len(board))
	for _, row := range board {
		for _, tile := range row {
			name = append(name, byte(bits.Len(uint(tile))))
		}
	}
	return string(name)
}

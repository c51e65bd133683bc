package optimized

import "github.com/refute/refute/problem"

// A cell of the stack games is one byte: its row times stride, plus its column,
// both counted from 1. A border of blue cells stands for the walls, so a step
// needs no test of its own.
type cell = uint8

const (
	stride   = 16 // room for the widest board and its border
	allCells = stride * stride
)

// A field is the colour of every cell.
type field [allCells]uint8

const (
	red  = uint8(problem.Red)
	blue = uint8(problem.Blue)
)

// slots is the length of an array indexed by piece. Every piece has a slot, so
// "% slots" changes no index; it spares the bounds check.
const slots = 16

const (
	endHeight = 4  // a stack this high ends the game
	endless   = -1 // the answer for a game that outlasts its limit
)

// A heading is what a step adds to a cell, modulo 256. Turning round negates it.
var headings = [...]uint8{
	problem.Right: 1,
	problem.Left:  allCells - 1,
	problem.Up:    allCells - stride,
	problem.Down:  stride,
}

func (f *field) paint(board [][]problem.Color) {
	far := len(board) + 1 // the row of the bottom wall, and the column of the right one
	for i := 1; i < far; i++ {
		f[i] = blue            // above column i
		f[far*stride+i] = blue // below column i
		f[i*stride] = blue     // left of row i
		f[i*stride+far] = blue // right of row i
		for c, color := range board[i-1] {
			f[cell(i*stride+c+1)] = uint8(color)
		}
	}
}

// turn returns the heading, reversed if blue lies ahead. That is hard to predict, so it is
// worked out without a branch.
func (f *field) turn(from cell, heading uint8) uint8 {
	isBlue := f[from+heading] / blue    // 1 or 0
	return (heading ^ -isBlue) + isBlue // a negation is the complement, plus 1
}

func cellOf(p problem.Piece) cell { return cell((p.Row+1)*stride | (p.Col + 1)) }

func pieceAt(at cell, heading uint8) problem.Piece {
	dir := problem.Right
	for headings[dir] != heading {
		dir++
	}
	return problem.Piece{Row: int(at/stride) - 1, Col: int(at%stride) - 1, Dir: dir}
}

// A cycleFinder compares the state after every other turn with one saved state,
// which it renews at growing intervals (Brent's method). A game that repeats a state
// without having ended never ends.
type cycleFinder[S comparable] struct {
	saved S
	renew int // the turn from which saved is to be replaced
}

// shortestWait is the fewest turns for which a saved state is kept.
const shortestWait = 4

// repeats is given the state after each turn, and reports whether it is the saved one.
func (c *cycleFinder[S]) repeats(state *S, turn int) bool {
	if turn%2 == 1 {
		return false // a walk there and back takes an even number of turns
	}
	if *state == c.saved {
		return true
	}
	if turn >= c.renew {
		c.saved = *state
		c.renew = 2*turn + shortestWait
	}
	return false
}

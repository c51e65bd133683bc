package optimized

import "github.com/refute/refute/problem"

// A cell of the stack games is one byte: (row+1)<<4 | (col+1). A border of blue
// cells stands for the walls, so a step needs no test of its own.
type cell = uint8

// A field is the colour of every cell.
type field [256]uint8

const (
	red  = uint8(problem.Red)
	blue = uint8(problem.Blue)
)

// A heading is what a step adds to a cell, modulo 256. Turning round negates it.
var headings = [...]uint8{problem.Right: 1, problem.Left: 0xFF, problem.Up: 0xF0, problem.Down: 0x10}

func (f *field) paint(board [][]problem.Color) {
	n := len(board)
	for i := 1; i <= n; i++ {
		f[i], f[(n+1)<<4+i], f[i<<4], f[i<<4+n+1] = blue, blue, blue, blue
		for c, color := range board[i-1] {
			f[cell(i<<4+c+1)] = uint8(color)
		}
	}
}

// turn returns the heading, reversed if blue lies ahead.
func (f *field) turn(from cell, heading uint8) uint8 {
	if f[from+heading] == blue {
		return -heading
	}
	return heading
}

func cellOf(p problem.Piece) cell { return cell((p.Row+1)<<4 | (p.Col + 1)) }

func pieceAt(at cell, heading uint8) problem.Piece {
	p := problem.Piece{Row: int(at>>4) - 1, Col: int(at&15) - 1, Dir: problem.Right}
	for headings[p.Dir] != heading {
		p.Dir++
	}
	return p
}

// A cycleFinder compares the state after every other turn with one saved state,
// which it renews at growing intervals (Brent's method). A game that repeats a state
// without having ended never ends.
type cycleFinder[S comparable] struct {
	saved S
	renew int
}

func (c *cycleFinder[S]) repeats(state *S, turn int) bool {
	if turn%2 == 1 {
		return false // a walk there and back takes an even number of turns
	}
	if *state == c.saved {
		return true
	}
	if turn >= c.renew {
		c.saved, c.renew = *state, turn+turn/2+24
	}
	return false
}

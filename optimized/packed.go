package optimized

import (
	"slices"

	"github.com/refute/refute/problem"
)

// A PackedGame plays 17837. A stack is one word of four-bit piece numbers,
// counted from 1, the top piece lowest:
//
//	0x0352   piece 3, then 5, then 2 on top
//
// So a shift to the right takes the top piece off, and one to the left makes room for another.
type PackedGame struct {
	field  field
	state  packedState
	pieces uint8
}

const (
	pieceBits = 4
	topPiece  = 1<<pieceBits - 1 // masks the top piece of a word

	// Any word above threePieces has a fourth.
	threePieces = 1<<(3*pieceBits) - 1

	// No shift is as long as a word, so "% stackBits" only spares the test for that.
	stackBits = 32
)

// The stacks come last, as two states nearly always differ before them.
type packedState struct {
	at, heading [slots]uint8 // by piece number
	stacks      [allCells]uint32
}

// NewPackedGame sets up a game of 17837.
func NewPackedGame(start problem.Stacks) *PackedGame {
	g := new(PackedGame)
	g.setUp(start)
	return g
}

func (g *PackedGame) setUp(start problem.Stacks) {
	g.field.paint(start.Board)
	g.pieces = uint8(len(start.Pieces))
	for i, p := range start.Pieces {
		number := i + 1
		g.state.heading[number] = headings[p.Dir]
		g.state.at[number] = cellOf(p)
		g.state.stacks[cellOf(p)] = uint32(number)
	}
}

// Stack returns the pieces on a cell, counted from 0, the bottom one first.
func (g *PackedGame) Stack(row, col int) (pieces []int) {
	at := cellOf(problem.Piece{Row: row, Col: col})
	for word := g.state.stacks[at]; word != 0; word >>= pieceBits {
		pieces = append(pieces, int(word&topPiece)-1)
	}
	slices.Reverse(pieces)
	return pieces
}

// Pieces returns where each piece stands and which way it faces.
func (g *PackedGame) Pieces() []problem.Piece {
	pieces := make([]problem.Piece, g.pieces)
	for i := range pieces {
		pieces[i] = pieceAt(g.state.at[i+1], g.state.heading[i+1])
	}
	return pieces
}

// Act lets piece i, counted from 0, act and reports whether that ends the game.
func (g *PackedGame) Act(i int) bool { return g.play(uint8(i+1), uint8(i+1)) }

// play lets the pieces numbered first to last act, and reports whether that ends the game.
func (g *PackedGame) play(first, last uint8) bool {
	s := &g.state
	for number := first; number <= last; number++ {
		p := number % slots
		from := s.at[p]
		heading := g.field.turn(from, s.heading[p])
		s.heading[p] = heading
		to := from + heading
		color := g.field[to]
		if color == blue {
			continue
		}

		// Most pieces have none on top of them. They take a short way, on which nothing
		// depends on the colour or on what they land on, since neither can be predicted.
		stack := s.stacks[from]
		if stack&topPiece == uint32(p) {
			landed := s.stacks[to]<<pieceBits | uint32(p)
			s.stacks[from] = stack >> pieceBits
			s.stacks[to] = landed
			s.at[p] = to
			if landed > threePieces {
				return true
			}
			continue
		}

		// Take pieces off one by one, down to p. Piled up in that order, they are reversed.
		left := stack
		var piece, reversed, carriedBits uint32
		for piece != uint32(p) && left != 0 {
			piece = left & topPiece
			left >>= pieceBits
			reversed = reversed<<pieceBits | piece
			carriedBits = (carriedBits + pieceBits) % stackBits
			s.at[piece] = to
		}
		carried := stack ^ left<<carriedBits
		if color == red {
			carried = reversed
		}
		landed := s.stacks[to]<<carriedBits | carried
		s.stacks[from] = left
		s.stacks[to] = landed
		if landed > threePieces {
			return true
		}
	}
	return false
}

func (g *PackedGame) endTurn(limit int) int {
	var cycle cycleFinder[packedState]
	for turn := 1; turn <= limit; turn++ {
		if g.play(1, g.pieces) {
			return turn
		}
		if cycle.repeats(&g.state, turn) {
			break
		}
	}
	return endless
}

// EndTurn returns the turn in which a stacking game ends, or -1 if it outlasts
// limit turns. With bottomOnly the rules are those of 17780, else of 17837.
func EndTurn(start problem.Stacks, bottomOnly bool, limit int) int {
	if bottomOnly {
		var g EndsGame
		g.setUp(start)
		return g.endTurn(limit)
	}
	var g PackedGame
	g.setUp(start)
	return g.endTurn(limit)
}

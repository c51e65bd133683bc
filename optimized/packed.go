package optimized

import "github.com/refute/refute/problem"

// A PackedGame plays 17837. A stack is one word of four-bit piece numbers,
// counted from 1, the bottom piece lowest:
//
//	0x0253   piece 3, then 5, then 2 on top
//
// Until the game ends no stack has more than three pieces.
type PackedGame struct {
	field  field
	stacks [256]uint32
	state  packedState
	pieces uint8
}

// Arrays are indexed by piece number; slot 0 takes the writes for "no piece".
type packedState struct {
	heading, at [16]uint8
	shift       [16]uint8 // where in its stack's word the piece is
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
		g.state.heading[i+1], g.state.at[i+1] = headings[p.Dir], cellOf(p)
		g.stacks[cellOf(p)] = uint32(i + 1)
	}
}

// Stack returns the pieces on a cell, counted from 0, the bottom one first.
func (g *PackedGame) Stack(row, col int) (pieces []int) {
	for word := g.stacks[cellOf(problem.Piece{Row: row, Col: col})]; word != 0; word >>= 4 {
		pieces = append(pieces, int(word&15)-1)
	}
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

// play lets the pieces numbered first to last act.
func (g *PackedGame) play(first, last uint8) bool {
	s := &g.state
	for p := first; p <= last; p++ {
		from, heading := s.at[p&15], s.heading[p&15]
		heading = g.field.turn(from, heading)
		s.heading[p&15] = heading
		to := from + heading
		color := g.field[to]
		if color == blue {
			continue
		}
		word, under := g.stacks[from], g.stacks[to]
		if word>>4|under == 0 {
			g.stacks[from], g.stacks[to], s.at[p&15] = 0, word, to
			continue
		}

		shift := s.shift[p&15] & 31
		carried := word >> shift
		g.stacks[from] = word ^ carried<<shift
		carried = uint32(landed[color&1][carried&0xFFF])
		base := widths[under&0xFFF]
		word = under | carried<<(base&31)
		g.stacks[to] = word
		a, b, c := carried&15, carried>>4&15, carried>>8&15
		s.at[a], s.at[b], s.at[c] = to, to, to
		s.shift[a], s.shift[b], s.shift[c] = base, base+4, base+8
		if word > 0xFFF {
			return true
		}
	}
	s.at[0], s.shift[0] = 0, 0
	return false
}

// For each stack of up to three pieces: how it lands on white and on red, and
// how many bits it takes.
var (
	landed [2][1 << 12]uint16
	widths [1 << 12]uint8
)

func init() {
	for word := uint16(1); word < 1<<12; word++ {
		above := word >> 4
		widths[word] = widths[above] + 4
		landed[problem.White][word] = word
		landed[problem.Red][word] = landed[problem.Red][above] | word&15<<widths[above]
	}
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
	return -1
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

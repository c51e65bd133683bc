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
	stacks [allCells]uint32
	state  packedState
	pieces uint8
}

const (
	pieceBits = 4
	onePiece  = 1<<pieceBits - 1 // masks the bottom piece of a word

	// threePieces masks a word of three pieces, and any larger word has a fourth.
	// While the game lasts the mask changes no word; it spares the bounds check.
	threePieces = 1<<(3*pieceBits) - 1

	// No shift is as long as a word, so "% stackBits" only spares the test for that.
	stackBits = 32

	noPiece = 0
)

// Arrays are indexed by piece number. The slot of noPiece takes the writes for
// the pieces that a short stack lacks, so that a move needs no loop.
type packedState struct {
	heading, at [slots]uint8
	shift       [slots]uint8 // where in its stack's word the piece is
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
		g.stacks[cellOf(p)] = uint32(number)
	}
}

// Stack returns the pieces on a cell, counted from 0, the bottom one first.
func (g *PackedGame) Stack(row, col int) (pieces []int) {
	at := cellOf(problem.Piece{Row: row, Col: col})
	for word := g.stacks[at]; word != 0; word >>= pieceBits {
		pieces = append(pieces, int(word&onePiece)-1)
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

		// Most moves take a lone piece to an empty cell.
		word, under := g.stacks[from], g.stacks[to]
		others := word>>pieceBits | under // 0 if neither cell holds a second piece
		if others == 0 {
			g.stacks[from] = 0
			g.stacks[to] = word
			s.at[p] = to
			continue
		}

		// Lift p, and all above it, off their stack.
		shift := s.shift[p] % stackBits
		carried := word >> shift
		g.stacks[from] = word ^ carried<<shift

		// Set them down. The cell is not blue, so "% 2" only spares the bounds check.
		carried = uint32(landed[color%2][carried&threePieces])
		base := widths[under&threePieces]
		word = under | carried<<(base%stackBits)
		g.stacks[to] = word

		// Record where each of them now is.
		low := carried & onePiece
		middle := (carried >> pieceBits) & onePiece
		high := (carried >> (2 * pieceBits)) & onePiece
		s.at[low], s.at[middle], s.at[high] = to, to, to
		s.shift[low] = base
		s.shift[middle] = base + pieceBits
		s.shift[high] = base + 2*pieceBits
		if word > threePieces {
			return true
		}
	}
	// Equal positions must be equal states, for the cycle finder.
	s.at[noPiece], s.shift[noPiece] = 0, 0
	return false
}

// For each stack of up to three pieces: how it lands on white and on red, and
// how many bits it takes.
var (
	landed [2][threePieces + 1]uint16
	widths [threePieces + 1]uint8
)

func init() {
	for word := uint16(1); word <= threePieces; word++ {
		bottom, above := word&onePiece, word>>pieceBits
		widths[word] = widths[above] + pieceBits
		landed[problem.White][word] = word
		// On red the bottom piece comes to lie on the others, which are reversed.
		landed[problem.Red][word] = landed[problem.Red][above] | bottom<<widths[above]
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

package problem

import (
	"slices"

	"github.com/refute/refute/internal/i18n"
)

// Limits of a [Stacks] case and of its game.
const (
	MinStacksSize = 4
	MaxStacksSize = 12
	MinPieces     = 4
	MaxPieces     = 10
	MaxTurns      = 1000
)

// pieceNumbers is how many numbers the text has for a piece: row, column and direction.
const pieceNumbers = 3

// A Color is the colour of a cell, numbered as in the input.
type Color int

// The three colours.
const (
	White Color = iota
	Red
	Blue
)

// A Piece stands on a cell and faces one way. Row and Col count from 0; the
// text form counts from 1.
type Piece struct {
	Row, Col int
	Dir      Direction
}

// Stacks is the start of a stacking game (problems 17780 and 17837).
type Stacks struct {
	Board  [][]Color // indexed [row][column]
	Pieces []Piece   // in the order in which they act
}

// NewStacks returns a white n×n board with no pieces yet.
func NewStacks(n int) Stacks { return Stacks{Board: square[Color](n)} }

// Clone returns a copy that shares no memory with s.
func (s Stacks) Clone() Stacks { return Stacks{cloneGrid(s.Board), slices.Clone(s.Pieces)} }

// Size implements [Case].
func (s Stacks) Size() int { return len(s.Board) }

// String implements [Case].
func (s Stacks) String() string {
	n := s.Size()
	const headerBytes, cellBytes, pieceBytes = 8, len("0 "), len("12 12 4\n")
	text := make([]byte, 0, headerBytes+cellBytes*n*n+pieceBytes*len(s.Pieces))
	text = appendRow(text, n, len(s.Pieces))
	for _, row := range s.Board {
		text = appendRow(text, row...)
	}
	for _, p := range s.Pieces {
		text = appendRow(text, p.Row+1, p.Col+1, int(p.Dir))
	}
	return string(text)
}

// Validate implements [Case].
func (s Stacks) Validate() error {
	if err := checkStacksHeader(s.Size(), len(s.Pieces)); err != nil {
		return err
	}
	for r, row := range s.Board {
		if err := checkColorRow(r, row, s.Size()); err != nil {
			return err
		}
	}
	for i := range s.Pieces {
		if err := s.checkPiece(i); err != nil {
			return err
		}
	}
	return nil
}

func checkStacksHeader(n, k int) error {
	if err := checkRange("N", n, MinStacksSize, MaxStacksSize); err != nil {
		return err
	}
	return checkRange("K", k, MinPieces, MaxPieces)
}

func checkColorRow[T ~int](r int, row []T, n int) error {
	if len(row) != n {
		return rowLengthError(r, len(row), n)
	}
	for _, v := range row {
		if uint(v) > uint(Blue) { // as a uint, a negative number is too large
			return i18n.Errorf("%d is not a colour (0 white, 1 red or 2 blue)", v)
		}
	}
	return nil
}

// checkPiece checks piece i against the board and the pieces before it.
func (s Stacks) checkPiece(i int) error {
	p, n := s.Pieces[i], s.Size()
	if p.Row < 0 || p.Row >= n || p.Col < 0 || p.Col >= n {
		return i18n.Errorf("piece %d is at row %d, column %d (allowed: 1 to %d)", i+1, p.Row+1, p.Col+1, n)
	}
	if p.Dir < Right || p.Dir > Down {
		return i18n.Errorf("piece %d has direction %d (1 right, 2 left, 3 up or 4 down)", i+1, int(p.Dir))
	}
	cell := func(p Piece) int { return p.Row*n + p.Col }
	for j, q := range s.Pieces[:i] {
		if cell(q) == cell(p) {
			return i18n.Errorf("pieces %d and %d are both at row %d, column %d (each needs a cell of its own)",
				j+1, i+1, p.Row+1, p.Col+1)
		}
	}
	return nil
}

var stacksGrammar = grammar{
	header:     2,
	headerName: i18n.M("N and K"),
	numbers: func(header []int) (int, error) {
		n, k := header[0], header[1]
		return n*n + pieceNumbers*k, checkStacksHeader(n, k)
	},
	isRow: func([]int) bool { return false }, // N is at least 4, which is no colour
	body:  readStacks,
}

func readStacks(header []int, next rowSource) (Case, error) {
	n, k := header[0], header[1]
	s := NewStacks(n)
	for r, cells := range s.Board {
		row, err := next(n, i18n.M("row"), r, n)
		if err == nil {
			err = checkColorRow(r, row, n)
		}
		if err != nil {
			return nil, err
		}
		for c, v := range row {
			cells[c] = Color(v)
		}
	}
	s.Pieces = make([]Piece, k)
	for i := range s.Pieces {
		row, err := next(pieceNumbers, i18n.M("piece"), i, k)
		if err != nil {
			return nil, err
		}
		if len(row) != pieceNumbers {
			return nil, i18n.Errorf("piece %d has %s (it needs 3: row, column and direction)",
				i+1, countNumbers(len(row)))
		}
		s.Pieces[i] = Piece{Row: row[0] - 1, Col: row[1] - 1, Dir: Direction(row[2])}
		if err := s.checkPiece(i); err != nil {
			return nil, err
		}
	}
	return s, nil
}

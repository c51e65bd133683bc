package reference

import (
	"slices"

	"github.com/refute/refute/problem"
)

// A Game is a stacking game in progress. Pieces are numbered from 0.
type Game struct {
	board      [][]problem.Color
	bottomOnly bool
	pieces     []problem.Piece
	cells      [][][]int // the pieces on each cell, the bottom one first
}

// NewGame sets up a game. With bottomOnly a piece acts only from the bottom of
// its stack (17780); without it every piece acts (17837).
func NewGame(start problem.Stacks, bottomOnly bool) *Game {
	g := &Game{board: start.Board, bottomOnly: bottomOnly, pieces: slices.Clone(start.Pieces)}
	for range start.Board {
		g.cells = append(g.cells, make([][]int, len(start.Board)))
	}
	for i, p := range g.pieces {
		g.cells[p.Row][p.Col] = []int{i}
	}
	return g
}

// Pieces returns where each piece stands and which way it faces.
func (g *Game) Pieces() []problem.Piece { return slices.Clone(g.pieces) }

// Stack returns the pieces on a cell, the bottom one first.
func (g *Game) Stack(row, col int) []int { return slices.Clone(g.cells[row][col]) }

// An Action is what a piece did when its number came.
type Action struct {
	Waited   bool  // it was not at the bottom, so it did nothing
	HitWall  bool  // it turned round at the edge of the board
	HitBlue  bool  // it turned round at a blue cell
	Moved    []int // it and the pieces above it, bottom first, as they set out; nil if it stayed
	Reversed bool  // they landed on red
	Height   int   // of the stack that they landed in
}

// Ends reports whether the action ended the game.
func (a Action) Ends() bool { return a.Height >= 4 }

// Act lets piece i act.
func (g *Game) Act(i int) Action {
	var a Action
	p := &g.pieces[i]
	from := &g.cells[p.Row][p.Col]
	level := slices.Index(*from, i)
	if g.bottomOnly && level > 0 {
		return Action{Waited: true}
	}

	row, col := ahead(*p)
	if !g.open(row, col) {
		a.HitWall = !g.inside(row, col)
		a.HitBlue = !a.HitWall
		p.Dir = opposite[p.Dir]
		row, col = ahead(*p)
		if !g.open(row, col) {
			return a
		}
	}

	a.Moved = slices.Clone((*from)[level:])
	carried := slices.Clone(a.Moved)
	*from = (*from)[:level]
	if g.board[row][col] == problem.Red {
		slices.Reverse(carried)
		a.Reversed = true
	}
	for _, q := range carried {
		g.cells[row][col] = append(g.cells[row][col], q)
		g.pieces[q].Row, g.pieces[q].Col = row, col
	}
	a.Height = len(g.cells[row][col])
	return a
}

var opposite = [...]problem.Direction{
	problem.Right: problem.Left, problem.Left: problem.Right,
	problem.Up: problem.Down, problem.Down: problem.Up,
}

func ahead(p problem.Piece) (row, col int) {
	switch p.Dir {
	case problem.Right:
		return p.Row, p.Col + 1
	case problem.Left:
		return p.Row, p.Col - 1
	case problem.Up:
		return p.Row - 1, p.Col
	default:
		return p.Row + 1, p.Col
	}
}

func (g *Game) inside(row, col int) bool {
	return 0 <= row && row < len(g.board) && 0 <= col && col < len(g.board)
}

func (g *Game) open(row, col int) bool {
	return g.inside(row, col) && g.board[row][col] != problem.Blue
}

// EndTurn returns the turn in which the game ends, or -1 if it outlasts
// [problem.MaxTurns].
func EndTurn(start problem.Stacks, bottomOnly bool) int {
	g := NewGame(start, bottomOnly)
	for turn := 1; turn <= problem.MaxTurns; turn++ {
		for i := range start.Pieces {
			if g.Act(i).Ends() {
				return turn
			}
		}
	}
	return -1
}

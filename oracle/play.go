package oracle

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A Step is one move of a game and the position after it. The first step of a
// game is its start, and has no move.
type Step struct {
	// In 2048: the move and the board.
	Dir   problem.Direction
	Tiles problem.Tiles

	// In a stacking game: who acted and how, where every piece stands, how high
	// in its stack (0 is the bottom), and whether the game is over. Turns count
	// from 1 and pieces from 0.
	Turn, Piece int
	Action      reference.Action
	Pieces      []problem.Piece
	Levels      []int
	Over        bool
}

func publishStep(s game.Step) Step { return Step(s) }

// Play returns the reference solver's steps: a shortest best sequence of moves in
// 2048, or a stacking game to its end or through its last turn.
func (p *Problem) Play(c problem.Case) []Step { return convert(p.game.Play(c), publishStep) }

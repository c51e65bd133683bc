// Package play records games step by step, as the reference solver plays them.
package play

import (
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A Step is one move and the position after it. The first step of a game is its
// start, and has no move.
type Step struct {
	// In 2048: the move and the board.
	Dir   problem.Direction
	Tiles problem.Tiles

	// In a stacking game: who acted and how, where every piece stands, how high
	// in its stack (0 is the bottom), and whether the game is over.
	Turn, Piece int
	Action      reference.Action
	Pieces      []problem.Piece
	Levels      []int
	Over        bool
}

// BestMoves returns a shortest sequence that makes the largest tile.
func BestMoves(t problem.Tiles, moves int) (path []problem.Direction) {
	b, best := optimized.Pack(t), optimized.BestTile(t, moves)
	left := 0
	for !b.Reaches(best, left) {
		left++
	}
	for ; left > 0; left-- {
		for _, d := range []problem.Direction{problem.Left, problem.Up, problem.Right, problem.Down} {
			next := b
			if next.Move(d); next.Reaches(best, left-1) {
				b, path = next, append(path, d)
				break
			}
		}
	}
	return path
}

// Slides plays the moves on a board with the given slide.
func Slides(t problem.Tiles, path []problem.Direction, slide func(problem.Tiles, problem.Direction) problem.Tiles) []Step {
	steps := []Step{{Tiles: t}}
	for _, d := range path {
		t = slide(t, d)
		steps = append(steps, Step{Dir: d, Tiles: t})
	}
	return steps
}

// Turns plays a stacking game to its end, or through the last turn.
func Turns(start problem.Stacks, bottomOnly bool) []Step {
	g := reference.NewGame(start, bottomOnly)
	steps := []Step{Start(start)}
	for turn := 1; turn <= problem.MaxTurns; turn++ {
		for i := range start.Pieces {
			s := Step{Turn: turn, Piece: i, Action: g.Act(i)}
			s.Pieces, s.Levels, s.Over = g.Pieces(), make([]int, len(start.Pieces)), s.Action.Ends()
			for _, p := range s.Pieces {
				for level, q := range g.Stack(p.Row, p.Col) {
					s.Levels[q] = level
				}
			}
			if steps = append(steps, s); s.Over {
				return steps
			}
		}
	}
	return steps
}

// Start is the first step of a stacking game.
func Start(start problem.Stacks) Step {
	return Step{Pieces: start.Pieces, Levels: make([]int, len(start.Pieces))}
}

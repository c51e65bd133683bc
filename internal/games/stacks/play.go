package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A referenceGame is a game in progress on the reference solver.
type referenceGame struct {
	*reference.Game
	pieceCount int
}

func (r ruleSet) newReferenceGame(c problem.Stacks) referenceGame {
	return referenceGame{Game: reference.NewGame(c, r.bottomOnly), pieceCount: len(c.Pieces)}
}

// actions plays to the end of the game, or through its last turn. The steps that
// it yields have no position, which costs more than the action.
func (ref referenceGame) actions(yield func(game.Step) bool) {
	for turn := 1; turn <= problem.MaxTurns; turn++ {
		for i := range ref.pieceCount {
			a := ref.Act(i)
			if !yield(game.Step{Turn: turn, Piece: i, Action: a, Over: a.Ends()}) || a.Ends() {
				return
			}
		}
	}
}

// completesTurn reports whether a step is the last of a turn that the game outlasts.
func (ref referenceGame) completesTurn(step game.Step) bool {
	return step.Piece == ref.pieceCount-1 && !step.Over
}

// withPosition adds to a step where the pieces are now.
func (ref referenceGame) withPosition(step game.Step) game.Step {
	step.Pieces = ref.Pieces()
	step.Levels = make([]int, ref.pieceCount)
	for i, p := range step.Pieces {
		step.Levels[i] = slices.Index(ref.Stack(p.Row, p.Col), i)
	}
	return step
}

func firstStep(c problem.Stacks) game.Step {
	return game.Step{Pieces: c.Pieces, Levels: make([]int, len(c.Pieces))}
}

func (r ruleSet) play(c problem.Stacks) []game.Step {
	ref := r.newReferenceGame(c)
	steps := []game.Step{firstStep(c)}
	for step := range ref.actions {
		steps = append(steps, ref.withPosition(step))
	}
	return steps
}

// position encodes the row, column, direction and level of each piece, as board.js reads them.
func position(step game.Step) string {
	const lettersPerPiece = 4
	numbers := make([]int, 0, lettersPerPiece*problem.MaxPieces)
	for i, p := range step.Pieces {
		numbers = append(numbers, p.Row, p.Col, int(p.Dir-problem.Right), step.Levels[i])
	}
	return game.Letters(numbers...)
}

// A history has the turn after which each position arose. A game that comes back to
// one of them never ends.
type history map[string]int

// add records the last step of a turn, unless it repeats an earlier turn.
func (h history) add(step game.Step) (earlier int, repeats bool) {
	now := position(step)
	earlier, repeats = h[now]
	if !repeats {
		h[now] = step.Turn
	}
	return earlier, repeats
}

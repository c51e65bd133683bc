package stacks

import (
	"fmt"
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// A fastGame is a game on the optimized solver, played an action at a time.
type fastGame interface {
	Act(i int) (over bool)
	// difference says how a cell differs from the reference's, which has this stack and
	// these pieces, or returns "".
	difference(at cell, stack []int, pieces []problem.Piece) string
}

func (r ruleSet) newFastGame(c problem.Stacks) fastGame {
	if r.bottomOnly {
		return endsGame{optimized.NewEndsGame(c)}
	}
	return packedGame{optimized.NewPackedGame(c)}
}

func (r ruleSet) difference(c problem.Stacks) string {
	answer, difference := r.compareActions(c, r.newFastGame(c))
	if difference != "" {
		return difference
	}
	return compareAnswers(c, answer, r.endTurn)
}

// compareActions plays a game on both solvers until they differ, or until the
// reference's answer is known.
func (r ruleSet) compareActions(c problem.Stacks, fast fastGame) (answer int, difference string) {
	ref := r.newReferenceGame(c)
	pieces := c.Pieces
	seen := history{}
	for step := range ref.actions {
		over := fast.Act(step.Piece)
		from := cellOf(pieces[step.Piece])
		if !step.Action.Waited {
			pieces = ref.Pieces()
		}
		to := cellOf(pieces[step.Piece])

		// An action changes no cells but these two. A stray change shows when a piece
		// next comes to its cell or leaves it.
		difference = fast.difference(to, ref.Stack(to.row, to.col), pieces)
		if difference == "" && from != to {
			difference = fast.difference(from, ref.Stack(from.row, from.col), pieces)
		}
		if difference == "" && over != step.Over {
			difference = "the game " + contrast(endsOrGoesOn(step.Over), endsOrGoesOn(over))
		}
		if difference != "" {
			return 0, fmt.Sprintf("in turn %d, after piece %d acts, %s", step.Turn, step.Piece+1, difference)
		}

		if step.Over {
			return step.Turn, ""
		}
		if ref.completesTurn(step) {
			if _, repeats := seen.add(ref.withPosition(step)); repeats {
				break
			}
		}
	}
	return never, ""
}

// compareAnswers checks what single actions leave out: whole turns, the optimized
// solver's own test for repetition, and its turn limit, on both sides of the end.
func compareAnswers(c problem.Stacks, answer int, endTurn player) string {
	if got := endTurn(c, problem.MaxTurns); got != answer {
		return "the answer is " + contrast(answer, got)
	}
	if answer == never {
		return ""
	}
	for _, want := range []struct{ limit, answer int }{{answer, answer}, {answer - 1, never}} {
		if got := endTurn(c, want.limit); got != want.answer {
			return fmt.Sprintf("with a turn limit of %d, the answer is %s", want.limit, contrast(want.answer, got))
		}
	}
	return ""
}

// An endsGame knows of a stack its height, its ends and the way its bottom piece faces.
type endsGame struct{ *optimized.EndsGame }

func (g endsGame) difference(at cell, stack []int, pieces []problem.Piece) string {
	bottom, top, height, dir := g.Ends(at.row, at.col)
	switch {
	case height != len(stack):
		return fmt.Sprintf("%v has a height of %s", at, contrast(len(stack), height))
	case height == 0:
		return ""
	case bottom != stack[0]:
		return fmt.Sprintf("%v has %s", at, contrast(pieceName(stack[0])+" at the bottom", pieceName(bottom)))
	case top != stack[height-1]:
		return fmt.Sprintf("%v has %s", at, contrast(pieceName(stack[height-1])+" on top", pieceName(top)))
	case dir != pieces[bottom].Dir:
		return fmt.Sprintf("%s faces %s", pieceName(bottom), contrast(pieces[bottom].Dir, dir))
	}
	return ""
}

// A packedGame knows whole stacks, and apart from them where each piece is.
type packedGame struct{ *optimized.PackedGame }

func (g packedGame) difference(at cell, stack []int, pieces []problem.Piece) string {
	if got := g.Stack(at.row, at.col); !slices.Equal(got, stack) {
		return fmt.Sprintf("%v holds %s", at, contrast(stackName(stack), stackName(got)))
	}
	if len(stack) == 0 {
		return ""
	}
	for i, got := range g.Pieces() {
		switch want := pieces[i]; {
		case !sameCell(want, got):
			return fmt.Sprintf("%s is on %s", pieceName(i), contrast(cellOf(want), cellOf(got)))
		case want.Dir != got.Dir:
			return fmt.Sprintf("%s faces %s", pieceName(i), contrast(want.Dir, got.Dir))
		}
	}
	return ""
}

func contrast(byReference, byOptimized any) string {
	return fmt.Sprintf("%v by the reference and %v by the optimized solver", byReference, byOptimized)
}

func pieceName(i int) string { return fmt.Sprint("piece ", i+1) }

func stackName(stack []int) string {
	if len(stack) == 0 {
		return "nothing"
	}
	return numbers(stack, " ")
}

func endsOrGoesOn(over bool) string {
	if over {
		return "ends"
	}
	return "goes on"
}

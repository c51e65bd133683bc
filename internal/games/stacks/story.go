package stacks

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A narrator is a [game.Narrator]. This file has its sentences, and text.go lays them out.
type narrator struct {
	start      problem.Stacks
	bottomOnly bool
	// whole is the game to its end or through its last turn. steps is the same, but
	// stops where the game starts to repeat.
	whole, steps []game.Step
	// If repeats is set, steps ends in the position that arose after repeatedTurn. Turn 0 is the start.
	repeats      bool
	repeatedTurn int
}

func (r ruleSet) narrate(c problem.Stacks) game.Narrator {
	whole := r.play(c)
	n := &narrator{start: c, bottomOnly: r.bottomOnly, whole: whole, steps: whole}
	if whole[len(whole)-1].Over {
		return n
	}
	seen := history{}
	for turn := 0; turn <= problem.MaxTurns && !n.repeats; turn++ {
		last := n.lastStepOf(turn)
		n.steps = whole[:last+1]
		n.repeatedTurn, n.repeats = seen.add(whole[last])
	}
	return n
}

// lastStepOf returns the index of the step that a turn ends with.
func (n *narrator) lastStepOf(turn int) int { return min(turn*len(n.start.Pieces), len(n.whole)-1) }

func (n *narrator) Steps() []game.Step { return n.steps }

func (n *narrator) Summary() i18n.Message {
	last := n.steps[len(n.steps)-1]
	switch {
	case last.Over:
		return i18n.M("The game ends in turn %d, when piece %d makes a stack of %d.",
			last.Turn, last.Piece+1, last.Action.Height)
	case !n.repeats:
		return i18n.M("No stack reaches 4 pieces by the end of turn 1000.")
	case n.repeatedTurn == 0:
		return i18n.M("The game never ends: after turn %d everything stands as at the start.", last.Turn)
	default:
		return i18n.M("The game never ends: after turn %d everything stands as after turn %d.",
			last.Turn, n.repeatedTurn)
	}
}

// Headline is the summary, as a case can be played rightly in one way only.
func (n *narrator) Headline([]game.Step) i18n.Message { return n.Summary() }

func (*narrator) When(steps []game.Step, i int) i18n.Message {
	if i == 0 {
		return i18n.M("start")
	}
	return i18n.M("turn %d", steps[i].Turn)
}

func (n *narrator) What(steps []game.Step, i int) i18n.Message {
	switch {
	case i == 0:
		return i18n.M("the starting position")
	case i < len(steps):
		return n.sentence(steps[i])
	case steps[len(steps)-1].Over:
		return i18n.M("the game is over")
	default:
		return i18n.M("no further turn is played")
	}
}

func (n *narrator) sentence(step game.Step) i18n.Message {
	what := n.action(step)
	switch {
	case step.Action.HitWall:
		what = i18n.M("turns at the wall, %v", what)
	case step.Action.HitBlue:
		what = i18n.M("turns at blue, %v", what)
	}
	switch {
	case step.Over:
		what = i18n.M("%v; the game ends", what)
	case step.Action.Ends(): // but a faulty game has missed that
		what = i18n.M("%v; the game goes on", what)
	}
	return i18n.M("piece %d %v", step.Piece+1, what)
}

func (n *narrator) action(step game.Step) i18n.Message {
	a, p := step.Action, step.Pieces[step.Piece]
	switch {
	case a.Waited && n.bottomOnly && step.Levels[step.Piece] > 0:
		return i18n.M("waits, as it is not at the bottom")
	case a.Waited:
		return i18n.M("does not act")
	case len(a.Moved) == 0:
		return i18n.M("is blocked again and stays, facing %v", game.DirectionName(p.Dir))
	}
	color := i18n.M("white")
	if n.start.Board[p.Row][p.Col] == problem.Red {
		color = i18n.M("red")
	}
	what := i18n.M("moves onto %v", color)
	if top := len(a.Moved) - 1; top > 0 {
		what = i18n.M("carries %s and %d onto %v", numbers(a.Moved[:top], ", "), a.Moved[top]+1, color)
		if a.Reversed {
			what = i18n.M("%v, reversed", what)
		}
	}
	return i18n.M("%v; (%d,%d) holds %s", what, p.Row+1, p.Col+1, numbers(stackAt(step, cellOf(p)), " "))
}

// numbers lists pieces, counted from 1.
func numbers(pieces []int, separator string) string {
	words := make([]string, len(pieces))
	for i, piece := range pieces {
		words[i] = strconv.Itoa(piece + 1)
	}
	return strings.Join(words, separator)
}

// stackAt returns the pieces on a cell, the bottom one first.
func stackAt(step game.Step, at cell) (pieces []int) {
	for i, p := range step.Pieces {
		if cellOf(p) == at {
			pieces = append(pieces, i)
		}
	}
	slices.SortFunc(pieces, func(a, b int) int { return step.Levels[a] - step.Levels[b] })
	return pieces
}

func (*narrator) Position(step game.Step) string { return position(step) }

// A setting is what board.js needs besides the positions.
type setting struct {
	Size        int               `json:"size"`
	Colors      [][]problem.Color `json:"colors"`
	Pieces      int               `json:"pieces"`
	StacksLabel string            `json:"stacksLabel"`
	Legend      map[string]string `json:"legend"`
}

func (n *narrator) Setting(l i18n.Locale) any {
	return setting{
		Size:        n.start.Size(),
		Colors:      n.start.Board,
		Pieces:      len(n.start.Pieces),
		StacksLabel: l.T("Stacks, bottom first:"),
		Legend: map[string]string{
			"white":  l.T("white: pieces go on top"),
			"red":    l.T("red: the arriving pieces are reversed"),
			"blue":   l.T("blue: a piece turns round"),
			"piece":  l.T("a piece and its direction"),
			"acting": l.T("the piece whose move it is"),
		},
	}
}

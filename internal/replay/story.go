// Package replay shows why an answer is what it is, from the reference solver's
// own steps, and where a faulty game parts from the right one.
package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

// A Story is a case played rightly, and perhaps with a fault.
type Story struct {
	Problem *oracle.Problem
	Case    problem.Case
	Answer  int
	// Game explains the answer. If it never ends, it stops where it starts to repeat.
	Game []oracle.Step
	// Repeats is the earlier turn after which the position was as at the end of
	// Game, 0 for the start, or -1.
	Repeats int

	// Right and Faulty are the same up to the step Parting, where they differ or
	// one of them is over. They are nil if no fault shows in the steps.
	Right, Faulty []oracle.Step
	Parting       int
}

// New plays a case. The diagnosis may be nil.
func New(p *oracle.Problem, c problem.Case, d *oracle.Diagnosis) *Story {
	s := &Story{Problem: p, Case: c, Answer: p.Solve(c), Game: p.Play(c), Repeats: -1}
	if s.Answer < 0 {
		s.cutAtRepeat()
	}
	if d == nil {
		return s
	}
	right, faulty := d.Play(c)
	for i := range max(len(right), len(faulty)) {
		if i >= min(len(right), len(faulty)) || position(right[i]) != position(faulty[i]) {
			s.Right, s.Faulty, s.Parting = right, faulty, i
			break
		}
	}
	return s
}

func position(s oracle.Step) string { return fmt.Sprint([][]int(s.Tiles), s.Pieces, s.Levels, s.Over) }

func (s *Story) cutAtRepeat() {
	seen, perTurn := map[string]int{}, len(s.Game[0].Pieces)
	for i := 0; i < len(s.Game); i += perTurn {
		if turn, again := seen[position(s.Game[i])]; again {
			s.Game, s.Repeats = s.Game[:i+1], turn
			return
		}
		seen[position(s.Game[i])] = s.Game[i].Turn
	}
}

// Summary says in one sentence why the answer is what it is.
func (s *Story) Summary() i18n.Message {
	last := s.Game[len(s.Game)-1]
	switch {
	case last.Tiles != nil && len(s.Game) == 1:
		return i18n.M("No sequence of moves makes a tile larger than the %d that is there.", s.Answer)
	case last.Tiles != nil:
		moves := direction(s.Game[1].Dir)
		for _, step := range s.Game[2:] {
			moves = i18n.M("%v, %v", moves, direction(step.Dir))
		}
		return i18n.M("A shortest way to make %d: %v.", s.Answer, moves)
	case last.Over:
		return i18n.M("The game ends in turn %d, when piece %d makes a stack of %d.", last.Turn, last.Piece+1, last.Action.Height)
	case s.Repeats == 0:
		return i18n.M("The game never ends: after turn %d everything stands as at the start.", last.Turn)
	case s.Repeats > 0:
		return i18n.M("The game never ends: after turn %d everything stands as after turn %d.", last.Turn, s.Repeats)
	}
	return i18n.M("No stack reaches 4 pieces by the end of turn 1000.")
}

func direction(d problem.Direction) i18n.Message {
	return [...]i18n.Message{i18n.M("right"), i18n.M("left"), i18n.M("up"), i18n.M("down")}[d-problem.Right]
}

// When names step i of a game.
func When(game []oracle.Step, i int) i18n.Message {
	switch {
	case i == 0:
		return i18n.M("start")
	case game[i].Tiles != nil:
		return i18n.M("move %d", i)
	}
	return i18n.M("turn %d", game[i].Turn)
}

// What says what happens in step i of a game, which may be past its end.
func (s *Story) What(game []oracle.Step, i int) i18n.Message {
	switch last := game[len(game)-1]; {
	case i == 0:
		return i18n.M("the starting position")
	case i >= len(game) && last.Over:
		return i18n.M("the game is over")
	case i >= len(game) && last.Tiles == nil:
		return i18n.M("no further turn is played")
	case i >= len(game):
		return i18n.M("no further move is made")
	case last.Tiles != nil:
		return direction(game[i].Dir)
	}
	step := game[i]
	what := s.action(step)
	if step.Action.HitWall {
		what = i18n.M("turns at the wall, %v", what)
	} else if step.Action.HitBlue {
		what = i18n.M("turns at blue, %v", what)
	}
	if step.Over {
		what = i18n.M("%v; the game ends", what)
	} else if step.Action.Ends() {
		what = i18n.M("%v; the game goes on", what)
	}
	return i18n.M("piece %d %v", step.Piece+1, what)
}

func (s *Story) action(step oracle.Step) i18n.Message {
	a, p := step.Action, step.Pieces[step.Piece]
	switch {
	case a.Waited && step.Levels[step.Piece] > 0:
		return i18n.M("waits, as it is not at the bottom")
	case a.Waited:
		return i18n.M("does not act")
	case a.Moved == nil:
		return i18n.M("is blocked again and stays, facing %v", direction(p.Dir))
	}
	color := i18n.M("white")
	if s.Case.(problem.Stacks).Board[p.Row][p.Col] == problem.Red {
		color = i18n.M("red")
	}
	what := i18n.M("moves onto %v", color)
	if n := len(a.Moved); n > 1 {
		what = i18n.M("carries %s and %d onto %v", numbers(a.Moved[:n-1], ", "), a.Moved[n-1]+1, color)
		if a.Reversed {
			what = i18n.M("%v, reversed", what)
		}
	}
	return i18n.M("%v; (%d,%d) holds %s", what, p.Row+1, p.Col+1, numbers(stackAt(step, p.Row, p.Col), " "))
}

func numbers(pieces []int, separator string) string {
	words := make([]string, len(pieces))
	for i, p := range pieces {
		words[i] = strconv.Itoa(p + 1)
	}
	return strings.Join(words, separator)
}

// stackAt returns the pieces on a cell, the bottom one first.
func stackAt(step oracle.Step, row, col int) (pieces []int) {
	for i, p := range step.Pieces {
		if p.Row == row && p.Col == col {
			pieces = append(pieces, i)
		}
	}
	slices.SortFunc(pieces, func(a, b int) int { return step.Levels[a] - step.Levels[b] })
	return pieces
}

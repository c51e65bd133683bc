package game

import (
	"strconv"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A Step is one move and the position after it. The first step of a game is its
// start, and has no move. Package oracle publishes these fields and describes
// them. A game uses those that it needs; outside its folder only Piece, which is
// who acted, and Over mean anything.
type Step struct {
	Dir   problem.Direction
	Tiles problem.Tiles

	Turn, Piece int
	Action      reference.Action
	Pieces      []problem.Piece
	Levels      []int
	Over        bool
}

// A Narrator describes how one case is played, in words and in drawings. Where a method takes steps, they may be
// those of a faulty game.
type Narrator interface {
	// Steps is the game that explains the answer.
	Steps() []Step
	// Summary says in one sentence why the answer is what it is.
	Summary() i18n.Message
	// Headline is the sentence to go above a game of right play. It is the summary,
	// unless that speaks of other moves.
	Headline(right []Step) i18n.Message
	// Explain shows the game in full, or some turns of it.
	Explain(style term.Style, span Span) (string, error)
	// Brief is what goes under the summary in a report.
	Brief(style term.Style) string
	// LeftOut is the turns or the moves that Brief does not show, or the zero Span.
	LeftOut() Span

	// When names step i.
	When(steps []Step, i int) i18n.Message
	// What says what happens in step i, which may be past the end.
	What(steps []Step, i int) i18n.Message
	// LeadUp is a line on how the last of the steps was reached, or "".
	LeadUp(style term.Style, steps []Step) string
	// Board draws a position as text. Legend is a line on its signs, or "".
	Board(style term.Style, step Step) string
	Legend(style term.Style) string

	// Position encodes a position for the page's script; see [Letters]. Setting is
	// what else that needs, as JSON.
	Position(step Step) string
	Setting(l i18n.Locale) any
}

// Letters encodes small numbers with a letter each, "a" being 0.
func Letters(numbers ...int) string {
	letters := make([]byte, len(numbers))
	for i, number := range numbers {
		letters[i] = byte('a' + number)
	}
	return string(letters)
}

// A Story is a case played rightly, and perhaps with a fault.
type Story struct {
	Narrator
	Case   problem.Case
	Answer int

	// Right and Faulty are the steps of two games. Parting is the index of the first step at
	// which they differ or one of them is over. They are nil if the fault does not show in the steps.
	Right, Faulty []Step
	Parting       int
}

func (p *typed[C]) Story(c problem.Case, d *engine.Diagnosis) *Story {
	s := &Story{Narrator: p.rules.Narrate(c.(C)), Case: c, Answer: p.Solve(c)}
	if d == nil {
		return s
	}
	right, faulty := p.PlayFaulty(c, d)
	alike := s.stepsAlike(right, faulty)
	if alike < max(len(right), len(faulty)) {
		s.Right, s.Faulty, s.Parting = right, faulty, alike
	}
	return s
}

// StillPlaying returns a game that has the step Parting: the right one, unless that is over.
func (s *Story) StillPlaying() []Step {
	if s.Parting < len(s.Right) {
		return s.Right
	}
	return s.Faulty
}

// stepsAlike counts the steps that two games share at their start.
func (s *Story) stepsAlike(a, b []Step) int {
	shorter := min(len(a), len(b))
	for i := range shorter {
		if s.Position(a[i]) != s.Position(b[i]) || a[i].Over != b[i].Over {
			return i
		}
	}
	return shorter
}

// A Span is the turns, or the moves, from First to Last. The zero Span leaves the
// choice to the narrator.
type Span struct{ First, Last int }

// ParseSpan reads A:B, A:, :B or A.
func ParseSpan(text string) (Span, error) {
	first, last, isRange := strings.Cut(text, ":")
	if !isRange {
		last = first
	}
	number := func(text string, ifMissing int) int {
		if text == "" && isRange {
			return ifMissing
		}
		n, _ := strconv.Atoi(text) // 0 is refused below
		return n
	}
	span := Span{First: number(first, 1), Last: number(last, problem.MaxTurns)}
	if span.First < 1 || span.Last < span.First {
		return span, i18n.Errorf("the turns are %q (allowed: A:B with 1 <= A <= B, A:, :B or A)", text)
	}
	return span, nil
}

// Within cuts the span to a game with the given number of turns. The zero Span becomes all of them.
func (s Span) Within(turns int) (Span, error) {
	if s == (Span{}) {
		return Span{First: 1, Last: turns}, nil
	}
	if s.First > turns {
		return s, i18n.Errorf("turn %d is asked for, but this game has %d", s.First, turns)
	}
	return Span{First: s.First, Last: min(s.Last, turns)}, nil
}

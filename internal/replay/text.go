package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

// A Span is the turns, or in 2048 the moves, from First to Last. The zero Span
// leaves the choice to the story.
type Span struct{ First, Last int }

// ParseSpan reads A:B, A:, :B or A.
func ParseSpan(text string) (Span, error) {
	first, last, both := strings.Cut(text, ":")
	if !both {
		last = first
	}
	number := func(text string, missing int) int {
		if text == "" && both {
			return missing
		}
		n, _ := strconv.Atoi(text) // 0 is refused below
		return n
	}
	span := Span{number(first, 1), number(last, problem.MaxTurns)}
	if span.First < 1 || span.Last < span.First {
		return span, fmt.Errorf("the turns are %q (allowed: A:B with 1 <= A <= B, A:, :B or A)", text)
	}
	return span, nil
}

// A game of more turns than wholeTurns is shown by edgeTurns at each end.
const wholeTurns, edgeTurns = 10, 3

// Explain tells the story in full, or some turns of it.
func (s *Story) Explain(style term.Style, span Span) (string, error) {
	game, perTurn := s.Game, max(len(s.Game[0].Pieces), 1)
	if span != (Span{}) {
		game = s.Problem.Play(s.Case) // a game that repeats goes on
	}
	turns := (len(game) - 1 + perTurn - 1) / perTurn
	if span.First > turns {
		return "", fmt.Errorf("turn %d is asked for, but this game has %d", span.First, turns)
	}
	spans := []Span{{max(span.First, 1), turns}}
	if span != (Span{}) {
		spans[0].Last = min(span.Last, turns)
	} else if turns > wholeTurns {
		spans = []Span{{1, edgeTurns}, {turns - edgeTurns + 1, turns}}
	}

	text := style.Paint(term.Bold, style.T("Answer: %d.", s.Answer)) + " " + style.Say(s.Summary()) + "\n\n"
	if game[0].Tiles != nil {
		return text + s.strip(style, game, spans[0]), nil
	}
	text += legend(style) + "\n"
	for i, span := range spans {
		if i > 0 {
			text += style.T("... --turn %d:%d shows the turns in between ...", spans[0].Last+1, span.First-1) + "\n\n"
		}
		before := (span.First - 1) * perTurn
		text += s.after(style, game[before])
		for turn := span.First; turn <= span.Last; turn++ {
			from, to := (turn-1)*perTurn+1, min(turn*perTurn, len(game)-1)
			text += style.Paint(term.Bold, style.Say(When(game, from))) + "\n" + term.Indent(s.lines(style, game, from, to)+"\n"+s.board(style, game[to])) + "\n"
		}
	}
	if s.Repeats > edgeTurns && span == (Span{}) && len(spans) > 1 {
		text += style.T("It starts to repeat here:") + " " + s.after(style, game[s.Repeats*perTurn])
	}
	return strings.TrimRight(text, "\n") + "\n", nil
}

func (s *Story) after(style term.Style, step oracle.Step) string {
	title := style.T("after turn %d", step.Turn)
	if step.Turn == 0 {
		title = style.T("start")
	}
	return style.Paint(term.Bold, title) + "\n" + term.Indent(s.board(style, step)) + "\n"
}

// Brief is the short form, to go under a counterexample.
func (s *Story) Brief(style term.Style) string {
	text, last := style.Say(s.Summary())+"\n", len(s.Game)-1
	switch end := s.Game[last]; {
	case end.Tiles != nil && last > 0 && len(end.Tiles) <= 8:
		text += "\n" + s.strip(style, s.Game, Span{1, last})
	case end.Tiles == nil && s.Faulty == nil:
		text += legend(style) + "\n" + term.SideBySide(s.after(style, s.Game[0]), s.after(style, end))
		if end.Over {
			text += "\n" + style.Say(When(s.Game, last)) + "\n" + term.Indent(s.lines(style, s.Game, last-end.Piece, last))
		}
	}
	return text
}

// WhereTheyPart shows the first step in which right and faulty play differ.
func (s *Story) WhereTheyPart(style term.Style) string {
	i, longer := s.Parting, s.Right
	if i >= len(longer) {
		longer = s.Faulty
	}
	text := style.Paint(term.Bold, style.T("Right and faulty play part at %v:", When(longer, i))) + "\n"
	if longer[0].Tiles != nil && i > 1 {
		var moves []string
		for _, step := range longer[1:i] {
			moves = append(moves, style.Say(direction(step.Dir)))
		}
		text += term.Indent(style.T("after %s", strings.Join(moves, ", ")))
	}
	right, faulty := style.Paint(term.Green, style.T("right play")), style.Paint(term.Red, style.T("faulty play"))
	body := term.Table([][]string{{right, style.Say(s.What(s.Right, i))}, {faulty, style.Say(s.What(s.Faulty, i))}}) + "\n" +
		term.SideBySide(style.T("before")+"\n"+s.board(style, longer[i-1]),
			right+"\n"+s.board(style, s.Right[min(i, len(s.Right)-1)]), faulty+"\n"+s.board(style, s.Faulty[min(i, len(s.Faulty)-1)]))
	if longer[0].Tiles == nil {
		body += legend(style)
	}
	return text + term.Indent(body)
}

func legend(style term.Style) string {
	return style.Paint(term.Faint, style.T("Cells: . white, R red, # blue. Pieces are listed bottom first, each with its direction.")) + "\n"
}

func (s *Story) lines(style term.Style, game []oracle.Step, from, to int) (text string) {
	for i := from; i <= to; i++ {
		text += style.Say(s.What(game, i)) + "\n"
	}
	return text
}

func (s *Story) strip(style term.Style, game []oracle.Step, span Span) string {
	var blocks []string
	for i := span.First - 1; i <= span.Last; i++ {
		title := style.Say(When(game, i))
		if i > 0 {
			title += ": " + style.Say(s.What(game, i))
		}
		blocks = append(blocks, title+"\n"+s.board(style, game[i]))
	}
	return term.SideBySide(blocks...)
}

// board is plain ASCII, which is as wide in a Korean terminal as in any other.
func (s *Story) board(style term.Style, step oracle.Step) string {
	if step.Tiles != nil {
		return tilesBoard(style, step.Tiles)
	}
	colors := s.Case.(problem.Stacks).Board
	rows := [][]string{{""}}
	for r, row := range colors {
		rows[0] = append(rows[0], style.Paint(term.Faint, strconv.Itoa(r+1)))
		cells := []string{style.Paint(term.Faint, fmt.Sprintf("%*d", len(strconv.Itoa(len(row))), r+1))}
		for c, color := range row {
			cell := ".R#"[color : color+1]
			for _, i := range stackAt(step, r, c) {
				cell += strconv.Itoa(i+1) + string("><^v"[step.Pieces[i].Dir-problem.Right])
			}
			cells = append(cells, style.Paint([]term.Color{"", term.OnRed, term.OnBlue}[color], cell))
		}
		rows = append(rows, cells)
	}
	return term.Table(rows)
}

func tilesBoard(style term.Style, board problem.Tiles) string {
	largest := slices.Max(slices.Concat(board...))
	var b strings.Builder
	for _, row := range board {
		b.WriteString("|")
		for _, tile := range row {
			text, color := strconv.Itoa(tile), term.Color("")
			switch tile {
			case 0:
				text, color = ".", term.Faint
			case largest:
				color = term.Yellow
			}
			b.WriteString(" " + style.Paint(color, fmt.Sprintf("%*s", len(strconv.Itoa(largest)), text)))
		}
		b.WriteString(" |\n")
	}
	return b.String()
}

package stacks

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
)

// Of a game that is longer than wholeTurns, only the first and the last edgeTurns are shown.
const wholeTurns, edgeTurns = 10, 3

func (n *narrator) Explain(style term.Style, span game.Span) (string, error) {
	var text string
	if span == (game.Span{}) {
		text = n.overview(style)
	} else {
		// A game that repeats goes on, so any of its turns can be asked for.
		span, err := span.Within(turnsOf(n.whole))
		if err != nil {
			return "", err
		}
		text = n.turns(style, span)
	}
	return n.Legend(style) + "\n" + strings.TrimRight(text, "\n") + "\n", nil
}

func turnsOf(steps []game.Step) int { return steps[len(steps)-1].Turn }

// overview tells a short game in full, and of a long one how it starts and ends.
func (n *narrator) overview(style term.Style) string {
	last := turnsOf(n.steps)
	if last <= wholeTurns {
		return n.turns(style, game.Span{First: 1, Last: last})
	}
	opening := game.Span{First: 1, Last: edgeTurns}
	closing := game.Span{First: last - edgeTurns + 1, Last: last}
	text := n.turns(style, opening)
	text += style.T("... --turn %d:%d shows the turns in between ...", opening.Last+1, closing.First-1) + "\n\n"
	text += n.turns(style, closing)
	if n.repeats && n.repeatedTurn > opening.Last {
		text += style.T("It starts to repeat here:") + " " + n.after(style, n.repeatedTurn)
	}
	return text
}

// turns shows the board before a span, and then each turn's actions and board.
func (n *narrator) turns(style term.Style, span game.Span) string {
	text := n.after(style, span.First-1)
	for turn := span.First; turn <= span.Last; turn++ {
		board := n.Board(style, n.whole[n.lastStepOf(turn)])
		text += style.Paint(term.Bold, style.T("turn %d", turn)) + "\n"
		text += term.Indent(n.actions(style, turn)+"\n"+board) + "\n"
	}
	return text
}

// after shows the board after a turn, under a title.
func (n *narrator) after(style term.Style, turn int) string {
	title := style.T("after turn %d", turn)
	if turn == 0 {
		title = style.T("start")
	}
	board := n.Board(style, n.whole[n.lastStepOf(turn)])
	return style.Paint(term.Bold, title) + "\n" + term.Indent(board) + "\n"
}

// actions tells a turn, a line for each piece.
func (n *narrator) actions(style term.Style, turn int) (text string) {
	for i := n.lastStepOf(turn-1) + 1; i <= n.lastStepOf(turn); i++ {
		text += style.Say(n.sentence(n.whole[i])) + "\n"
	}
	return text
}

// briefTurns is the longest game that a report tells in full.
const briefTurns = 3

func (n *narrator) Brief(style term.Style) string {
	last := n.steps[len(n.steps)-1]
	if last.Turn <= briefTurns {
		return n.Legend(style) + "\n" + n.turns(style, game.Span{First: 1, Last: last.Turn})
	}
	text := n.Legend(style) + "\n" + term.SideBySide(n.after(style, 0), n.after(style, last.Turn))
	if last.Over {
		text += "\n" + style.T("turn %d", last.Turn) + "\n" + term.Indent(n.actions(style, last.Turn))
	}
	return text
}

func (n *narrator) LeftOut() game.Span {
	switch last := n.steps[len(n.steps)-1]; {
	case last.Turn <= briefTurns:
		return game.Span{}
	case last.Over:
		return game.Span{First: 1, Last: last.Turn - 1}
	default:
		return game.Span{First: 1, Last: last.Turn}
	}
}

func (*narrator) LeadUp(term.Style, []game.Step) string { return "" }

func (*narrator) Legend(style term.Style) string {
	legend := style.T("Cells: . white, R red, # blue. Pieces are listed bottom first, each with its direction.")
	return style.Paint(term.Faint, legend) + "\n"
}

// looks has how a cell of each colour is drawn.
var looks = [...]struct {
	sign  string
	paint term.Color
}{
	problem.White: {sign: "."},
	problem.Red:   {sign: "R", paint: term.OnRed},
	problem.Blue:  {sign: "#", paint: term.OnBlue},
}

func (n *narrator) Board(style term.Style, step game.Step) string {
	size := n.start.Size()
	heading := []string{""}
	for col := range size {
		heading = append(heading, style.Paint(term.Faint, strconv.Itoa(col+1)))
	}
	table := [][]string{heading}
	digits := len(strconv.Itoa(size))
	for row, colors := range n.start.Board {
		line := []string{style.Paint(term.Faint, fmt.Sprintf("%*d", digits, row+1))}
		for col, color := range colors {
			line = append(line, style.Paint(looks[color].paint, cellText(step, cell{row, col}, color)))
		}
		table = append(table, line)
	}
	return term.Table(table)
}

// cellText draws a stack as [1← 4↓], behind the sign of a cell that is not white.
func cellText(step game.Step, at cell, color problem.Color) string {
	var pieces []string
	for _, i := range stackAt(step, at) {
		pieces = append(pieces, strconv.Itoa(i+1)+directions[step.Pieces[i].Dir].arrow)
	}
	if pieces == nil {
		return looks[color].sign
	}
	return strings.TrimPrefix(looks[color].sign, ".") + "[" + strings.Join(pieces, " ") + "]"
}

package tiles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
)

// largestInBrief is the largest board whose moves a report shows.
const largestInBrief = 8

// A narrator tells a shortest best game. Its methods are those of [game.Narrator].
type narrator struct {
	steps   []game.Step
	size    int
	allowed int // moves
}

func (p puzzle) narrate(t problem.Tiles) game.Narrator {
	return narrator{steps: p.play(t), size: len(t), allowed: p.moves}
}

func (n narrator) Steps() []game.Step { return n.steps }

func (n narrator) moves() int { return len(n.steps) - 1 }

func (n narrator) Summary() i18n.Message {
	answer := largestAtEnd(n.steps)
	if n.moves() == 0 {
		return i18n.M("No sequence of at most %d moves makes a tile larger than the %d that is there.", n.allowed, answer)
	}
	return i18n.M("A shortest way to make %d: %v.", answer, listOfMoves(n.steps))
}

func (n narrator) Headline(right []game.Step) i18n.Message {
	isSameMove := func(a, b game.Step) bool { return a.Dir == b.Dir }
	hasNoMove := len(right) == 1
	if hasNoMove || slices.EqualFunc(right, n.steps, isSameMove) {
		return n.Summary()
	}
	return i18n.M("Played rightly, these moves end with %d as the largest tile: %v.", largestAtEnd(right), listOfMoves(right))
}

func largestAtEnd(steps []game.Step) int { return largestTile(steps[len(steps)-1].Tiles) }

// listOfMoves names the moves of a game.
func listOfMoves(steps []game.Step) i18n.Message {
	var moves []i18n.Message
	for _, step := range steps[1:] {
		moves = append(moves, game.DirectionName(step.Dir))
	}
	return i18n.Join(", ", moves...)
}

func (n narrator) Explain(style term.Style, span game.Span) (string, error) {
	span, err := span.Within(n.moves())
	if err != nil {
		return "", err
	}
	return n.strip(style, span), nil
}

func (n narrator) Brief(style term.Style) string {
	if n.moves() == 0 || n.size > largestInBrief {
		return ""
	}
	return "\n" + n.strip(style, game.Span{First: 1, Last: n.moves()})
}

func (n narrator) LeftOut() game.Span {
	if n.moves() == 0 || n.size <= largestInBrief {
		return game.Span{}
	}
	return game.Span{First: 1, Last: n.moves()}
}

// strip draws the board before the span, and beside it that after each move.
func (n narrator) strip(style term.Style, span game.Span) string {
	var blocks []string
	for i := span.First - 1; i <= span.Last; i++ {
		title := style.Say(n.When(n.steps, i))
		if i > 0 {
			title += ": " + style.Say(n.What(n.steps, i))
		}
		blocks = append(blocks, title+"\n"+n.Board(style, n.steps[i]))
	}
	return term.SideBySide(blocks...)
}

func (narrator) When(_ []game.Step, i int) i18n.Message {
	if i == 0 {
		return i18n.M("start")
	}
	return i18n.M("move %d", i)
}

func (narrator) What(steps []game.Step, i int) i18n.Message {
	switch {
	case i == 0:
		return i18n.M("the starting position")
	case i >= len(steps):
		return i18n.M("no further move is made")
	default:
		return game.DirectionName(steps[i].Dir)
	}
}

func (narrator) LeadUp(style term.Style, steps []game.Step) string {
	if len(steps) <= 1 {
		return ""
	}
	return style.T("after %s", style.Say(listOfMoves(steps)))
}

func (narrator) Board(style term.Style, step game.Step) string {
	top := largestTile(step.Tiles)
	width := len(strconv.Itoa(top))
	var b strings.Builder
	for _, row := range step.Tiles {
		b.WriteString("|")
		for _, tile := range row {
			text := strconv.Itoa(tile)
			var color term.Color
			switch tile {
			case 0:
				text, color = ".", term.Faint
			case top:
				color = term.Yellow
			}
			b.WriteString(" " + style.Paint(color, fmt.Sprintf("%*s", width, text)))
		}
		b.WriteString(" |\n")
	}
	return b.String()
}

func (narrator) Legend(term.Style) string { return "" }

// Position spells the exponent of each cell.
func (narrator) Position(step game.Step) string {
	cells := slices.Concat(step.Tiles...)
	for i, tile := range cells {
		cells[i] = exponentOf(tile)
	}
	return game.Letters(cells...)
}

// A setting is what board.js needs besides the positions.
type setting struct {
	Size int `json:"size"`
	// Digits is the length of the largest tile, which a cell must have room for.
	Digits int               `json:"digits"`
	Legend map[string]string `json:"legend"`
}

func (n narrator) Setting(l i18n.Locale) any {
	return setting{
		Size:   n.size,
		Digits: len(strconv.Itoa(largestAtEnd(n.steps))),
		Legend: map[string]string{"tile": l.T("a tile and its value"), "empty": l.T("an empty cell")},
	}
}

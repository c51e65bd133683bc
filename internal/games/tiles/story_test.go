package tiles

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func TestTheStoryIsAShortestBestGame(t *testing.T) {
	style := term.Style{Locale: i18n.English}
	n := easy.narrate(problem.Tiles{{2, 2}, {4, 0}})
	lastMove, err := n.Explain(style, game.Span{First: 2, Last: 9})
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct{ got, want string }{
		{style.Say(n.Summary()), "A shortest way to make 8: left, up."},
		{strings.Join(strings.Fields(lastMove), " "), "move 1: left move 2: up | 4 . | | 8 . | | 4 . | | . . |"},
		{n.LeadUp(style, n.Steps()), "after left, up"},
		{n.LeadUp(style, n.Steps()[:1]), ""},
		{n.Position(n.Steps()[0]), "bbca"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
	if _, err := n.Explain(style, game.Span{First: 3, Last: 3}); err == nil {
		t.Error("a move past the end was explained")
	}
}

func TestTheStorySaysHowManyMovesWereTried(t *testing.T) {
	for p, want := range map[puzzle]string{
		easy: "No sequence of at most 5 moves makes a tile larger than the 4 that is there.",
		hard: "No sequence of at most 10 moves makes a tile larger than the 4 that is there.",
	} {
		if got := p.narrate(problem.Tiles{{2, 0}, {4, 0}}).Summary().String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAStoryIsHeadedByTheMovesThatItShows(t *testing.T) {
	board := problem.Tiles{{4, 4}, {0, 0}}
	n := easy.narrate(board)
	for _, tc := range []struct {
		moves path
		want  string
	}{
		{path{problem.Left}, "A shortest way to make 8: left."},
		{path{problem.Left, problem.Down}, "Played rightly, these moves end with 8 as the largest tile: left, down."},
		{path{problem.Down}, "Played rightly, these moves end with 4 as the largest tile: down."},
	} {
		if got := n.Headline(record(board, tc.moves, reference.Slide)).String(); got != tc.want {
			t.Errorf("got %q, want %q", got, tc.want)
		}
	}
}

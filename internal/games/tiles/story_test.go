package tiles

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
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

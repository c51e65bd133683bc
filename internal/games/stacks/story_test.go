package stacks

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

func TestSummarySaysWhyTheAnswerIsWhatItIs(t *testing.T) {
	for pieces, want := range map[string]string{
		inARow:                       "The game ends in turn 1, when piece 3 makes a stack of 4.",
		apart:                        "The game never ends: after turn 7 everything stands as after turn 1.",
		"1 2 1  2 2 1  3 2 1  4 2 1": "The game never ends: after turn 6 everything stands as at the start.",
	} {
		if got := allAct.narrate(mustRead(t, whiteBoard+pieces)).Summary().String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAGameThatRepeatsCanBeToldToItsLastTurn(t *testing.T) {
	n, style := allAct.narrate(mustRead(t, whiteBoard+apart)), term.Style{Locale: i18n.English}
	text, err := n.Explain(style, game.Span{First: 1000, Last: 2000})
	if err != nil || !strings.Contains(text, "after turn 999\n") || !strings.Contains(text, "\nturn 1000\n") {
		t.Errorf("got the error %v and\n%s", err, text)
	}
	if _, err := n.Explain(style, game.Span{First: 1001, Last: 1001}); err == nil {
		t.Error("turn 1001 was told")
	}
}

func TestPageGetsWhatItsScriptReads(t *testing.T) {
	n := allAct.narrate(mustRead(t, redAt13+inARow))
	const wantSetting = `{"size":4,"colors":[[0,0,1,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],` +
		`"pieces":4,"stacksLabel":"Stacks, bottom first:","legend":{"acting":"the piece whose move it is",`
	if got, err := json.Marshal(n.Setting(i18n.English)); err != nil || !strings.HasPrefix(string(got), wantSetting) {
		t.Errorf("the setting is %s (%v)", got, err)
	}
	// Piece 1 has stepped onto piece 2.
	if got := n.Position(n.Steps()[1]); got != "abab"+"abaa"+"acaa"+"adaa" {
		t.Errorf("the position is %s", got)
	}
}

func TestAReportTellsAShortGameWholeAndMarksWhatItLeavesOut(t *testing.T) {
	style := term.Style{Locale: i18n.English}
	short, long := allAct.narrate(mustRead(t, whiteBoard+inARow)), allAct.narrate(mustRead(t, whiteBoard+apart))
	text := short.Brief(style)
	isWhole := strings.Contains(text, "piece 1 moves") && strings.Contains(text, "[1→]")
	if !isWhole || short.LeftOut() != (game.Span{}) {
		t.Errorf("it leaves out %v of\n%s", short.LeftOut(), text)
	}
	if got := long.LeftOut(); got != (game.Span{First: 1, Last: 7}) {
		t.Errorf("it leaves out %v", got)
	}
}

func TestAFaultyPieceThatStaysIsGivenNoFalseReason(t *testing.T) {
	// Piece 1 steps onto piece 2, which carries it to where nothing blocks it.
	c := mustRead(t, whiteBoard+"1 1 1  1 2 1  3 1 1  4 1 1")
	staysOnTop := allAct.mutant(stays, func(now Moment) bool { return now.Level > 0 })
	_, faulty := staysOnTop.Play(c)
	const firstOfTurn2 = 5
	if got := allAct.narrate(c).What(faulty, firstOfTurn2).String(); got != "piece 1 does not act" {
		t.Errorf("the step is told as %q", got)
	}
}

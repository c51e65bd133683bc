package custom

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
)

func TestWhoIsBlamedForAnInteraction(t *testing.T) {
	var (
		done     = prints("! 1")
		silent   = engine.Outcome{}
		crashed  = engine.Outcome{Ending: engine.Crashed}
		stopped  = engine.Outcome{Ending: engine.Stalled, Output: "? 0"}
		refuses  = exits(1, "wrong answer")
		throwing = func(name string) engine.Outcome { return exits(1, "Traceback (most recent call last):\n"+name) }
	)
	for _, c := range []struct {
		why                 string
		program, interactor engine.Outcome
		wantedMore          bool
		want                string
	}{
		{"all is well", done, silent, false, "AC"},
		{"it crashes after it has passed", crashed, silent, false, "RE"},
		{"it is refused, and stopped", stopped, refuses, false, "WA"},
		{"it crashes, but had earned the refusal", crashed, refuses, false, "WA"},
		{"it crashes, and is refused for the missing lines", crashed, refuses, true, "RE"},
		{"it crashes, and so does the interactor for the missing lines", crashed, crashed, true, "RE"},
		{"it ends early, and is refused", silent, refuses, true, "WA"},
		{"it ends early, and the interactor crashes on that", silent, crashed, true, "WA?"},
		{"it ends early, and the interactor throws on that", silent, throwing("EOFError"), true, "WA?"},
		{"the interactor cannot read its line", stopped, throwing("ValueError"), false, "WA?"},
		{"the interactor cannot read the hidden input", engine.Outcome{Ending: engine.Stalled}, throwing("ValueError"), false, "nobody"},
		{"the interactor crashes by itself", stopped, crashed, false, "nobody"},
		{"the interactor crashes by itself, and then the program", crashed, crashed, false, "nobody"},
		{"the interactor has a bug", done, throwing("ZeroDivisionError"), true, "nobody"},
		{"the interactor fails as testlib's do", done, exits(3, "FAIL"), false, "nobody"},
		{"the interactor is too slow", stopped, engine.Outcome{Ending: engine.OutOfTime}, false, "nobody"},
	} {
		x := newInteractor(Spec{Interactor: &Program{Path: "judge"}, Inputs: described("n in 1..9")}, programs{}.load)
		o, err := x.Decide("1\n", run.Interaction{Program: c.program, Interactor: c.interactor, WantedMore: c.wantedMore})
		got := string(o.Ending.Verdict())
		if !o.Condition.IsZero() {
			got += "?"
		}
		if engine.IsDiscarded(err) {
			got = "nobody"
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}

func TestADeadlockIsSureOnlyIfTheInteractorFlushes(t *testing.T) {
	x := newInteractor(Spec{Interactor: &Program{Path: "judge"}, Inputs: described("n in 1..9")}, programs{}.load)
	for _, hasProgramSpokenLast := range []bool{false, true} {
		conversation := &engine.Conversation{Lines: []engine.Line{{IsProgram: hasProgramSpokenLast}}}
		o, _ := x.Decide("1\n", run.Interaction{IsDeadlock: true, Conversation: conversation})
		if !strings.Contains(o.Message.String(), "flush") || o.Condition.IsZero() == hasProgramSpokenLast {
			t.Errorf("the program spoke last: %v; got %+v", hasProgramSpokenLast, o)
		}
	}
}

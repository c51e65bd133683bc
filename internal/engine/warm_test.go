package engine

import (
	"strings"
	"testing"
)

func TestWarmGuard(t *testing.T) {
	rule := WarmRule{
		Agree:        func(warm, fresh Outcome) bool { return warm.Output == fresh.Output && warm.Ending == fresh.Ending },
		IsSuspicious: func(warm Outcome) bool { return !warm.Answered() },
	}
	ok, other, crash := prints(1), prints(2), Outcome{Ending: Crashed}
	type call struct{ warm, fresh Outcome }
	for _, row := range []struct {
		why   string
		calls []call
		want  string // the runs that each call makes: w is warm, and f is fresh
	}{
		{"only the first run is checked", []call{{ok, ok}, {ok, ok}, {ok, ok}}, "wf w w"},
		{"a disagreement ends warm runs", []call{{other, ok}, {ok, ok}}, "wf f"},
		{"a suspicious run is always checked", []call{{ok, ok}, {crash, crash}, {ok, ok}}, "wf wf w"},
		{"and may end warm runs too", []call{{ok, ok}, {crash, ok}, {ok, ok}}, "wf wf f"},
		{"two crashes show nothing of answers", []call{{crash, crash}, {ok, ok}, {ok, ok}}, "wf wf w"},
	} {
		var guard WarmGuard
		var runs []string
		for _, c := range row.calls {
			made := ""
			got, _ := guard.Run(Quick, func(mode Mode) (Outcome, error) {
				if mode == Quick {
					made, c.warm.Warm = made+"w", true
					return c.warm, nil
				}
				made += "f"
				return c.fresh, nil
			}, rule)
			if got.Output != c.fresh.Output || got.Ending != c.fresh.Ending {
				t.Errorf("%s: got %+v, but a fresh run gives %+v", row.why, got, c.fresh)
			}
			runs = append(runs, made)
		}
		if got := strings.Join(runs, " "); got != row.want {
			t.Errorf("%s: the runs were %q, want %q", row.why, got, row.want)
		}
	}
}

package run

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
)

func pythonRunner(limits Limits) *Runner {
	return New(&lang.Program{Language: lang.OfFile("a.py"), Name: "work/a.py"}, limits)
}

func TestOutcomeOfAResult(t *testing.T) {
	type result = sandbox.Result
	const limitKB = 100 << 10
	r := pythonRunner(Limits{CPU: time.Second, MemoryKB: limitKB, OutputBytes: 1600})
	much := make([]byte, 101)
	for _, c := range []struct {
		why     string
		result  result
		ending  engine.Ending
		message string
	}{
		{"the limits themselves are allowed", result{CPU: time.Second, MemoryKB: limitKB}, engine.Finished, ""},
		{"stderr alone is harmless", result{Stderr: []byte("MemoryError")}, engine.Finished, ""},
		{"much output in time is harmless", result{Stdout: much}, engine.Finished, ""},
		{"an exit status", result{Exit: 3}, engine.Crashed, "exit status 3"},
		{"a traceback", result{Exit: 1, Stderr: []byte("in main.py\n")}, engine.Crashed, "exit status 1\nin a.py"},
		{"the runtime was refused memory", result{Exit: 1, Stderr: []byte("MemoryError")}, engine.OutOfMemory, "MemoryError"},
		{"it ended between two samples, but late", result{CPU: time.Second + 1}, engine.OutOfTime, ""},
		{"it ended between two samples, but large", result{MemoryKB: limitKB + 1}, engine.OutOfMemory, ""},
		{"a stopped run is no crash", result{Stopped: sandbox.CPULimit, Exit: 1}, engine.OutOfTime, ""},
		{"memory comes before time", result{Stopped: sandbox.MemoryLimit, CPU: time.Hour}, engine.OutOfMemory, ""},
		{"it slept", result{Stopped: sandbox.IdleLimit}, engine.Stalled, ""},
		{"too much output", result{Stopped: sandbox.OutputLimit}, engine.Flooded, ""},
		{"too many processes", result{Stopped: sandbox.ProcessLimit}, engine.Crashed, "it started more than 64 processes"},
	} {
		if o := r.outcome(c.result, true); o.Ending != c.ending || o.Message.String() != c.message {
			t.Errorf("%s: got %v and %q, want %v and %q", c.why, o.Ending, o.Message, c.ending, c.message)
		}
	}
}

func TestALateRunIsFloodingAboveAShareOfItsLimit(t *testing.T) {
	r := pythonRunner(Limits{CPU: time.Second, OutputBytes: 1600})
	for printed, want := range map[int]bool{100: false, 101: true} {
		o := r.outcome(sandbox.Result{Stopped: sandbox.CPULimit, Stdout: make([]byte, printed)}, true)
		if o.Ending != engine.OutOfTime || o.WasFlooding != want {
			t.Errorf("%d bytes: got %v, flooding: %v", printed, o.Ending, o.WasFlooding)
		}
	}
}

func TestASmallPeakCountsOnlyIfItWasMeasured(t *testing.T) {
	for _, c := range []struct {
		peakKB     int64
		isMeasured bool
		wantKB     int64
	}{{2 << 10, true, 2 << 10}, {2 << 10, false, 0}, {50 << 10, false, 50 << 10}} {
		if o := pythonRunner(ampleLimits).outcome(sandbox.Result{MemoryKB: c.peakKB}, c.isMeasured); o.MemoryKB != c.wantKB {
			t.Errorf("%+v: got %d KB", c, o.MemoryKB)
		}
	}
}

func TestOnlyRefutesOwnWordsAreTranslated(t *testing.T) {
	o := pythonRunner(ampleLimits).outcome(sandbox.Result{Exit: 3, Stderr: []byte("exit status 4")}, true)
	if got, want := i18n.Korean.Say(o.Message), "종료 코드 3\nexit status 4"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnExcerptKeepsBothEnds(t *testing.T) {
	var text strings.Builder
	for line := range 100 {
		fmt.Fprintln(&text, line)
	}
	got := strings.ReplaceAll(excerpt(text.String()), "\n", " ")
	if want := "0 1 2 3 4 ... 90 91 92 93 94 95 96 97 98 99"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	// Each of these letters has three bytes, so the cut falls inside one.
	if got, want := excerpt(strings.Repeat("가", 200)+"!"), "..."+strings.Repeat("가", 99)+"!"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

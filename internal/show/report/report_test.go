package report

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/internal/testenv"
)

type text string

func (t text) Size() int      { return len(t) }
func (t text) String() string { return string(t) }
func (text) Validate() error  { return nil }

func wrong(input, want, got string) *submission.Report {
	tc := engine.TestCase{Case: text(input), Answer: want, Trust: engine.Confirmed}
	mismatch := testenv.Must(engine.ByTokens(engine.SameText)(context.Background(), tc, got))
	c := &submission.Counterexample{TestCase: tc, Original: tc, Actual: got, Mismatch: mismatch, IsLegal: true}
	return &submission.Report{Name: "a.cpp", Verdict: engine.WA, Cases: 4, Counterexample: c}
}

func writer(locale i18n.Locale) *Writer {
	repeat := func(*submission.Report) []string { return []string{"refute", "my file"} }
	return &Writer{Style: term.Style{Locale: locale}, Problem: &engine.Problem{ID: "sum"}, Seed: 7, Repeat: repeat}
}

func TestTextOfAWrongAnswer(t *testing.T) {
	const want = `WA  a.cpp: wrong answer

Input (case 4):
1 2

The first difference is at line 1, token 2: expected 4, got 5.
Expected:  3 4
Got:       3 5

Repeat:  refute 'my file'
`
	got := writer(i18n.English).Text(wrong("1 2\n", "3 4", "3 5"))
	if diff := cmp.Diff(want, strings.ReplaceAll(got, `"`, "'")); diff != "" { // Windows has other quotes
		t.Error(diff)
	}
}

func TestTextSays(t *testing.T) {
	unconfirmed := wrong("1\n", "2", "3")
	unconfirmed.Counterexample.IsLegal, unconfirmed.Condition = false, i18n.M("if this input is legal")
	unconfirmed.Counterexample.Original = engine.TestCase{Case: text("70\n"), Origin: engine.Given}
	unanswered := wrong("1\n", "", "3")
	unanswered.Counterexample.Trust = engine.Unanswered
	lines := strings.Repeat("0\n", 99)

	for _, row := range []struct {
		why          string
		report       *submission.Report
		has, hasNone string
	}{
		{"a pass is no proof", &submission.Report{Verdict: engine.AC, Cases: 9}, "9 cases (seed 7). That is evidence", "problem"},
		{"no verdict", &submission.Report{Err: errors.New("oops"), Cases: 9, Compared: 9}, "not judged\n  It had passed 9 cases", "AC"},
		{"an unconfirmed case has a caveat", unconfirmed, "wrong answer, if this input is legal", "Saved"},
		{"and its original", unconfirmed, "this input, which is legal:\n70\n", "Saved"},
		{"no answer is expected without one", unanswered, "Got:", "Expected"},
		{"a long output shows its difference", wrong("1\n", lines+"1", lines+"2"), "99| 0\n  100| 2", "  1| 0"},
		{"an output that ends early", wrong("1\n", "1 2", "1"), "ends early: 2 is missing at line 1, token 2", "too long"},
		{"a program cannot steer the terminal", wrong("1\n", "2", "\x1b[2J"), `\x1b[2J`, "\x1b"},
	} {
		if got := writer(i18n.English).Text(row.report); !strings.Contains(got, row.has) || strings.Contains(got, row.hasNone) {
			t.Errorf("%s: want %q and no %q in\n%s", row.why, row.has, row.hasNone, got)
		}
	}
}

func TestJSONIsInEnglishInAnyLocale(t *testing.T) {
	r := wrong("1\n", "2", "\u202e")
	r.Notes = []i18n.Message{i18n.M("The limit is %d MB.", 32)}
	const want = `{"problem":"sum","submission":"a.cpp","verdict":"WA","cases":4,"compared":0,"seed":7,"time_ms":0,"memory_mb":0,` +
		`"counterexample":{"input":"1\n","confirmed":true,"original":"1\n","difference":"got \u202e, want 2",` +
		`"expected":"2","actual":"\u202e"},"diagnosis":[],"notes":["The limit is 32 MB."],"fixes":[]}` + "\n"
	if got := writer(i18n.Korean).JSON(r); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func class() []*submission.Report {
	return []*submission.Report{
		{Name: "=cmd.py", Verdict: engine.AC, CPU: 12 * time.Millisecond, MemoryKB: 1025, Score: &submission.Score{Passed: 2, Total: 2}},
		{Name: "b.kt", Err: i18n.Errorf("%s: %w", "b.kt", fs.ErrPermission)},
		wrong("1\n2\n", "2", "3"),
	}
}

func TestTableOfAClass(t *testing.T) {
	const want = `submission  verdict  passed  time   memory  counterexample
=cmd.py     AC       2/2     12 ms  2 MB    -
b.kt        --       -       -      -       -
a.cpp       WA       -       0 ms   0 MB    1 / 2

b.kt
  b.kt: permission denied

1 of 2 submissions passed; 1 more could not be judged.
`
	if diff := cmp.Diff(want, writer(i18n.English).Table(class())); diff != "" {
		t.Error(diff)
	}
}

func TestCSVHasNoFormulaAndSpeaksTheLocale(t *testing.T) {
	const want = "\ufeffsubmission,verdict,passed,total,faults,time_ms,memory_mb,counterexample,notes,error,group\r\n" +
		"'=cmd.py,AC,2,2,,12,2,,,,\r\n" +
		"b.kt,,,,,,,,,b.kt: 권한이 없습니다,\r\n" +
		"a.cpp,WA,,,,0,0,1 / 2,,,\r\n"
	if diff := cmp.Diff(want, writer(i18n.Korean).CSV(class())); diff != "" {
		t.Error(diff)
	}
}

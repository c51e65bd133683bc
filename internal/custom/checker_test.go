package custom

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/testenv"
)

func TestChecker(t *testing.T) {
	byValue := func(call run.Call) engine.Outcome {
		if call.Files["case.out"] == "" || numberIn(call.Files["case.out"]) != numberIn(call.Files["case.ans"]) {
			return exits(1, "another\nvalue")
		}
		return exits(0, "")
	}
	with := func(checker script, solver script) result {
		spec := Spec{References: named("right"), Checker: &Program{Path: "check"}}
		return judge(t, spec, programs{"right": right, "check": checker}, solver)
	}
	always := func(o engine.Outcome) script { return func(run.Call) engine.Outcome { return o } }

	with(byValue, onNumber(func(n int) engine.Outcome { return prints(fmt.Sprint("0", 2*n)) })).wantPass(t)
	r := with(byValue, wrongFrom(7))
	if r.wantWA(t, "7"); r.Mismatch.Reason.String() != "another value" {
		t.Errorf("the reason is %q", r.Mismatch.Reason)
	}
	r = with(always(exits(0, "")), wrongFrom(7))
	if r.wantPass(t); !strings.Contains(r.notes, "Even an empty output passes the checker check") {
		t.Errorf("the notes are %s", r.notes)
	}
	with(always(exits(1, "no")), right).wantNoVerdict(t, "refuses the reference's own output: no")
	with(always(exits(3, "")), right).wantNoVerdict(t, "the checker check failed: exit status 3")
	with(always(exits(1, "Traceback \nNameError: pirnt")), right).wantNoVerdict(t, "the checker check failed")
}

// checkWith returns "right", "wrong" or "inconclusive".
func checkWith(t *testing.T, spec Spec, checker script, tc engine.TestCase, output string) string {
	spec.References = named("right")
	p := testenv.Must(open(t, spec, ToJudge, programs{"right": right, "check": checker}))
	tc.Case = p.inputs.CaseOf("test", "1\n")
	switch mismatch, err := p.Engine().Checker(t.Context(), tc, output); {
	case err != nil:
		return "inconclusive"
	case mismatch != nil:
		return "wrong"
	}
	return "right"
}

func answer(text string) engine.TestCase { return engine.TestCase{}.WithAnswer(text, engine.Stated) }

func TestACheckerGetsTheOutputAndTheAnswerInOneForm(t *testing.T) {
	const text = " 1 \n2\n\n"
	for trims, want := range map[bool]string{false: text, true: " 1\n2"} {
		sameAsWanted := func(call run.Call) engine.Outcome {
			if call.Files["case.out"] != want || call.Files["case.ans"] != want {
				return exits(1, "")
			}
			return exits(0, "")
		}
		spec := Spec{Checker: &Program{Path: "check"}, TrimsForChecker: trims}
		if got := checkWith(t, spec, sameAsWanted, answer(text), text); got != "right" {
			t.Errorf("it did not get %q twice", want)
		}
	}
}

func TestResponsesOfCheckers(t *testing.T) {
	ok := exits(0, "ok")
	points := func(number string) engine.Outcome { return exits(7, "points "+number+" some words") }
	wrote := func(file, text string) engine.Outcome {
		return engine.Outcome{Ending: engine.Crashed, Exit: kattisRight, Files: map[string]string{file: text}}
	}
	testlib, kattis := Spec{Checker: &Program{Path: "check"}}, Spec{Checker: &Program{Path: "check", IsKattis: true}}
	minimizing := kattis
	minimizing.WantsLowScore = true
	for _, row := range []struct {
		why                string
		spec               Spec
		toOutput, toAnswer engine.Outcome
		want               string
	}{
		{"as many points as the answer", testlib, points("5.5"), points("5.5"), "right"},
		{"fewer", testlib, points("5"), points("5.5"), "wrong"},
		{"more", testlib, points("6"), points("5.5"), "inconclusive"},
		{"some points in place of ok", testlib, points("20"), ok, "wrong"},
		{"a hundred", testlib, points("100"), ok, "right"},
		{"one point may be all or little", testlib, points("1"), ok, "inconclusive"},
		{"a partial score of 0 has the status 0", testlib, exits(0, "partially correct (0) no"), ok, "wrong"},
		{"a status that was redefined", testlib, exits(5, "wrong answer 1st words differ"), ok, "wrong"},
		{"the checker's own failure", testlib, exits(3, "FAIL the jury is wrong"), ok, "inconclusive"},
		{"a full multiplier", kattis, wrote(multiplierFile, "1\n"), ok, "right"},
		{"a lower one", kattis, wrote(multiplierFile, "0.5"), ok, "wrong"},
		{"a lower score", kattis, wrote(scoreFile, "3"), wrote(scoreFile, "4"), "wrong"},
		{"a higher one where low is good", minimizing, wrote(scoreFile, "5"), wrote(scoreFile, "4"), "wrong"},
		{"a score that is no number", kattis, wrote(scoreFile, "lots"), ok, "inconclusive"},
		{"the status 0 in a package", kattis, ok, ok, "inconclusive"},
	} {
		checker := func(call run.Call) engine.Outcome {
			if call.Stdin+call.Files["case.out"] == "answer" {
				return row.toAnswer
			}
			return row.toOutput
		}
		if got := checkWith(t, row.spec, checker, answer("answer"), "output"); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}

func TestATestIsComparedAsItsGroupSays(t *testing.T) {
	exact, near := &Group{Layout: engine.SameBytes}, &Group{Tolerance: describe.Tolerance{IsFloat: true, Absolute: 0.1}}
	both := Spec{Groups: []*Group{exact, near}, StatesLayout: true, IsStrict: true}
	for _, row := range []struct {
		why          string
		spec         Spec
		group        *Group
		output, want string
	}{
		{"its own tolerance", both, near, "1.05\n2", "right"},
		{"not another's", both, exact, "1.05 2\n", "wrong"},
		{"its own layout", both, exact, "1 2", "wrong"},
		{"a case of no group may be of any", both, nil, "1.05 2\n", "right"},
		{"but must be right in one", both, nil, "1.5 2\n", "wrong"},
		{"tokens are the default", Spec{}, nil, "1\n2", "right"},
		{"lines matter if it is strict", Spec{IsStrict: true}, nil, "1\n2", "wrong"},
	} {
		tc := answer("1 2\n")
		tc.Group = row.group
		if got := checkWith(t, row.spec, nil, tc, row.output); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}

func TestAWideToleranceGetsANote(t *testing.T) {
	for tolerance, hasNote := range map[string]bool{"1e6": true, "1": true, "1e-6": false} {
		spec := Spec{Inputs: described(description + "; output float " + tolerance), References: named("right")}
		if notes := testenv.Must(open(t, spec, ToJudge, programs{"right": right})).Notes(); (notes != nil) != hasNote {
			t.Errorf("%s: the notes are %v", tolerance, notes)
		}
	}
}

func TestNoReferenceStandsInForAnAnswerFileOfHints(t *testing.T) {
	wantsAnEvenNumber := func(call run.Call) engine.Outcome {
		if n, err := strconv.Atoi(strings.TrimSpace(call.Stdin)); err != nil || n%2 != 0 {
			return exits(kattisWrong, "")
		}
		return exits(kattisRight, "")
	}
	for stored, isInDoubt := range map[string]bool{"2\n": false, "a hint\n": true} {
		spec := Spec{References: named("right"), Checker: &Program{Path: "check", IsKattis: true}}
		p := testenv.Must(open(t, spec, ToJudge, programs{"right": right, "check": wantsAnEvenNumber})).Engine()
		tc := engine.TestCase{Case: described(description).CaseOf("test", "1\n")}
		testenv.Must(p.Checker(t.Context(), tc.WithAnswer(stored, engine.Stated), "2\n"))
		if err := p.Oracle.Confirm(t.Context(), tc.WithAnswer("2\n", engine.Computed)); (err != nil) != isInDoubt {
			t.Errorf("beside %q: got %v", stored, err)
		}
	}
}

package submission

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// An echoOracle answers a case with the case itself.
type echoOracle struct{ engine.Oracle }

func (echoOracle) Kind() engine.OracleKind { return engine.Fallible }

func (echoOracle) Answer(_ context.Context, c problem.Case, _ engine.Effort) (engine.Answer, error) {
	return engine.Answer{Text: c.String()}, nil
}

// A fakeSolver maps the one number of a case to its output.
type fakeSolver func(n int) string

func (f fakeSolver) Solve(_ context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
	n, err := strconv.Atoi(strings.TrimSpace(c.String()))
	return engine.Outcome{Output: f(n)}, err
}

func TestAdviceOnAnOutputAgreesWithEveryRun(t *testing.T) {
	const failed, runEarlier = 5, 123456
	rightOnlyEarlier := func(n int) string {
		if n == runEarlier {
			return strconv.Itoa(n)
		}
		return "0"
	}
	for why, row := range map[string]struct {
		solver fakeSolver
		want   string
	}{
		"a constant":                 {func(int) string { return "0" }, "the same for every input that was tried"},
		"an earlier run had another": {rightOnlyEarlier, ""},
		"a prompt":                   {func(n int) string { return "n? " + strconv.Itoa(n) }, "among other output"},
		"the answer by chance":       {func(n int) string { return "5 " + strconv.Itoa(-n) }, ""},
	} {
		inputs := testenv.Must(describe.Parse("test", "n in 1..1e9", 0))
		p := &engine.Problem{Inputs: inputs, Oracle: echoOracle{}, Checker: engine.ByTokens(engine.SameText)}
		session := &Session{Options: Options{Problem: p}, engine: engine.NewSession(p, engine.NewWorkers(1), engine.Options{})}
		a := &attempt{Session: session, campaign: session.engine.NewCampaign(row.solver, nil)}
		run := func(n int) engine.Run {
			tc := engine.TestCase{Case: inputs.CaseOf("case", strconv.Itoa(n))}
			return testenv.Must(a.campaign.Run(t.Context(), tc, engine.Request{}))
		}
		run(runEarlier)
		got := a.adviceOnOutput(t.Context(), &engine.Finding{Run: run(failed)}).String()
		if !strings.Contains(got, row.want) || row.want == "" && got != "" {
			t.Errorf("%s: got %q", why, got)
		}
	}
}

func TestOnlyAReadersErrorShowsReadingPastTheEnd(t *testing.T) {
	const java = "Exception in thread \"main\" java.util.NoSuchElementException"
	for stderr, want := range map[string]bool{
		"EOFError: EOF when reading a line":                                             true,
		"EOFError: Ran out of input":                                                    false,
		java + "\n\tat java.base/java.util.Scanner.throwFor(Scanner.java:945)":          true,
		java + ": No line found\n\tat java.util.Scanner.nextLine(Scanner.java:1540)":    true,
		java + "\n\tat java.base/java.util.ArrayDeque.removeFirst(ArrayDeque.java:362)": false,
	} {
		if readsPastTheEnd.MatchString(stderr) != want {
			t.Errorf("%q: want %v", stderr, want)
		}
	}
}

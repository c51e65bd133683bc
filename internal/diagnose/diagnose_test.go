package diagnose

import (
	"context"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
)

// The problem of these tests: read a number, and print twice that.

type number int

func (n number) Size() int      { return int(n) }
func (n number) String() string { return fmt.Sprintln(int(n)) }
func (number) Validate() error  { return nil }

func answered(n int) engine.TestCase {
	return engine.TestCase{Case: number(n), Answer: strconv.Itoa(2 * n), Trust: engine.Confirmed}
}

// A solver implements [engine.Runner].
type solver func(n int) int

// wrongFrom is right below a number only.
func wrongFrom(first int) solver {
	return func(n int) int {
		if n >= first {
			return -1
		}
		return 2 * n
	}
}

func (s solver) Run(_ context.Context, tc engine.TestCase, _ engine.Request) (engine.Run, error) {
	r := engine.Run{TestCase: tc, Outcome: engine.Outcome{Output: strconv.Itoa(s(tc.Case.Size()))}, Verdict: engine.AC}
	if r.Output != tc.Answer {
		r.Verdict = engine.WA
	}
	return r, nil
}

func (s solver) RunAll(ctx context.Context, cases []engine.TestCase) (runs []engine.Run, err error) {
	for _, tc := range cases {
		runs = append(runs, testenv.Must(s.Run(ctx, tc, engine.Request{})))
	}
	return runs, nil
}

func (solver) WithTimeout(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

func (solver) Report(i18n.Message) {}

// oneFault is a catalog of the mistake wrongFrom(50), with so many probes.
type oneFault struct{ probes int }

func (oneFault) Predict(tc engine.TestCase) (string, bool) {
	return strconv.Itoa(wrongFrom(50)(tc.Case.Size())), true
}

func (c oneFault) Hypotheses() []Hypothesis {
	return []Hypothesis{{Model: c, Faults: []engine.Fault{{ID: "planted"}}}}
}

func (oneFault) General() []engine.TestCase { return []engine.TestCase{answered(1)} }

func (oneFault) Smallest(context.Context, engine.Model, []engine.TestCase) engine.TestCase {
	return answered(50)
}

func (c oneFault) Probes(string) (probes []engine.TestCase) {
	for i := range c.probes {
		probes = append(probes, answered(200+i))
	}
	return probes
}

func TestANameNeedsEvidence(t *testing.T) {
	rightOnOneProbe := func(n int) int {
		if n == 203 {
			return 2 * n
		}
		return wrongFrom(50)(n)
	}
	for why, row := range map[string]struct {
		solver  solver
		probes  int // the failed case is one more wrong answer
		isNamed bool
	}{
		"eight wrong answers":          {wrongFrom(50), 7, true},
		"seven wrong answers":          {wrongFrom(50), 6, false},
		"one answer unlike the model":  {rightOnOneProbe, 20, false},
		"right on the smallest of all": {wrongFrom(51), 20, false},
	} {
		f := &engine.Finding{Run: testenv.Must(row.solver.Run(t.Context(), answered(100), engine.Request{}))}
		Analyzer(oneFault{row.probes}).Analyze(t.Context(), f, row.solver)
		if (f.Diagnosis != nil) != row.isNamed || (f.Case == number(50)) != row.isNamed {
			t.Errorf("%s: got the diagnosis %+v and the case %v", why, f.Diagnosis, f.Case)
		}
	}
}

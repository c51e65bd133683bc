package cover

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// A fake answers a case that is one number. It serves as an oracle and as a solver.
type fake func(n int) bool

func (f fake) output(c problem.Case) string {
	return fmt.Sprintln(f(testenv.Must(strconv.Atoi(strings.TrimSpace(c.String())))))
}

func (f fake) Answer(_ context.Context, c problem.Case, _ engine.Effort) (engine.Answer, error) {
	return engine.Answer{Text: f.output(c)}, nil
}

func (fake) Confirm(context.Context, engine.TestCase) error { return nil }
func (fake) Kind() engine.OracleKind                        { return engine.Fallible }

func (f fake) Solve(_ context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
	return engine.Outcome{Output: f.output(c)}, nil
}

func (f fake) named(name string) Program {
	return Program{Name: name, Open: func(context.Context) (engine.Solver, func(), error) { return f, func() {}, nil }}
}

// optionsFor has so much time that the few inputs run out first.
func optionsFor(right fake, wrong ...Program) Options {
	inputs := testenv.Must(describe.Parse("test", "n in 1..300", 0))
	p := &engine.Problem{Inputs: inputs, Oracle: right, Checker: engine.ByTokens(engine.SameText)}
	return Options{Session: engine.NewSession(p, engine.NewWorkers(1), engine.Options{Seed: 1}), Budget: time.Hour, Wrong: wrong}
}

func isMultipleOf(divisor int) fake { return func(n int) bool { return n%divisor == 0 } }

func TestARareAnswerGetsHalfOfTheTestsOrANote(t *testing.T) {
	for divisor, want := range map[int]string{13: "10 true, 0 notes", 100: "3 true, 1 notes"} {
		choice := testenv.Must(Choose(t.Context(), optionsFor(isMultipleOf(divisor)), 20))
		rare := 0
		for _, tc := range choice.Tests {
			if tc.Answer == "true" {
				rare++
			}
		}
		if got := fmt.Sprintf("%d true, %d notes", rare, len(choice.Notes)); got != want || len(choice.Tests) != 20 {
			t.Errorf("multiples of %d: %s among %d tests; want %s", divisor, got, len(choice.Tests), want)
		}
	}
}

var wrongOn77 fake = func(n int) bool { return n%2 == 0 || n == 77 }

func TestTheOneCaseThatAWrongProgramFailsIsChosen(t *testing.T) {
	o := optionsFor(isMultipleOf(2), wrongOn77.named("rare"), isMultipleOf(2).named("right"))
	choice := testenv.Must(Choose(t.Context(), o, 6))
	rare, right := choice.Programs[0], choice.Programs[1]
	if rare.Test == 0 || choice.Tests[rare.Test-1].Case.String() != "77\n" || right.Test != 0 {
		t.Errorf("%+v", choice)
	}
}

func TestAnAuditShowsTheCaseThatASetLacks(t *testing.T) {
	o := optionsFor(isMultipleOf(2), wrongOn77.named("rare"), isMultipleOf(3).named("caught"))
	o.Session.Stored = []engine.TestCase{{Case: o.Session.Problem.Inputs.(*describe.Inputs).CaseOf("1.in", "4\n")}}
	audit := testenv.Must(Examine(t.Context(), o))
	if len(audit.Escapes) != 1 || audit.Escapes[0].Case.String() != "77\n" || audit.Programs[1].Test != 1 {
		t.Errorf("%+v", audit)
	}
}

func TestAnAuditCountsTheMutantsThatItHadNoTimeFor(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	mutants, set := []*variant{{}, {}}, []*test{{}}

	audit := &hunt{isThorough: true}
	if passing := audit.screen(ended, mutants, set); passing != nil || audit.undecided != len(mutants) {
		t.Errorf("an audit takes %d to pass and %d to be undecided, want 0 and 2", len(passing), audit.undecided)
	}
	export := &hunt{}
	if passing := export.screen(ended, mutants, set); len(passing) != len(mutants) {
		t.Errorf("an export goes on with %d mutants, want 2", len(passing))
	}
}

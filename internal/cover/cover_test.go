package cover

import (
	"context"
	"fmt"
	"slices"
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

// answeredTests makes tests of inputs and their answers, which alternate.
func answeredTests(description string, inputsAndAnswers ...string) (tests []*test) {
	inputs := testenv.Must(describe.Parse("test", description, 0))
	for pair := range slices.Chunk(inputsAndAnswers, 2) {
		tc := engine.TestCase{Case: inputs.CaseOf("case", pair[0])}.WithAnswer(pair[1], engine.Computed)
		tests = append(tests, newTest(&engine.Problem{Inputs: inputs}, tc))
	}
	return tests
}

func TestANearMissDiffersFromAnUnusualCaseInOneValue(t *testing.T) {
	tests := answeredTests("a b in 0..99; c in 0..99",
		"5 7\n5\n", "YES", "5 70\n5\n", "NO", "5 7\n6\n", "NO", "4 7\n6\n", "NO", "57 7\n5\n", "YES")
	markNearMisses(tests)
	for i, want := range []string{"[]", "[near miss at 0 1]", "[near miss at 1 0]", "[]", "[]"} {
		if got := fmt.Sprint(tests[i].nearMisses); got != want {
			t.Errorf("%q: got %s, want %s", tests[i].Case, got, want)
		}
	}
}

func TestThereIsNoNearMissWithoutAUsualAnswer(t *testing.T) {
	tests := answeredTests("n in 0..99", "1\n", "1", "2\n", "4", "3\n", "9")
	markNearMisses(tests)
	if slices.ContainsFunc(tests, func(t *test) bool { return t.nearMisses != nil }) {
		t.Error("a test is a near miss")
	}
}

func TestTheLargestAnswerIsChosen(t *testing.T) {
	pool := answeredTests("n in 0..99", "11\n", "300", "12\n", "7 302", "13\n", "301", "14\n", "-900")
	markLargestAnswer(pool)
	s := selection{pool: pool, limit: 1, isUnbalanced: true}
	s.addUpTo(1, sizeFeatures, worthOnce)
	if got := s.tests[0].Answer; got != "7 302" {
		t.Errorf("the test has the answer %s", got)
	}
}

func failing(runs int, tests ...*test) *variant {
	v := &variant{runs: runs, failures: map[*test]bool{}}
	for _, t := range tests {
		v.failures[t] = true
	}
	return v
}

func TestEveryMutantIsCaughtAndThenTheRarelyFailingOnesAgain(t *testing.T) {
	pool := answeredTests("n in 0..99", "11\n", "5", "12\n", "5", "13\n", "5", "14\n", "5", "15\n", "5", "16\n", "5")
	often, rarely := failing(3, pool[0], pool[1], pool[2]), failing(100, pool[4], pool[5])
	h := &hunt{variants: []*variant{often, rarely}}
	s := selection{pool: pool, limit: 3, isUnbalanced: true}
	s.addUpTo(1, h.allFeatures(), worthOf)
	if want := []*test{pool[0], pool[4], pool[5]}; !slices.Equal(s.tests, want) {
		t.Errorf("got %q, %q and %q", s.tests[0].Case, s.tests[1].Case, s.tests[2].Case)
	}
}

func TestUnrefutedMutantsTakeTurns(t *testing.T) {
	refuted := failing(9, &test{})
	variants := []*variant{refuted}
	for range 150 {
		variants = append(variants, failing(9))
	}
	const turns = 3
	turnsOf := map[*variant]int{}
	for turn := range turns {
		for _, v := range dueAt(turn, variants) {
			turnsOf[v]++
		}
	}
	for i, v := range variants {
		want := 1
		if v == refuted {
			want = turns
		}
		if turnsOf[v] != want {
			t.Errorf("mutant %d had %d turns, want %d", i, turnsOf[v], want)
		}
	}
}

func TestALatePoolEndsAfterAFewOfTheLargestCases(t *testing.T) {
	o := optionsFor(isMultipleOf(2))
	p := &pool{Options: o, started: time.Now().Add(-o.Budget), guide: o.Session.Problem.Inputs.NewGuide(engine.GuideOptions{})}
	planned := 0
	for p.Plan(MaxCount+planned, 0) != nil {
		planned++
	}
	if planned != wantedLargest {
		t.Errorf("%d cases were planned, want %d", planned, wantedLargest)
	}
}

func TestMutantsRunOnShortTestsOrElseOnTheShortest(t *testing.T) {
	for _, c := range []struct{ lengths, want []int }{
		{[]int{10, 3000, 9000}, []int{10, 3000}},
		{[]int{9000, 11_000, 19_000}, []int{9000, 11_000}},
		{[]int{50_000}, nil},
	} {
		var tests []*test
		for _, length := range c.lengths {
			tests = append(tests, answeredTests("s in [a]{1..1e5}", strings.Repeat("a", length)+"\n", "0")...)
		}
		var got []int
		for _, short := range shortOnes(tests) {
			got = append(got, short.Case.Size())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("of the lengths %v, got %v, want %v", c.lengths, got, c.want)
		}
	}
}

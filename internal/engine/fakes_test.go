package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"testing"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// The problem of these tests: read a number, and print twice that.

type number int

func (n number) Size() int      { return int(n) }
func (n number) String() string { return fmt.Sprintln(int(n)) }

func (n number) Validate() error {
	if n < 0 {
		return errors.New("it is negative")
	}
	return nil
}

// numbers generates 100, 101, 102 and so on, and shrinks by steps of one.
type numbers struct {
	// isIllegal, if not nil, stands for a validator.
	isIllegal func(n int) bool
}

const firstGenerated = 100

func (numbers) Read(string, io.Reader) iter.Seq2[Entry, error] { return nil }

func (numbers) NewGuide(GuideOptions) Guide {
	return Numbered(func(i int) (problem.Case, error) { return number(firstGenerated + i), nil })
}

func (in numbers) Validate(_ context.Context, tc TestCase) error {
	if in.isIllegal != nil && in.isIllegal(tc.Case.Size()) {
		return &ValidationError{Reason: i18n.Verbatim("it is illegal")}
	}
	return nil
}

func (numbers) Caveat(TestCase) i18n.Message { return i18n.Message{} }

func (numbers) Shrink(s *Shrinker, c problem.Case) problem.Case {
	lower := func(n number) []number { return []number{n - 1} }
	return Descend(s, c.(number), []Pass[number]{lower})
}

func prints(answer int) Outcome { return Outcome{Output: strconv.Itoa(answer)} }

func right(n int, _ Mode) Outcome { return prints(2 * n) }

// wrongFrom is right below a number only.
func wrongFrom(least int) fake {
	return func(n int, mode Mode) Outcome {
		if n >= least {
			return prints(-1)
		}
		return right(n, mode)
	}
}

// A fake is a solver that does as it is scripted.
type fake func(n int, mode Mode) Outcome

func (f fake) Solve(ctx context.Context, c problem.Case, mode Mode) (Outcome, error) {
	return f(int(c.(number)), mode), ctx.Err()
}

// warmWhenQuick marks the quick runs of a solver as warm.
func warmWhenQuick(solver fake) fake {
	return func(n int, mode Mode) Outcome {
		o := solver(n, mode)
		o.Warm = mode == Quick
		return o
	}
}

// A fakeOracle answers with a solver. confirm may be nil.
type fakeOracle struct {
	solver  fake
	confirm func(n int) error
	isExact bool
}

func (o fakeOracle) Kind() OracleKind {
	if o.isExact {
		return Exact
	}
	return Fallible
}

func (o fakeOracle) Answer(_ context.Context, c problem.Case, _ Effort) (Answer, error) {
	outcome := o.solver(c.Size(), Quick)
	if !outcome.Answered() {
		return Answer{}, &NoAnswerError{Case: c, Outcome: outcome}
	}
	return Answer{Text: outcome.Output}, nil
}

func (o fakeOracle) Confirm(_ context.Context, tc TestCase) error {
	if o.confirm == nil {
		return nil
	}
	return o.confirm(tc.Case.Size())
}

func doubling() *Problem {
	return &Problem{ID: "double", Inputs: numbers{}, Oracle: fakeOracle{solver: right}, Checker: ByTokens(SameText), Limits: Limits{OutputBytes: 5}}
}

func newCampaign(s *Session, solver Solver) *Campaign {
	return s.NewCampaign(solver, s.Problem.Inputs.NewGuide(GuideOptions{}))
}

// examine explores, and follows up a failure if there is one.
func examine(t *testing.T, s *Session, solver Solver) (*Campaign, *Finding, error) {
	campaign := newCampaign(s, solver)
	failure, err := campaign.Explore(t.Context())
	if failure == nil {
		return campaign, nil, err
	}
	finding, err := campaign.Triage(t.Context(), *failure)
	return campaign, finding, err
}

func wantWA(t *testing.T, s *Session, solver Solver, smallest number) *Finding {
	t.Helper()
	_, f, err := examine(t, s, solver)
	if err != nil || f == nil || f.Verdict != WA || f.Case != smallest {
		t.Fatalf("got %+v, error %v; want WA on %d", f, err, smallest)
	}
	return f
}

func wantPass(t *testing.T, s *Session, solver Solver) *Campaign {
	t.Helper()
	campaign, f, err := examine(t, s, solver)
	if err != nil || f != nil {
		t.Fatalf("got %+v, error %v; want a pass", f, err)
	}
	return campaign
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"testing"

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
type numbers struct{}

const firstGenerated = 100

func (numbers) Read(name string, r io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		var n number
		if _, err := fmt.Fscan(r, &n); err != nil {
			yield(Entry{}, &problem.Error{File: name, Line: 1, Err: err})
			return
		}
		yield(Entry{Case: n, Line: 1}, nil)
	}
}

func (numbers) Generate(_ uint64, i int) (problem.Case, error) {
	return number(firstGenerated + i), nil
}

func (numbers) Shrink(s *Shrinker, c problem.Case) problem.Case {
	lower := func(n number) iter.Seq[number] { return func(yield func(number) bool) { yield(n - 1) } }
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

func doubling() *Problem {
	return &Problem{ID: "double", Inputs: numbers{}, Reference: fake(right), Checker: ByTokens(SameText)}
}

// examine explores, and follows up a failure if there is one.
func examine(t *testing.T, s *Session, solver Solver) (*Campaign, *Finding, error) {
	trial := s.NewCampaign(solver)
	failure, err := trial.Explore(t.Context())
	if failure == nil {
		return trial, nil, err
	}
	finding, err := trial.Triage(t.Context(), *failure)
	return trial, finding, err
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
	trial, f, err := examine(t, s, solver)
	if err != nil || f != nil {
		t.Fatalf("got %+v, error %v; want a pass", f, err)
	}
	return trial
}

package fuzz

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A DescribedProblem tests solvers that read an input and write an output, as contest
// programs do. Make one with [Described].
type DescribedProblem struct {
	name, description string
	naive             func(io.Reader, io.Writer)
	check             func(input, output, answer string) error
}

// Described returns the problem whose inputs fit a description, and whose right outputs
// are those of naive. docs/descriptions.md has the language. Counterexamples are saved
// under testdata/counterexamples/name.
//
// Sizes grow only while naive is quick. A case on which it panics or takes seconds is
// left out. A fault in the description is reported by Check and Fuzz.
func Described(name, description string, naive func(io.Reader, io.Writer)) *DescribedProblem {
	return &DescribedProblem{name: name, description: description, naive: naive}
}

// WithChecker returns the same problem, with outputs that are judged by check and not token by
// token. A description with `output any` needs one. check gets a case, the output under test and
// that of naive, and returns an error if the output is wrong.
//
// If check panics, or refuses the output of naive, the test fails and says so; no solver is blamed.
func (p *DescribedProblem) WithChecker(check func(input, output, answer string) error) *DescribedProblem {
	with := *p
	with.check = check
	return &with
}

// Check tests solve on the saved counterexamples, on cases of growing sizes, and on
// cases that rapid draws. It fails as [Harness.Check] does.
func (p *DescribedProblem) Check(t *testing.T, solve func(io.Reader, io.Writer)) {
	t.Helper()
	p.subject(t, solve).check(t)
}

// Fuzz makes f a fuzz target for solve, as [Harness.Fuzz] does. Any bytes decode to a
// valid case, of a size at which the naive solver is quick.
func (p *DescribedProblem) Fuzz(f *testing.F, solve func(io.Reader, io.Writer)) {
	f.Helper()
	p.subject(f, solve).fuzz(f)
}

const (
	// guidedCases run before rapid's or the fuzzer's, and find out how far naive is quick.
	guidedCases = 1500
	// slowCall is from when a call of naive is too long to make many of.
	slowCall = 3 * time.Millisecond
)

func (p *DescribedProblem) subject(t testing.TB, solve func(io.Reader, io.Writer)) *subject {
	t.Helper()
	if p == nil || p.naive == nil {
		t.Fatal("this problem has no naive solver (make it with fuzz.Described)")
	}
	checkName(t, p.name)
	inputs, err := describe.Parse(p.name, p.description, 0)
	if err != nil {
		t.Fatal(err)
	}
	var checker engine.Checker
	switch tolerance, _ := inputs.Tolerance(); {
	case p.check != nil:
		checker = checkerOf(p.check)
	case tolerance != nil:
		checker = engine.ByTokens(tolerance.SameToken)
	default:
		t.Fatal("the description says `output any`, which needs a checker (give one to WithChecker)")
		return nil
	}
	described := &engine.Problem{
		ID:        p.name,
		Inputs:    inputs,
		Oracle:    timedTwice{newNaiveOracle(streaming(p.naive), checker)},
		Checker:   checker,
		Analyzers: []engine.Analyzer{describe.Clues},
	}

	guide := inputs.NewGuideWith(describe.GuideOptions{GuideOptions: engine.GuideOptions{Seed: 1}, Slow: slowCall, IsCautious: true})
	bounds := guide.Bounds
	if inherited, isWorker := inheritedBounds(); isWorker {
		bounds = func() describe.Bounds { return inherited }
	}
	return &subject{
		problem: described,
		saveDir: saveDir,
		solve:   streaming(solve),
		guide:   guide,
		draw:    func(t *rapid.T) problem.Case { return inputs.Draw(rapidChoices{t}, bounds()) },
		decode:  func(data []byte) problem.Case { return inputs.Draw(engine.NewTape(data), bounds()) },
		seeds:   anySeeds(),
	}
}

func checkerOf(check func(input, output, answer string) error) engine.Checker {
	return func(_ context.Context, tc engine.TestCase, got string) (mismatch *engine.Mismatch, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = &engine.InconclusiveError{Case: tc.Case, Reason: i18n.Verbatim(fmt.Sprint("the checker panicked: ", fault))}
			}
		}()
		if refusal := check(tc.Case.String(), got, tc.AnswerText()); refusal != nil {
			return &engine.Mismatch{Reason: i18n.Verbatim(refusal.Error())}, nil
		}
		return nil, nil
	}
}

// streaming gives a solver the clean form of a case, and keeps what it writes.
func streaming(solve func(io.Reader, io.Writer)) function {
	return printing(func(c problem.Case) string {
		var output strings.Builder
		solve(strings.NewReader(c.String()), &output)
		return output.String()
	})
}

type rapidChoices struct{ t *rapid.T }

// Between undoes rapid's bias toward small numbers. These are choices among styles and
// sizes, which have been weighed already.
func (s rapidChoices) Between(lo, hi int) int {
	const scatter = 0x9E3779B97F4A7C15
	drawn := rapid.Uint64().Draw(s.t, "choice")
	return lo + int((drawn*scatter>>8)%uint64(hi-lo+1))
}

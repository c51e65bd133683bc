// Package cover chooses strong tests for a user's problem, and finds what a test set lets through.
//
// Both start from a pool of generated cases with their answers (pool.go). A test is worth having for
// its size, its shape and its answer (features.go), for being a near miss (nearmiss.go), and for the programs
// that fail it: mutants of the reference (mutants.go) and the user's own wrong programs (programs.go).
// selection.go weighs these against each other.
package cover

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
)

// Options say what tests are to cover, and how long that may take.
type Options struct {
	// Session has the problem, the seed and the workers. Its stored cases are the tests that there are already.
	Session *engine.Session
	Budget  time.Duration
	// Reference is nil if there is none to make mutants of.
	Reference *mutant.Subject
	Wrong     []Program
	// Report, if not nil, is told what is under way.
	Report func(doing i18n.Message)
}

// The shares of the budget.
const (
	shareOfPool     = 0.3
	shareOfPrograms = 0.2
	shareOfBuilding = 0.25 // the mutants, and running them on the set
	// The search for tests that mutants fail has all that the others leave.
	minShareOfHunting = 0.25
)

func (o Options) share(fraction float64) time.Duration {
	return time.Duration(fraction * float64(o.Budget))
}

func (o Options) report(doing i18n.Message) {
	if o.Report != nil {
		o.Report(doing)
	}
}

// A Choice is a test set, and what it is known to catch.
type Choice struct {
	// Tests are the stored ones, and then the chosen ones from the shortest up.
	Tests    []engine.TestCase
	Programs []Verdict
	// Of the Mutants that some case was found to refute, the tests catch so many.
	Mutants, MutantsCaught int
	// Notes say what could not be reached.
	Notes []i18n.Message
}

// A Verdict is how a wrong program does on a test set.
type Verdict struct {
	Name string
	// Test is the number of a test that it fails, from 1, or 0 if it passes them all.
	Test    int
	Verdict engine.Verdict
	// Err is why it could not be run.
	Err error
}

// MaxCount is the most tests that [Choose] adds. Choosing takes time in the square of their number.
const MaxCount = 200

// Choose adds up to count tests to the stored ones.
func Choose(ctx context.Context, o Options, count int) (*Choice, error) {
	deadline := time.Now().Add(o.Budget)
	stored, err := answered(ctx, o.Session)
	if err != nil {
		return nil, err
	}
	p, err := fillPool(ctx, o, stored, count > 0)
	if err != nil {
		return nil, err
	}
	s := selection{pool: p.tests, tests: stored, stored: len(stored), limit: len(stored) + min(count, MaxCount)}

	const shareOfSizes, whole = 1.0 / 3, 1
	s.addUpTo(shareOfSizes, sizeFeatures, worthOnce)
	failures := refutePrograms(ctx, o, s.tests, p.tests)
	for _, failure := range failures {
		s.require(failure.test)
	}
	hunt := huntMutants(ctx, o, s.tests, p.tests, deadline, false)
	features := hunt.allFeatures()
	s.addUpTo(whole, features, worthOf)
	s.isUnbalanced = true
	s.addUpTo(whole, features, worthOf)

	slices.SortStableFunc(s.tests[len(stored):], byLength)
	choice := &Choice{Notes: slices.Concat(p.notes(o.Session.Problem, s.tests), s.notes())}
	for _, t := range s.tests {
		choice.Tests = append(choice.Tests, t.TestCase)
	}
	for _, f := range failures {
		choice.Programs = append(choice.Programs, f.verdictOn(s.tests))
	}
	choice.Mutants, choice.MutantsCaught = hunt.count(s.tests)
	return choice, ctx.Err()
}

// answered returns the session's stored cases with their answers.
func answered(ctx context.Context, s *engine.Session) (tests []*test, err error) {
	for _, stored := range s.Stored {
		tc, _, err := s.Prepare(ctx, stored, engine.Request{})
		if err != nil {
			return nil, err
		}
		tests = append(tests, newTest(s.Problem, tc))
	}
	return tests, nil
}

func byLength(a, b *test) int { return cmp.Compare(len(a.Case.String()), len(b.Case.String())) }

package engine

import (
	"cmp"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// A Guide chooses the generated cases of one trial, and learns from their runs. Its
// methods are called one at a time, but what Plan returns is called in parallel.
type Guide interface {
	// Plan returns what makes case i, or nil if the exploring is over. Progress is the
	// share of the budget or of the count that is used; it may pass 1.
	Plan(i int, progress float64) func() (TestCase, error)
	// Learn is told how case i went. With an error, r may have only the case.
	Learn(i int, r Run, err error)
}

// ErrRepeated is a generated case that the trial has run before.
var ErrRepeated = i18n.Errorf("the case has been run")

// seedAlone is the guide of a problem that needs none.
type seedAlone struct{ session *Session }

func (g seedAlone) Plan(i int, progress float64) func() (TestCase, error) {
	if progress >= 1 {
		return nil
	}
	return func() (TestCase, error) { return g.session.generated(i) }
}

func (seedAlone) Learn(int, Run, error) {}

// A supply is the numbered cases that a sweep goes through. The trial's lock is held
// while its methods run.
type supply interface {
	// plan returns nil at the end.
	plan(number int) func() (TestCase, error)
	mode(number int) Mode
	learn(number int, r Run, err error)
	// storedLeft is how many stored cases remain once so many of its own have been run.
	storedLeft(run int) int
}

type storedCases struct {
	trial *Campaign
	// startsQuickly is set once a fresh run has shown that warm ones would save nothing.
	startsQuickly bool
}

const (
	// freshEvery is how often a routine case is run fresh all the same.
	freshEvery = 20
	quickStart = 4 * time.Millisecond
)

func (s *storedCases) plan(number int) func() (TestCase, error) {
	return func() (TestCase, error) { return s.trial.session.Stored[number], nil }
}

func (s *storedCases) mode(number int) Mode {
	isSample := number%freshEvery == 0
	if s.trial.session.Stored[number].kind == routine && !isSample && !s.startsQuickly {
		return Quick
	}
	return Fresh
}

func (s *storedCases) learn(_ int, r Run, err error) {
	if err != nil || !r.Answered() {
		return
	}
	if !r.Warm && r.CPU < quickStart {
		s.startsQuickly = true
	}
	if s.trial.session.Problem.Analyzers != nil {
		s.trial.storedRuns[keyOf(r.Case)] = r
	}
}

func (s *storedCases) storedLeft(run int) int { return len(s.trial.session.Stored) - run }

type generatedCases struct {
	trial        *Campaign
	guide        Guide
	workedBefore time.Duration
}

func (g generatedCases) plan(i int) func() (TestCase, error) {
	t, s := g.trial, g.trial.session
	progress := float64(i) / float64(s.Count)
	if s.Count == ByBudget {
		worked := t.clock.read().worked - g.workedBefore
		progress = worked.Seconds() / float64(s.Workers.count) / s.Budget.Seconds()
	}
	makeCase := g.guide.Plan(i, progress)
	if makeCase == nil {
		return nil
	}
	return func() (TestCase, error) {
		e, err := makeCase()
		if err != nil {
			return e, err
		}
		e.Name = cmp.Or(e.Name, generatedName(i))
		input := keyOf(e.Case)
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.seen[input] {
			return e, ErrRepeated
		}
		return e, nil
	}
}

func (g generatedCases) learn(i int, r Run, err error) {
	g.trial.hasRunGenerated = g.trial.hasRunGenerated || err == nil && r.Trust != Unanswered
	g.guide.Learn(i, r, err)
}

func (generatedCases) mode(int) Mode { return Quick }

func (generatedCases) storedLeft(int) int { return 0 }

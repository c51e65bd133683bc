package engine

import (
	"cmp"
	"errors"
	"time"
)

// A Guide chooses the generated cases of one trial, and learns from their runs. Its
// methods are called one at a time, but what Plan returns is called in parallel.
type Guide interface {
	// Plan returns what makes case i, or nil if the exploring is over. Progress is the
	// share of the budget or of the count that is used; it may pass 1.
	Plan(i int, progress float64) func() (Example, error)
	// Learn is told how case i went. With an error, r may have only the case.
	Learn(i int, r Run, err error)
}

// ErrRepeated is a generated case that the trial has run before.
var ErrRepeated = errors.New("the case has been run")

// seedAlone is the guide of a problem that needs none.
type seedAlone struct{ session *Session }

func (g seedAlone) Plan(i int, progress float64) func() (Example, error) {
	if progress >= 1 {
		return nil
	}
	return func() (Example, error) { return g.session.generated(i) }
}

func (seedAlone) Learn(int, Run, error) {}

// A supply is the numbered cases that a sweep goes through. The trial's lock is held
// while its methods run.
type supply interface {
	// plan returns nil at the end.
	plan(number int) func() (Example, error)
	learn(number int, r Run, err error)
	mode() Mode
}

type storedCases struct{ session *Session }

func (s storedCases) plan(number int) func() (Example, error) {
	return func() (Example, error) { return s.session.Stored[number], nil }
}

func (storedCases) learn(int, Run, error) {}

func (storedCases) mode() Mode { return Fresh }

type generatedCases struct {
	trial        *Trial
	guide        Guide
	workedBefore time.Duration
}

func (g generatedCases) plan(i int) func() (Example, error) {
	t, s := g.trial, g.trial.session
	progress := float64(i) / float64(s.Count)
	if s.Count < 0 {
		worked := t.clock.read().worked - g.workedBefore
		progress = worked.Seconds() / float64(s.Workers.count) / s.Budget.Seconds()
	}
	makeCase := g.guide.Plan(i, progress)
	if makeCase == nil {
		return nil
	}
	return func() (Example, error) {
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

func (generatedCases) mode() Mode { return Quick }

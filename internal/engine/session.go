package engine

import (
	"fmt"
	"slices"
	"time"
)

// Options hold for every trial of a session.
type Options struct {
	Seed uint64
	// Count is the number of generated cases. If it is [ByBudget], they run until
	// the trial has had every worker for as long as Budget.
	Count  int
	Budget time.Duration
	// SaveDir is where counterexamples go. If it is empty, none are saved.
	SaveDir string
	// SharedState is for solvers whose runs share memory, as calls of a Go
	// function do. One that is not deterministic may fail because of an earlier
	// case, so nothing of it is saved.
	SharedState bool
}

// ByBudget is the count of a trial that goes by its budget.
const ByBudget = -1

// A Session is a problem and what its trials share: the stored cases, the
// workers and the answers. It is safe for concurrent use.
type Session struct {
	Options
	Problem *Problem
	Workers *Workers
	// Stored are the cases that run before the generated ones.
	Stored []TestCase
	// PassedOver are the files that [Session.Load] took for neither cases nor answers.
	PassedOver []string

	fast, reference answerCache
}

// NewSession returns a session with no stored cases yet.
func NewSession(p *Problem, workers *Workers, o Options) *Session {
	s := &Session{Options: o, Problem: p, Workers: workers}
	s.fast.room, s.reference.room = loneCacheBytes, loneCacheBytes
	return s
}

// EasyCases returns the first cases of the suite or, without one, the first
// stored and generated ones. They serve to find out how a solver behaves.
func (s *Session) EasyCases(count int) (cases []TestCase) {
	if s.Problem.Suite != nil {
		suite := s.Problem.Suite()
		return suite[:min(count, len(suite))]
	}
	cases = slices.Clone(s.Stored[:min(count, len(s.Stored))])
	for i := range count - len(cases) {
		if e, err := s.generated(i); err == nil { // exploring meets the error too
			e.Hurry, e.Need = true, Wanted
			cases = append(cases, e)
		}
	}
	return cases
}

func (s *Session) generated(i int) (TestCase, error) {
	c, err := s.Problem.Inputs.Generate(s.Seed, i)
	return TestCase{Name: generatedName(i), Case: c}, err
}

func generatedName(i int) string { return fmt.Sprint("generated/", i+1) }

// AddSuite adds the problem's own cases, if it has any, to the stored ones.
func (s *Session) AddSuite() {
	p := s.Problem
	if p.Suite == nil {
		return
	}
	for _, e := range p.Suite() {
		e.Name, e.kind = "suite/"+e.Name, routine
		if p.IsCostly != nil && p.IsCostly(e.Case) {
			e.kind = costly
		}
		s.Stored = append(s.Stored, e)
	}
}

// PutCostlyLast keeps the costly cases of the suite from holding up a quick failure. They
// go from the smallest.
func (s *Session) PutCostlyLast() {
	rank := func(e TestCase) int {
		if e.kind == costly {
			return e.Case.Size()
		}
		return 0
	}
	slices.SortStableFunc(s.Stored, func(a, b TestCase) int { return rank(a) - rank(b) })
}

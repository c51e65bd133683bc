package engine

import (
	"context"
	"math"

	"github.com/refute/refute/problem"
)

// WithoutEnd returns a session on the same problem and workers that has no stored cases, and whose
// campaigns run until their guide ends.
func (s *Session) WithoutEnd() *Session {
	return NewSession(s.Problem, s.Workers, Options{Seed: s.Seed, Count: math.MaxInt})
}

// NewCollector returns a campaign that has no solver. It only makes, validates and answers the
// cases of a guide, which can keep them as it learns of them.
func (s *Session) NewCollector(guide Guide) *Campaign {
	unchecked := *s.Problem
	if unchecked.Checker != nil {
		unchecked.Checker = AcceptAll
	}
	doNothing := func(context.Context, problem.Case, Mode) (Outcome, error) { return Outcome{}, nil }
	return NewSession(&unchecked, s.Workers, s.Options).NewCampaign(SolverFunc(doNothing), guide)
}

// A Replay is the guide to cases that have been made and answered before.
type Replay []TestCase

// Plan implements [Guide]. A large case runs in a fresh process, which measures its memory.
func (cases Replay) Plan(i int, _ float64) *Plan {
	const largeBytes = 100_000
	if i >= len(cases) {
		return nil
	}
	request := Request{Need: Needless}
	if len(cases[i].Case.String()) >= largeBytes {
		request.Mode = Fresh
	}
	return planOf(cases[i], request)
}

// Learn implements [Guide].
func (Replay) Learn(int, Run, error) {}

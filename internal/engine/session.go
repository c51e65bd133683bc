package engine

import (
	"context"
	"errors"
	"time"
)

// Options hold for every campaign of a session.
type Options struct {
	Seed uint64
	// Count is the number of generated cases. If it is [ByBudget], they run until
	// the campaign has had every worker for as long as Budget.
	Count  int
	Budget time.Duration
	// ShrinkBudget, if not 0, is the time for shrinking, in place of one that goes by the failure.
	ShrinkBudget time.Duration
	// MaxSlowShrink allows more than a few seconds for shrinking a case that passes a limit,
	// where each run takes long. That pays only if the case may be far larger than need be.
	MaxSlowShrink time.Duration
	// SharedState is for solvers whose runs share memory, as calls of a Go function do.
	// Such a solver may fail a case because of an earlier one.
	SharedState bool
}

// ByBudget is the count of a campaign that goes by its budget.
const ByBudget = -1

// A Session is a problem and what its campaigns share: the stored cases, the
// workers and the answers. It is safe for concurrent use.
type Session struct {
	Options
	Problem *Problem
	Workers *Workers
	// Stored are the cases that run before the generated ones.
	Stored []TestCase

	answers answerCache
}

// NewSession returns a session with no stored cases yet.
func NewSession(p *Problem, workers *Workers, o Options) *Session {
	return &Session{
		Options: o,
		Problem: p,
		Workers: workers,
		answers: answerCache{oracle: p.Oracle, entries: map[key]cachedAnswer{}, room: loneCacheBytes},
	}
}

// ShareAnswers makes room for the answers that many campaigns will ask for. It is called
// before the first of them.
func (s *Session) ShareAnswers() { s.answers.room = sharedCacheBytes }

// Prepare validates a case that is unchecked, and gives it an answer as far as the request
// needs one. It also returns how long the oracle took.
func (s *Session) Prepare(ctx context.Context, tc TestCase, request Request) (TestCase, time.Duration, error) {
	if tc.Validity == Unchecked {
		if err := s.Problem.Inputs.Validate(ctx, tc); err != nil {
			return tc, 0, err
		}
		tc.Validity = Valid
	}
	if tc.HasAnswer() || request.Need == Needless || !s.Problem.Oracle.Kind().HasAnswers() {
		return tc, 0, nil
	}
	answer, err := s.Answer(ctx, tc, request.Effort)
	if err == nil {
		tc = tc.WithAnswer(answer.Text, Computed)
	} else if why, hasNoAnswer := errors.AsType[*NoAnswerError](err); hasNoAnswer && request.Need == Wanted {
		tc.unanswered, err = why, nil
	}
	return tc, answer.Took, err
}

// Answer asks the oracle, unless it has been asked before.
func (s *Session) Answer(ctx context.Context, tc TestCase, effort Effort) (Answer, error) {
	return s.answers.ask(ctx, tc.Case, effort)
}

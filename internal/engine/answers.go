package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/refute/refute/problem"
)

// A NoAnswerError is a case on which the reference failed. The case is lost, and
// says nothing about any other solver.
type NoAnswerError struct {
	Case    problem.Case
	Outcome Outcome
}

func (e *NoAnswerError) Error() string {
	text := fmt.Sprintf("the reference gave no answer (%s)", verdictOf[e.Outcome.Ending])
	if e.Outcome.Message != "" {
		text += ": " + e.Outcome.Message
	}
	return text
}

func isLost(err error) bool {
	_, lost := errors.AsType[*NoAnswerError](err)
	return lost
}

const (
	// A full cache takes no more: every trial starts with the same cases, so the
	// first answers are the ones that are asked for again.
	cacheBytes    = 32 << 20
	bytesPerEntry = 256
)

// An answerCache asks a trusted solver once for each input.
type answerCache struct {
	solver Solver

	mu       sync.Mutex
	outcomes map[key]Outcome
	bytes    int
}

func newAnswerCache(solver Solver) *answerCache {
	return &answerCache{solver: solver, outcomes: map[key]Outcome{}}
}

func (a *answerCache) answer(ctx context.Context, c problem.Case) (string, error) {
	input := keyOf(c)
	outcome, known := a.lookUp(input)
	if !known {
		var err error
		if outcome, err = a.solver.Solve(ctx, c, Quick); err != nil {
			return "", err
		}
		a.keep(input, outcome)
	}
	if !outcome.Answered() {
		return "", &NoAnswerError{Case: c, Outcome: outcome}
	}
	return Trim(outcome.Output), nil
}

func (a *answerCache) lookUp(input key) (Outcome, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	outcome, known := a.outcomes[input]
	return outcome, known
}

func (a *answerCache) keep(input key, outcome Outcome) {
	outcome.Stderr = ""
	size := bytesPerEntry + len(outcome.Output) + len(outcome.Message)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.bytes+size <= cacheBytes {
		a.outcomes[input] = outcome
		a.bytes += size
	}
}

// Answer gives an example an answer to explore with, unless it has one.
func (s *Session) Answer(ctx context.Context, e Example) (_ Example, err error) {
	switch {
	case e.Trust != Unanswered:
	case s.Problem.Fast != nil:
		e.Answer, err = s.fast.answer(ctx, e.Case)
		e.Trust = Unconfirmed
	default:
		e.Answer, err = s.reference.answer(ctx, e.Case)
		e.Trust = Confirmed
	}
	return e, err
}

// confirmAnswer gives an example the reference's answer. It is an error if the
// fast solver gave another.
func (s *Session) confirmAnswer(ctx context.Context, e Example) (Example, error) {
	if e.Trust == Confirmed {
		return e, nil
	}
	answer, err := s.reference.answer(ctx, e.Case)
	if err != nil {
		return e, err
	}
	if e.Trust == Unconfirmed && !SameTokens(answer, e.Answer) {
		return e, fmt.Errorf("refute's own solvers give %s and %s on this case, which is a bug in refute:\n%v",
			answer, e.Answer, e.Case)
	}
	e.Answer, e.Trust = answer, Confirmed
	return e, nil
}

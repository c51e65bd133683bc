package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A full cache takes no more: every trial starts with the same cases, so the first
// answers are the ones that are asked for again. One trial by itself seldom asks twice.
const (
	sharedCacheBytes = 32 << 20
	loneCacheBytes   = 1 << 20
	bytesPerEntry    = 256
)

// An answerCache asks trusted solvers once for each input.
type answerCache struct {
	asking singleflight.Group

	mu      sync.Mutex
	answers map[key]answer
	room    int // in bytes
}

type answer struct {
	Outcome
	wasHurried bool
}

func (a *answerCache) ask(ctx context.Context, solver Solver, c problem.Case, hurry bool) (Outcome, error) {
	input := keyOf(c)
	for {
		kept, known := a.lookUp(input)
		mayYetAnswer := kept.wasHurried && !hurry && kept.Ending.Verdict() == TLE
		if known && !mayYetAnswer {
			return kept.Outcome, nil
		}
		// Trials that run side by side come to a case together, and then one asks for all.
		isOwn := false
		outcome, err, _ := a.asking.Do(fmt.Sprintf("%s%t", input, hurry), func() (any, error) {
			isOwn = true
			outcome, err := solver.Solve(ctx, c, Quick)
			if err == nil {
				a.keep(input, answer{outcome, hurry})
			}
			return outcome, err
		})
		// Another trial's error may only mean that its time is up.
		if err == nil || isOwn {
			return outcome.(Outcome), err
		}
	}
}

func (a *answerCache) lookUp(input key) (answer, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	kept, known := a.answers[input]
	return kept, known
}

func (a *answerCache) keep(input key, kept answer) {
	kept.Stderr = ""
	size := bytesPerEntry + len(kept.Output) + len(kept.Message.String())
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.answers == nil {
		a.answers = map[key]answer{}
	}
	if size <= a.room {
		a.answers[input] = kept
		a.room -= size
	}
}

// ShareAnswers makes room for the answers that many trials will ask for. It is called
// before the first of them.
func (s *Session) ShareAnswers() {
	s.fast.room, s.reference.room = sharedCacheBytes, sharedCacheBytes
}

// Prepare checks that a case is legal, and gives it an answer to explore with, as far
// as it needs one. It also returns how long the answer took.
func (s *Session) Prepare(ctx context.Context, e TestCase) (_ TestCase, took time.Duration, err error) {
	if e, err = s.Admit(ctx, e); err != nil {
		return e, 0, err
	}
	if e.Trust != Unanswered || e.Need == Needless || s.Problem.Checker == nil {
		return e, 0, nil
	}
	e, took, err = s.answer(ctx, e)
	if _, hasNone := errors.AsType[*NoAnswerError](err); hasNone && e.Need == Wanted {
		e.Need, err = Needless, nil
	}
	return e, took, err
}

// Admit returns a [*RejectedError] if a case is not legal.
func (s *Session) Admit(ctx context.Context, e TestCase) (TestCase, error) {
	if s.Problem.Admit == nil || e.IsAdmitted || e.IsPresumed {
		return e, nil
	}
	reason, err := s.Problem.Admit(ctx, e.Case)
	if err == nil && reason != "" {
		err = &RejectedError{Reason: reason}
	}
	e.IsAdmitted = err == nil
	return e, err
}

// answer asks the fast solver if there is one, and otherwise the reference.
func (s *Session) answer(ctx context.Context, e TestCase) (TestCase, time.Duration, error) {
	if s.Problem.IsUsers() {
		return s.askReference(ctx, e)
	}
	outcome, err := s.fast.ask(ctx, s.Problem.Fast, e.Case, false)
	return s.answered(e, outcome, Computed, err)
}

func (s *Session) askReference(ctx context.Context, e TestCase) (TestCase, time.Duration, error) {
	if s.Problem.Reference == nil {
		return e, 0, &NoAnswerError{Case: e.Case, Outcome: Outcome{Ending: Crashed, Message: i18n.M("there is none")}}
	}
	solver, hurry := s.Problem.Reference, e.Hurry && s.Problem.Hurried != nil
	if hurry {
		solver = s.Problem.Hurried
	}
	outcome, err := s.reference.ask(ctx, solver, e.Case, hurry)
	return s.answered(e, outcome, Confirmed, err)
}

func (s *Session) answered(e TestCase, outcome Outcome, trust Trust, err error) (TestCase, time.Duration, error) {
	if err == nil && !outcome.Answered() {
		err = &NoAnswerError{Name: s.Problem.ReferenceName, Case: e.Case, Outcome: outcome}
	}
	if err == nil {
		e.Answer, e.Trust = strings.TrimRightFunc(outcome.Output, isSpace), trust
	}
	return e, outcome.CPU, err
}

// confirmAnswer gives an example the reference's answer. It is an error if the
// fast solver gave another.
func (s *Session) confirmAnswer(ctx context.Context, e TestCase) (TestCase, error) {
	if e.Trust >= Confirmed {
		return e, nil
	}
	confirmed, _, err := s.askReference(ctx, e)
	if err == nil && e.Trust == Computed && !SameTokens(confirmed.Answer, e.Answer) {
		err = i18n.Errorf("refute's own solvers give %s and %s on this case, which is a bug in refute:\n%v",
			confirmed.Answer, e.Answer, e.Case)
	}
	return confirmed, err
}

package engine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// Each error here loses one case. It says nothing about the solver under test.

// A NoAnswerError is a case on which the reference failed.
type NoAnswerError struct {
	Name    string // of the reference, if it is the user's
	Case    problem.Case
	Outcome Outcome
}

func (e *NoAnswerError) Error() string {
	who := strings.TrimSpace("the reference " + e.Name)
	how := strings.TrimSpace(string(e.Outcome.Ending.Verdict()) + " " + e.Outcome.Message.String())
	return fmt.Sprintf("%s gave no answer: %s\nThe case:\n%s", who, how, Excerpt(e.Case.String()))
}

// WasSlow reports whether the reference ran out of time.
func (e *NoAnswerError) WasSlow() bool { return e.Outcome.Ending.Verdict() == TLE }

// A RejectedError is a case that is valid as far as its inputs can tell, but not legal.
type RejectedError struct{ Reason string }

func (e *RejectedError) Error() string { return e.Reason }

// A DoubtError is a case on which one of the problem's own programs cannot be trusted.
type DoubtError struct {
	Reason string
	Case   problem.Case // nil if it could not be made
}

func (e *DoubtError) length() int {
	if e.Case == nil {
		return 0
	}
	return len(e.Case.String())
}

func (e *DoubtError) Error() string {
	if e.Case == nil {
		return e.Reason
	}
	return fmt.Sprintf("%s\nNobody is blamed for this case:\n%s", e.Reason, Excerpt(e.Case.String()))
}

// Excerpt returns the start of a text that may be long.
func Excerpt(text string) string {
	const maxLines, maxBytes = 24, 2400
	lines := strings.SplitAfterN(text, "\n", maxLines+1)
	start := strings.Join(lines[:min(len(lines), maxLines)], "")
	start = strings.ToValidUTF8(start[:min(len(start), maxBytes)], "")
	if len(start) < len(text) {
		return start + "..."
	}
	return strings.TrimSuffix(text, "\n")
}

// IsLost reports whether an error costs one case and no more.
func IsLost(err error) bool {
	_, hasNoAnswer := errors.AsType[*NoAnswerError](err)
	_, isRejected := errors.AsType[*RejectedError](err)
	_, isDoubted := errors.AsType[*DoubtError](err)
	return hasNoAnswer || isRejected || isDoubted
}

// losses are what a trial needs to tell when losing cases leaves it without a verdict.
type losses struct {
	firstLoss       error
	hasRunGenerated bool
}

const (
	// maxDoubts is how long a true failure is looked for beside a faulty reference.
	maxDoubts = 5
	// A reference that loses so many cases before it answers one is broken.
	maxLostAtFirst = 8
)

func (t *Campaign) noteLoss(err error) {
	if t.firstLoss == nil {
		t.firstLoss = err
	}
	if doubt, isDoubted := errors.AsType[*DoubtError](err); isDoubted {
		t.Doubts = append(t.Doubts, doubt)
	} else if rejected, isRejected := errors.AsType[*RejectedError](err); isRejected {
		t.Rejected++
		t.FirstRejection = cmp.Or(t.FirstRejection, rejected.Reason)
	} else {
		t.Lost++
	}
}

// lossesEnd returns why the trial can have no verdict, if that is clear by now, or else
// if it is over. A solver is not said to pass while it differs from a reference in doubt.
func (t *Campaign) lossesEnd(isOver bool) error {
	switch {
	case len(t.Doubts) >= maxDoubts || isOver && t.Doubts != nil:
		return t.smallestDoubt()
	case t.hasRunGenerated || t.firstLoss == nil:
		return nil
	case t.session.Problem.Tests != nil && t.Compared.Cases > 0:
		return nil // the problem's own tests bear a verdict
	case t.Lost >= maxLostAtFirst || isOver && t.Lost > 0:
		return i18n.Errorf("none of the smallest cases was answered: %w", t.firstLoss)
	case isOver:
		return i18n.Errorf("none of the generated cases is legal: %w", t.firstLoss)
	}
	return nil
}

// Inconclusive says why a trial that is over, and has found no failure, is no pass either.
func (t *Campaign) Inconclusive() error { return t.lossesEnd(true) }

func (t *Campaign) smallestDoubt() *DoubtError {
	smallest := t.Doubts[0]
	for _, doubt := range t.Doubts {
		if doubt.length() < smallest.length() {
			smallest = doubt
		}
	}
	return smallest
}

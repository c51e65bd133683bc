package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// Each error here discards one case. It says nothing about the solver under test.

// A NoAnswerError is a case on which the oracle failed.
type NoAnswerError struct {
	Name    string // of the reference program, if there is one
	Case    problem.Case
	Outcome Outcome
}

// Translatable implements [i18n.Translatable].
func (e *NoAnswerError) Translatable() i18n.Message {
	who := i18n.M("the reference")
	if e.Name != "" {
		who = i18n.M("the reference %s", e.Name)
	}
	return i18n.M("%v gave no answer: %v\nThe case:\n%s", who, e.How(), Excerpt(e.Case.String()))
}

func (e *NoAnswerError) Error() string { return e.Translatable().String() }

// How says how the oracle's run ended.
func (e *NoAnswerError) How() i18n.Message {
	return i18n.Join(" ", e.Outcome.Ending.Verdict().Translatable(), e.Outcome.Message)
}

// WasSlow reports whether the oracle ran out of time.
func (e *NoAnswerError) WasSlow() bool { return e.Outcome.Ending.Verdict() == TLE }

// A ValidationError is a case that the problem does not allow.
type ValidationError struct{ Reason i18n.Message }

// Translatable implements [i18n.Translatable].
func (e *ValidationError) Translatable() i18n.Message { return e.Reason }

func (e *ValidationError) Error() string { return e.Reason.String() }

// An InconclusiveError is a case on which one of the problem's own programs cannot be trusted.
type InconclusiveError struct {
	Reason i18n.Message
	Case   problem.Case // nil if it could not be made
	// failure, if not nil, is the run whose output differs from the answer in doubt.
	failure *Run
}

// Translatable implements [i18n.Translatable].
func (e *InconclusiveError) Translatable() i18n.Message {
	if e.Case == nil {
		return e.Reason
	}
	return i18n.M("%v\nNobody is blamed for this case:\n%s", e.Reason, Excerpt(e.Case.String()))
}

func (e *InconclusiveError) Error() string { return e.Translatable().String() }

func (e *InconclusiveError) caseLength() int {
	if e.Case == nil {
		return 0
	}
	return len(e.Case.String())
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

// IsDiscarded reports whether an error costs one case and no more.
func IsDiscarded(err error) bool {
	_, hasNoAnswer := errors.AsType[*NoAnswerError](err)
	_, isInvalid := errors.AsType[*ValidationError](err)
	_, isInconclusive := errors.AsType[*InconclusiveError](err)
	return hasNoAnswer || isInvalid || isInconclusive
}

const (
	// maxInconclusive is how long a true failure is looked for beside a faulty oracle.
	maxInconclusive = 5
	// An oracle that fails on so many cases before it answers one is broken.
	maxUnansweredAtFirst = 8
)

// discard counts a case that is discarded. It returns an error if the campaign can no longer
// come to a verdict.
func (c *Campaign) discard(why error) error {
	c.firstDiscarded = cmp.Or(c.firstDiscarded, why)
	if inconclusive, is := errors.AsType[*InconclusiveError](why); is {
		c.Inconclusive = append(c.Inconclusive, inconclusive)
	} else if invalid, is := errors.AsType[*ValidationError](why); is {
		c.Invalid++
		c.FirstInvalid = cmp.Or(c.FirstInvalid, invalid)
	} else if unanswered, is := errors.AsType[*NoAnswerError](why); is {
		c.countUnanswered(unanswered)
	}
	oracleIsBroken := c.Unanswered() >= maxUnansweredAtFirst && !c.hasEvidence
	if len(c.Inconclusive) >= maxInconclusive || oracleIsBroken {
		return c.WhyNoPass()
	}
	return nil
}

// WhyNoPass says why a campaign that has found no failure is no pass either, or returns nil.
// A solver does not pass while it differs from an oracle that is in doubt, nor if every case
// that could have shown a fault was discarded.
func (c *Campaign) WhyNoPass() error {
	switch {
	case c.Inconclusive != nil:
		return slices.MinFunc(c.Inconclusive, func(a, b *InconclusiveError) int { return a.caseLength() - b.caseLength() })
	case c.hasEvidence || c.firstDiscarded == nil:
		return nil
	case c.Unanswered() > 0:
		return i18n.Errorf("none of the smallest cases was answered: %w", c.firstDiscarded)
	}
	return i18n.Errorf("none of the generated cases is legal: %w", c.firstDiscarded)
}

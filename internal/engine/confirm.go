package engine

import (
	"context"
	"errors"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// Try runs one case, and returns its confirmed failure or nil. It is for callers
// that bring their own cases, one at a time.
func (c *Campaign) Try(ctx context.Context, tc TestCase) (*Run, error) {
	r, err := c.Run(ctx, tc, Request{})
	switch {
	case IsDiscarded(err):
		return nil, c.discard(err)
	case err != nil:
		return nil, err
	}
	c.count(toCount(r))
	c.hasEvidence = true
	if r.Verdict == AC {
		c.notePass(r)
		return nil, nil
	}
	return c.confirm(ctx, r)
}

// confirm returns nil if a failure is not the solver's: the case is illegal, the failure does
// not come again, or the answer is in doubt.
func (c *Campaign) confirm(ctx context.Context, unconfirmed Run) (*Run, error) {
	var failure *Run
	err := c.validatePresumed(ctx, &unconfirmed.TestCase)
	if err == nil {
		failure, err = c.reproduce(ctx, unconfirmed)
	}
	if failure != nil && failure.Verdict == OLE {
		err = c.checkOutputLimit(ctx, failure)
		if err == nil && failure.WasFlooding && isWithinAnswer(failure.Output, failure.TestCase) {
			failure.Ending, failure.Verdict = OutOfTime, TLE // the answer was not known when it ran
			failure, err = c.reproduce(ctx, *failure)
		}
	} else if failure != nil {
		err = c.crossCheck(ctx, failure)
	}
	if IsDiscarded(err) {
		return nil, c.discard(err)
	} else if err != nil {
		return nil, err
	}
	return failure, nil
}

// validatePresumed validates a case that was presumed to be legal. One that comes with its
// answer is legal, whatever a validator says.
func (c *Campaign) validatePresumed(ctx context.Context, tc *TestCase) error {
	if tc.Validity != Presumed {
		return nil
	}
	_, err := c.hold(ctx, 1, func() error { return c.session.Problem.Inputs.Validate(ctx, *tc) })
	invalid, isInvalid := errors.AsType[*ValidationError](err)
	switch {
	case isInvalid && tc.Trust != Stated:
		return &ValidationError{Reason: i18n.M("%s: %v", tc.Name, invalid.Reason)}
	case err != nil && !isInvalid:
		return err
	}
	tc.Validity = Valid
	return nil
}

// crossCheck has an oracle that may be wrong confirm the answer, the checker or the interactor that a run failed by.
func (c *Campaign) crossCheck(ctx context.Context, failure *Run) error {
	restsOnTheJudge := failure.IsChecked && failure.Mismatch != nil || failure.Conversation != nil
	if !restsOnTheJudge || c.session.Problem.Oracle.Kind() == Exact {
		return nil
	}
	return c.confirmAnswer(ctx, failure)
}

// confirmAnswer also records in the run what the oracle said.
func (c *Campaign) confirmAnswer(ctx context.Context, failure *Run) error {
	_, err := c.hold(ctx, 1, func() error { return c.session.Problem.Oracle.Confirm(ctx, failure.TestCase) })
	if err == nil && failure.Trust == Computed {
		failure.Trust = Confirmed
	}
	if failure.Inconclusive, _ = errors.AsType[*InconclusiveError](err); failure.Inconclusive != nil {
		failure.Inconclusive.failure = failure
	}
	return err
}

// checkOutputLimit discards a case that a right program might print too much on as well.
func (c *Campaign) checkOutputLimit(ctx context.Context, failure *Run) error {
	_, err := c.hold(ctx, 1, func() (err error) {
		failure.TestCase, _, err = c.session.Prepare(ctx, failure.TestCase, Request{})
		return err
	})
	if err == nil && failure.Trust != Stated && int64(len(failure.AnswerText())) > c.session.Problem.Limits.OutputBytes {
		return &ValidationError{Reason: i18n.M("%s: its right answer is longer than the output limit", failure.Name)}
	}
	return err
}

// reproduce returns nil if a failure came from a warm run or a busy machine.
func (c *Campaign) reproduce(ctx context.Context, failure Run) (*Run, error) {
	mode := Fresh
	switch {
	case failure.Verdict.dependsOnLoad() && !failure.Alone:
		mode = Alone
	case !failure.Warm:
		return &failure, nil
	}
	again, err := c.rerun(ctx, failure, mode)
	if err != nil {
		return nil, err
	}
	warmRunHolds := c.warm.Compare(failure, again)
	switch {
	case again.Verdict != AC:
		return c.reproduce(ctx, again)
	case !warmRunHolds && !c.failsSteadilyWhenWarm(ctx, failure):
		return c.retryFresh(ctx, again)
	}
	c.notePass(again)
	return nil, nil
}

// failsSteadilyWhenWarm is true if the failure belongs to warm runs, and not to chance.
func (c *Campaign) failsSteadilyWhenWarm(ctx context.Context, warm Run) bool {
	const repeats = 4
	isSteady := true
	for i := 0; i < repeats && isSteady; i++ {
		_, _ = c.hold(ctx, 1, func() error {
			var again Run
			outcome, err := c.solver.Solve(ctx, warm.Case, Quick) // the guard would make it fresh
			if err == nil {
				again, err = c.judge(ctx, warm.TestCase, outcome)
			}
			isSteady = err == nil && again.Warm && again.Agrees(warm)
			return nil
		})
	}
	return isSteady
}

// retryFresh looks for a fresh run that fails a case, where one warm run did and then a fresh
// one passed. Such a solver does not always do the same.
func (c *Campaign) retryFresh(ctx context.Context, pass Run) (*Run, error) {
	const maxRuns, maxCPU = 60, 3 * time.Second
	var spent time.Duration
	for i := 0; i < maxRuns && spent < maxCPU; i++ {
		again, err := c.rerun(ctx, pass, Fresh)
		if err != nil {
			return nil, err
		}
		if again.Verdict.IsMistake() {
			c.contradiction = &Contradiction{First: again, Second: pass}
			return &again, nil
		}
		spent += again.CPU
	}
	c.WarmOnly = append(c.WarmOnly, pass.Name)
	return nil, nil
}

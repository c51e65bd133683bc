package fuzz

import (
	"context"
	"errors"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A naiveOracle answers with a user's naive solver. It implements [engine.Oracle].
type naiveOracle struct {
	caller *caller
	// checker compares two of its answers.
	checker engine.Checker
}

func newNaiveOracle(naive function, checker engine.Checker) naiveOracle {
	timeout := naiveTimeout
	if isWorker() {
		timeout = fuzzingNaiveTimeout
	}
	return naiveOracle{caller: newCaller(naive, timeout), checker: checker}
}

func (naiveOracle) Kind() engine.OracleKind { return engine.Fallible }

// Answer fails on a case that takes too long, and on every other until that call has returned.
func (o naiveOracle) Answer(ctx context.Context, c problem.Case, _ engine.Effort) (engine.Answer, error) {
	outcome, err := o.caller.Solve(ctx, c, engine.Quick)
	if errors.Is(err, errStillRunning) {
		outcome, err = engine.Outcome{Ending: engine.OutOfTime, Message: i18n.MessageOf(err)}, ctx.Err()
	}
	if err == nil && !outcome.Answered() {
		err = &engine.NoAnswerError{Case: c, Outcome: outcome}
	}
	return engine.Answer{Text: outcome.Output, Took: outcome.CPU}, err
}

// Confirm blames nobody on the word of a naive solver that keeps state, or of a checker that refuses its output.
func (o naiveOracle) Confirm(ctx context.Context, tc engine.TestCase) error {
	again, err := o.Answer(ctx, tc.Case, engine.FullEffort)
	if err != nil && !engine.IsDiscarded(err) {
		return err
	}
	mismatch, err := o.checker(ctx, tc, again.Text)
	switch {
	case mismatch == nil:
		return err
	case again.Text == tc.AnswerText():
		reason := i18n.Verbatim("the checker refuses the naive solver's own output: " + mismatch.Reason.String())
		return &engine.InconclusiveError{Case: tc.Case, Reason: reason}
	}
	return &engine.InconclusiveError{Case: tc.Case, Reason: i18n.Verbatim("the naive solver gave two answers to one input")}
}

// timedTwice keeps a pause of the machine from passing for a slow call.
type timedTwice struct{ engine.Oracle }

func (o timedTwice) Answer(ctx context.Context, c problem.Case, effort engine.Effort) (engine.Answer, error) {
	const longestPause = 100 * time.Millisecond
	first, err := o.Oracle.Answer(ctx, c, effort)
	if err != nil || first.Took < slowCall || first.Took > longestPause {
		return first, err
	}
	if second, err := o.Oracle.Answer(ctx, c, effort); err == nil {
		first.Took = min(first.Took, second.Took)
	}
	return first, ctx.Err()
}

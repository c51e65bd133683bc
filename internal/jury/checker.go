package jury

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

// The exit statuses of a checker, as testlib has them.
const (
	checkedRight     = 0
	checkedWrong     = 1
	checkedMisshapen = 2
)

// newChecker saves a run where an output is the reference's own, but not at first: a
// checker that does not work should be found out by a right program too.
func (j *Jury) newChecker() engine.Checker {
	const alwaysChecked = 16
	var checks atomic.Int64
	return func(ctx context.Context, c problem.Case, want, got string) (string, error) {
		if checks.Add(1) > alwaysChecked && engine.Trim(want) == engine.Trim(got) {
			return "", nil
		}
		return j.check(ctx, c, want, got)
	}
}

func (j *Jury) check(ctx context.Context, c problem.Case, want, got string) (reason string, err error) {
	call := run.Call{
		Args:  []string{"case.in", "case.out", "case.ans"},
		Files: map[string]string{"case.in": c.String(), "case.out": got, "case.ans": engine.Trim(want) + "\n"},
	}
	o, err := j.checker.run(ctx, call, patient, engine.Quick)
	if err == nil && o.Warm && o.Exit != checkedRight {
		o, err = j.checker.run(ctx, call, patient, engine.Fresh)
	}
	switch {
	case err != nil || o.Answered():
		return "", err
	case hasExited(o) && (o.Exit == checkedWrong || o.Exit == checkedMisshapen):
		return said(o), nil
	}
	return "", &engine.DoubtError{Case: c, Reason: fmt.Sprintf("%v failed: %s", j.checker, howItEnded(o))}
}

func (j *Jury) vetChecker(ctx context.Context, e engine.Example) error {
	if j.checker == nil {
		return nil
	}
	reason, err := j.check(ctx, e.Case, e.Answer, e.Answer+"\n")
	if reason != "" {
		return &engine.DoubtError{Case: e.Case, Reason: fmt.Sprintf("%v refuses the reference's own output: %s", j.checker, reason)}
	}
	return err
}

func howItEnded(o engine.Outcome) string {
	if o.Message != "" {
		return o.Message
	}
	return string(o.Ending.Verdict())
}

func acceptAll(context.Context, problem.Case, string, string) (string, error) { return "", nil }

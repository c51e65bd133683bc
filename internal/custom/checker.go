package custom

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

// A convention is how a checker is called, and how it answers.
type convention struct {
	call  func(input, want, got string) run.Call
	right int
	wrong []int
}

var (
	testlib = convention{right: 0, wrong: []int{1, 2}, call: func(input, want, got string) run.Call {
		return run.Call{
			Args:  []string{"case.in", "case.out", "case.ans"},
			Files: map[string]string{"case.in": input, "case.out": got, "case.ans": want},
		}
	}}
	kattis = convention{right: 42, wrong: []int{43}, call: func(input, want, got string) run.Call {
		return run.Call{
			Stdin:    got,
			Args:     []string{"case.in", "case.ans", "./"},
			Files:    map[string]string{"case.in": input, "case.ans": want},
			Feedback: "judgemessage.txt",
		}
	}}
)

// An exception that is not caught ends a script with the status for "wrong". A failed
// assertion or a number that cannot be read does mean that, but a misspelt name does not.
var (
	uncaught     = regexp.MustCompile(`(?m)^Traceback |^Exception in thread `)
	slipOfItsOwn = regexp.MustCompile(`(?m)^(?:Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound|FileNotFound|` +
		`Recursion|Reference)Error\b`)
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
	way := testlib
	if j.checker.IsKattis {
		way = kattis
	}
	call := way.call(c.String(), want+"\n", got)
	o, err := j.checker.run(ctx, call, patient, engine.Quick)
	if err == nil && o.Warm && o.Exit != way.right {
		o, err = j.checker.run(ctx, call, patient, engine.Fresh)
	}
	switch {
	case err != nil || hasExited(o) && o.Exit == way.right:
		return "", err
	case !hasExited(o) || !slices.Contains(way.wrong, o.Exit) || slipOfItsOwn.MatchString(o.Stderr):
	case uncaught.MatchString(o.Stderr):
		return fmt.Sprintf("%v could not take the output: %s", j.checker, said(o)), nil
	default:
		return said(o), nil
	}
	return "", &engine.DoubtError{Case: c, Reason: fmt.Sprintf("%v failed: %s", j.checker, howItEnded(o))}
}

func howItEnded(o engine.Outcome) string {
	if !o.Message.IsZero() {
		return o.Message.String()
	} else if hasExited(o) {
		return fmt.Sprint("exit status ", o.Exit, "\n", said(o))
	}
	return string(o.Ending.Verdict())
}

func acceptAll(context.Context, problem.Case, string, string) (string, error) { return "", nil }

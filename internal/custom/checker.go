package custom

import (
	"context"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// A convention is how a checker is called, and with which exit statuses it answers.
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
	uncaught    = regexp.MustCompile(`(?m)^Traceback |^Exception in thread `)
	bugOfItsOwn = regexp.MustCompile(`(?m)^(?:Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound|FileNotFound|` +
		`Recursion|Reference)Error\b`)
)

// A checker is a program that judges outputs.
type checker struct {
	*program
	convention
	checks atomic.Int64
}

func newChecker(spec Program, load loader) *checker {
	c := &checker{program: newProgram(spec, i18n.M("the checker %s", spec.Path), load, lang.Options{}), convention: testlib}
	if spec.IsKattis {
		c.convention = kattis
	}
	return c
}

// check is an [engine.Checker]. It saves a run where an output is the reference's own, but not
// at first: a checker that does not work should be found out by a right program too.
func (k *checker) check(ctx context.Context, c problem.Case, want, got string) (*engine.Mismatch, error) {
	const alwaysChecked = 16
	if k.checks.Add(1) > alwaysChecked && engine.Trim(want) == engine.Trim(got) {
		return nil, nil
	}
	return k.ask(ctx, c, want, got)
}

func (k *checker) ask(ctx context.Context, c problem.Case, want, got string) (*engine.Mismatch, error) {
	refuses := func(o engine.Outcome) bool { return !hasExited(o) || o.Exit != k.right }
	call := k.call(c.String(), want+"\n", got)
	o, err := k.run(ctx, call, engine.FullEffort, engine.WarmRule{Agree: endAlike, IsSuspicious: refuses})
	switch {
	case err != nil || !refuses(o):
		return nil, err
	case !hasExited(o) || !slices.Contains(k.wrong, o.Exit) || bugOfItsOwn.MatchString(o.Stderr):
		return nil, &engine.InconclusiveError{Case: c, Reason: i18n.M("%v failed: %v", k.name, howItEnded(o))}
	case uncaught.MatchString(o.Stderr):
		return &engine.Mismatch{Reason: i18n.M("%v could not take the output: %v", k.name, reasonOf(o))}, nil
	}
	return &engine.Mismatch{Reason: reasonOf(o)}, nil
}

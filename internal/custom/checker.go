package custom

import (
	"context"
	"math"
	"regexp"
	"sync"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A checker is a program that judges outputs.
type checker struct {
	*program
	convention
	trims, wantsLowScore bool
	notes                *notes

	checks   atomic.Int64
	tryEmpty sync.Once
	// stated is a case with an answer from a file, once there has been one.
	stated atomic.Pointer[engine.TestCase]
	trial  trial
}

func newChecker(spec Spec, load loader, n *notes) *checker {
	k := &checker{convention: testlib, trims: spec.TrimsForChecker, wantsLowScore: spec.WantsLowScore, notes: n}
	k.program = newProgram(*spec.Checker, i18n.M("the checker %s", spec.Checker.Path), load, lang.Options{})
	if k.IsKattis {
		k.convention = kattis
	}
	return k
}

// check saves a run where an output is the reference's own, but not at first: a checker that
// does not work should be found out by a right program too.
func (k *checker) check(ctx context.Context, tc engine.TestCase, g *Group, got string) (*engine.Mismatch, error) {
	const alwaysChecked = 16
	if tc.Trust == engine.Stated {
		k.stated.CompareAndSwap(nil, &tc)
	}
	if tc.Answer != "" {
		k.tryEmpty.Do(func() { k.noteIfEmptyPasses(ctx, tc, g) })
	}
	isOwnOutput := tc.Trust != engine.Stated && k.form(got) == k.form(tc.AnswerText())
	if k.checks.Add(1) > alwaysChecked && isOwnOutput {
		return nil, nil
	}
	return k.judge(ctx, tc, g, got)
}

func (k *checker) noteIfEmptyPasses(ctx context.Context, tc engine.TestCase, g *Group) {
	if mismatch, err := k.judge(ctx, tc, g, ""); mismatch == nil && err == nil {
		k.notes.add(i18n.M("Even an empty output passes %v, so a pass may mean nothing. "+
			"A checker refuses an output by its exit status.", k.name))
	}
}

// form is how the checker gets both an output and the answer.
func (k *checker) form(text string) string {
	if k.trims {
		return engine.TrimLines(text)
	}
	return text
}

// judge always runs the checker.
func (k *checker) judge(ctx context.Context, tc engine.TestCase, g *Group, got string) (*engine.Mismatch, error) {
	r, err := k.ask(ctx, tc, g, got)
	switch {
	case err != nil || r.kind == accepted:
		return nil, err
	case r.kind == scored:
		return k.judgePoints(ctx, tc, g, r)
	}
	return &engine.Mismatch{Reason: r.reason}, nil
}

// judgePoints passes an output that has full points. No format says how many those are, so they
// are taken to be what the answer itself gets.
func (k *checker) judgePoints(ctx context.Context, tc engine.TestCase, g *Group, r response) (*engine.Mismatch, error) {
	own, err := k.ask(ctx, tc, g, tc.AnswerText())
	if err != nil {
		return nil, err
	}
	const percent, whole = 100, 1
	isBetter := r.points > own.points != k.wantsLowScore
	switch {
	case own.kind == accepted && r.points == percent:
		return nil, nil
	case own.kind == accepted && r.points != whole && r.points < percent:
		return &engine.Mismatch{Reason: i18n.M("it does not get full points: %v", r.reason)}, nil
	case own.kind != scored:
		return nil, inconclusive(tc, i18n.M("%v gives %v points, and does not show how many are full", k.name, r.points))
	case areClose(r.points, own.points):
		return nil, nil
	case isBetter:
		return nil, inconclusive(tc, i18n.M("%v gives the output %v points, which beats the answer's %v", k.name, r.points, own.points))
	}
	return &engine.Mismatch{Reason: i18n.M("it gets %v points, and the answer gets %v: %v", r.points, own.points, r.reason)}, nil
}

func areClose(a, b float64) bool {
	const rounding = 1e-9
	return math.Abs(a-b) <= rounding*max(1, math.Abs(b))
}

// ask returns an [*engine.InconclusiveError] if the checker itself fails. If the case has no answer,
// the output serves as that too.
func (k *checker) ask(ctx context.Context, tc engine.TestCase, g *Group, got string) (response, error) {
	answer := got
	if tc.HasAnswer() {
		answer = tc.AnswerText()
	}
	call := k.call(tc.Case.String(), k.form(answer), k.form(got))
	call.Args = append(call.Args, g.CheckerArgs...)
	rule := engine.WarmRule{
		Agree:        endAlike,
		IsSuspicious: func(o engine.Outcome) bool { return k.responseOf(o).kind <= rejected },
	}
	o, err := k.run(ctx, call, engine.FullEffort, rule)
	if err != nil {
		return response{}, err
	}
	r := k.responseOf(o)
	switch {
	case r.kind == failed && !tc.HasAnswer() && k.blamesTheAnswer(o):
		r = response{kind: rejected, reason: reasonOf(o)}
	case r.kind == failed:
		return r, inconclusive(tc, i18n.M("%v failed: %v", k.name, howItEnded(o)))
	case r.kind == rejected && uncaught.MatchString(o.Stderr):
		r.reason = i18n.M("%v could not take the output: %v", k.name, r.reason)
	}
	return r, nil
}

// An exception that is not caught ends a script with the status for "wrong". A failed
// assertion or a number that cannot be read does mean that, but a misspelt name does not.
var (
	uncaught    = regexp.MustCompile(`(?m)^Traceback |^Exception in thread `)
	bugOfItsOwn = regexp.MustCompile(`(?m)^(?:Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound|FileNotFound|` +
		`Recursion|Reference)Error\b`)
)

func (k *checker) responseOf(o engine.Outcome) response {
	if !hasExited(o) || !o.Answered() && bugOfItsOwn.MatchString(o.Stderr) {
		return response{kind: failed}
	}
	return k.read(o)
}

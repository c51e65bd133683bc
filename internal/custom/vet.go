package custom

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
)

// vet is asked before a wrong answer counts.
func (j *Jury) vet(ctx context.Context, e engine.TestCase) error {
	if j.spec.LacksChecker && j.checker == nil {
		reason := "the outputs differ, but the problem may have several right ones, " +
			"and its folder has no checker (give --checker)"
		return &engine.DoubtError{Case: e.Case, Reason: reason}
	}
	if err := j.vetChecker(ctx, e); err != nil || e.Trust == engine.Stated {
		return err
	}
	if e.Answer == "" && j.isSilent(ctx) {
		return &engine.DoubtError{Case: e.Case, Reason: fmt.Sprint(j.references[0], " prints nothing, whatever the input")}
	}
	agreeing, err := j.answerAgain(ctx, e)
	if err != nil {
		return err
	}
	// Brute forces overflow, and overrun their arrays. One that does neither is enough.
	var firstDoubt error
	for _, r := range agreeing {
		err := r.sanitize(ctx, e)
		if !engine.IsLost(err) {
			return err
		}
		firstDoubt = cmp.Or(firstDoubt, err)
	}
	return firstDoubt
}

// isSilent tries some more cases, since nothing may be the right answer to a small one.
func (j *Jury) isSilent(ctx context.Context) bool {
	const cases, unusualSeed = 30, 1002
	for i := 0; i < cases && !j.hasPrinted.Load(); i++ {
		if c, err := j.Problem.Inputs.Generate(unusualSeed, i); err == nil {
			_, _ = j.Problem.Hurried.Solve(ctx, c, engine.Quick) // which notes any output
		}
	}
	return !j.hasPrinted.Load()
}

// answerAgain returns the references that give the answer in a fresh process. None may
// give another.
func (j *Jury) answerAgain(ctx context.Context, e engine.TestCase) (agreeing []*reference, err error) {
	all := j.references
	if spare := j.spare(); spare != nil {
		all = append(slices.Clip(all), spare)
	}
	for _, r := range all {
		p, what := patient, fmt.Sprint(r, " gave two answers to one input")
		if agreeing != nil {
			p, what = hurried, differ(agreeing[0], r)
		}
		again, err := r.run(ctx, run.Call{Stdin: e.Case.String()}, p, engine.Fresh)
		if err == nil && again.Answered() {
			agreeing, err = append(agreeing, r), j.doubtIfDifferent(ctx, e.Case, e.Answer, again.Output, what)
		}
		if err != nil {
			return nil, err
		}
	}
	if agreeing == nil {
		return nil, &engine.DoubtError{Case: e.Case, Reason: fmt.Sprint(all[0], " answered an input once, and not again")}
	}
	return agreeing, nil
}

func differ(a, b *reference) string { return "the references " + a.Path + " and " + b.Path + " differ" }

func (r *reference) sanitize(ctx context.Context, e engine.TestCase) error {
	sanitizer := r.sanitizer()
	if sanitizer == nil {
		return nil
	}
	found, err := sanitizer.Find(ctx, e.Case)
	if !found.IsZero() {
		return &engine.DoubtError{Case: e.Case, Reason: fmt.Sprintf("%v is at fault: %s", r, found)}
	}
	return err
}

// vetChecker has the checker accept the reference's own output. A stored answer need not
// have the form of an output, so it cannot stand in for that.
func (j *Jury) vetChecker(ctx context.Context, e engine.TestCase) error {
	if j.checker == nil || j.references == nil {
		return nil
	}
	own := e.Answer + "\n"
	if e.Trust == engine.Stated {
		o, err := j.references[0].answer(ctx, e.Case, hurried)
		if err != nil || !o.Answered() {
			return err
		}
		own = o.Output
	}
	reason, err := j.check(ctx, e.Case, e.Answer, own)
	if reason != "" {
		return &engine.DoubtError{
			Case:   e.Case,
			Reason: fmt.Sprintf("%v refuses the reference's own output: %s", j.checker, reason),
		}
	}
	return err
}

package jury

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// A reference is a program whose answers are taken to be right.
type reference struct {
	*member
	// sanitizer returns nil if the source cannot have one.
	sanitizer func() *run.Sanitizer
	// isWarmChecked is set once a warm run has agreed with a fresh one.
	isWarmChecked, freshOnly atomic.Bool
}

func (j *Jury) newReference(source Source) *reference {
	r := &reference{member: j.newMember("reference", source)}
	r.sanitizer = sync.OnceValue(func() *run.Sanitizer {
		plain, err := r.built()
		if err != nil || !plain.program.Language.CanSanitize() {
			return nil
		}
		program, err := j.workshop.build(source, i18n.M("building with sanitizers"), lang.Options{Sanitize: true})
		if err != nil {
			return nil // not every compiler has them
		}
		s := run.NewSanitizer(source.Path, program, plain.limits)
		j.workshop.closeLater(s)
		return s
	})
	return r
}

// answer takes a warm run's word only once a fresh run has given the same.
func (r *reference) answer(ctx context.Context, c problem.Case, p pace) (engine.Outcome, error) {
	call := run.Call{Stdin: c.String()}
	if r.freshOnly.Load() {
		return r.run(ctx, call, p, engine.Fresh)
	}
	warm, err := r.run(ctx, call, p, engine.Quick)
	isTrusted := warm.Answered() && r.isWarmChecked.Load() || warm.Ending == engine.OutOfTime
	if err != nil || !warm.Warm || isTrusted {
		return warm, err
	}
	fresh, err := r.run(ctx, call, p, engine.Fresh)
	switch {
	case err != nil || !fresh.Answered():
	case warm.Answered() && engine.SameTokens(warm.Output, fresh.Output):
		r.isWarmChecked.Store(true)
	default:
		r.freshOnly.Store(true)
	}
	return fresh, err
}

// answers is the references as one solver. Where only some of them answer, those decide.
func (j *Jury) answers(p pace) engine.SolverFunc {
	return func(ctx context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
		first := j.references[0]
		agreed, err := first.answer(ctx, c, p)
		for _, r := range j.references[1:] {
			var other engine.Outcome
			if err == nil {
				other, err = r.answer(ctx, c, p)
			}
			took := agreed.CPU + other.CPU
			switch {
			case err != nil || !other.Answered():
			case agreed.Answered():
				err = j.doubtIfDifferent(ctx, c, agreed.Output, other.Output, "the references "+first.Path+" and "+r.Path+" differ")
			default:
				agreed, first = other, r
			}
			agreed.CPU = took
		}
		return agreed, err
	}
}

func (j *Jury) doubtIfDifferent(ctx context.Context, c problem.Case, first, second, what string) error {
	if engine.SameTokens(first, second) {
		return nil
	}
	reason, err := j.Problem.Checker(ctx, c, first, second)
	if err != nil || reason == "" {
		return err
	}
	if j.Problem.SameToken != nil {
		d := engine.FirstDifference(first, second, j.Problem.SameToken)
		reason = fmt.Sprintf("%.40q and %.40q on line %d", d.Want.Text, d.Got.Text, d.Place().Line)
	}
	return &engine.DoubtError{Case: c, Reason: what + ": " + reason}
}

// vet is asked before a wrong answer counts. One reference that is beyond doubt is enough.
func (j *Jury) vet(ctx context.Context, e engine.Example) error {
	if err := j.vetChecker(ctx, e); err != nil || e.Trust == engine.Stated {
		return err
	}
	var firstDoubt error
	for _, r := range j.references {
		err := j.vetReference(ctx, r, e)
		if !engine.IsLost(err) {
			return err
		} else if firstDoubt == nil {
			firstDoubt = err
		}
	}
	return firstDoubt
}

// vetReference has a reference give the answer again, in a fresh process, and then runs
// it under the sanitizers: brute forces overflow, and overrun their arrays.
func (j *Jury) vetReference(ctx context.Context, r *reference, e engine.Example) error {
	again, err := r.run(ctx, run.Call{Stdin: e.Case.String()}, patient, engine.Fresh)
	if err != nil {
		return err
	} else if !again.Answered() {
		return &engine.NoAnswerError{Name: r.Path, Case: e.Case, Outcome: again}
	}
	if err := j.doubtIfDifferent(ctx, e.Case, e.Answer, again.Output, fmt.Sprint(r, " gave two answers to one input")); err != nil {
		return err
	}
	sanitizer := r.sanitizer()
	if sanitizer == nil {
		return nil
	}
	found, err := sanitizer.Find(ctx, e.Case)
	if found != "" {
		return &engine.DoubtError{Case: e.Case, Reason: fmt.Sprintf("%v is at fault: %s", r, found)}
	}
	return err
}

package custom

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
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

func (j *Jury) newReference(source Program) *reference {
	r := &reference{member: j.newMember("reference", source)}
	r.sanitizer = sync.OnceValue(func() *run.Sanitizer {
		plain, err := r.built()
		if err != nil || !plain.program.Language.IsCOrCpp() {
			return nil
		}
		program, err := j.workshop.build(source, lang.Options{Sanitize: true})
		if err != nil {
			return nil // not every compiler has them
		}
		s := run.NewSanitizer(source.Path, program, plain.limits)
		j.workshop.closeLater(s)
		return s
	})
	return r
}

// chooseReference takes the first candidate that builds.
func (j *Jury) chooseReference() error {
	candidates := j.spec.Candidates
	next := func() *reference {
		for len(candidates) > 0 {
			r := j.newReference(candidates[0])
			candidates = candidates[1:]
			if err := r.ready(); err == nil {
				return r
			} else if j.references == nil {
				j.noteUnused(err)
			}
		}
		return nil
	}
	if first := next(); first != nil {
		j.references, j.spare = []*reference{first}, sync.OnceValue(next)
	}
	return nil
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
				err = j.doubtIfDifferent(ctx, c, agreed.Output, other.Output, differ(first, r))
			default:
				agreed, first = other, r
			}
			agreed.CPU = took
		}
		if engine.Trim(agreed.Output) != "" {
			j.hasPrinted.Store(true)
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

package engine

import (
	"context"
	"time"

	"github.com/refute/refute/problem"
)

const quickAnswer = 300 * time.Millisecond

// shrink finds a small case that a fresh run fails with the same verdict. At first
// only the result is checked; if it does not stand, each step is.
func (t *Trial) shrink(ctx context.Context, f *Finding, vetEach bool) {
	t.report(Shrinking)
	best, stoppedEarly := t.smallestLike(ctx, f.Original, vetEach)
	if keyOf(best.Case) == keyOf(f.Original.Case) {
		f.StoppedEarly = stoppedEarly
		return
	}
	// These runs are short, and without them an interruption would lose all the progress.
	uninterrupted := context.WithoutCancel(ctx)
	if best.Warm {
		fresh, err := t.Run(uninterrupted, best.Example, Fresh)
		if err != nil {
			return
		}
		if !fresh.Agrees(best) {
			t.freshOnly.Store(true)
			t.shrink(ctx, f, vetEach)
			return
		}
		best = fresh
	}
	if err := t.vet(uninterrupted, best); err != nil {
		if IsLost(err) && !vetEach {
			t.shrink(ctx, f, true)
		}
		return
	}
	f.Run, f.StoppedEarly = best, stoppedEarly
	t.isSteady(ctx, best)
}

func (t *Trial) smallestLike(ctx context.Context, failure Run, vetEach bool) (best Run, stoppedEarly bool) {
	mode, limit := Alone, slowShrinkTime
	if failure.Verdict.IsMistake() {
		times := min(1+len(failure.Case.String())/bytesPerShrinkTime, mostShrinkTimes)
		mode, limit = Quick, time.Duration(times)*shrinkTime
	} else if t.session.Problem.IsUsers() {
		// Its cases may be any way above the size at which the solver is too slow.
		limit = min(max(limit, slowShrinkRuns*failure.CPU), longestSlowShrink)
	}
	need := Required
	if failure.Reason == "" {
		need = Needless
	}
	ctx, stop := t.clock.withTimeout(ctx, limit)
	defer stop()

	// A reference that was quick on the failure has no reason to be slow on a part of it.
	hurry := failure.AnswerTook < quickAnswer
	failures := map[key]Run{keyOf(failure.Case): failure}
	shrinker := NewShrinker(ctx, func(c problem.Case) bool {
		r, err := t.Run(ctx, Example{Case: c, Need: need, Hurry: hurry}, mode)
		if err == nil && r.Verdict == failure.Verdict && vetEach {
			err = t.vet(ctx, r)
		}
		if err != nil && !IsLost(err) {
			stop() // the next run could not be made either
		}
		if err != nil || r.Verdict != failure.Verdict {
			return false
		}
		r.Case = nil // it may be large, and only one of them is wanted in the end
		failures[keyOf(c)] = r
		return true
	})
	shrinker.Stored, shrinker.IsGiven = t.session.Stored, failure.IsGiven
	smallest := t.session.Problem.Inputs.Shrink(shrinker, failure.Case)
	best = failures[keyOf(smallest)]
	best.Case, best.IsGiven = smallest, best.IsGiven || shrinker.legal[keyOf(smallest)]
	return best, ctx.Err() != nil
}

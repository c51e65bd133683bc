package engine

import (
	"context"
	"time"

	"github.com/refute/refute/problem"
)

const quickAnswer = 300 * time.Millisecond

// shrink finds a small case that a fresh run fails with the same verdict. At first
// only the result is checked; if it does not stand, each step is.
func (t *Campaign) shrink(ctx context.Context, f *Finding, vetEach bool) {
	t.report(Progress{Stage: Shrinking})
	best, stoppedEarly := t.smallestLike(ctx, f.Original, vetEach)
	if keyOf(best.Case) == keyOf(f.Original.Case) {
		f.StoppedEarly = stoppedEarly
		return
	}
	// These runs are short, and without them an interruption would lose all the progress.
	uninterrupted := context.WithoutCancel(ctx)
	if best.Warm {
		fresh, err := t.Run(uninterrupted, best.TestCase, Fresh)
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

// shrinkLimit is the time that a failure gets for shrinking.
func (t *Campaign) shrinkLimit(failure Run) time.Duration {
	switch {
	case failure.Verdict.IsMistake():
		times := min(1+len(failure.Case.String())/bytesPerShrinkTime, maxShrinkTimes)
		return time.Duration(times) * shrinkTime
	case t.session.Problem.IsUsers():
		// Its cases may be any way above the size at which the solver is too slow.
		return min(max(slowShrinkTime, slowShrinkRuns*failure.CPU), longestSlowShrink)
	}
	return slowShrinkTime
}

// runLike runs a candidate that is to take the place of a failure.
func (t *Campaign) runLike(ctx context.Context, failure Run, c problem.Case) (Run, error) {
	// A reference that was quick on the failure has no reason to be slow on a part of it.
	e := TestCase{Case: c, Hurry: failure.AnswerTook < quickAnswer}
	if failure.Reason == "" {
		e.Need = Needless
	}
	if failure.Verdict.IsMistake() {
		return t.Run(ctx, e, Quick)
	}
	return t.Run(ctx, e, Alone)
}

func (t *Campaign) smallestLike(ctx context.Context, failure Run, vetEach bool) (best Run, stoppedEarly bool) {
	ctx, stop := t.clock.withTimeout(ctx, t.shrinkLimit(failure))
	ahead := newLookahead(t.session.Workers, func(c problem.Case) (Run, error) { return t.runLike(ctx, failure, c) })
	defer ahead.running.Wait()
	defer stop()
	ahead.isOff = !failure.Verdict.IsMistake() // each of its runs is made alone

	failures := map[key]Run{keyOf(failure.Case): failure}
	var shrinker *Shrinker
	shrinker = NewShrinker(ctx, func(c problem.Case) bool {
		r, err := ahead.result(shrinker, c)
		failsAlike := err == nil && r.Verdict == failure.Verdict
		if failsAlike {
			failures[keyOf(c)] = r
		}
		if failsAlike && vetEach {
			r.Case = c
			err = t.vet(ctx, r)
		}
		if err != nil && !IsLost(err) {
			stop() // the next run could not be made either
		}
		return failsAlike && err == nil
	})
	shrinker.Stored, shrinker.IsGiven = t.session.Stored, failure.IsGiven
	smallest := t.session.Problem.Inputs.Shrink(shrinker, failure.Case)
	best = failures[keyOf(smallest)]
	best.Case, best.IsGiven = smallest, best.IsGiven || shrinker.legal[keyOf(smallest)]
	return best, ctx.Err() != nil
}

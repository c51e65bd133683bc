package engine

import (
	"context"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// The time for shrinking, on the campaign's clock.
const (
	shrinkTime = 6 * time.Second
	// A large case gets that time again for so many bytes, a few times over.
	bytesPerShrinkTime = 200 << 10
	maxShrinkTimes     = 8

	// A failure that passes a limit gets at least this, or else the time of a few such runs.
	slowShrinkTime = 3 * time.Second
	slowShrinkRuns = 4
)

// shrink finds a small case that a fresh run fails with the same verdict. At first only the
// result's answer is cross-checked. If that does not stand, it starts again and checks each step.
func (c *Campaign) shrink(ctx context.Context, f *Finding, crossCheckEach bool) {
	c.Report(i18n.M("shrinking"))
	best, stoppedEarly := c.smallestLike(ctx, f.Original, crossCheckEach)
	if keyOf(best.Case) == keyOf(f.Original.Case) {
		f.StoppedEarly = stoppedEarly
		return
	}
	// These runs are mostly short, and without them an interruption would lose all the progress.
	lastSteps, cancel := withGrace(ctx)
	defer cancel()
	if best.Warm {
		fresh, err := c.rerun(lastSteps, best, Fresh)
		if err != nil {
			f.StoppedEarly = ctx.Err() != nil
			return
		}
		if !c.warm.Compare(best, fresh) {
			c.shrink(ctx, f, crossCheckEach)
			return
		}
		best = fresh
	}
	err := c.crossCheck(lastSteps, &best)
	if isStillInDoubt := f.Original.Inconclusive != nil && best.Inconclusive != nil; err != nil && !isStillInDoubt {
		f.StoppedEarly = ctx.Err() != nil
		if IsDiscarded(err) && !crossCheckEach {
			c.shrink(ctx, f, true)
		}
		return
	}
	f.Run, f.StoppedEarly = best, stoppedEarly
	c.isDeterministic(ctx, best)
}

// shrinkLimit is the time that a failure gets for shrinking.
func (c *Campaign) shrinkLimit(failure Run) time.Duration {
	if c.session.ShrinkBudget > 0 {
		return c.session.ShrinkBudget
	}
	if failure.Verdict.IsMistake() {
		times := min(1+len(failure.Case.String())/bytesPerShrinkTime, maxShrinkTimes)
		return time.Duration(times) * shrinkTime
	}
	return max(slowShrinkTime, min(slowShrinkRuns*failure.CPU, c.session.MaxSlowShrink))
}

// requestLike says how to run the candidates that are to take the place of a failure.
func requestLike(failure Run) (request Request) {
	// An oracle that was quick on the failure has no reason to be slow on a part of it.
	const quickAnswer = 300 * time.Millisecond
	if failure.AnswerTook < quickAnswer {
		request.Effort = ShortEffort
	}
	if failure.Verdict != WA || !failure.HasAnswer() {
		request.Need = Needless
	}
	if !failure.Verdict.IsMistake() {
		request.Mode = Alone
	}
	return request
}

func (c *Campaign) smallestLike(ctx context.Context, failure Run, crossCheckEach bool) (best Run, stoppedEarly bool) {
	ctx, stop := c.WithTimeout(ctx, c.shrinkLimit(failure))
	request := requestLike(failure)
	ahead := newLookahead(c.session.Workers, func(candidate problem.Case) (Run, error) {
		return c.Run(ctx, TestCase{Case: candidate, Group: failure.Group}, request)
	})
	defer ahead.running.Wait()
	defer stop()
	ahead.isOff = request.Mode == Alone

	failures := map[key]Run{keyOf(failure.Case): failure}
	var shrinker *Shrinker
	shrinker = NewShrinker(ctx, func(candidate problem.Case) bool {
		r, err := ahead.result(shrinker, candidate)
		isLessSure := failure.Condition.IsZero() && !r.Condition.IsZero()
		failsAlike := err == nil && r.Verdict == failure.Verdict && !isLessSure
		if failsAlike {
			failures[keyOf(candidate)] = r
		}
		if failsAlike && crossCheckEach {
			r.Case = candidate
			err = c.crossCheck(ctx, &r)
		}
		if err != nil && !IsDiscarded(err) {
			stop() // the next run could not be made either
		}
		return failsAlike && err == nil
	})
	shrinker.Stored, shrinker.IsGiven = c.session.Stored, failure.Origin.IsFromOutside() || failure.Origin.IsSaved()
	smallest := c.session.Problem.Inputs.Shrink(shrinker, failure.Case)

	best = failures[keyOf(smallest)]
	best.Case = smallest
	if best.Origin == Generated && shrinker.given[keyOf(smallest)] {
		best.Origin = Given
	}
	return best, ctx.Err() != nil
}

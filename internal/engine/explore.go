package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"

	"github.com/refute/refute/internal/i18n"
)

// Explore runs the stored cases, then generated ones, and returns the confirmed
// failure that comes first in that order, or nil. If there is none but the oracle is in
// doubt about one, it returns that, with [Run.Inconclusive] set. Unless the guide adapts to the runs,
// which one that is does not depend on the number of workers.
func (c *Campaign) Explore(ctx context.Context) (*Run, error) {
	stored, cases := len(c.session.Stored), &storedCases{campaign: c}
	// The first case runs by itself, so a solver that hangs is timed only once.
	alone := min(stored, 1)
	failure, err := c.exploreRange(ctx, 0, alone, cases)
	if failure == nil && err == nil {
		failure, err = c.exploreRange(ctx, alone, stored, cases)
	}
	if failure == nil && err == nil {
		failure, err = c.exploreGenerated(ctx)
	}
	if failure == nil && err == nil {
		err = c.WhyNoPass()
	}
	if inconclusive, is := errors.AsType[*InconclusiveError](err); is && inconclusive.failure != nil {
		return inconclusive.failure, nil
	}
	return failure, err
}

func (c *Campaign) exploreGenerated(ctx context.Context) (*Run, error) {
	s := c.session
	supply := generatedCases{campaign: c, workedBefore: c.clock.read().worked}
	switch {
	case c.guide == nil:
	case s.Count != ByBudget:
		return c.exploreRange(ctx, 0, s.Count, supply)
	case s.Budget > 0:
		return c.exploreRange(ctx, 0, math.MaxInt, supply)
	}
	return nil, nil
}

// exploreRange runs the cases of a supply from first up to end, or to its own end.
// A sweep stops at a failure. If that is not confirmed, the next sweep goes on behind it.
func (c *Campaign) exploreRange(ctx context.Context, first, end int, cases supply) (*Run, error) {
	for {
		s := &sweep{campaign: c, cases: cases, next: first, counted: first, end: end, done: map[int]*countedRun{}}
		var workers sync.WaitGroup
		for range c.session.Workers.count {
			workers.Go(func() { s.work(ctx) })
		}
		workers.Wait()
		if s.failure == nil {
			return nil, s.err
		}
		if failure, err := c.confirm(ctx, *s.failure); failure != nil || err != nil {
			return failure, err
		}
		first = s.end
	}
}

// A sweep runs the cases numbered from next up to end, in parallel. The campaign's
// lock guards it.
type sweep struct {
	campaign  *Campaign
	cases     supply
	next, end int
	failure   *Run // the case just before end
	err       error

	// Inputs are counted in order, so that the count does not depend on the workers.
	counted int
	done    map[int]*countedRun // run but not yet counted; nil for a case that was discarded
}

func (s *sweep) work(ctx context.Context) {
	for {
		number, plan := s.take()
		if plan == nil {
			return
		}
		r, err := s.campaign.makeAndRun(ctx, plan)
		s.record(number, r, err)
	}
}

func (s *sweep) take() (number int, plan *Plan) {
	s.campaign.mu.Lock()
	defer s.campaign.mu.Unlock()
	if s.next >= s.end || s.err != nil {
		return 0, nil
	}
	number, plan = s.next, s.cases.plan(s.next)
	if plan != nil {
		s.next++
	}
	return number, plan
}

func (s *sweep) record(number int, r Run, err error) {
	var counted *countedRun
	if err == nil {
		counted = toCount(r)
	}
	c := s.campaign
	c.mu.Lock()
	defer c.mu.Unlock()
	if number >= s.end { // an earlier case has failed meanwhile
		return
	}
	s.cases.learn(number, r, err)
	if r.unanswered != nil && !r.unanswered.WasSlow() && r.unanswered.Name != "" {
		c.countUnanswered(r.unanswered) // the case was still run, but a crash should be known
	}
	switch {
	case errors.Is(err, ErrRepeated):
	case IsDiscarded(err):
		s.err = cmp.Or(s.err, c.discard(err))
	case err != nil:
		s.err = cmp.Or(s.err, err)
		return
	case r.Verdict == AC:
		c.notePass(r)
	default:
		s.failure, s.end = &r, number+1
	}
	s.done[number] = counted
	s.count()
	if left := s.cases.storedLeft(s.counted); left > 0 {
		c.Report(i18n.M("%d cases, and %d stored ones to go", c.Cases, left))
	} else {
		c.Report(i18n.M("%d cases", c.Cases))
	}
}

// count tallies the cases that no unfinished one comes before.
func (s *sweep) count() {
	c := s.campaign
	for ; s.counted < s.end; s.counted++ {
		r, isDone := s.done[s.counted]
		if !isDone {
			break
		}
		delete(s.done, s.counted)
		if r != nil && !c.seen[r.input] {
			c.seen.add(r.input)
			c.count(r)
		}
	}
}

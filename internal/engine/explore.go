package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
)

// Explore runs the stored cases, then generated ones, and returns the confirmed
// failure that comes first in that order, or nil. Unless a guide chooses the cases,
// which one that is does not depend on the number of workers.
func (t *Campaign) Explore(ctx context.Context) (*Run, error) {
	stored, cases := len(t.session.Stored), &storedCases{trial: t}
	// The first case runs by itself, so a solver that hangs is timed only once.
	alone := min(stored, 1)
	failure, err := t.exploreRange(ctx, 0, alone, cases)
	if failure == nil && err == nil {
		failure, err = t.exploreRange(ctx, alone, stored, cases)
	}
	if failure == nil && err == nil {
		failure, err = t.exploreGenerated(ctx)
	}
	if failure == nil && err == nil {
		err = t.Inconclusive()
	}
	return failure, err
}

func (t *Campaign) exploreGenerated(ctx context.Context) (*Run, error) {
	s := t.session
	supply := generatedCases{trial: t, guide: t.Guide, workedBefore: t.clock.read().worked}
	if supply.guide == nil {
		supply.guide = seedAlone{s}
	}
	switch {
	case s.Count != ByBudget:
		return t.exploreRange(ctx, 0, s.Count, supply)
	case s.Budget > 0:
		return t.exploreRange(ctx, 0, math.MaxInt, supply)
	}
	return nil, nil
}

// exploreRange runs the cases of a supply from first up to end, or to its own end.
// A sweep stops at a suspect; if that is a false alarm, the next goes on behind it.
func (t *Campaign) exploreRange(ctx context.Context, first, end int, cases supply) (*Run, error) {
	for {
		s := &sweep{trial: t, cases: cases, next: first, counted: first, end: end, done: map[int]*key{}}
		var workers sync.WaitGroup
		for range t.session.Workers.count {
			workers.Go(func() { s.work(ctx) })
		}
		workers.Wait()
		if s.suspect == nil {
			return nil, s.err
		}
		if failure, err := t.confirm(ctx, *s.suspect); failure != nil || err != nil {
			return failure, err
		}
		first = s.end
	}
}

// A sweep runs the cases numbered from next up to end, in parallel. The trial's
// lock guards it.
type sweep struct {
	trial     *Campaign
	cases     supply
	next, end int
	suspect   *Run // the case just before end
	err       error

	// Inputs are counted in order, so that the count does not depend on the workers.
	counted int
	done    map[int]*key // run but not yet counted; nil for a case that was lost
}

func (s *sweep) work(ctx context.Context) {
	for {
		number, makeCase, mode := s.take()
		if makeCase == nil {
			return
		}
		r, err := s.trial.makeAndRun(ctx, mode, makeCase)
		s.record(number, r, err)
	}
}

func (s *sweep) take() (number int, makeCase func() (TestCase, error), mode Mode) {
	s.trial.mu.Lock()
	defer s.trial.mu.Unlock()
	if s.next >= s.end || s.err != nil {
		return 0, nil, mode
	}
	number, makeCase = s.next, s.cases.plan(s.next)
	if makeCase != nil {
		s.next++
	}
	return number, makeCase, s.cases.mode(number)
}

func (s *sweep) record(number int, r Run, err error) {
	var input *key
	if err == nil {
		input = new(keyOf(r.Case))
	}
	t := s.trial
	t.mu.Lock()
	defer t.mu.Unlock()
	if number >= s.end { // an earlier case has failed meanwhile
		return
	}
	s.cases.learn(number, r, err)
	switch {
	case errors.Is(err, ErrRepeated):
	case IsLost(err):
		t.noteLoss(err)
		s.err = cmp.Or(s.err, t.lossesEnd(false))
	case err != nil:
		s.err = cmp.Or(s.err, err)
		return
	case r.Verdict == AC:
		t.notePass(r)
	default:
		s.suspect, s.end = &r, number+1
	}
	s.done[number] = input
	s.count()
	t.report(Progress{Stage: Exploring, Cases: t.Cases, StoredLeft: s.cases.storedLeft(s.counted)})
}

// count tallies the cases that no unfinished one comes before.
func (s *sweep) count() {
	t := s.trial
	for ; s.counted < s.end; s.counted++ {
		input, isDone := s.done[s.counted]
		if !isDone {
			break
		}
		delete(s.done, s.counted)
		if input != nil && !t.seen[*input] {
			t.seen.add(*input)
			t.Cases++
		}
	}
}

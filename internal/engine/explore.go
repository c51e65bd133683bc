package engine

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

// Explore runs the stored cases, then generated ones, and returns the confirmed
// failure that comes first in that order, or nil. Which one that is does not
// depend on the number of workers.
func (t *Trial) Explore(ctx context.Context) (*Run, error) {
	s := t.session
	stored := len(s.Stored)
	// The first case runs by itself, so a solver that hangs is timed only once.
	alone := min(stored, 1)
	failure, err := t.exploreRange(ctx, 0, alone, never)
	if failure == nil && err == nil {
		failure, err = t.exploreRange(ctx, alone, stored, never)
	}
	if failure == nil && err == nil {
		failure, err = t.exploreGenerated(ctx)
	}
	if failure == nil && err == nil && t.Cases == 0 && t.Lost > 0 {
		err = errors.New("the reference answered none of the cases")
	}
	return failure, err
}

func never() bool { return false }

func (t *Trial) exploreGenerated(ctx context.Context) (*Run, error) {
	s := t.session
	first := len(s.Stored)
	if s.Count >= 0 {
		count := min(s.Count, math.MaxInt-first)
		return t.exploreRange(ctx, first, first+count, never)
	}
	start := t.clock.read().worked
	return t.exploreRange(ctx, first, math.MaxInt, func() bool {
		worked := t.clock.read().worked - start
		return worked/time.Duration(s.Workers.count) >= s.Budget
	})
}

// exploreRange runs the cases numbered from first up to end, or until time is up.
// A sweep stops at a suspect; if that is a false alarm, the next goes on behind it.
func (t *Trial) exploreRange(ctx context.Context, first, end int, timeIsUp func() bool) (*Run, error) {
	for {
		s := &sweep{trial: t, next: first, counted: first, end: end, timeIsUp: timeIsUp, done: map[int]*key{}}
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
	trial     *Trial
	next, end int
	timeIsUp  func() bool
	suspect   *Run // the case just before end
	err       error

	// Inputs are counted in order, so that the count does not depend on the workers.
	counted int
	done    map[int]*key // run but not yet counted; nil for a case that was lost
}

func (s *sweep) work(ctx context.Context) {
	session := s.trial.session
	for {
		number, ok := s.take()
		if !ok {
			return
		}
		mode := Quick
		if number < len(session.Stored) {
			mode = Fresh
		}
		r, err := s.trial.makeAndRun(ctx, mode, func() (Example, error) { return session.Example(number) })
		s.record(number, r, err)
	}
}

func (s *sweep) take() (number int, ok bool) {
	s.trial.mu.Lock()
	defer s.trial.mu.Unlock()
	if s.next >= s.end || s.err != nil || s.timeIsUp() {
		return 0, false
	}
	s.next++
	return s.next - 1, true
}

func (s *sweep) record(number int, r Run, err error) {
	var input *key
	if err == nil {
		input = new(keyOf(r.Case))
	}
	t := s.trial
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case number >= s.end: // an earlier case has failed meanwhile
		return
	case isLost(err):
	case err != nil:
		s.err = errors.Join(s.err, err)
		return
	case r.Verdict == AC:
		t.notePass(r)
	default:
		s.suspect, s.end = &r, number+1
	}
	if isStored := number < len(t.session.Stored); isStored && input != nil && r.Answered() {
		t.storedRuns[*input] = r
	}
	s.done[number] = input
	s.count()
	t.report(Exploring)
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
		if input == nil {
			t.Lost++
		} else {
			t.seen[*input] = true
		}
	}
	t.Cases = len(t.seen)
}

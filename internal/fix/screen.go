package fix

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run/lang"
)

// casesToScreen is how many generated cases the screen starts with.
const casesToScreen = 40

// A screen is a few cases that rule out wrong edits cheaply. It is safe for concurrent use.
type screen struct {
	session *engine.Session

	mu sync.Mutex
	// probes has the counterexample first.
	probes []*probe
}

// A probe is a case of the screen.
type probe struct {
	engine.TestCase
	// unedited is what the program does on it without an edit, and isFailed whether that is wrong.
	unedited engine.Outcome
	isFailed bool
	// limit is how long an edit may run on it.
	limit            time.Duration
	runs, rejections int
}

// How long an edit may run, given what the unedited program needed. Many edits make a loop endless.
const (
	slowdown    = 5
	minRunTime  = 25 * time.Millisecond
	timePerByte = time.Microsecond // since the unedited program may have crashed early
	// maxCheapTime is the most that a case may take to be worth screening with.
	maxCheapTime = 200 * time.Millisecond
)

// setUpScreen runs the unedited program on the first cases, unless that has been done.
func (s *search) setUpScreen(ctx context.Context) {
	if s.screen.probes != nil {
		return
	}
	cheapTime := maxCheapTime
	if s.finding.Verdict.IsMistake() {
		s.screen.add(ctx, s.control(), s.finding.TestCase, s.Limits.CPU)
		cheapTime += 2 * s.screen.probes[0].unedited.CPU
	} else {
		s.screen.add(ctx, s.control(), s.finding.TestCase, cheapTime)
	}
	const maxCheapBytes, maxTimeInAll = 2000, 200 * time.Millisecond
	var spent time.Duration
	first := s.pool.cases[:min(len(s.pool.cases), casesToScreen)]
	for _, tc := range slices.Concat([]engine.TestCase{s.finding.Original.TestCase}, first) {
		if spent < maxTimeInAll && s.session.Problem.CanCheck(tc) && len(tc.Case.String()) <= maxCheapBytes {
			spent += s.screen.add(ctx, s.control(), tc, cheapTime).unedited.CPU
		}
	}
}

// control returns a build of the unedited program that is as slow as any edit's: a bundle is not optimized.
func (s *search) control() *mutant.Batch {
	holdsUnedited := func(b *mutant.Batch) bool { return b.Bundle != nil && b.Bundle.Has(lang.Unedited) }
	if i := slices.IndexFunc(s.batches, holdsUnedited); i >= 0 {
		return s.batches[i]
	}
	return s.unedited
}

// add runs the unedited program on a case, for at most so long, and makes the case a probe.
func (s *screen) add(ctx context.Context, control *mutant.Batch, tc engine.TestCase, limit time.Duration) *probe {
	p := &probe{TestCase: tc}
	_ = s.session.Workers.Do(ctx, func() (err error) { // after an error the probe counts as failed
		p.unedited, err = control.Run(ctx, lang.Unedited, tc, limit)
		p.isFailed = err != nil || !s.accepts(ctx, tc, p.unedited)
		return err
	})
	// A checker that gets an edit's own output as the answer would pass one that always says "impossible".
	if !p.isFailed && !tc.HasAnswer() && s.session.Problem.CanCheck(tc) {
		p.TestCase = tc.WithAnswer(p.unedited.Output, engine.Computed)
	}
	p.limit = minRunTime + timePerByte*time.Duration(len(tc.Case.String()))
	if isEndless := p.unedited.CPU > limit*3/4 || p.unedited.Ending == engine.Flooded; !isEndless {
		p.limit += slowdown * p.unedited.CPU
	} else if !p.isFailed || len(s.probes) > 0 {
		p.limit += limit
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.probes = append(s.probes, p)
	return p
}

func (s *screen) accepts(ctx context.Context, tc engine.TestCase, o engine.Outcome) bool {
	p := s.session.Problem
	if !o.Answered() || !p.CanCheck(tc) {
		return o.Answered()
	}
	mismatch, err := p.Checker(ctx, tc, o.Output)
	return mismatch == nil && err == nil
}

// isFaithful reports whether a bundle fails as the program does, when it runs without an edit. One
// with undefined behaviour may pass there, and then so would every edit that changes nothing.
func (s *screen) isFaithful(ctx context.Context, b *mutant.Batch) bool {
	if !b.Bundle.Has(lang.Unedited) {
		return false
	}
	passes, _ := s.try(ctx, b, lang.Unedited)
	return !passes
}

// inOrder returns the probes, those first that rule out the most edits in a second.
func (s *screen) inOrder() []*probe {
	const overhead = time.Millisecond
	s.mu.Lock()
	defer s.mu.Unlock()
	yield := func(p *probe) float64 {
		expected := 0.2 // of the edits, before any has been tried
		if p == s.probes[0] {
			expected = 1
		} else if p.isFailed {
			expected = 0.6
		}
		const weightOfExpected = 10
		share := (float64(p.rejections) + weightOfExpected*expected) / float64(p.runs+weightOfExpected)
		return share / (p.unedited.CPU + overhead).Seconds()
	}
	rest := slices.SortedStableFunc(slices.Values(s.probes[1:]), func(a, b *probe) int { return cmp.Compare(yield(b), yield(a)) })
	// The counterexample goes first unless it is far slower, since it shows which edits have no effect.
	const bonus = 3
	place := slices.IndexFunc(rest, func(p *probe) bool { return yield(p) <= bonus*yield(s.probes[0]) })
	if place < 0 {
		place = len(rest)
	}
	return slices.Insert(rest, place, s.probes[0])
}

// try reports whether an edit passes every probe, and whether it may have any effect on the counterexample.
func (s *screen) try(ctx context.Context, b *mutant.Batch, number int) (passes, hasEffect bool) {
	for _, p := range s.inOrder() {
		var o engine.Outcome
		err := s.session.Workers.Do(ctx, func() (err error) {
			o, err = b.Run(ctx, number, p.TestCase, p.limit)
			passes = err == nil && s.accepts(ctx, p.TestCase, o)
			return err
		})
		passes = passes && err == nil
		s.mu.Lock()
		p.runs++
		if !passes {
			p.rejections++
		}
		isCounterexample := p == s.probes[0]
		s.mu.Unlock()
		if !passes {
			return false, !isCounterexample || o.Ending != p.unedited.Ending || o.Output != p.unedited.Output
		}
	}
	return true, true
}

func (s *search) passesScreen(ctx context.Context, c *candidate) bool {
	passes, _ := s.screen.try(ctx, c.batch, c.number)
	return passes
}

// screenReady screens the edits that are ready, in order, until one survives. It returns the
// survivors, the cheapest first.
func (s *search) screenReady(ctx context.Context) (survivors []*candidate) {
	var (
		taken       atomic.Int64
		hasSurvivor atomic.Bool
		workers     sync.WaitGroup
	)
	passes := make([]bool, len(s.ready))
	work := func() {
		for !hasSurvivor.Load() && ctx.Err() == nil {
			i := int(taken.Add(1)) - 1
			if i >= len(s.ready) {
				return
			}
			if c := s.ready[i]; !s.isOnAFixedLine(c) {
				var hasEffect bool
				passes[i], hasEffect = s.screen.try(ctx, c.batch, c.number)
				hasSurvivor.CompareAndSwap(false, passes[i])
				s.queue.noteRun(c, hasEffect)
				s.report(i18n.M("looking for an edit: %d tried", s.queue.tried()))
			}
		}
	}
	for range s.session.Workers.Count() {
		workers.Go(work)
	}
	workers.Wait()

	screened := min(int(taken.Load()), len(s.ready))
	for i, c := range s.ready[:screened] {
		if passes[i] {
			survivors = append(survivors, c)
		}
	}
	s.ready = s.ready[screened:]
	return survivors
}

package oracle

import (
	"context"
	"slices"

	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
)

// The limits of one [Problem.Shrink], in calls of fails.
const (
	shrinkTries  = 20_000
	triesPerSize = 100
	wanderSteps  = 200
	shortenSteps = 400
)

// Shrink returns a small case that fails, given one. It calls fails with valid
// cases only, once each, and in an order that depends only on the results.
//
// First it shrinks step by step, to a case from which no step leads to another
// that fails. To get out of that minimum it tries smaller boards, stored and
// generated, and then small changes that keep the size. If ctx is done first, it
// returns the best so far.
func (p *Problem) Shrink(ctx context.Context, c problem.Case, fails func(problem.Case) bool) problem.Case {
	s := shrink.New(ctx, p.passes, shrinkTries, fails)
	return p.shorten(s, p.minimize(s, c, p.storedCases()))
}

// shorten looks for a local minimum that is less to follow than c, which is one:
// fewer coloured cells can make a much longer game. It walks by small changes that
// add no weight, so most of them cost no run, and shrinks from where it gets.
func (p *Problem) shorten(s *shrink.Shrinker, c problem.Case) problem.Case {
	if c.Size() > 5 {
		return c // it needs its size or its length, and small changes seldom keep the failure
	}
	best, source := c, stress.NewSource(1, 0, 0)
	for range p.shortenings {
		walker := best
		for i := 0; i < shortenSteps && !s.Spent(); i++ {
			if next := p.generator.Mutate(source, p.generator.Mutate(source, walker)); p.compare(next, walker) < i%2 && s.Fails(next) {
				walker = next
			}
		}
		if walker = s.Shrink(walker); p.compare(walker, best) < 0 {
			best = walker
		}
	}
	return best
}

// minimize shrinks c, and may start over from the stored cases, which are by size.
func (p *Problem) minimize(s *shrink.Shrinker, c problem.Case, stored []Example) problem.Case {
	best := c
	consider := func(c problem.Case) {
		if c = s.Shrink(c); p.compare(c, best) < 0 {
			best = c
		}
	}
	// Runs on a large board are slow, so look for a smaller start before all else.
	if start := smallerStart(s, c.Size(), 10, func(size, i int) problem.Case { return nthOfSize(stored, size, i) }); start != nil {
		c = start
	}
	best = s.Shrink(c)
	for _, draw := range []func(size, i int) problem.Case{
		func(size, i int) problem.Case { return nthOfSize(stored, size, i) },
		p.generator.Plain,
	} {
		if start := smallerStart(s, best.Size(), triesPerSize, draw); start != nil {
			consider(start)
		}
	}
	if best.Size() == 1 {
		return best
	}
	walker, source := best, stress.NewSource(0, 0, 0)
	for step := 1; step <= wanderSteps && !s.Spent(); step++ {
		if next := p.generator.Mutate(source, walker); s.Fails(next) {
			walker = next
		}
		if step%40 == 0 {
			consider(walker)
		}
	}
	return best
}

// smallerStart returns the first drawn case below the size that fails, or nil.
// draw returns nil when it has no more cases of a size.
func smallerStart(s *shrink.Shrinker, below, tries int, draw func(size, i int) problem.Case) problem.Case {
	for size := 1; size < below; size++ {
		for i := 0; i < tries && !s.Spent(); i++ {
			c := draw(size, i)
			if c == nil {
				break
			}
			if s.Fails(c) {
				return c
			}
		}
	}
	return nil
}

func nthOfSize(sorted []Example, size, i int) problem.Case {
	first, _ := slices.BinarySearchFunc(sorted, size, func(e Example, size int) int { return e.Case.Size() - size })
	if i += first; i < len(sorted) && sorted[i].Case.Size() == size {
		return sorted[i].Case
	}
	return nil
}

// compare orders cases from the easiest to follow.
func (p *Problem) compare(a, b problem.Case) int {
	if a.Size() != b.Size() {
		return a.Size() - b.Size()
	}
	return slices.Compare(p.weight(a, p.solve(a)), p.weight(b, p.solve(b)))
}

package game

import (
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// These limit the search for a way out of a local minimum.
const (
	quickTriesPerSize = 10
	triesPerSize      = 100
	walkSteps         = 200
	walkShrinkEvery   = 40
	shortenSteps      = 400
	// A case that is still larger after shrinking fails because of its size or its length,
	// so small changes seldom keep it failing.
	largestToShorten = 5
)

// The seeds of the searches that must give the same result every time.
const (
	plainSeed       = 0
	walkSeed        = 0
	shortenSeed     = 1
	surveySeed      = 2
	randomCasesSeed = 3
	driftSeed       = 4
)

// allStored returns the cases of the suite, and then the probes of every fault.
func (p *typed[C]) allStored() (cases []C) {
	for _, e := range slices.Concat(p.Suite(), p.Probes("*")) {
		cases = append(cases, e.Case.(C))
	}
	return cases
}

// Shrink applies the passes until none of them gives another failing case. To get out of
// that local minimum it tries smaller boards, stored and generated, and then small changes
// that keep the size.
func (p *typed[C]) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	stored := p.allStored()
	return engine.Repeatable(s, func(s *engine.Shrinker) C { return p.shrink(s, c, stored) })
}

func (p *typed[C]) shrink(s *engine.Shrinker, c problem.Case, stored []C) C {
	r := &p.rules
	// A program that fails on everything would otherwise get the longest search.
	if s.Fails(r.Simplest) {
		return r.Simplest.Clone()
	}
	shrinkFrom := func(start problem.Case) C { return r.shorten(s, r.Minimize(s, start.(C), stored)) }
	best := shrinkFrom(c)
	if !s.IsGiven {
		return best
	}
	// The suite has not been run, and its first failure is often a better start.
	for _, e := range p.Suite() {
		if e.Case.Size() <= r.ProbeSize && s.Fails(e.Case) {
			return r.easier(best, shrinkFrom(e.Case))
		}
	}
	return best
}

// compare orders cases from the easiest to follow.
func (r *Rules[C]) compare(a, b C) int {
	if a.Size() != b.Size() {
		return a.Size() - b.Size()
	}
	return slices.Compare(r.Weight(a, r.Solve(a)), r.Weight(b, r.Solve(b)))
}

// easier returns the case that is easier to follow; of equals, the first.
func (r *Rules[C]) easier(first, second C) C {
	if r.compare(second, first) < 0 {
		return second
	}
	return first
}

// Minimize shrinks c. It starts over from one of the stored cases if a smaller one fails.
func (r *Rules[C]) Minimize(s *engine.Shrinker, c C, stored []C) C {
	fromStore := sourceOf(stored)
	// Runs on a large board are slow, so look for a smaller start before all else.
	if start, found := smallerStart(s, c.Size(), quickTriesPerSize, fromStore); found {
		c = start
	}
	best := engine.Descend(s, c, r.Passes)
	for _, draw := range []caseSource[C]{fromStore, r.Generator.plain} {
		if start, found := smallerStart(s, best.Size(), triesPerSize, draw); found {
			best = r.easier(best, engine.Descend(s, start, r.Passes))
		}
	}
	if best.Size() == 1 {
		return best
	}
	return r.walk(s, best)
}

// walk is a random walk among failing cases, which shrinks the current one now and then.
func (r *Rules[C]) walk(s *engine.Shrinker, best C) C {
	walker, rng := best, NewRandom(walkSeed, 0, AnySize)
	for step := 1; step <= walkSteps && !s.Spent(); step++ {
		if next := r.Generator.Perturb(rng, walker); s.Fails(next) {
			walker = next
		}
		if step%walkShrinkEvery == 0 {
			best = r.easier(best, engine.Descend(s, walker, r.Passes))
		}
	}
	return best
}

// shorten looks for a case of lower weight than best, which is a local minimum. That is
// needed because a simpler board can make a much longer game. It makes a random walk that
// never adds weight, so most changes are refused without a run, and then shrinks again.
func (r *Rules[C]) shorten(s *engine.Shrinker, best C) C {
	if best.Size() > largestToShorten {
		return best
	}
	rng := NewRandom(shortenSeed, 0, AnySize)
	for range r.Shortenings {
		walker := best
		for step := 0; step < shortenSteps && !s.Spent(); step++ {
			next := r.Generator.Perturb(rng, r.Generator.Perturb(rng, walker))
			order := r.compare(next, walker)
			mayGoSideways := step%2 == 1
			isWorthARun := order < 0 || order == 0 && mayGoSideways
			if isWorthARun && s.Fails(next) {
				walker = next
			}
		}
		best = r.easier(best, engine.Descend(s, walker, r.Passes))
	}
	return best
}

// A caseSource returns case i of a size, or false when it has no more of that size.
type caseSource[C any] func(size, i int) (C, bool)

func (g *Generator[C]) plain(size, i int) (c C, found bool) {
	if size < g.MinSize || size > g.MaxSize {
		return c, false
	}
	return g.Plain(NewRandom(plainSeed, i, size))
}

// sourceOf returns a source of the given cases of each size, in their order.
func sourceOf[C problem.Case](cases []C) caseSource[C] {
	ofSize := map[int][]C{}
	for _, c := range cases {
		ofSize[c.Size()] = append(ofSize[c.Size()], c)
	}
	return func(size, i int) (c C, found bool) {
		if i >= len(ofSize[size]) {
			return c, false
		}
		return ofSize[size][i], true
	}
}

// smallerStart returns the first drawn case below a size that fails.
func smallerStart[C problem.Case](s *engine.Shrinker, below, tries int, draw caseSource[C]) (start C, found bool) {
	for size := 1; size < below; size++ {
		for i := 0; i < tries && !s.Spent(); i++ {
			c, drawn := draw(size, i)
			if !drawn {
				break
			}
			if s.Fails(c) {
				return c, true
			}
		}
	}
	return start, false
}

package game

import (
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// The effort that goes to getting out of a local minimum.
const (
	quickTriesPerSize = 10
	triesPerSize      = 100
	wanderSteps       = 200
	wanderShrinkEvery = 40
	shortenSteps      = 400
	// A larger case needs its size or its length, and small changes seldom keep it failing.
	largestToShorten = 5
)

// The seeds of the searches that must give the same result every time.
const (
	plainSeed   = 0
	wanderSeed  = 0
	shortenSeed = 1
	surveySeed  = 2
)

// allStored returns the cases of the suite, and then the probes of every fault.
func (p *typed[C]) allStored() (cases []C) {
	for _, e := range slices.Concat(p.Suite(), p.Probes("*")) {
		cases = append(cases, e.Case.(C))
	}
	return cases
}

// Shrink goes step by step to a case from which no step leads to another that
// fails. To get out of that minimum it tries smaller boards, stored and generated,
// and then small changes that keep the size.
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
	shrinkFrom := func(start problem.Case) C { return r.shorten(s, r.minimize(s, start.(C), stored)) }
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

// minimize shrinks c, and may start over from one of the stored cases.
func (r *Rules[C]) minimize(s *engine.Shrinker, c C, stored []C) C {
	fromStore := drawerOf(stored)
	// Runs on a large board are slow, so look for a smaller start before all else.
	if start, found := smallerStart(s, c.Size(), quickTriesPerSize, fromStore); found {
		c = start
	}
	best := engine.Descend(s, c, r.Passes)
	for _, draw := range []drawer[C]{fromStore, r.Generator.plain} {
		if start, found := smallerStart(s, best.Size(), triesPerSize, draw); found {
			best = r.easier(best, engine.Descend(s, start, r.Passes))
		}
	}
	if best.Size() == 1 {
		return best
	}
	return r.wander(s, best)
}

// wander walks among failing cases by small changes, and shrinks now and then.
func (r *Rules[C]) wander(s *engine.Shrinker, best C) C {
	walker, rng := best, NewRandom(wanderSeed, 0, AnySize)
	for step := 1; step <= wanderSteps && !s.Spent(); step++ {
		if next := r.Generator.Mutate(rng, walker); s.Fails(next) {
			walker = next
		}
		if step%wanderShrinkEvery == 0 {
			best = r.easier(best, engine.Descend(s, walker, r.Passes))
		}
	}
	return best
}

// shorten looks for a local minimum that is less to follow than best, which is one:
// a plainer board can make a much longer game. It walks by small changes that add
// no weight, so most of them cost no run, and shrinks from where it gets.
func (r *Rules[C]) shorten(s *engine.Shrinker, best C) C {
	if best.Size() > largestToShorten {
		return best
	}
	rng := NewRandom(shortenSeed, 0, AnySize)
	for range r.Shortenings {
		walker := best
		for step := 0; step < shortenSteps && !s.Spent(); step++ {
			next := r.Generator.Mutate(rng, r.Generator.Mutate(rng, walker))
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

// A drawer returns case i of a size, or false when it has no more of that size.
type drawer[C any] func(size, i int) (C, bool)

func (g *Generator[C]) plain(size, i int) (c C, found bool) {
	if size < g.MinSize || size > g.MaxSize {
		return c, false
	}
	return g.Plain(NewRandom(plainSeed, i, size))
}

// drawerOf hands out the given cases of each size, in their order.
func drawerOf[C problem.Case](cases []C) drawer[C] {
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
func smallerStart[C problem.Case](s *engine.Shrinker, below, tries int, draw drawer[C]) (start C, found bool) {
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

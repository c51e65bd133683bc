package engine

import (
	"context"

	"github.com/refute/refute/problem"
)

// shrinkTries bounds the runs of one shrinker, also where there is no time limit.
const shrinkTries = 20_000

// A Shrinker says which candidates fail. It remembers, since most of them come up
// again and again.
type Shrinker struct {
	ctx      context.Context
	fails    func(problem.Case) bool
	verdicts map[key]bool
	given    map[key]bool
	// search, if not nil, makes again the search that is under way; see [Repeatable].
	search func(*Shrinker)

	// Stored are the session's stored cases, for inputs that go by what cases look like.
	Stored []TestCase
	// IsGiven is set if the case to shrink is the user's.
	IsGiven bool
}

// NewShrinker returns a shrinker that calls fails on valid cases only, once each,
// and not after ctx is done.
func NewShrinker(ctx context.Context, fails func(problem.Case) bool) *Shrinker {
	return &Shrinker{ctx: ctx, fails: fails, verdicts: map[key]bool{}, given: map[key]bool{}}
}

// Context is done when the shrinker's time is up.
func (s *Shrinker) Context() context.Context { return s.ctx }

// MarkGiven says that a case is the user's own, and so is taken to be legal.
func (s *Shrinker) MarkGiven(c problem.Case) { s.given[keyOf(c)] = true }

// Spent reports whether the shrinker has reached one of its limits.
func (s *Shrinker) Spent() bool { return len(s.verdicts) >= shrinkTries || s.ctx.Err() != nil }

// Fails reports whether c is valid and fails.
func (s *Shrinker) Fails(c problem.Case) bool {
	if c.Validate() != nil {
		return false
	}
	input := keyOf(c)
	verdict, known := s.verdicts[input]
	if !known && !s.Spent() {
		verdict = s.fails(c)
		s.verdicts[input] = verdict
	}
	return verdict
}

// Repeatable returns search(s). It promises that search changes nothing, and that what it
// asks depends on the answers alone. The shrinker may then make the same search again,
// to find out which candidates are likely to come, and run those early.
func Repeatable[C any](s *Shrinker, search func(*Shrinker) C) C {
	outer := s.search
	defer func() { s.search = outer }()
	s.search = func(speculative *Shrinker) { search(speculative) }
	return search(s)
}

// speculate repeats the search as if every candidate without a verdict passed, and shows
// each of those to visit, until that returns false or ctx is done.
func (s *Shrinker) speculate(ctx context.Context, visit func(problem.Case) (goOn bool)) {
	if s.search == nil {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	speculative := NewShrinker(ctx, func(c problem.Case) bool {
		verdict, known := s.verdicts[keyOf(c)]
		if !known && !visit(c) {
			stop()
		}
		return verdict
	})
	speculative.Stored, speculative.IsGiven = s.Stored, s.IsGiven
	s.search(speculative)
}

// A Pass proposes cases smaller than the given one. They may be invalid.
type Pass[C problem.Case] func(C) []C

// Descend returns a failing case from which no pass leads to another, or the
// smallest so far if the shrinker is spent.
func Descend[C problem.Case](s *Shrinker, c C, passes []Pass[C]) C {
	for progress := true; progress && !s.Spent(); {
		progress = false
		for _, pass := range passes {
			candidates := pass(c)
			for i := 0; i < len(candidates) && !s.Spent(); {
				if !s.Fails(candidates[i]) {
					i++
					continue
				}
				// After a success the pass goes on at the same index, not from its start.
				c, progress = candidates[i], true
				candidates = pass(c)
			}
		}
	}
	return c
}

package cover

import (
	"context"
	"slices"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// A Program is one that is meant to fail some test.
type Program struct {
	Name string
	// Open builds it, and returns what ends its processes too.
	Open func(context.Context) (solver engine.Solver, closeSolver func(), err error)
}

// A refutation is the test that a program fails.
type refutation struct {
	name string
	// test is nil if it fails none.
	test *test
	engine.Run
	err error
}

func (r refutation) verdictOn(set []*test) Verdict {
	return Verdict{Name: r.name, Test: slices.Index(set, r.test) + 1, Verdict: r.Verdict, Err: r.err}
}

// refutePrograms looks for a failure of each wrong program in a set, and then for a while in the pool.
func refutePrograms(ctx context.Context, o Options, set, pool []*test) (all []refutation) {
	const minTime = 3 * time.Second
	for _, program := range o.Wrong {
		o.report(i18n.M("running %s", program.Name))
		solver, closeSolver, err := program.Open(ctx)
		r := refutation{err: err}
		if err == nil {
			r = firstFailure(ctx, o.Session, solver, set)
			if r.test == nil && r.err == nil {
				timeForEach := o.share(shareOfPrograms) / time.Duration(len(o.Wrong))
				r = firstFailureWithin(ctx, o.Session, solver, pool, max(timeForEach, minTime))
			}
			closeSolver()
		}
		r.name = program.Name
		all = append(all, r)
	}
	return all
}

// firstFailureWithin gives the short tests so much time, and then tries the longest few whatever they take.
func firstFailureWithin(ctx context.Context, s *engine.Session, solver engine.Solver, tests []*test, limit time.Duration) refutation {
	const longest = 6
	tests = cheapestFirst(tests)
	split := max(len(tests)-longest, 0)
	inTime, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if r := firstFailure(inTime, s, solver, tests[:split]); r.test != nil {
		return r
	}
	return firstFailure(ctx, s, solver, tests[split:])
}

func firstFailure(ctx context.Context, s *engine.Session, solver engine.Solver, tests []*test) refutation {
	var cases engine.Replay
	for _, t := range cheapestFirst(tests) {
		cases = append(cases, t.TestCase)
	}
	failure, err := s.WithoutEnd().NewCampaign(solver, cases).Explore(ctx)
	switch {
	case failure == nil:
		return refutation{err: err}
	case failure.Inconclusive != nil:
		return refutation{err: failure.Inconclusive}
	}
	i := slices.IndexFunc(tests, func(t *test) bool { return t.Case.String() == failure.Case.String() })
	return refutation{test: tests[i], Run: *failure}
}

package stacks

import (
	"slices"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

func shrinkerFor(t *testing.T, fails func(problem.Stacks) bool) *engine.Shrinker {
	return engine.NewShrinker(t.Context(), func(c problem.Case) bool { return fails(c.(problem.Stacks)) })
}

func firstFailing(t *testing.T, p game.Game, request game.Request, fails func(problem.Stacks) bool) problem.Stacks {
	for i := 0; ; i++ {
		if c := mustMake(t, p, request, i); fails(c) {
			return c
		}
	}
}

func TestShrinkReachesExactMinima(t *testing.T) {
	t.Parallel()
	p := game.New(allAct.rules())
	large := game.Request{Seed: 1, Family: "largest"}
	endsAtOnce := game.Request{Seed: 1, Answer: 1, Size: 12}
	for name, tc := range map[string]struct {
		start        game.Request
		fails        func(problem.Stacks) bool
		size, pieces int
	}{
		"any game":      {large, func(problem.Stacks) bool { return true }, 4, 4},
		"a size":        {large, func(c problem.Stacks) bool { return c.Size() > 9 }, 10, 4},
		"a piece count": {large, func(c problem.Stacks) bool { return len(c.Pieces) > 8 }, 4, 9},
		"a first turn":  {endsAtOnce, func(c problem.Stacks) bool { return allAct.solve(c) == 1 }, 4, 4},
	} {
		start := firstFailing(t, p, tc.start, tc.fails)
		got := p.Shrink(shrinkerFor(t, tc.fails), start).(problem.Stacks)
		if !tc.fails(got) || got.Size() != tc.size || len(got.Pieces) != tc.pieces {
			t.Errorf("%s: want a size of %d and %d pieces:\n%v", name, tc.size, tc.pieces, got)
		}
		if again := p.Shrink(shrinkerFor(t, tc.fails), start); again.String() != got.String() {
			t.Errorf("%s: two runs gave\n%vand\n%v", name, got, again)
		}
		for _, pass := range passes {
			for _, c := range pass(got) {
				if c.Validate() == nil && tc.fails(c) {
					t.Errorf("%s: no local minimum, since this fails too:\n%v", name, c)
				}
			}
		}
	}
}

func TestShrinkLeavesLargeBoards(t *testing.T) {
	t.Parallel()
	// Under another id there are no stored cases to start over from, as for a fault
	// that nobody has listed.
	rules := allAct.rules()
	rules.ID = "unlisted"
	p := game.New(rules)
	tried := []string{"exactly-four", "checks-after-turn", "red-reverses-source"}
	for _, f := range allAct.faults() {
		if !slices.Contains(tried, f.ID) {
			continue
		}
		fails := func(c problem.Stacks) bool { return game.Wrong(f.Variants[0].Model, c, allAct.solve(c)) }
		start := firstFailing(t, p, game.Request{Seed: 1, Family: "largest"}, fails)
		if got := p.Shrink(shrinkerFor(t, fails), start).(problem.Stacks); got.Size() > 5 || !fails(got) {
			t.Errorf("%s: want a size of 4 or 5:\n%v", f.ID, got)
		}
	}
}

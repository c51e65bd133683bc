package oracle

import (
	"context"
	"slices"
	"testing"

	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/problem"
)

func TestShrinkReachesExactMinima(t *testing.T) {
	easy, game := must(Lookup("12100")), must(Lookup("17837"))
	for name, tc := range map[string]struct {
		p      *Problem
		fails  func(problem.Case) bool
		weight []int
	}{
		"any board":     {easy, func(problem.Case) bool { return true }, []int{1, 1, 2}},
		"a large tile":  {easy, func(c problem.Case) bool { return easy.Solve(c) > 1024 }, []int{2, 2, 2048}},
		"a size":        {easy, func(c problem.Case) bool { return c.Size() > 16 }, []int{17, 1, 2}},
		"a piece count": {game, func(c problem.Case) bool { return len(c.(problem.Stacks).Pieces) > 8 }, []int{4, 9}},
		"a first turn":  {game, func(c problem.Case) bool { return game.Solve(c) == 1 }, []int{4, 4}},
	} {
		var start problem.Case
		for i := 0; start == nil || !tc.fails(start); i++ {
			start = must(tc.p.Generate(Request{Seed: 1, Family: "largest"}, i))
			if name == "a first turn" {
				start = must(tc.p.Generate(Request{Seed: 1, Answer: 1, Size: 12}, i))
			}
		}
		asked := map[string]bool{}
		got := tc.p.Shrink(t.Context(), start, func(c problem.Case) bool {
			if c.Validate() != nil || asked[c.String()] {
				t.Fatalf("%s: proposed an invalid or a repeated case:\n%v", name, c)
			}
			asked[c.String()] = true
			return tc.fails(c)
		})
		if weight := tc.p.weight(got, 0); !tc.fails(got) || !slices.Equal(weight[:len(tc.weight)], tc.weight) {
			t.Errorf("%s: the weight is %v, want %v:\n%v", name, weight, tc.weight, got)
		}
		if again := tc.p.Shrink(t.Context(), start, tc.fails); again.String() != got.String() {
			t.Errorf("%s: two runs gave\n%vand\n%v", name, got, again)
		}
		for _, pass := range tc.p.passes {
			for c := range pass(got) {
				if c.Validate() == nil && tc.fails(c) {
					t.Errorf("%s: no local minimum, since this fails too:\n%v", name, c)
				}
			}
		}
	}
}

// Without stored cases to start over from, as for a fault that nobody has listed.
func TestShrinkLeavesLargeBoards(t *testing.T) {
	for id, want := range map[string]map[string]int{
		"12100": {"merge-twice": 3, "merge-far-side": 3, "no-merge-across-gap": 3, "too-few-moves": 3, "greedy": 3},
		"17837": {"exactly-four": 4, "checks-after-turn": 4, "red-reverses-source": 4},
	} {
		p := must(Lookup(id))
		for _, f := range p.faults() {
			if want[f.ID] == 0 {
				continue
			}
			fails := func(c problem.Case) bool { return fault.Wrong(f.Variants[0], c, p.Solve(c)) }
			var start problem.Case
			for i := 0; start == nil || !fails(start); i++ {
				start = must(p.Generate(Request{Seed: 1, Family: "largest"}, i))
			}
			if got := p.minimize(shrink.New(t.Context(), p.passes, shrinkTries, fails), start, nil); got.Size() > want[f.ID]+1 || !fails(got) {
				t.Errorf("%s: want a size of %d or one more:\n%v", f.ID, want[f.ID], got)
			}
		}
	}
}

func TestShrinkKeepsTheBestSoFar(t *testing.T) {
	p := problems[0]
	ctx, cancel := context.WithCancel(t.Context())
	var accepted problem.Case
	got := p.Shrink(ctx, must(p.Generate(Request{Family: "largest"}, 0)), func(c problem.Case) bool {
		if accepted != nil {
			t.Error("asked again after the limit")
		}
		if c.Size() == 15 {
			accepted = c
			cancel()
		}
		return c.Size() == 15
	})
	if cancel(); got.String() != accepted.String() {
		t.Errorf("got\n%vwant\n%v", got, accepted)
	}
}

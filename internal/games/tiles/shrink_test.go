package tiles

import (
	"slices"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

type failure = func(problem.Tiles) bool

func largeFailing(t *testing.T, fails failure) problem.Tiles {
	for i := 0; ; i++ {
		if board := generate(t, easy, game.Request{Seed: 1, Family: "largest"}, i); fails(board) {
			return board
		}
	}
}

func shrinkerFor(t *testing.T, fails failure) *engine.Shrinker {
	return engine.NewShrinker(t.Context(), func(c problem.Case) bool { return fails(c.(problem.Tiles)) })
}

func TestShrinkReachesExactMinima(t *testing.T) {
	t.Parallel()
	p := game.New(easy.rules())
	merges1024s := func(b problem.Tiles) bool { return easy.solve(b) > 1024 }
	for name, tc := range map[string]struct {
		fails            failure
		size, tiles, sum int
	}{
		"any board":    {fails: func(problem.Tiles) bool { return true }, size: 1, tiles: 1, sum: 2},
		"a large tile": {fails: merges1024s, size: 2, tiles: 2, sum: 2048},
		"a size":       {fails: func(b problem.Tiles) bool { return len(b) > 16 }, size: 17, tiles: 1, sum: 2},
	} {
		start := largeFailing(t, tc.fails)
		got := p.Shrink(shrinkerFor(t, tc.fails), start).(problem.Tiles)
		if want := []int{tc.size, tc.tiles, tc.sum}; !tc.fails(got) || !slices.Equal(weight(got, 0), want) {
			t.Errorf("%s: the weight is %v, want %v:\n%v", name, weight(got, 0), want, got)
		}
		if again := p.Shrink(shrinkerFor(t, tc.fails), start); again.String() != got.String() {
			t.Errorf("%s: two runs gave\n%vand\n%v", name, got, again)
		}
	}
}

// Otherwise shrinking could go round in circles.
func TestEveryPassLowersTheWeight(t *testing.T) {
	t.Parallel()
	for i := range 20 {
		board := generate(t, easy, game.Request{Size: 1 + i%6}, i)
		for number, pass := range passes {
			for _, next := range pass(board) {
				if slices.Compare(weight(next, 0), weight(board, 0)) >= 0 {
					t.Fatalf("pass %d goes from\n%vto\n%v", number, board, next)
				}
			}
		}
	}
}

// A fault that nobody has listed has no stored cases to start over from.
func TestShrinkLeavesLargeBoards(t *testing.T) {
	t.Parallel()
	rules := easy.rules()
	rules.ID = "without-stored-cases"
	p := game.New(rules)
	tried := []string{"merge-twice", "merge-far-side", "no-merge-across-gap", "too-few-moves", "greedy"}
	for _, f := range easy.faults() {
		if !slices.Contains(tried, f.ID) {
			continue
		}
		fails := func(b problem.Tiles) bool { return game.Wrong(f.Variants[0].Model, b, easy.solve(b)) }
		got := p.Shrink(shrinkerFor(t, fails), largeFailing(t, fails)).(problem.Tiles)
		if len(got) > 4 || !fails(got) {
			t.Errorf("%s: want a failing board of up to 4×4:\n%v", f.ID, got)
		}
	}
}

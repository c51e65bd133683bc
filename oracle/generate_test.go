package oracle

import (
	"errors"
	"slices"
	"testing"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
)

// keepsPromise reports whether case i of a family is what its purpose says.
func keepsPromise(p *Problem, family string, i int, c problem.Case) bool {
	answer, steps := p.Solve(c), p.Play(c)
	last := steps[len(steps)-1]
	if board, ok := c.(problem.Tiles); ok {
		switch packed := optimized.Pack(board); family {
		case "tiny":
			return c.Size() <= 3
		case "largest", "edge":
			return c.Size() == 20
		case "stuck":
			return !packed.Move(problem.Left) && !packed.Move(problem.Right) && !packed.Move(problem.Up) && !packed.Move(problem.Down)
		case "largest-answer":
			return answer >= 32768
		case "all-moves":
			return len(steps) == p.Moves+1
		case "one-more-move":
			return optimized.BestTile(board, p.Moves+1) > answer
		case "one-path":
			return len(stress.BestSequences(packed, answer, p.Moves, 200)) < 1<<(p.Moves-3)+4
		case "anti-pruning":
			return answer == problem.MaxTile && (p.Moves == 5 || !p.generator.IsAffordable(c))
		}
		return true
	}
	game := c.(problem.Stacks)
	switch family {
	case "finishing", "edge", "false-cycle":
		return answer > 0
	case "blue-start":
		return answer > 0 && slices.ContainsFunc(game.Pieces, func(q problem.Piece) bool { return game.Board[q.Row][q.Col] == problem.Blue })
	case "stuck":
		return !slices.ContainsFunc(steps, func(s Step) bool { return s.Action.Moved != nil })
	case "last-piece":
		return answer != p.Solve(problem.Stacks{Board: game.Board, Pieces: game.Pieces[:9]})
	case "endings":
		return last.Action.Reversed == (i%2 == 1) && last.Action.HitWall == (i/2%3 == 1) && last.Action.Height == 4
	case "long", "quiet":
		return answer > 100
	case "turn-limit":
		return optimized.EndTurn(game, p.BottomOnly, 2000) == []int{1000, 1001, 999, 1002}[i]
	}
	return true
}

func TestFamiliesKeepTheirPromises(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		for _, f := range p.Families() {
			for i := range 3 {
				c, err := p.Generate(Request{Seed: 5, Family: f.Name}, i)
				if err != nil || c.Validate() != nil || !keepsPromise(p, f.Name, i, c) {
					t.Fatalf("%s, case %d: error %v\n%v", f.Name, i, err, c)
				}
			}
		}
	})
}

func TestGenerateDependsOnSeedAndIndexAlone(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		text := func(seed uint64, i int) string { return must(p.Generate(Request{Seed: seed, Size: 5}, i)).String() }
		if a := text(1, 7); a == text(2, 7) || a == text(1, 8) || a != text(1, 7) || a[0] != '5' {
			t.Errorf("case 7 of seed 1 is not its own:\n%s", a)
		}
	})
}

func TestGenerateFindsAnswers(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		answers := []int{-1, 1, 2, 37, 500, 1000}
		if p.Moves > 0 {
			answers = []int{2, 4, 1024, 2048, 1024 << min(p.Moves, 8)}
		}
		for _, answer := range answers {
			if c, err := p.Generate(Request{Seed: 3, Answer: answer}, 0); err != nil || c.Validate() != nil || p.Solve(c) != answer {
				t.Errorf("answer %d: error %v\n%v", answer, err, c)
			}
		}
	})
}

func TestImpossibleRequestsAreRefusedWithoutSearching(t *testing.T) {
	for id, requests := range map[string][]Request{
		"12100": {{Answer: 65536}, {Answer: 6}, {Answer: -1}, {Answer: 2048, Size: 1}, {Size: 21}, {Family: "tiny", Size: 4}, {Family: "x"}},
		"12094": {{Answer: 524288}},
		"17837": {{Answer: 1001}, {Answer: -2}, {Size: 3}},
	} {
		for _, r := range requests {
			if _, err := must(Lookup(id)).Generate(r, 0); err == nil || errors.Is(err, stress.ErrGaveUp) {
				t.Errorf("%s %+v: got %v", id, r, err)
			}
		}
	}
	if _, err := must(Lookup("17780")).Generate(Request{Family: "stuck", Answer: 3}, 0); !errors.Is(err, stress.ErrGaveUp) {
		t.Errorf("a hopeless search: got %v", err)
	}
}

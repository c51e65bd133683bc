package stacks

import (
	"errors"
	"slices"
	"testing"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A sample is a generated case, with its number in its family and the reference's game.
type sample struct {
	problem.Stacks
	rules ruleSet
	index int
	steps []game.Step
}

func (s sample) last() game.Step { return s.steps[len(s.steps)-1] }

// A promise is a family's Purpose as a claim on its first cases.
type promise struct {
	cases int
	kept  func(samples []sample) bool
}

func each(holds func(sample) bool) func([]sample) bool {
	return func(samples []sample) bool {
		return !slices.ContainsFunc(samples, func(s sample) bool { return !holds(s) })
	}
}

var promises = map[string]promise{
	"tiny":    {20, each(func(s sample) bool { return s.Size() == 4 && len(s.Pieces) <= 5 })},
	"uniform": {60, areEven},
	"sparse": {20, func(all []sample) bool {
		return percent(all, problem.White) >= 90 && each(func(s sample) bool { return len(s.Pieces) <= 6 })(all)
	}},
	"dense": {20, func(all []sample) bool {
		isCrowded := func(s sample) bool { return s.Size() <= 6 && len(s.Pieces) >= 7 }
		return percent(all, problem.Red) >= 40 && each(isCrowded)(all)
	}},
	"largest":     {5, each(func(s sample) bool { return s.Size() == 12 && len(s.Pieces) == 10 })},
	"finishing":   {20, each(func(s sample) bool { return s.last().Over })},
	"blue-start":  {20, each(func(s sample) bool { return s.last().Over && anyStartsOnBlue(s.Stacks) })},
	"stuck":       {5, each(nothingMoves)},
	"last-piece":  {20, each(needsPiece10)},
	"edge":        {10, each(needsLine12)},
	"endings":     {18, endInEveryWay},
	"long":        {3, each(func(s sample) bool { return s.last().Over && s.last().Turn > 100 })},
	"quiet":       {2, each(func(s sample) bool { return s.last().Over && hasQuietTurns(s, 100) })},
	"false-cycle": {4, each(func(s sample) bool { return s.last().Over && revisitsCells(s) })},
	"turn-limit": {4, each(func(s sample) bool {
		return s.rules.endTurn(s.Stacks, pastLimit) == []int{1000, 1001, 999, 1002}[s.index]
	})},
}

func TestFamiliesKeepTheirPromises(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for _, f := range p.Families() {
			claim, listed := promises[f.Name]
			if !listed {
				t.Errorf("%s: no promise is listed for it", f.Name)
				continue
			}
			var samples []sample
			for i := range claim.cases {
				c := mustMake(t, p, game.Request{Seed: 5, Family: f.Name}, i)
				samples = append(samples, sample{Stacks: c, rules: r, index: i, steps: r.play(c)})
			}
			if !claim.kept(samples) {
				t.Errorf("%s: its first %d cases are not %q", f.Name, claim.cases, f.Purpose)
			}
		}
	})
}

// percent is the share of a colour among all the cells.
func percent(samples []sample, color problem.Color) int {
	cells, colored := 0, 0
	for _, s := range samples {
		for _, found := range slices.Concat(s.Board...) {
			cells++
			if found == color {
				colored++
			}
		}
	}
	return 100 * colored / cells
}

func areEven(samples []sample) bool {
	const allSizes, allCounts = maxSize - minSize + 1, problem.MaxPieces - problem.MinPieces + 1
	sizes, counts, dirs := map[int]bool{}, map[int]bool{}, map[problem.Direction]bool{}
	for _, s := range samples {
		sizes[s.Size()], counts[len(s.Pieces)], dirs[s.Pieces[0].Dir] = true, true, true
	}
	rarest := min(percent(samples, problem.White), percent(samples, problem.Red), percent(samples, problem.Blue))
	return len(sizes) == allSizes && len(counts) == allCounts && len(dirs) == 4 && rarest >= 30
}

func nothingMoves(s sample) bool {
	return !slices.ContainsFunc(s.steps, func(step game.Step) bool { return len(step.Action.Moved) > 0 })
}

func needsPiece10(s sample) bool {
	nine := problem.Stacks{Board: s.Board, Pieces: s.Pieces[:9]}
	return len(s.Pieces) == 10 && s.last().Over && s.rules.solve(nine) != s.last().Turn
}

// needsLine12 is about the row in even cases, and the column in odd ones.
func needsLine12(s sample) bool {
	walled := s.Clone()
	for i := range 12 {
		if s.index%2 == 0 {
			walled.Board[11][i] = problem.Blue
		} else {
			walled.Board[i][11] = problem.Blue
		}
	}
	return s.last().Over && s.rules.solve(walled) != s.last().Turn
}

func endInEveryWay(samples []sample) bool {
	const colors, bounces, heights = 2, 3, 3
	ways := map[ending]bool{}
	for _, s := range samples {
		if s.last().Over {
			ways[endingOf(s.last().Action)] = true
		}
	}
	return len(ways) == colors*bounces*heights
}

func hasQuietTurns(s sample, turns int) bool {
	quietSteps := 0
	for _, step := range s.steps[1:] {
		quietSteps++
		moved, joined := step.Action.Moved, stackAt(step, cellOf(step.Pieces[step.Piece]))
		if len(moved) > 0 && len(joined) > len(moved) {
			quietSteps = 0
		}
		if quietSteps >= turns*len(s.Pieces) {
			return true
		}
	}
	return false
}

func revisitsCells(s sample) bool {
	perTurn := len(s.Pieces)
	for later := perTurn; later < len(s.steps)-1; later += perTurn {
		for earlier := 0; earlier < later; earlier += perTurn {
			if slices.EqualFunc(s.steps[earlier].Pieces, s.steps[later].Pieces, sameCell) {
				return true
			}
		}
	}
	return false
}

func TestAnswersCanBeSearchedFor(t *testing.T) {
	eachProblem(t, func(t *testing.T, _ ruleSet, p game.Game) {
		for _, answer := range []int{-1, 1, 2, 37, 500, 1000} {
			if c := mustMake(t, p, game.Request{Seed: 3, Answer: answer}, 0); p.Reference(c) != answer {
				t.Errorf("the answer to this is not %d:\n%v", answer, c)
			}
		}
	})
}

func TestImpossibleRequestsAreRefusedWithoutSearching(t *testing.T) {
	eachProblem(t, func(t *testing.T, _ ruleSet, p game.Game) {
		for _, request := range []game.Request{
			{Answer: 1001}, {Answer: -2}, {Size: 3}, {Size: 13}, {Family: "edge", Size: 11}, {Family: "x"},
		} {
			if _, err := p.Make(request, 0); err == nil || errors.Is(err, game.ErrGaveUp) {
				t.Errorf("%+v: got %v", request, err)
			}
		}
		if _, err := p.Make(game.Request{Family: "stuck", Answer: 3}, 0); !errors.Is(err, game.ErrGaveUp) {
			t.Errorf("a hopeless search: got %v", err)
		}
	})
}

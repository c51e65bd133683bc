package tiles

import (
	"errors"
	"slices"
	"testing"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func eachPuzzle(t *testing.T, test func(t *testing.T, p puzzle)) {
	t.Parallel()
	for _, p := range []puzzle{easy, hard} {
		t.Run(p.id, func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

func generate(t *testing.T, p puzzle, r game.Request, i int) problem.Tiles {
	t.Helper()
	c, err := game.New(p.rules()).Make(r, i)
	if err == nil {
		err = c.Validate()
	}
	if err != nil {
		t.Fatalf("case %d of %+v: %v", i, r, err)
	}
	return c.(problem.Tiles)
}

// A promise is what the boards of a family must be like. Either part may be nil.
type promise struct {
	each     func(problem.Tiles) bool
	together func([]problem.Tiles) bool
	// samples is how many boards are looked at.
	samples int
	// size, if not 0, is asked for, as the family's own takes too long.
	size int
}

func (p puzzle) promises() map[string]promise {
	const searched, plain = 3, 30
	needsAll := func(t problem.Tiles) bool { return optimized.BestTile(t, p.moves-1) < p.solve(t) }
	return map[string]promise{
		"tiny": {samples: plain, each: func(t problem.Tiles) bool { return len(t) <= 3 }},
		"uniform": {samples: plain, together: func(all []problem.Tiles) bool {
			return areEven(all) && differInSize(all)
		}},
		"sparse": {samples: plain, together: func(all []problem.Tiles) bool { return shareOf(0, all) > 0.7 }},
		"dense": {samples: plain, each: func(t problem.Tiles) bool {
			return isFull(t) && countKinds(t) <= 5 && !isStuck(t)
		}},
		"largest": {samples: searched, each: func(t problem.Tiles) bool { return len(t) == 20 }},
		"crowded": {samples: searched, size: 8, each: func(t problem.Tiles) bool {
			return isFull(t) && p.solve(withoutLastLines(t)) < p.solve(t)
		}},
		"stuck": {samples: plain, each: func(t problem.Tiles) bool {
			changes := func(d problem.Direction) bool { return !sameBoard(t, reference.Slide(t, d)) }
			return !slices.ContainsFunc(directions, changes)
		}},
		"edge": {samples: 6, each: func(t problem.Tiles) bool {
			return len(t) == 20 && p.solve(withoutLastLines(t)) != p.solve(t)
		}},
		"largest-answer": {samples: searched, each: func(t problem.Tiles) bool {
			blockSide := 8
			if len(t) >= 16 {
				blockSide = 16
			}
			return p.solve(t) == 1024*min(blockSide*blockSide, 1<<p.moves)
		}},
		"all-moves": {samples: searched, each: needsAll},
		"one-more-move": {samples: searched, each: func(t problem.Tiles) bool {
			return optimized.BestTile(t, p.moves+1) > p.solve(t)
		}},
		"one-path": {samples: searched, each: func(t problem.Tiles) bool {
			const many = 8 // of a thousand sequences, or of a million
			return needsAll(t) && len(pathsTo(optimized.Pack(t), p.solve(t), p.moves, many, directions)) < many
		}},
		"anti-pruning": {samples: searched, each: func(t problem.Tiles) bool {
			neverBeaten := p.solve(t) == largestTile(t)
			return neverBeaten && (p == easy || !IsAffordable(t, p.moves)) // five moves are always affordable
		}},
	}
}

func countKinds(t problem.Tiles) int {
	cells := exponents(t)
	slices.Sort(cells)
	return len(slices.Compact(cells))
}

func withoutLastLines(t problem.Tiles) problem.Tiles {
	return newBoard(len(t)-1, func(r, c int) int { return t[r][c] })
}

// shareOf returns the part of all cells that hold a tile.
func shareOf(tile int, boards []problem.Tiles) float64 {
	cells := slices.Concat(slices.Concat(boards...)...)
	all := len(cells)
	others := len(slices.DeleteFunc(cells, func(cell int) bool { return cell == tile }))
	return float64(all-others) / float64(all)
}

func areEven(boards []problem.Tiles) bool {
	for exponent := range maxExponent + 1 {
		if share := shareOf(tileOf(exponent), boards); share < 0.07 || share > 0.11 {
			return false
		}
	}
	return true
}

func differInSize(boards []problem.Tiles) bool {
	sizes := map[int]bool{}
	for _, t := range boards {
		sizes[len(t)] = true
	}
	return len(sizes) >= maxSize/2
}

func TestFamiliesKeepTheirPromises(t *testing.T) {
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		for _, f := range p.families() {
			t.Run(f.Name, func(t *testing.T) {
				t.Parallel()
				checkPromise(t, p, f)
			})
		}
	})
}

func checkPromise(t *testing.T, p puzzle, f game.Family[problem.Tiles]) {
	promised, listed := p.promises()[f.Name]
	if !listed {
		t.Fatalf("no promise is listed for %q", f.Purpose)
	}
	var boards []problem.Tiles
	for i := range promised.samples {
		board := generate(t, p, game.Request{Seed: 5, Family: f.Name, Size: promised.size}, i)
		boards = append(boards, board)
		if promised.each != nil && !promised.each(board) {
			t.Errorf("case %d does not fit %q:\n%v", i, f.Purpose, board)
		}
		if f.Weight > 0 && !IsAffordable(board, p.moves) {
			t.Errorf("case %d is too costly for the default mix:\n%v", i, board)
		}
	}
	if promised.together != nil && !promised.together(boards) {
		t.Errorf("the cases together do not fit %q", f.Purpose)
	}
}

func TestAnswersCanBeSearchedFor(t *testing.T) {
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		largest := map[puzzle]int{easy: 32768, hard: 262144}[p]
		for _, answer := range []int{2, 4, 1024, 2048, largest} {
			if board := generate(t, p, game.Request{Seed: 3, Answer: answer}, 0); p.solve(board) != answer {
				t.Errorf("the answer is %d, want %d:\n%v", p.solve(board), answer, board)
			}
		}
	})
}

func TestImpossibleRequestsAreRefusedWithoutSearching(t *testing.T) {
	for why, tc := range map[string]struct {
		puzzle
		request game.Request
	}{
		"too few moves":      {easy, game.Request{Answer: 65536}},
		"too few cells":      {hard, game.Request{Answer: 524288}},
		"a single cell":      {easy, game.Request{Answer: 2048, Size: 1}},
		"no power of two":    {easy, game.Request{Answer: 6}},
		"below any tile":     {easy, game.Request{Answer: 1}},
		"a negative answer":  {easy, game.Request{Answer: -1}},
		"too large a board":  {easy, game.Request{Size: 21}},
		"outside its family": {easy, game.Request{Family: "tiny", Size: 4}},
		"no such family":     {easy, game.Request{Family: "x"}},
	} {
		if _, err := game.New(tc.rules()).Make(tc.request, 0); err == nil || errors.Is(err, game.ErrGaveUp) {
			t.Errorf("%s: got %v", why, err)
		}
	}
}

func TestAHopelessSearchGivesUp(t *testing.T) {
	_, err := game.New(easy.rules()).Make(game.Request{Family: "stuck", Answer: 2048}, 0)
	if !errors.Is(err, game.ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}

func TestSuitesAreAffordable(t *testing.T) {
	testenv.Slow(t)
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		large := 0
		for _, e := range game.New(p.rules()).Suite() {
			if !IsAffordable(e.Case.(problem.Tiles), p.moves) {
				t.Errorf("%s is too costly", e.Name)
			}
			if e.Case.Size() > 12 {
				large++
			}
		}
		if large > 12 {
			t.Errorf("%d boards are larger than 12×12", large)
		}
	})
}

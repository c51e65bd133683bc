package tiles

import (
	"testing"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func TestTheSolversAgree(t *testing.T) {
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		for size := range sizes {
			board := decodeBytes(byte(size), byte(size%len(layouts)))
			if difference := p.difference(board) + p.quickDifference(board); difference != "" {
				t.Errorf("%s, on\n%v", difference, board)
			}
		}
	})
}

// spoiled returns a comparison whose reference doubles its best tile at one depth.
func spoiled(p puzzle, depth int) comparison {
	bestTile := func(t problem.Tiles, moves int) int {
		if moves == depth {
			return 2 * reference.BestTile(t, moves)
		}
		return reference.BestTile(t, moves)
	}
	return comparison{puzzle: p, slide: reference.Slide, bestTile: bestTile}
}

func TestEachKindOfDifferenceIsNoticed(t *testing.T) {
	pair := problem.Tiles{{2, 2}, {0, 0}}
	inCorner := func(n int, tiles ...int) problem.Tiles {
		board := problem.NewTiles(n)
		copy(board[0], tiles)
		return board
	}
	packed := func(board problem.Tiles) *optimized.Board {
		b := optimized.Pack(board)
		return &b
	}
	sliding := func(slide slideFunc) comparison {
		return comparison{puzzle: hard, slide: slide, bestTile: reference.BestTile}
	}
	neverDown := sliding(func(board problem.Tiles, d problem.Direction) problem.Tiles {
		if d == problem.Down {
			return board
		}
		return reference.Slide(board, d)
	})
	inPlace := sliding(func(board problem.Tiles, d problem.Direction) problem.Tiles {
		copy(board, reference.Slide(board, d))
		return board
	})
	emptying := sliding(func(board problem.Tiles, _ problem.Direction) problem.Tiles {
		return inCorner(len(board), 2)
	})

	for _, tc := range []struct{ why, got, want string }{{
		"a cell",
		neverDown.game(pair, path{problem.Right, problem.Down}, effortOnTheWay),
		"after right, down, (1,2) is 4 by the reference and 0 by the optimized solver",
	}, {
		"the result of a move",
		inPlace.game(pair.Clone(), path{problem.Left}, effortOnTheWay),
		"after left, whether the last move changed the board " +
			"is false by the reference and true by the optimized solver",
	}, {
		"a shallow search on the largest board",
		spoiled(hard, 3).all(inCorner(20, 2, 2)),
		"the best tile at depth 3 is 8 by the reference and 4 by the optimized solver",
	}, {
		"a search along the way",
		spoiled(hard, 1).game(inCorner(20, 2, 2), path{problem.Up}, effortOnTheWay),
		"after up, the best tile at depth 1 is 8 by the reference and 4 by the optimized solver",
	}, {
		"a tile that is not reached",
		searchDifference(pair, packed(inCorner(2, 2)), 1, 4, byReference),
		"the best tile at depth 1 is 4 by the reference but the optimized solver cannot reach it",
	}, {
		"a tile that is reached wrongly",
		searchDifference(pair, packed(inCorner(2, 4, 4)), 1, 4, byReference),
		"the best tile at depth 1 is 4 by the reference but the optimized solver reaches 8",
	}, {
		"a deep search",
		emptying.deepSearches(inCorner(20, 2, 2)),
		"the best tile at depth 4 is 2 by the boards one move on and 4 by the optimized solver",
	}, {
		"a tile that pushing one way makes",
		sliding(func(problem.Tiles, problem.Direction) problem.Tiles { return inCorner(2, 8) }).oneWay(pair),
		"10 moves right make 8 by the reference, but the optimized solver's answer is 4",
	}, {
		"any answer of 12100",
		spoiled(easy, 5).all(inCorner(20, 2, 4, 8, 16, 32)),
		"the answer is 64 by the reference and 32 by the optimized solver",
	}, {
		"an answer of 12094 on 6×6",
		spoiled(hard, 10).all(inCorner(6, 2, 4, 8, 16, 32)),
		"the answer is 64 by the reference and 32 by the optimized solver",
	}, {
		"an answer of 12094 with few tiles",
		spoiled(hard, 10).all(inCorner(20, 2, 2)),
		"the answer is 8 by the reference and 4 by the optimized solver",
	}, {
		"no answer that could take seconds",
		spoiled(hard, 10).all(inCorner(7, 2, 4, 8, 16, 32)),
		"",
	}} {
		if tc.got != tc.want {
			t.Errorf("%s:\n got %q\nwant %q", tc.why, tc.got, tc.want)
		}
	}
}

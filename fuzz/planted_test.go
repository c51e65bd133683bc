package fuzz

import (
	"context"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// The two tests here fail on purpose. Those in failures_test.go run them in a copy
// of this process, with the name of a planted fault in the environment.

const plantedVariable = "REFUTE_PLANTED"

func TestPlanted(t *testing.T) { planted(t).check(t) }

func FuzzPlanted(f *testing.F) { planted(f).fuzz(f) }

func planted(t testing.TB) *subject {
	fault := os.Getenv(plantedVariable)
	switch fault {
	case "":
		t.Skip("fails on purpose; other tests run it")
	case "zero harness":
		return new(Harness[problem.Tiles]).subject(t, nil)
	case "wrong oracle":
		s := P12100.subject(t, rightTiles)
		s.problem = new(*s.problem)
		s.problem.Oracle = alwaysThree{s.problem.Oracle}
		return s
	}
	if own, isOwn := plantedInOwn[fault]; isOwn {
		return own(t)
	}
	return P12100.subject(t, plantedSolvers[fault])
}

// alwaysThree is an oracle whose quick answers are wrong.
type alwaysThree struct{ engine.Oracle }

func (alwaysThree) Answer(context.Context, problem.Case, engine.Effort) (engine.Answer, error) {
	return engine.Answer{Text: "3"}, nil
}

func rightTiles(board problem.Tiles) int { return optimized.BestTile(board, 5) }

// isUnusual is true of boards of two tiles or more that are not in the suite, so
// that rapid or the fuzzer has to find one.
func isUnusual(board problem.Tiles) bool {
	isIt := func(e engine.TestCase) bool { return slices.EqualFunc(e.Case.(problem.Tiles), board, slices.Equal) }
	return sum(board) > slices.Max(slices.Concat(board...)) && !slices.ContainsFunc(P12100.problem.Suite(), isIt)
}

func rightUnless(fails func(problem.Tiles) bool, then func(problem.Tiles) int) func(problem.Tiles) int {
	return func(board problem.Tiles) int {
		if fails(board) {
			return then(board)
		}
		return rightTiles(board)
	}
}

func zero(problem.Tiles) int { return 0 }

func outOfRange(board problem.Tiles) int { return board[len(board)][0] }

func never(problem.Tiles) int { select {} }

// What the flaky solvers keep between calls.
var calls, largestSize int

func onSeventhCall(problem.Tiles) bool {
	calls++
	return calls == 7
}

func afterALargerBoard(board problem.Tiles) bool {
	largestSize = max(largestSize, len(board))
	return len(board) < largestSize
}

var plantedSolvers = map[string]func(problem.Tiles) int{
	"wrong": rightUnless(isUnusual, zero),
	"panic": rightUnless(isUnusual, outOfRange),
	"hang":  rightUnless(isUnusual, never),
	"once":  rightUnless(onSeventhCall, zero),
	"stale": rightUnless(afterALargerBoard, zero),
	"known": func(board problem.Tiles) int { return optimized.BestTile(board, 4) },
	"two": func(board problem.Tiles) int {
		if len(board) >= 7 {
			return 0
		}
		return rightUnless(isUnusual, outOfRange)(board)
	},
	"tells the flag": func(problem.Tiles) int { panic(flag.Lookup("test.fuzzminimizetime").Value) },
}

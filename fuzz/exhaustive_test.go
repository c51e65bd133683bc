package fuzz

import (
	"flag"
	"iter"
	"slices"
	"testing"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

var exhaustive = flag.Bool("exhaustive", false, "compare whole answers on every 3×3 board over 0, 2, 4 and 8")

// boards yields every n×n board whose first cells take the given values, but for
// the empty one. It reuses the board.
func boards(n, cells int, values ...int) iter.Seq[problem.Tiles] {
	return func(yield func(problem.Tiles) bool) {
		board, total := problem.NewTiles(n), 1
		for range cells {
			total *= len(values)
		}
		for number := 1; number < total; number++ {
			for i, digits := 0, number; i < cells; i, digits = i+1, digits/len(values) {
				board[i/n][i%n] = values[digits%len(values)]
			}
			if !yield(board) {
				return
			}
		}
	}
}

func checkMoves(t *testing.T, board problem.Tiles) {
	for d := problem.Right; d <= problem.Down; d++ {
		packed := optimized.Pack(board)
		packed.Move(d)
		if want, got := reference.Slide(board, d), packed.Tiles(); !slices.EqualFunc(want, got, slices.Equal) {
			t.Fatalf("%v on\n%vgives\n%vwant\n%v", d, board, got, want)
		}
	}
}

func checkAnswers(t *testing.T, moves int, all iter.Seq[problem.Tiles]) {
	for board := range all {
		if want, got := reference.BestTile(board, moves), optimized.BestTile(board, moves); got != want {
			t.Fatalf("%d moves: got %d, want %d on\n%v", moves, got, want, board)
		}
	}
}

func TestEveryBoardUpTo2x2(t *testing.T) {
	t.Parallel()
	for _, moves := range []int{5, 10} {
		for n := 1; n <= 2; n++ {
			checkAnswers(t, moves, boards(n, n*n, 0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024))
		}
	}
}

func TestEveryLineUpTo7Cells(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 7; n++ {
		for board := range boards(n, n, 0, 2, 4, 8, 16) {
			checkMoves(t, board)
			column := board.Clone()
			rotate(column)
			checkMoves(t, column)
		}
	}
}

func TestEveryMoveOn3x3(t *testing.T) {
	t.Parallel()
	for board := range boards(3, 9, 0, 2, 4, 8) {
		checkMoves(t, board)
	}
}

func TestEveryAnswerOn3x3(t *testing.T) {
	if !*exhaustive {
		t.Skip("run by `make exhaustive`")
	}
	for name, moves := range map[string]int{"12100": 5, "12094": 10} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkAnswers(t, moves, boards(3, 9, 0, 2, 4, 8))
		})
	}
}

package reference_test

import (
	"fmt"

	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func ExampleSlide() {
	board := problem.Tiles{{2, 2, 2}, {0, 4, 4}, {8, 0, 8}}
	fmt.Print(reference.Slide(board, problem.Left))
	// Output:
	// 3
	// 4 2 0
	// 8 0 0
	// 16 0 0
}

// Four pieces in a row, all facing right, gather in the first turn.
func ExampleGame() {
	start := problem.NewStacks(4)
	for col := range 4 {
		start.Pieces = append(start.Pieces, problem.Piece{Col: col, Dir: problem.Right})
	}
	game := reference.NewGame(start, false)
	for piece := range 3 {
		action := game.Act(piece)
		fmt.Println(game.Stack(0, piece+1), action.Ends())
	}
	// Output:
	// [1 0] false
	// [2 1 0] false
	// [3 2 1 0] true
}

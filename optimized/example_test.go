package optimized_test

import (
	"fmt"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

func ExampleBoard() {
	board := optimized.Pack(problem.Tiles{{2, 2}, {4, 0}})
	fmt.Println(board.Reaches(8, 1), board.Reaches(8, 2))
	board.Move(problem.Left)
	fmt.Println(board.Largest(), board.Count())
	// Output:
	// false true
	// 4 2
}

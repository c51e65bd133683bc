package fuzz_test

import (
	"fmt"
	"testing"

	"github.com/refute/refute/fuzz"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func solve(board problem.Tiles) int { return reference.BestTile(board, 5) }

// Declare this as func TestSolve(t *testing.T), and run `go test`.
func ExampleHarness_Check() {
	_ = func(t *testing.T) {
		fuzz.P12100.Check(t, solve)
	}
}

// Declare this as func FuzzSolve(f *testing.F), and run `go test -fuzz FuzzSolve`.
func ExampleHarness_Fuzz() {
	_ = func(f *testing.F) {
		fuzz.P12100.Fuzz(f, solve)
	}
}

// The generators serve properties of your own, with Draw inside rapid.Check.
func ExampleTiles() {
	board := fuzz.Tiles().Example(1)
	fmt.Println(board.Validate())
	// Output: <nil>
}

func ExampleStacks() {
	game := fuzz.Stacks().Example(1)
	fmt.Println(game.Validate())
	// Output: <nil>
}

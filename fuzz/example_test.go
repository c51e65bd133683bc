package fuzz_test

import (
	"fmt"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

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

func readAndAdd(r io.Reader, w io.Writer) {
	var a, b int
	_, _ = fmt.Fscan(r, &a, &b)
	fmt.Fprintln(w, a+b)
}

// Declare these as func TestAdd(t *testing.T) and func FuzzAdd(f *testing.F).
func ExampleDescribed() {
	naive, fast := readAndAdd, readAndAdd
	add := fuzz.Described("add", "a b in -1e9..1e9", naive)
	_ = func(t *testing.T) { add.Check(t, fast) }
	_ = func(f *testing.F) { add.Fuzz(f, fast) }
}

// Declare these as func TestMax(t *testing.T) and func FuzzMax(f *testing.F).
func ExampleGenerated() {
	naive := func(a []int) int {
		slices.Sort(a) // the copy is its own
		return a[len(a)-1]
	}
	largest := fuzz.Generated("max", rapid.SliceOfN(rapid.Int(), 1, 100), naive)
	_ = func(t *testing.T) { largest.Check(t, slices.Max) }
	_ = func(f *testing.F) { largest.Fuzz(f, slices.Max) }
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

// Package fuzz puts a solver under property tests and native fuzzing. Import it
// from tests only: it brings in rapid, which adds global flags.
//
//	func TestSolve(t *testing.T) { fuzz.P12100.Check(t, solve) }
//	func FuzzSolve(f *testing.F) { fuzz.P12100.Fuzz(f, solve) }
//
// A wrong answer or a panic is shrunk and saved in contest format under
// testdata/counterexamples/ID in the package under test. Both calls replay what
// is there before anything else.
package fuzz

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

// A Harness tests solvers of one problem, whose cases have the type C.
type Harness[C problem.Case] struct {
	problem *oracle.Problem
	cases   *rapid.Generator[C]
	decode  func([]byte) C
	encode  func(C) []byte
	clone   func(C) C
}

// The harness of each problem.
var (
	P12100 = tilesHarness("12100")
	P12094 = tilesHarness("12094")
	P17780 = stacksHarness("17780")
	P17837 = stacksHarness("17837")
)

func tilesHarness(id string) *Harness[problem.Tiles] {
	return &Harness[problem.Tiles]{lookup(id), Tiles(), decodeTiles, encodeTiles, problem.Tiles.Clone}
}

func stacksHarness(id string) *Harness[problem.Stacks] {
	return &Harness[problem.Stacks]{lookup(id), Stacks(), decodeStacks, encodeStacks, problem.Stacks.Clone}
}

func lookup(id string) *oracle.Problem {
	p, err := oracle.Lookup(id)
	if err != nil {
		panic(err)
	}
	return p
}

// Check tests solve on the saved counterexamples, on the built-in suite, and on
// cases that rapid draws. solve may change the case that it is given.
func (h *Harness[C]) Check(t *testing.T, solve func(C) int) {
	t.Helper()
	h.answers(solve).check(t)
}

// Fuzz makes f a fuzz target for solve. Any bytes decode to a valid case, and the
// built-in suite is the seed corpus.
func (h *Harness[C]) Fuzz(f *testing.F, solve func(C) int) {
	f.Helper()
	h.answers(solve).fuzz(f)
}

func (h *Harness[C]) answers(solve func(C) int) *property[C] {
	return &property[C]{h, "testdata/counterexamples", func(c C) error {
		if got, want := solve(h.clone(c)), h.problem.Solve(c); got != want {
			return fmt.Errorf("got %d, want %d", got, want)
		}
		return nil
	}}
}

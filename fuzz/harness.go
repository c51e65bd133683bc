// Package fuzz puts a solver under property tests and native fuzzing. Import it
// from tests only: it brings in rapid, which adds global flags.
//
//	func TestSolve(t *testing.T) { fuzz.P12100.Check(t, solve) }
//	func FuzzSolve(f *testing.F) { fuzz.P12100.Fuzz(f, solve) }
//
// [Described] and [Generated] do the same for a problem of your own.
//
// A failure is followed up as `refute verify` does it: repeated, named if it is a
// known mistake, shrunk, confirmed by the reference, and saved in contest format
// under testdata/counterexamples/ID in the package under test. Both calls replay
// what is there before anything else.
package fuzz

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A Harness tests solvers of one problem, whose cases have the type C. Use one of
// the package's own, such as [P12100].
type Harness[C problem.Case] struct {
	problem game.Game
	cases   *rapid.Generator[C]
	clone   func(C) C
}

// The harness of each problem.
var (
	P12100 = newHarness("12100", Tiles())
	P12094 = newHarness("12094", Tiles())
	P17780 = newHarness("17780", Stacks())
	P17837 = newHarness("17837", Stacks())
)

func newHarness[C game.Case[C]](id string, cases *rapid.Generator[C]) *Harness[C] {
	p, err := games.Lookup(id)
	if err != nil {
		panic(err)
	}
	return &Harness[C]{problem: p, cases: cases, clone: C.Clone}
}

// Check tests solve on the saved counterexamples, on the built-in suite, and on
// cases that rapid draws. solve may change the case that it is given. It fails if
// it answers wrongly, panics, or does not return within 15 seconds.
func (h *Harness[C]) Check(t *testing.T, solve func(C) int) {
	t.Helper()
	h.subject(t, solve).check(t)
}

// Fuzz makes f a fuzz target for solve. Any bytes decode to a valid case, and the
// built-in suite is the seed corpus. While fuzzing, a call may take 9 seconds, and
// Go minimizes no input unless -fuzzminimizetime is given.
func (h *Harness[C]) Fuzz(f *testing.F, solve func(C) int) {
	f.Helper()
	h.subject(f, solve).fuzz(f)
}

func (h *Harness[C]) subject(t testing.TB, solve func(C) int) *subject {
	t.Helper()
	if h == nil || h.problem == nil {
		t.Fatal("this Harness has no problem (use fuzz.P12100, P12094, P17780 or P17837)")
	}
	return &subject{
		problem: h.problem.Engine(),
		saveDir: saveDir,
		solve:   printing(func(c problem.Case) string { return strconv.Itoa(solve(h.clone(c.(C)))) }),
		suite:   h.problem.LoadTests,
		draw:    func(t *rapid.T) problem.Case { return h.cases.Draw(t, "case") },
		decode:  h.problem.Decode,
		seeds:   h.problem.Seeds(),
	}
}

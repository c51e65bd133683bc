package fuzz

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/testenv"
)

const arrays = "n in 1..1000; a[n] in -1e9..1e9"

// onArray makes a solver of the problem whose input is an array.
func onArray(answer func([]int) int) func(io.Reader, io.Writer) {
	return func(r io.Reader, w io.Writer) {
		var n int
		_, _ = fmt.Fscan(r, &n)
		a := make([]int, n)
		for i := range a {
			_, _ = fmt.Fscan(r, &a[i])
		}
		fmt.Fprintln(w, answer(a))
	}
}

func largest(a []int) int { return slices.Max(a) }

func largestFromZero(a []int) int { return max(slices.Max(a), 0) }

// largestOfSubsets takes 2^n steps.
func largestOfSubsets(a []int) int {
	if len(a) == 1 {
		return a[0]
	}
	return max(a[0], largestOfSubsets(a[1:]), largestOfSubsets(a[1:]))
}

func sorted(a []int) []int {
	slices.Sort(a)
	return a
}

func sortedWithoutRepeats(a []int) []int { return slices.Compact(sorted(a)) }

type hidden struct{ number int }

// plantedInOwn are for [planted], on problems of a user's own.
var plantedInOwn = map[string]func(testing.TB) *subject{
	"described": func(t testing.TB) *subject {
		return Described("own", arrays, onArray(largest)).subject(t, onArray(largestFromZero))
	},
	"described, drawn": func(t testing.TB) *subject {
		s := Described("own", arrays, onArray(largest)).subject(t, onArray(largestFromZero))
		s.guide, s.seeds = nil, [][]byte{make([]byte, 100)} // so that rapid or the fuzzer must find it
		return s
	},
	"misspelt": func(t testing.TB) *subject { return Described("own", "1 <= n <= 9", onArray(largest)).subject(t, nil) },
	"naive panics": func(t testing.TB) *subject {
		return Described("own", arrays, onArray(func([]int) int { panic("oops") })).subject(t, onArray(largest))
	},
	"naive keeps state": func(t testing.TB) *subject {
		return Described("own", arrays, onArray(func([]int) int { calls++; return calls })).subject(t, onArray(largest))
	},
	"generated": func(t testing.TB) *subject {
		return Generated("own", rapid.SliceOf(rapid.Int()), sorted).subject(t, sortedWithoutRepeats)
	},
	"generated threshold": func(t testing.TB) *subject {
		isLarge := func(n int) bool { return n >= 1000 }
		return Generated("own", rapid.SliceOf(rapid.Int()), func([]int) bool { return false }).
			subject(t, func(a []int) bool { return slices.ContainsFunc(a, isLarge) })
	},
	"unexported": func(t testing.TB) *subject {
		same := func(h hidden) hidden { return h }
		return Generated("own", rapid.Map(rapid.IntRange(1, 9), func(n int) hidden { return hidden{n} }), same).subject(t, same)
	},
	"bad name": func(t testing.TB) *subject {
		return Generated("../up", rapid.SliceOf(rapid.Int()), sorted).subject(t, sorted)
	},
}

func savedInputs(dir string) (inputs []string) {
	for _, path := range testenv.Must(filepath.Glob(filepath.Join(dir, saveDir, "own", "*.in"))) {
		inputs = append(inputs, string(testenv.Must(os.ReadFile(path))))
	}
	return inputs
}

func TestAFailureOfAnOwnProblemIsShrunkSavedAndReplayed(t *testing.T) {
	for fault, want := range map[string]struct{ input, line string }{
		"described":           {"1\n-1\n", "got 0, want -1"},
		"described, drawn":    {"1\n-1\n", "got 0, want -1"},
		"generated":           {"[0,0]\n", "got [0], want [0 0]"},
		"generated threshold": {"[1000]\n", "got true, want false"},
	} {
		underBoth(t, fault, func(t *testing.T, dir, out string) {
			says(t, out, "counterexample: "+want.input+want.line)
			if saved := savedInputs(dir); !slices.Equal(saved, []string{want.input}) {
				t.Errorf("saved %q", saved)
			}
			says(t, fail(t, dir, fault, checking...), "it first failed on testdata")
		})
	}
}

func TestFaultsOfTheProblemBlameNoSolver(t *testing.T) {
	for fault, want := range map[string]string{
		"misspelt":          "write: n in 1..9",
		"naive panics":      "none of the smallest cases was answered",
		"naive keeps state": "the naive solver gave two answers",
		"unexported":        "fuzz.hidden does not survive JSON",
		"bad name":          "cannot name its folder",
	} {
		underBoth(t, fault, func(t *testing.T, dir, out string) {
			if says(t, out, want); savedInputs(dir) != nil {
				t.Errorf("a case was saved:\n%s", out)
			}
		})
	}
}

func TestSizesStayWhereAnExponentialNaiveIsQuick(t *testing.T) {
	t.Parallel()
	Described("largest", arrays, onArray(largestOfSubsets)).Check(t, onArray(largest))
}

func TestEachFunctionGetsItsOwnCopy(t *testing.T) {
	spoiling := func(a []int) int {
		defer clear(a)
		return largest(a)
	}
	Generated("largest", rapid.SliceOfN(rapid.Int(), 1, 9), spoiling).Check(t, spoiling)
}

package fuzz

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/atomicfile"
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

func slowly[R any](solve func([]int) R) func([]int) R {
	return func(a []int) R {
		time.Sleep(150 * time.Millisecond)
		return solve(a)
	}
}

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
	"right": func(t testing.TB) *subject {
		same := func(c struct{ New int }) int { return c.New }
		return Generated("own", rapid.Just(struct{ New int }{}), same).subject(t, same)
	},
	"right, described": func(t testing.TB) *subject {
		return Described("own", arrays, onArray(largest)).subject(t, onArray(largest))
	},
	"slow": func(t testing.TB) *subject {
		return Generated("own", rapid.SliceOf(rapid.Int()), sorted).subject(t, slowly(sorted))
	},
	"slow, described": func(t testing.TB) *subject {
		return Described("own", arrays, onArray(largest)).subject(t, onArray(slowly(largest)))
	},
	"slow and wrong": func(t testing.TB) *subject {
		hasManyValues := func(a []int) bool { return len(sortedWithoutRepeats(a)) > 20 }
		return Generated("own", rapid.SliceOfN(rapid.Int(), 50, 50), func([]int) bool { return false }).
			subject(t, slowly(hasManyValues))
	},
	"never returns": func(t testing.TB) *subject {
		return Described("own", arrays, onArray(largest)).subject(t, func(io.Reader, io.Writer) { time.Sleep(time.Hour) })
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

func TestAStaleSavedCaseFailsItsTestWithoutAPanic(t *testing.T) {
	for _, row := range []struct{ fault, saved, want string }{
		{"right", `{"Old":1}`, `unknown field "Old"`},
		{"right", `{"New":"1"}`, "cannot unmarshal string"},
		{"right", "", "EOF"},
		{"right, described", "2\n5\n", "a[2]"},
		{"wrong", "1\n3\n", "3 is not a tile"},
	} {
		dir, id := t.TempDir(), "own"
		if row.fault == "wrong" {
			id = "12100"
		}
		if err := atomicfile.Write(filepath.Join(dir, saveDir, id, "old.in"), []byte(row.saved)); err != nil {
			t.Fatal(err)
		}
		for _, args := range [][]string{checking, replaying} {
			out := fail(t, dir, row.fault, args...)
			says(t, out, "correct it or delete it: "+filepath.Join(saveDir, id, "old.in"))
			if says(t, out, row.want); strings.Contains(out, "panic") {
				t.Errorf("%q: it panicked:\n%s", row.saved, out)
			}
		}
	}
}

// The planted solvers sleep, so each of these runs would take longer than its timeout on any machine.
func TestATestEndsBeforeItsTimeout(t *testing.T) {
	const stopped = "cases, since go test's -timeout is near"
	var runs sync.WaitGroup
	for _, row := range []struct {
		fault  string
		args   []string
		passes bool
		want   string
	}{
		{"slow", []string{checking[0], "-rapid.checks=1000000000"}, true, stopped},
		{"slow", replaying, true, stopped},
		{"slow, described", checking, true, stopped},
		{"slow, described", replaying, true, stopped},
		{"slow and wrong", checking, false, "shrinking was stopped early"},
		{"never returns", checking, false, "the solver has not returned on this case: 1"},
	} {
		dir := t.TempDir()
		runs.Go(func() {
			out, err := runPlanted(dir, row.fault, slices.Concat(row.args, []string{"-test.timeout=5s", "-test.v"})...)
			if says(t, out, row.want); (err == nil) != row.passes || strings.Contains(out, "test timed out") {
				t.Errorf("%s, %s: %v\n%s", row.fault, row.args, err, out)
			}
		})
	}
	runs.Wait()
}

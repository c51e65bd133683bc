package fuzz

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/refute/refute/internal/engine"
)

// twoParts prints two numbers whose sum is the input's, and the first of which is given.
func twoParts(first func(n int) int, slip int) func(io.Reader, io.Writer) {
	return func(in io.Reader, out io.Writer) {
		var n int
		_, _ = fmt.Fscan(in, &n)
		if n >= slip {
			n++
		}
		fmt.Fprintln(out, first(n), n-first(n))
	}
}

func checkSum(input, output, _ string) error {
	var n, a, b int
	_, _ = fmt.Sscan(input+output, &n, &a, &b)
	if a+b != n {
		return errors.New("the sum is wrong")
	}
	return nil
}

// findingOf returns the first failure of a subject that has a guide, once it is shrunk.
func findingOf(t *testing.T, s *subject) *engine.Finding {
	t.Helper()
	campaign := s.start(t, callTimeout).campaign
	failure, err := campaign.Explore(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if failure == nil {
		return nil
	}
	finding, err := campaign.Triage(t.Context(), *failure)
	if err != nil {
		t.Fatal(err)
	}
	return finding
}

func TestADescribedProblemTakesAChecker(t *testing.T) {
	const never = math.MaxInt
	one, half := func(int) int { return 1 }, func(n int) int { return n / 2 }
	p := Described("parts", "n in 2..99; output any", twoParts(one, never))
	if f := findingOf(t, p.WithChecker(checkSum).subject(t, twoParts(half, never))); f != nil {
		t.Errorf("another right answer fails on %s", f.Case)
	}
	if f := findingOf(t, p.WithChecker(checkSum).subject(t, twoParts(half, 17))); f == nil || f.Case.String() != "17\n" {
		t.Errorf("a wrong answer: %+v", f)
	}
	refusesAll := func(_, _, _ string) error { return errors.New("no") }
	f := findingOf(t, p.WithChecker(refusesAll).subject(t, twoParts(half, never)))
	if f == nil || f.Inconclusive == nil || !strings.Contains(f.Inconclusive.Error(), "own output") {
		t.Errorf("a checker that refuses everything: %+v", f)
	}
}

func TestAGeneratedProblemTakesOptions(t *testing.T) {
	scaled := func(factor float64) func(int) []float64 {
		return func(n int) []float64 { return []float64{float64(n) * factor, math.NaN()} }
	}
	exact := Generated("scaled", rapid.IntRange(1, 9), scaled(1))
	approximate := exact.WithOptions(cmpopts.EquateApprox(0, 1e-6))
	for why, c := range map[string]struct {
		problem *GeneratedProblem[int, []float64]
		factor  float64
		passes  bool
	}{
		"close enough":               {approximate, 1 + 1e-9, true},
		"too far":                    {approximate, 1.1, false},
		"the first is left as it is": {exact, 1 + 1e-9, false},
		"a usual rule again":         {approximate.WithOptions(cmpopts.EquateNaNs()), 1, true},
		"a rule for all floats":      {exact.WithOptions(cmp.Comparer(func(_, _ float64) bool { return true })), 2, true},
	} {
		s := c.problem.subject(t, scaled(c.factor))
		if o := s.solve(s.decode(nil)); o.Answered() != c.passes {
			t.Errorf("%s: %+v", why, o)
		}
	}
}

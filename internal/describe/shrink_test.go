package describe_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

func shrunk(t *testing.T, inputs *describe.Inputs, c problem.Case, fails func(problem.Case) bool) (_ problem.Case, runs int) {
	shrinker := engine.NewShrinker(t.Context(), func(c problem.Case) bool {
		runs++
		return fails(c)
	})
	return inputs.Shrink(shrinker, c), runs
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func hasDegree(least int, ends []int) bool {
	degrees := map[int]int{}
	return slices.ContainsFunc(ends, func(vertex int) bool { degrees[vertex]++; return degrees[vertex] >= least })
}

func TestShrinkingReachesTheExactMinimum(t *testing.T) {
	const array = "n in 1..2e5; a[n] in -1e9..1e9"
	ofNumbers := func(fails func([]int) bool) func(problem.Case) bool {
		return func(c problem.Case) bool { return fails(numbersOf(c)) }
	}
	ofArray := func(fails func([]int) bool) func(problem.Case) bool {
		return ofNumbers(func(numbers []int) bool { return fails(numbers[1:]) })
	}
	having := func(text string) func(problem.Case) bool {
		return func(c problem.Case) bool { return strings.Contains(c.String(), text) }
	}
	for why, row := range map[string]struct {
		description string
		fails       func(problem.Case) bool
		minimum     string
	}{
		"a sign":           {array, ofArray(func(a []int) bool { return slices.Max(a) < 0 }), "1\n-1\n"},
		"a threshold":      {array, ofArray(func(a []int) bool { return slices.Max(a) >= 123456 }), "1\n123456\n"},
		"an order":         {array, ofArray(func(a []int) bool { return !slices.IsSorted(a) }), "2\n1 0\n"},
		"a length":         {array, ofArray(func(a []int) bool { return len(a) > 11 }), "12\n0 0 0 0 0 0 0 0 0 0 0 0\n"},
		"a sum":            {"n in 1..99; a[n] in 0..100", ofArray(func(a []int) bool { return sum(a) >= 100 }), "1\n100\n"},
		"equal neighbours": {array, ofArray(func(a []int) bool { return len(a) > 1 && a[0] == a[1] && a[0] > 9 }), "2\n10 10\n"},
		"a permutation":    {"n in 1..99; p[n] in 1..n distinct", ofArray(func(p []int) bool { return p[0] > 2 }), "3\n3 1 2\n"},
		"an index": {
			"n in 1..99; a[n] in 0..99; k in 1..n", ofNumbers(func(x []int) bool { return x[x[len(x)-1]] > 50 }), "1\n51\n1\n",
		},
		"a tree": {
			"n in 1..99; n-1 lines: u<v in 1..n tree",
			ofArray(func(ends []int) bool { return hasDegree(3, ends) }), "4\n1 2\n1 3\n1 4\n",
		},
		"one test of many": {"t in 1..99; t times: n in 1..9; s in [a-z]{n}", having("b"), "1\n1\nb\n"},
		"a grid":           {"n m in 1..9; n lines: g in [.#]{m}", having("##"), "1 2\n##\n"},
		"a query":          {"q in 1..99; q lines: 1, x in 0..9\n or \"ask\", y in 3..9", having("ask"), "1\nask 3\n"},
		"twice n":          {"n in 1..99; a[2*n] in 0..9", ofArray(func(a []int) bool { return a[len(a)-1] > 4 }), "1\n0 5\n"},
		"brackets":         {"s in [()]{2..99} balanced", having("(("), "(())\n"},
		"rows to the end":  {"until EOF: x in 0..99", having("7\n"), "7\n"},
	} {
		inputs, tried := parse(t, row.description), 0
		for i := 0; i < 2000 && tried < 10; i++ {
			c := inputs.Draw(engine.Seeded(1, i), smallBounds)
			if !row.fails(c) {
				continue
			}
			tried++
			if smallest, _ := shrunk(t, inputs, c, row.fails); smallest.String() != row.minimum {
				t.Errorf("%s: %q ends as %q; want %q", why, c, smallest, row.minimum)
			}
		}
		if tried == 0 {
			t.Errorf("%s: no case fails", why)
		}
	}
}

func TestShrinkingGoesThroughValidCases(t *testing.T) {
	for _, description := range everyForm {
		inputs := parse(t, description)
		for i := range 5 {
			start := inputs.Draw(engine.Seeded(2, i), describe.Bounds{Step: 6, Digits: 3})
			fails := func(c problem.Case) bool {
				readsBackTheSame(t, inputs, c)
				return c.String() == start.String() || crc32.ChecksumIEEE([]byte(c.String()))%3 == 0
			}
			if smallest, _ := shrunk(t, inputs, start, fails); !fails(smallest) {
				t.Errorf("%s: %q ends as %q, which passes", description, start, smallest)
			}
		}
	}
}

func TestAHugeCaseIsShrunkInFewRuns(t *testing.T) {
	const count, maxRuns = 200_000, 300
	inputs := parse(t, "n in 1..2e5; a[n] in -1e9..1e9")
	random := rand.New(rand.NewPCG(1, 1))
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = 1 + random.IntN(1e9)
	}
	numbers[31_337], numbers[99_001], numbers[170_003] = -777_777_777, -5_555_555, -123_456_789
	huge := read(t, inputs, fmt.Sprintln(count)+strings.Trim(fmt.Sprint(numbers), "[]"))

	smallest, runs := shrunk(t, inputs, huge, func(c problem.Case) bool { return strings.Count(c.String(), "-") >= 3 })
	if smallest.String() != "3\n-1 -1 -1\n" || runs > maxRuns {
		t.Errorf("it ends as %.100q after %d runs", smallest, runs)
	}
	t.Log(runs, "runs")
}

package shrink_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// everyForm has each part of the language at least once. An empty line ends a description.
var everyForm = strings.Split(string(testenv.Must(os.ReadFile("../testdata/every-form.txt"))), "\n\n")

func parse(description string) *syntax.Description {
	return testenv.Must(syntax.Parse("x", description))
}

// read fails the test unless a text is valid.
func read(t *testing.T, d *syntax.Description, text string) *input.Case {
	t.Helper()
	c := input.Parse(d, "case", text)
	if err := c.Validate(); err != nil {
		t.Fatalf("%.500q: %v", text, err)
	}
	return c
}

func shrunk(t *testing.T, d *syntax.Description, c *input.Case, fails func(*input.Case) bool) (_ *input.Case, runs int) {
	shrinker := engine.NewShrinker(t.Context(), func(c problem.Case) bool {
		runs++
		return fails(c.(*input.Case))
	})
	return shrink.Shrink(shrinker, d, c), runs
}

func numbersOf(c *input.Case) (numbers []int) {
	for token := range strings.FieldsSeq(c.String()) {
		numbers = append(numbers, testenv.Must(strconv.Atoi(token)))
	}
	return numbers
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func hasDegree(minDegree int, ends []int) bool {
	degrees := map[int]int{}
	return slices.ContainsFunc(ends, func(vertex int) bool { degrees[vertex]++; return degrees[vertex] >= minDegree })
}

func TestShrinkingReachesTheExactMinimum(t *testing.T) {
	const array = "n in 1..2e5; a[n] in -1e9..1e9"
	ofNumbers := func(fails func([]int) bool) func(*input.Case) bool {
		return func(c *input.Case) bool { return fails(numbersOf(c)) }
	}
	ofArray := func(fails func([]int) bool) func(*input.Case) bool {
		return ofNumbers(func(numbers []int) bool { return fails(numbers[1:]) })
	}
	having := func(text string) func(*input.Case) bool {
		return func(c *input.Case) bool { return strings.Contains(c.String(), text) }
	}
	for why, row := range map[string]struct {
		description string
		fails       func(*input.Case) bool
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
		d, tried := parse(row.description), 0
		generator := testenv.Must(generate.New(d, 0))
		for i := 0; i < 2000 && tried < 10; i++ {
			c := generator.Make(engine.Seeded(1, i), generate.Level{SizeBound: i % 30})
			if !row.fails(c) {
				continue
			}
			tried++
			if smallest, _ := shrunk(t, d, c, row.fails); smallest.String() != row.minimum {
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
		d := parse(description)
		generator := testenv.Must(generate.New(d, 0))
		for i := range 5 {
			start := generator.Make(engine.Seeded(2, i), generate.Level{SizeBound: 2 * i, Digits: 4})
			fails := func(c *input.Case) bool {
				read(t, d, c.String())
				return c.String() == start.String() || crc32.ChecksumIEEE([]byte(c.String()))%3 == 0
			}
			if smallest, _ := shrunk(t, d, start, fails); !fails(smallest) {
				t.Errorf("%s: %q ends as %q, which passes", description, start, smallest)
			}
		}
	}
}

func TestAHugeCaseIsShrunkInFewRuns(t *testing.T) {
	const count, maxRuns = 200_000, 300
	d := parse("n in 1..2e5; a[n] in -1e9..1e9")
	random := rand.New(rand.NewPCG(1, 1))
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = 1 + random.IntN(1e9)
	}
	numbers[31_337], numbers[99_001], numbers[170_003] = -777_777_777, -5_555_555, -123_456_789
	huge := read(t, d, fmt.Sprintln(count)+strings.Trim(fmt.Sprint(numbers), "[]"))

	smallest, runs := shrunk(t, d, huge, func(c *input.Case) bool { return strings.Count(c.String(), "-") >= 3 })
	if smallest.String() != "3\n-1 -1 -1\n" || runs > maxRuns {
		t.Errorf("it ends as %.100q after %d runs", smallest, runs)
	}
}

func TestWhichCaseIsLighter(t *testing.T) {
	const numbers, text = "a[1..9] in -99..99", "s in [.#]{1..9}"
	for _, row := range []struct{ why, description, lighter, heavier string }{
		{"fewer values, however large", numbers, "99", "0 0"},
		{"then smaller ones, whatever their signs", numbers, "-1", "2"},
		{"then fewer minuses", numbers, "1", "-1"},
		{"then the earlier text", numbers, "1 2", "2 1"},
		{"a shorter text", text, "#", ".."},
		{"characters go by their class, not by their codes", text, ".", "#"},
	} {
		d := parse(row.description)
		lighter, heavier := shrink.WeightOf(read(t, d, row.lighter)), shrink.WeightOf(read(t, d, row.heavier))
		if lighter.Compare(heavier) >= 0 || heavier.Compare(lighter) <= 0 {
			t.Errorf("%s: %q is not lighter than %q", row.why, row.lighter, row.heavier)
		}
	}
}

func TestAnInterruptionKeepsTheLastFailingCase(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var failing []problem.Case
	shrinker := engine.NewShrinker(ctx, func(c problem.Case) bool {
		cancel()
		failing = append(failing, c)
		return true
	})
	d := parse("n in 1..99; a[n] in 0..9")
	got := shrink.Shrink(shrinker, d, read(t, d, "60\n"+strings.Repeat("7 ", 60)))
	if len(failing) != 1 || failing[0] != got {
		t.Errorf("got %q after the failures %q", got, failing)
	}
}

func TestALargeGraphIsShrunkInFewRuns(t *testing.T) {
	const vertices = 5000
	d := parse("n in 2..1e5, m in 1..2e5; m lines: u v in 1..n")
	labels := rand.New(rand.NewPCG(1, 1)).Perm(vertices - 2)
	path, last := "", 1
	for _, label := range labels {
		path, last = path+fmt.Sprintln(last, label+2), label+2
	}
	hasPathOfThreeEdges := func(c *input.Case) bool {
		numbers, next := numbersOf(c), map[int]int{}
		for i := 2; i < len(numbers); i += 2 {
			next[numbers[i]] = numbers[i+1]
		}
		length, at := 0, 1
		for ; at != numbers[0] && at != 0 && length < vertices; at = next[at] {
			length++
		}
		return at == numbers[0] && length >= 3
	}
	for why, row := range map[string]struct {
		text    string
		maxRuns int
	}{
		"a path is contracted": {fmt.Sprintln(vertices, vertices-1) + path + fmt.Sprintln(last, vertices), 120},
		"unused vertices go":   {"90000 3\n1 30011\n30011 70001\n70001 90000\n", 40},
	} {
		smallest, runs := shrunk(t, d, read(t, d, row.text), hasPathOfThreeEdges)
		if !strings.HasPrefix(smallest.String(), "4 3\n") || runs > row.maxRuns {
			t.Errorf("%s: %.50q after %d runs", why, smallest, runs)
		}
	}
}

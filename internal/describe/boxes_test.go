package describe_test

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

const queries = `t in 1..5
t times:
  n q in 1..2e5
  a[n] in 1..%[1]d into box
  q lines: "+", x in 1..%[1]d into box
        or "new", w in 1..%[1]d not box into box
        or "?", y from box
        or "-", z from box take
        or "pop", take box
        or "kth", k in 1..len(box)`

// whyInvalid is a plain model of the queries. A pop removes the value whose index it is told.
func whyInvalid(text string, popped func(box []int) int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")[1:]
	for len(lines) > 0 {
		var box []int
		for token := range strings.FieldsSeq(lines[1]) {
			box = append(box, testenv.Must(strconv.Atoi(token)))
		}
		q := testenv.Must(strconv.Atoi(strings.Fields(lines[0])[1]))
		for _, line := range lines[2 : 2+q] {
			command, argument, _ := strings.Cut(line, " ")
			x, _ := strconv.Atoi(argument)
			at := slices.Index(box, x)
			switch {
			case command == "+" || command == "new" && at < 0:
				box = append(box, x)
			case command == "-" && at >= 0:
				box = slices.Delete(box, at, at+1)
			case command == "pop" && len(box) > 0:
				at = popped(box)
				box = slices.Delete(box, at, at+1)
			case command == "?" && at >= 0, command == "kth" && 1 <= x && x <= len(box):
			default:
				return fmt.Sprintf("%q cannot follow on %v", line, box)
			}
		}
		lines = lines[2+q:]
	}
	return ""
}

// requireValid tries the box as a queue, a stack and a heap.
func requireValid(t *rapid.T, c problem.Case) {
	for _, popped := range []func([]int) int{
		func([]int) int { return 0 },
		func(box []int) int { return len(box) - 1 },
		func(box []int) int { return slices.Index(box, slices.Min(box)) },
	} {
		if why := whyInvalid(c.String(), popped); why != "" {
			t.Fatalf("%s in\n%s", why, c)
		}
	}
}

func queriesUpTo(t *testing.T) []*describe.Inputs {
	return []*describe.Inputs{parse(t, fmt.Sprintf(queries, 4)), parse(t, fmt.Sprintf(queries, 1_000_000))}
}

func TestEachGeneratedCaseWithStateIsValid(t *testing.T) {
	all := queriesUpTo(t)
	rapid.Check(t, func(t *rapid.T) {
		guide := all[rapid.IntRange(0, 1).Draw(t, "range")].NewGuide(engine.GuideOptions{Seed: rapid.Uint64().Draw(t, "seed")})
		for i := range 60 { // enough for mutations and the smallest cases in order
			tc := testenv.Must(guide.Plan(i, 0).Make())
			requireValid(t, tc.Case)
			guide.Learn(i, engine.Run{TestCase: tc}, nil)
		}
	})
}

func TestEachShrunkCaseWithStateIsValid(t *testing.T) {
	all := queriesUpTo(t)
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		inputs := all[rapid.IntRange(0, 1).Draw(t, "range")]
		start := inputs.Draw(engine.Seeded(rapid.Uint64().Draw(t, "seed"), 0), describe.Bounds{Step: 5, Digits: 3})
		shrinker := engine.NewShrinker(ctx, func(c problem.Case) bool {
			requireValid(t, c)
			return crc32.ChecksumIEEE([]byte(c.String()))%3 == 0
		})
		shrink.Shrink(shrinker, inputs.Description, start.(*input.Case))
	})
}

func TestWhichCasesWithStateFit(t *testing.T) {
	inputs := parse(t, fmt.Sprintf(queries, 9))
	for text, want := range map[string]string{
		"1\n1 2\n5\n- 5\n? 5":                  "case.in:5: y is 5, which is not in box here",
		"1\n1 1\n5\nnew 5":                     "case.in:4: w is 5, which is in box already",
		"1\n1 2\n5\npop\npop":                  "case.in:5: box is empty, so nothing can be taken",
		"1\n2 2\n5 5\n- 5\nkth 2":              "case.in:5: k is 2 (allowed: 1)",
		"2\n1 1\n5\n? 5\n1 1\n6\n? 5":          "case.in:7: y is 5, which is not in box here",
		"1\n2 2\n5 5\n- 5\n- 5":                "<nil>",
		"1\n2 2\n5 6\npop\n? 6":                "<nil>", // only the user knows which value a pop removes
		"1\n1 4\n5\npop\n+ 6\nnew 5\nkth 2":    "<nil>",
		"1\n2 4\n5 6\npop\npop\n+ 7\n? 5\n? 7": "case.in:7: y is 5, which is not in box here",
	} {
		if got := fmt.Sprint(read(t, inputs, text).Validate()); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestManyQueriesAreMadeAndShrunk(t *testing.T) {
	inputs := parse(t, "q in 1..2e5\nq lines: \"+\", x in 1..1e9 into box or \"-\", y from box take")
	large := testenv.Must(inputs.NewGuide(engine.GuideOptions{Seed: 1}).Plan(0, 1).Make()).Case
	if large.Size() != 200_000 || !strings.Contains(large.String(), "-") {
		t.Fatalf("the largest case is %.50q, of size %d", large, large.Size())
	}
	removesOneOfTwo := func(c problem.Case) bool {
		copies := map[string]int{}
		for line := range strings.Lines(c.String()) {
			if copies[line]++; line[0] == '-' && copies["+"+line[1:]] > 1 {
				return true
			}
		}
		return false
	}
	start := read(t, inputs, "7\n+ 50\n+ 700\n+ 9\n- 50\n+ 700\n- 9\n- 700\n")
	if got, want := inputs.Shrink(engine.NewShrinker(t.Context(), removesOneOfTwo), start).String(), "3\n+ 1\n+ 1\n- 1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheNewWordsAreStillNames(t *testing.T) {
	for description, text := range map[string]string{
		"from to in 1..9":                               "1 2",
		"a from b in 1..9; take box in 1..from":         "1 2 3\n1 2",
		"into gcd in 1..9; x in 1..gcd not into":        "1 3\n2",
		"box in 1..9; convex symmetric in 1..9 not box": "1\n2 3",
		"take[2] in 1..9; x from take":                  "4 5\n5",
	} {
		if err := read(t, parse(t, description), text).Validate(); err != nil {
			t.Errorf("%s: %v", description, err)
		}
	}
}

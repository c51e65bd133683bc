package generate_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
)

// everyForm has each part of the language at least once. An empty line ends a description.
var everyForm = strings.Split(string(testenv.Must(os.ReadFile("../testdata/every-form.txt"))), "\n\n")

// A subject is a description and its generator.
type subject struct {
	*generate.Generator
	description *syntax.Description
}

func newSubject(t *testing.T, description string, maxSize int) subject {
	t.Helper()
	d := testenv.Must(syntax.Parse("x", description))
	g, err := generate.New(d, maxSize)
	if err != nil {
		t.Fatalf("%s: %v", description, err)
	}
	return subject{g, d}
}

// checkValid fails the test unless a case is valid, and in its clean form.
func (s subject) checkValid(t *testing.T, c *input.Case) {
	t.Helper()
	if again := input.Parse(s.description, "case", c.String()); again.Validate() != nil || again.String() != c.String() {
		t.Fatalf("%.500s\nreads back as\n%.500s\n(%v)", c, again, again.Validate())
	}
}

// cases returns the texts of so many cases of one level, each checked.
func (s subject) cases(t *testing.T, level generate.Level, count int) (texts []string) {
	t.Helper()
	for i := range count {
		c := s.Make(engine.Seeded(1, i), level)
		s.checkValid(t, c)
		texts = append(texts, c.String())
	}
	return texts
}

func countDifferent(texts []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(texts))))
}

func TestAnyBytesMakeAValidCase(t *testing.T) {
	for _, description := range everyForm {
		s := newSubject(t, description, 0)
		rapid.Check(t, func(r *rapid.T) {
			level := generate.Level{
				SizeBound: rapid.IntRange(0, 30).Draw(r, "size bound"),
				Digits:    rapid.SampledFrom(generate.DigitBounds).Draw(r, "digits"),
				ManyTests: rapid.Bool().Draw(r, "many tests"),
			}
			data := rapid.SliceOf(rapid.Byte()).Draw(r, "data")
			s.checkValid(t, s.Make(engine.NewTape(data), level))
		})
	}
}

// A generator that fell back on one easy case would be valid too.
func TestCasesVary(t *testing.T) {
	const count, minDifferent = 60, 20
	for _, description := range everyForm {
		texts := newSubject(t, description, 0).cases(t, generate.Level{SizeBound: 12}, count)
		if different := countDifferent(texts); different < minDifferent {
			t.Errorf("%s: only %d different cases", description, different)
		}
	}
}

func TestACaseDependsOnItsChoicesAlone(t *testing.T) {
	level := generate.Level{SizeBound: 8}
	for _, description := range everyForm {
		first, second := newSubject(t, description, 0), newSubject(t, description, 0)
		if !slices.Equal(first.cases(t, level, 10), second.cases(t, level, 10)) {
			t.Errorf("%s: two generators differ", description)
		}
	}
}

func TestTheRangeOfTheFirstNumber(t *testing.T) {
	const array, tests = "n in 4..1000; a[n] in 0..1", "t in 1..50; t times: x in 0..1"
	for _, row := range []struct {
		why, description string
		maxSize          int
		level            generate.Level
		low, high        int
	}{
		{"the first level has the least size", array, 0, generate.Level{}, 4, 4},
		{"a size bound counts from the least size", array, 0, generate.Level{SizeBound: 5}, 4, 9},
		{"a full level takes all of it", array, 0, generate.Level{SizeBound: 5, Full: true}, 9, 9},
		{"the largest level stops at the range's end", array, 0, generate.Largest, 1000, 1000},
		{"the user's limit holds at any level", array, 6, generate.Level{SizeBound: 8}, 4, 6},
		{"but not against the least size", array, 2, generate.Level{SizeBound: 8}, 4, 4},
		{"the limit holds for both names of a pair", "k<=n in 1..2e5; a[n] in 0..1", 5, generate.Level{SizeBound: 30}, 1, 5},
		{"and for the vertices of a graph", "n m in 1..1e5; m lines: u v in 1..n", 3, generate.Level{SizeBound: 30}, 1, 3},
		{"and for listed choices", "n in 1|4|500; a[n] in 0..1", 5, generate.Level{SizeBound: 1000}, 1, 4},
		{"a convex polygon gets as many corners as there is room for", "n in 3..1000; n lines: x y in 0..3 convex", 0, generate.Largest, 8, 8},
		{"a case grows where conditions refuse most", "n in 1..20; a[n] in 0..1 where a * a = a, a % 2 = 1", 0, generate.Level{SizeBound: 19, Full: true}, 18, 20},
		{"an exponent grows slowly", "k in 0..20; a[2^k] in 0..1", 0, generate.Level{SizeBound: 8}, 0, 4},
		{"test cases are few", tests, 0, generate.Level{SizeBound: 8}, 1, 3},
		{"unless many are asked for", tests, 0, generate.Level{SizeBound: 8, ManyTests: true}, 1, 9},
		{"digits bound what is no size", "x in -1e9..1e9", 0, generate.Level{Digits: 2}, -100, 100},
		{"without them both ends come up", "x in -1e9..1e9", 0, generate.Level{}, -1e9, 1e9},
	} {
		var firsts []int
		for _, text := range newSubject(t, row.description, row.maxSize).cases(t, row.level, 200) {
			firsts = append(firsts, testenv.Must(strconv.Atoi(strings.Fields(text)[0])))
		}
		if low, high := slices.Min(firsts), slices.Max(firsts); low != row.low || high != row.high {
			t.Errorf("%s: got %d..%d, want %d..%d", row.why, low, high, row.low, row.high)
		}
	}
}

func TestTheUsersLimitBoundsLengthsThatHaveNoName(t *testing.T) {
	const maxSize = 5
	for why, description := range map[string]string{
		"a text":          "s in [ab]{1..99}",
		"an array":        "a[1..99] in 0..9",
		"rows to the end": "until EOF: x in 0..9",
	} {
		longest := 0
		for _, text := range newSubject(t, description, maxSize).cases(t, generate.Level{SizeBound: 30}, 50) {
			longest = max(longest, len(strings.Join(strings.Fields(text), "")))
		}
		if longest != maxSize {
			t.Errorf("%s: the longest has %d values", why, longest)
		}
	}
}

// Chance would almost never meet these, and the generator would fall back on a small case.
func TestRareConditionsHoldAtFullSize(t *testing.T) {
	for _, row := range []struct{ why, rest string }{
		{"a sum", "a[n] in 1..1e9 where sum(a) = 123456789"},
		{"a count", "a[n] in 0..9 where count(a, 7) = 55"},
		{"one value", "a[n] in 0..1e9 where a[n] = 31337"},
		{"a permutation", "a[n] in 1..n distinct"},
		{"an order", "a[n] in 1..n increasing"},
		{"brackets", "s in [()]{n} balanced"},
		{"a tree", "n-1 lines: u v in 1..n tree"},
		{"a complete graph", "n*(n-1)/2 lines: u v in 1..n simple"},
	} {
		for _, text := range newSubject(t, "n in 56..60; "+row.rest, 0).cases(t, generate.Largest, 5) {
			if !strings.HasPrefix(text, "60\n") {
				t.Errorf("%s: got %.40q", row.why, text)
			}
		}
	}
}

func TestLongArraysHaveManyValuesOrFew(t *testing.T) {
	const length = 10_000
	var different []int // how many different values each case has
	for _, text := range newSubject(t, fmt.Sprintf("a[%d] in -1e9..1e9", length), 0).cases(t, generate.Level{}, 60) {
		different = append(different, countDifferent(strings.Fields(text)))
	}
	if slices.Min(different) > 3 || slices.Max(different) < length*9/10 {
		t.Errorf("from %d to %d different values", slices.Min(different), slices.Max(different))
	}
}

func TestADescriptionThatNothingSatisfiesIsRefusedAtItsRule(t *testing.T) {
	for _, row := range []struct{ why, description, place, reason string }{
		{"too few values", "a[5] in 1..4 distinct", "1:1", "there are too few different values"},
		{"a false condition", "n in 1..9 where n > 9", "1:17", "the condition n > 9 does not hold"},
		{"a sum too small", "n in 1..2e5; a[n] in 1..1e9; where sum(a) < n", "1:36", "the condition sum(a) < n does not hold"},
		{"an edge too many", "n in 3; n lines: u v in 1..n tree", "1:18", "a tree of 3 vertices cannot have 3 edges"},
		{"an empty range", "n in 1..3; k in 5..n", "1:12", "the range of k is empty: there is no value to choose"},
		{"no room", "n in 1e9..1e9; a[n] in 0..1", "1:16", "the input would be larger than 64 MiB"},
	} {
		_, err := generate.New(testenv.Must(syntax.Parse("x", row.description)), 0)
		if want := "x:" + row.place + ": no input was found that satisfies this: " + row.reason; fmt.Sprint(err) != want {
			t.Errorf("%s:\n got %v\nwant %s", row.why, err, want)
		}
	}
}

// Making such an input would take at least as much memory as the limit, so memory shows that none was made.
func TestWhatCannotFitIsRefusedBeforeItIsMade(t *testing.T) {
	for description, place := range map[string]string{
		"s in [a-z]{67108864}":                                 "1:1",
		"s in ([a-z]{10000}){10000}":                           "1:1",
		"s in (((a{1e9}){1e9}){1e9}){1e9}":                     "1:1",
		`s in "abcdefghij"{1e7}`:                               "1:1",
		"s in [가-힣]{3e7}":                                      "1:1",
		"s in <1e99..1e100>{1e6}":                              "1:1",
		"s in <-1e100..-1e99>{1e6}":                            "1:1",
		"p[9e6] in 1..9e6 distinct":                            "1:1",
		"n in 8e6; n-1 lines: u v in 1..n tree":                "1:11",
		"s in [a-z]{4e7}[a-z]{4e7}":                            "1:1",
		"s in [a-z]{4e7}; t in [a-z]{4e7}":                     "1:18",
		"1e4 lines: s in [a-z]{1e7}":                           "1:1",
		"t in 1..9; t times: s in (a{1e4}){1e4}":               "1:21",
		"n in 1e7..1e8; n/2-1 lines: s in [a-z]{2*n}":          "1:16",
		"n in 1e5..1e6; s in ([a-z]{n}){n}":                    "1:16",
		"s in [a-z]{1e4}; t in ([a-z]{len(s)}){len(s)}":        "1:18",
		"n in 1..9; s in ([a-z]{1e4}){1e5-n}[a-z]{1e7}[a]{10}": "1:12",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := generate.New(testenv.Must(syntax.Parse("x", description)), 0)
		runtime.ReadMemStats(&after)
		want := "x:" + place + ": no input was found that satisfies this: the input would be larger than 64 MiB"
		if used := after.TotalAlloc - before.TotalAlloc; fmt.Sprint(err) != want || used > input.MaxBytes/4 {
			t.Errorf("%s: got %v, with %d bytes of memory", description, err, used)
		}
	}
}

func TestWhatMayBeSmallIsNotRefused(t *testing.T) {
	for _, description := range []string{
		"s in ([a-z]{1e8}){0..1}",
		"s in ([a-z]{1..1e9}){1..1e9}",
		"n in 0..9; n lines: s in [a-z]{1e9}",
		"n in 1e9; k in 1e9-5..n; s in a{n-k+1}",
		"n in 1e9; s in a{n%7}b{n/1e8}c{2e9/n}",
	} {
		if _, err := generate.New(testenv.Must(syntax.Parse("x", description)), 0); err != nil {
			t.Errorf("%s: %v", description, err)
		}
	}
}

func TestARefusalNamesTheUsersLimitInBothLanguages(t *testing.T) {
	_, err := generate.New(testenv.Must(syntax.Parse("x", "n in 1..9; a[n] in 0..1; where n > 5")), 2)
	if err == nil {
		t.Fatal("a size went above the limit")
	}
	for locale, want := range map[i18n.Locale]string{
		i18n.English: "x:1:32: no input was found that satisfies this with sizes up to 2: the condition n > 5 does not hold",
		i18n.Korean:  "x:1:32: 크기 2 이하에서 이 조건을 만족하는 입력을 찾지 못했습니다: n > 5 조건을 만족하지 않습니다",
	} {
		if got := locale.SayError(err); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAMutantIsAnotherValidCase(t *testing.T) {
	level := generate.Level{SizeBound: 5}
	for _, description := range everyForm {
		s, mutants := newSubject(t, description, 0), 0
		for i := range 10 {
			original := s.Make(engine.Seeded(1, i), level)
			mutant := s.Mutate(engine.Seeded(2, i), original, level)
			if mutant == nil {
				continue
			}
			mutants++
			s.checkValid(t, mutant)
			if mutant.String() == original.String() || original.Root().Text() != original.String() {
				t.Errorf("%s: %q became %q, and its mutant is %q", description, original, original.Root().Text(), mutant)
			}
		}
		if mutants == 0 {
			t.Errorf("%s: no case has a mutant", description)
		}
	}
}

package describe_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

func TestAListingDependsOnItsSeedAlone(t *testing.T) {
	slowAndVaried := func(c problem.Case) (string, time.Duration) { return c.String(), time.Second }
	for _, description := range everyForm {
		o := engine.GuideOptions{Purpose: engine.ForListing, Seed: 7}
		short := guidedFor(parse(t, description), o, 50, free)
		o.Source = "if (n == 7) puts(\"seven\");"
		long := guidedFor(parse(t, description), o, 60, slowAndVaried)
		for i := range short {
			if short[i].Case.String() != long[i].Case.String() {
				t.Fatalf("%s: case %d differs", description, i)
			}
		}
	}
}

func TestEachPurposeGetsItsSizes(t *testing.T) {
	const description, count = "n in 1..5000; a[n] in 0..9", 30
	sizesFor := func(purpose engine.Purpose, maxSize int) (sizes []int) {
		inputs := testenv.Must(describe.Parse("test", description, maxSize))
		for _, tc := range guidedFor(inputs, engine.GuideOptions{Purpose: purpose, Seed: 1}, count, free) {
			sizes = append(sizes, numbersOf(tc.Case)[0])
		}
		return sizes
	}
	if sizes := sizesFor(engine.ForCampaign, 0); sizes[0] != 1 || sizes[count-1] != 5000 {
		t.Errorf("a campaign goes from the smallest to the largest, but got %v", sizes)
	}
	if sizes := sizesFor(engine.ForTestSet, 0); sizes[count-1] != 5000 {
		t.Errorf("a test set ends with the largest, but got %v", sizes)
	}
	if sizes := sizesFor(engine.ForListing, 0); slices.Max(sizes) > 200 || slices.Max(sizes) < 5 {
		t.Errorf("a short listing has small cases of several sizes, but got %v", sizes)
	}
	if sizes := sizesFor(engine.ForListing, 777); slices.Max(sizes) != 777 {
		t.Errorf("a listing reaches the size that it is given, but got %v", sizes)
	}
}

func TestAPoolHasEveryMixOfLowestAndHighest(t *testing.T) {
	isInside := func(number int) bool { return number != 1 && number != 200_000 }
	corners := map[string]bool{}
	for _, tc := range guidedFor(parse(t, "n m p in 1..2e5"), engine.GuideOptions{Purpose: engine.ForPool, Seed: 1}, 4000, free) {
		if !slices.ContainsFunc(numbersOf(tc.Case), isInside) {
			corners[tc.Case.String()] = true
		}
	}
	if len(corners) != 8 {
		t.Errorf("only these came up: %v", corners)
	}
}

func TestTheWallClockChangesNoCase(t *testing.T) {
	const count = 200
	inputs := parse(t, "n in 1..5000; a[n] in 0..9")
	sizesWhen := func(perElement time.Duration) (sizes []int) {
		guide := inputs.NewGuide(engine.GuideOptions{Seed: 1})
		for i := range count {
			tc := testenv.Must(guide.Plan(i, 0).Make())
			guide.Learn(i, engine.Run{TestCase: tc, Took: time.Duration(tc.Case.Size()) * perElement}, nil)
			sizes = append(sizes, tc.Case.Size())
		}
		return sizes
	}
	if idle, busy := sizesWhen(0), sizesWhen(10*time.Millisecond); !slices.Equal(idle, busy) {
		t.Errorf("the sizes are %v, and on a busy machine %v", idle, busy)
	}
}

func TestTheLargestCasesComeAfterTheBudgetWhileTheyAreCheap(t *testing.T) {
	for cpu, want := range map[time.Duration]int{10 * time.Millisecond: 12, 600 * time.Millisecond: 4, 5 * time.Second: 2} {
		guide := parse(t, "n in 1..5000; a[n] in 0..9").NewGuide(engine.GuideOptions{Seed: 1})
		got := 0
		for plan := guide.Plan(0, 1); plan != nil; plan = guide.Plan(got, 1) {
			guide.Learn(got, engine.Run{TestCase: testenv.Must(plan.Make()), AnswerTook: cpu, Took: time.Minute}, nil)
			got++
		}
		if got != want {
			t.Errorf("%d cases of %v each were run, want %d", got, cpu, want)
		}
	}
}

// A fakeReference gives an answer, and says how long that took.
type fakeReference func(problem.Case) (string, time.Duration)

// guided returns the cases that a guide chooses for a campaign.
func guided(inputs *describe.Inputs, source string, count int, answer fakeReference) []engine.TestCase {
	return guidedFor(inputs, engine.GuideOptions{Seed: 1, Source: source}, count, answer)
}

func guidedFor(inputs *describe.Inputs, o engine.GuideOptions, count int, answer fakeReference) (cases []engine.TestCase) {
	guide := inputs.NewGuide(o)
	for i := range count {
		e := testenv.Must(guide.Plan(i, float64(i)/float64(count)).Make())
		r := engine.Run{TestCase: e, Verdict: engine.AC}
		r.Answer, r.AnswerTook = answer(e.Case)
		r.Trust = engine.Computed
		guide.Learn(i, r, nil)
		cases = append(cases, e)
	}
	return cases
}

func free(problem.Case) (string, time.Duration) { return "", 0 }

func numbersOf(c problem.Case) (numbers []int) {
	for token := range strings.FieldsSeq(c.String()) {
		number, _ := strconv.Atoi(token)
		numbers = append(numbers, number)
	}
	return numbers
}

func isAPath(c problem.Case) bool {
	degrees := map[int]int{}
	for _, vertex := range numbersOf(c)[1:] {
		degrees[vertex]++
		if degrees[vertex] > 2 {
			return false
		}
	}
	return len(degrees) >= 20
}

func isAProgression(c problem.Case) bool {
	a := numbersOf(c)[1:]
	for i := 2; i < len(a); i++ {
		if a[i]-a[i-1] != a[1]-a[0] {
			return false
		}
	}
	return a[1]-a[0] > 1000
}

func findsWhatWasAdded(c problem.Case) bool {
	_, rest, _ := strings.Cut(c.String(), "add ")
	word, _, _ := strings.Cut(rest, "\n")
	hasManyLetters := len(slices.Compact(slices.Sorted(slices.Values([]byte(word))))) > 6
	return hasManyLetters && strings.Contains(rest, "find "+word)
}

func TestTheSmallestInputsAreAllTried(t *testing.T) {
	for description, want := range map[string]int{"n in 1..1e9": 1000, "r c in 1..15": 225, "s in [ox]{1..7}": 254} {
		seen := map[string]bool{}
		for _, tc := range guided(parse(t, description), "", 2500, free) {
			if numbersOf(tc.Case)[0] <= 1000 {
				seen[tc.Case.String()] = true
			}
		}
		if len(seen) != want {
			t.Errorf("%s: %d of the %d smallest were tried", description, len(seen), want)
		}
	}
}

func TestLegalCasesAreGrownIfTheValidatorRefusesMost(t *testing.T) {
	// No random list of more than a few numbers rises by less at each step.
	isLegal := func(a []int) bool {
		for i := 2; i < len(a); i++ {
			if a[i]-a[i-1] >= a[i-1]-a[i-2] {
				return false
			}
		}
		return true
	}
	guide, longest := parse(t, "n in 3..99; a[n] in 0..1e9").NewGuide(engine.GuideOptions{Seed: 1}), 0
	for i := range 1500 {
		tc := testenv.Must(guide.Plan(i, 0).Make())
		if !isLegal(numbersOf(tc.Case)[1:]) {
			guide.Learn(i, engine.Run{TestCase: tc}, &engine.ValidationError{})
			continue
		}
		guide.Learn(i, engine.Run{TestCase: tc.WithAnswer("0", engine.Computed)}, nil)
		longest = max(longest, tc.Case.Size())
	}
	if longest < 12 {
		t.Errorf("the longest legal case has %d numbers", longest)
	}
}

func TestOnlyAReferenceThatIsNearlyQuickEnoughGetsItsFullTime(t *testing.T) {
	for quickUpTo, want := range map[int]int{20_000: 1, 200: 0} {
		guide, patient := parse(t, "n in 1..5e4; a[n] in 0..9").NewGuide(engine.GuideOptions{Seed: 1}), 0
		const count = 2000
		for i := range count {
			plan := guide.Plan(i, float64(i)/count)
			r := engine.Run{TestCase: testenv.Must(plan.Make())}
			var err error
			switch {
			case r.Case.Size() <= quickUpTo:
				r.TestCase = r.WithAnswer("0", engine.Computed)
			case plan.Need == engine.Required:
				r.AnswerTook, err = time.Second, &engine.NoAnswerError{Outcome: engine.Outcome{Ending: engine.OutOfTime}}
			case plan.Need == engine.Wanted && plan.Effort == engine.ShortEffort:
				r.AnswerTook = time.Second
			case plan.Need == engine.Wanted:
				r.AnswerTook = 10 * time.Second
				patient++
			}
			guide.Learn(i, r, err)
		}
		if patient != want {
			t.Errorf("a reference that is quick up to %d had its full time %d times, want %d", quickUpTo, patient, want)
		}
	}
}

func TestAFormThatNeverOccursGetsAWarning(t *testing.T) {
	for description, want := range map[string]string{
		"q in 1..9\nq lines: \"push\"\n or \"pop\" where count(\"push\") > count(\"pop\")": "test:3:5: no generated row",
		"q in 1..9\nq lines: x in 1..9\n or 5":                                             "test:3:5: no generated row",
		"q in 1..9\nq lines: 1, x in 1..9 into box\n or 2, take box":                       "[]",
	} {
		if got := fmt.Sprint(parse(t, description).Description.Warnings); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", description, got, want)
		}
	}
}

func TestRareKindsOfCaseComeUp(t *testing.T) {
	has := func(text string) func(problem.Case) bool {
		return func(c problem.Case) bool { return strings.Contains(c.String(), text) }
	}
	for kind, row := range map[string]struct {
		description, source string
		isIt                func(problem.Case) bool
	}{
		"the largest":    {"n in 1..2e4; a[n] in 0..9", "", has("20000\n")},
		"the most tests": {"t in 1..1e3; t times: n in 1..9", "", has("1000\n")},
		"both ends":      {"a b in -1e18..1e18", "", has("-1000000000000000000 1000000000000000000")},
		"a power of two": {"a in 1..1e18", "", has("4294967296\n")},
		"a mined number": {"a in 1..1e18", "if (a == 987654321)", has("987654321\n")},
		"a mined word":   {"s in [a-z ]{1..50}", `if s == "pea soup":`, has("pea soup\n")},
		"a near miss":    {"s in [a-z]{1..50}", `"meow"`, func(c problem.Case) bool { return has("mow")(c) || has("mew")(c) }},
		"spare spaces":   {"s in [a-z ]{1..50}", "", func(c problem.Case) bool { return strings.HasPrefix(c.String(), " ") }},
		"every letter": {"s in [a-z]{26}", "", func(c problem.Case) bool {
			return len(slices.Compact(slices.Sorted(slices.Values([]byte(c.String()))))) == 27
		}},
		"a long path":      {"n in 2..100; n-1 lines: u v in 1..n tree", "", isAPath},
		"a complete graph": {"n in 2..9, m in 0..36; m lines: u v in 1..n simple", "", has("6 15\n")},
		"all at zero":      {"n in 1..2e4, k in -9..9; a[n] in -1e9..1e9", "", has("20000 0\n" + strings.Repeat("0 ", 19999))},
		"all at the top":   {"n in 1..2e4; a[n] in 1..1e9", "", has("20000\n" + strings.Repeat("1000000000 ", 19999))},
		"a progression":    {"n in 9..99; a[n] in 0..1e9 distinct", "", isAProgression},
		"a loop":           {"n in 5..9, m in 4..20; m lines: u v in 1..n connected", "", has("\n3 3\n")},
		"nearly all cells": {"n m in 1..30, k in 0..n*m; k lines: x in 1..n, y in 1..m", "", func(c problem.Case) bool {
			n, m, k := numbersOf(c)[0], numbersOf(c)[1], numbersOf(c)[2]
			return min(n, m) > 5 && n*m-k == 1
		}},
		"runs of a kind": {"s in [A-Z0-9]{1..10}", "", func(c problem.Case) bool {
			return regexp.MustCompile(`^[A-Z]\d{5,}[A-Z]\n`).MatchString(c.String())
		}},
		"a name in two forms": {"q in 1..9; q lines: \"add\", x in [a-z]{9} or \"find\", y in [a-z]{9}", "", findsWhatWasAdded},
		"a long sorted list": {"n in 15..99; a[n] in 0..1e9 distinct", "", func(c problem.Case) bool {
			return slices.IsSorted(numbersOf(c)[1:])
		}},
	} {
		cases := guided(parse(t, row.description), row.source, 1500, free)
		if !slices.ContainsFunc(cases, func(e engine.TestCase) bool { return row.isIt(e.Case) }) {
			t.Errorf("%s never came up", kind)
		}
	}
}

func TestGuideStaysWhereTheReferenceIsQuick(t *testing.T) {
	for description, isSlow := range map[string]func(first int) bool{
		"n in 1..1e4; a[n] in 0..9": func(n int) bool { return n > 18 },
		"n in 1..1e18":              func(n int) bool { return n > 2e6 }, // a value that is no length
	} {
		slow := 0
		guided(parse(t, description), "", 1000, func(c problem.Case) (string, time.Duration) {
			if isSlow(numbersOf(c)[0]) {
				slow++
				return "", time.Second
			}
			return "", 0
		})
		if slow == 0 || slow > 30 {
			t.Errorf("%s: %d cases of 1000 were slow", description, slow)
		}
	}
}

func TestRareAnswersAreFollowedUp(t *testing.T) {
	inputs := parse(t, "a[8] in 0..9")
	isRare := func(c problem.Case) bool { return numbersOf(c)[2] == 7 && numbersOf(c)[5] == 3 }
	countRare := func(answer func(problem.Case) (string, time.Duration)) int {
		different := map[string]bool{}
		for _, e := range guided(inputs, "", 3000, answer) {
			different[e.Case.String()] = isRare(e.Case)
		}
		count := 0
		for _, is := range different {
			if is {
				count++
			}
		}
		return count
	}
	blind := countRare(free)
	told := countRare(func(c problem.Case) (string, time.Duration) { return strconv.FormatBool(isRare(c)), 0 })
	if told < 5*max(blind, 1) {
		t.Errorf("%d rare cases with their answers to go by, and %d without", told, blind)
	}
}

func TestSizesStopBeforeTheLargestInput(t *testing.T) {
	testenv.Slow(t)
	for _, description := range []string{
		"n in 1..1e9; a[n] in 0..1e18",
		"n m in 1..1e9; n lines: a[m] in 0..1e18",
		"n m k in 1..1e9; n times: m lines: a[k] in 0..1e18",
	} {
		largest := 0
		for _, e := range guided(parse(t, description), "", 5, free) {
			largest = max(largest, len(e.Case.String()))
		}
		if largest < 1<<19 || largest > 64<<20 {
			t.Errorf("%s: the largest case has %d bytes", description, largest)
		}
	}
}

func TestOneOfTheLargestCasesHasAHighParameterBesideARandomList(t *testing.T) {
	in := testenv.Must(describe.Parse("test", "n in 1..500, k in 1..1e9; a[n] in 0..9", 0))
	guide := in.NewGuide(engine.GuideOptions{Seed: 1})
	const nearTheEnd, cases = 0.9, 6
	for i := range cases {
		tokens := strings.Fields(testenv.Must(guide.Plan(i, nearTheEnd).Make()).Case.String())
		values := slices.Compact(slices.Sorted(slices.Values(tokens[2:])))
		if tokens[0] == "500" && tokens[1] == "1000000000" && len(values) == 10 {
			return
		}
	}
	t.Error("there is none")
}

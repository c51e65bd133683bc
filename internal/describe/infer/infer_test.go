package infer_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/infer"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

func samplesOf(texts ...string) (samples []infer.Sample) {
	for i, text := range texts {
		samples = append(samples, infer.Sample{Name: fmt.Sprint(i+1, ".in"), Text: text})
	}
	return samples
}

// Each description is what the cases that it generates should lead back to, but for its
// names and the ends of its constant ranges.
func TestGeneratedCasesGiveTheirDescriptionBack(t *testing.T) {
	for _, description := range []string{
		"n in 1..9\na[n] in -99..99",
		"n in 1..9\na[n] in 1..n distinct",
		"n in 1..9\na[n] in 100..999 sorted",
		"n in 1..9\na[2*n] in -9..9",
		"n in 1..9\nn-1 lines: x y in 1..n tree, z in -9..9",
		"n in 2..9, m in 1..9\nm lines: x y in 0..n-1 simple",
		"n in 1..9, m in 1..9\na[n] in -9..9\nm lines: x<=y in 1..n",
		"n in 1..9, m in 1..9\nn lines: a[m] in -9..9",
		"n in 1..9, m in 1..9\nn lines: s in [.#]{m}",
		"n in 1..9, m in 1..9\nn lines: s in [01]{m}",
		"n in 3..9, m in 3..9\nn lines: s in [.#S]{m} border(\"#\") once(\"S\")",
		"t in 1..9\nt times:\n  n in 1..9\n  a[n] in -9..9",
		"n in 1..9\nn lines: m in 1..5, a[m] in -9..9",
		"n in 1..9\nn lines: \"pop\"\n      or \"push\", x in -9..9",
		"until \"0\":\n  n in 1..9\n  a[n] in -9..9",
		"s in [()]{2..20} balanced",
		"x in -1..1 step 1e-3",
	} {
		generator := testenv.Must(generate.New(testenv.Must(syntax.Parse("x", description)), 0))
		var texts []string
		for i := range 100 {
			level := generate.Level{SizeBound: i % 12, ManyTests: i%5 == 0}
			texts = append(texts, generator.Make(engine.Seeded(1, i), level).String())
		}
		got, _, err := infer.Describe(samplesOf(texts...), infer.Narrow)
		if withoutConstants(got) != withoutConstants(description) {
			t.Errorf("from\n%s\ncomes\n%s(%v)", description, got, err)
		}
	}
}

func withoutConstants(description string) string {
	return regexp.MustCompile(`-?[\d.]*\d\.\.-?\d[\d.]*`).ReplaceAllString(strings.TrimSpace(description), "..")
}

func TestOnlyASizeGoesBelowWhatWasSeen(t *testing.T) {
	got, _, _ := infer.Describe(samplesOf("3\n70 50 70\n", "4\n60 90 55 55\n"), infer.Narrow)
	if want := "n in 1..4\na[n] in 50..90\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestADraftMarksItsGuesses(t *testing.T) {
	got, _, _ := infer.Describe(samplesOf("3\n70 -50 70\n"), infer.Draft)
	for _, want := range []string{"n in 1..10  ", "a[n] in -100..100  // guess; seen: a -50 to 70"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestALostLayoutHasAPlace(t *testing.T) {
	_, _, err := infer.Describe(samplesOf("7 7\n8 8 8\n9\n", "7 7\n8 8 8\n9 9\n9 9 9 9\n9\n9 9 9\n"), infer.Draft)
	if noLayout, _ := errors.AsType[*problem.Error](err); noLayout == nil || noLayout.File != "2.in" || noLayout.Line < 3 {
		t.Fatalf("got %v", err)
	}
	if korean := i18n.Korean.SayError(err); !strings.Contains(korean, "여기부터 입력 형식을 알아내지 못했습니다") {
		t.Errorf("got %s", korean)
	}
}

// A statement has one to three small samples. The draft is shown without its comments and its promise.
func TestAFewSamplesGetADraftThatMakesCases(t *testing.T) {
	for _, row := range []struct {
		why     string
		samples []string
		want    string
	}{
		{"one line of numbers", []string{"14 3 250\n", "6 6 80\n"}, "x in 1..100, y in 1..10, z in 1..1000"},
		{"one word", []string{"hello\n", "refuted\n"}, "s in [a-z]{1..10}"},
		{"a sentence", []string{"the cat sat\n", "on a very old mat\n"}, "s in [a-z ]{1..100}"},
		{
			"decimals", []string{"2\n0.25 1.50\n3.00 0.75\n", "1\n9.99 0.10\n"},
			"n in 1..10\nn lines: x in 0..10 step 1e-2, y in 0..10 step 1e-2",
		},
		{"a square of numbers", []string{"3\n0 0 7\n4 0 0\n0 9 0\n", "2\n1 0\n0 5\n"}, "n in 1..10\nn lines: a[n] in 0..10"},
		{
			"a grid with a wall", []string{"3 5\n#####\n#S..#\n#####\n", "4 4\n####\n#..#\n#.S#\n####\n"},
			"n in 1..10, m in 1..10\nn lines: s in [.#S]{m} border(\"#\") once(\"S\")",
		},
		{
			"a grid and then moves", []string{"2 3 4\n0 5 0\n7 0 0\n1 2 2 1\n", "3 2 1\n0 0\n8 0\n0 6\n2\n"},
			"n in 1..10, m in 1..10, k in 1..10\nn lines: a[m] in 0..10\nb[k] in 1..10",
		},
		{"a tree", []string{"5\n1 2\n1 3\n3 4\n3 5\n", "3\n2 1\n3 2\n"}, "n in 1..10\nn-1 lines: x y in 1..n tree"},
		{
			"names with scores", []string{"3\nann 40\nbo 75\ncyril 12\n", "1\ndee 99\n"},
			"n in 1..10\nn lines: s in [a-z]{1..10}, x in 1..100",
		},
		{"a text of twice the length", []string{"2\n3731\n", "3\n014592\n", "1\n85\n"}, "x in 1..10\ns in [0-9]{2*x}"},
		{
			"a quotient as a count", []string{"12 4\n90 70 80\n", "10 2\n55 11 33 44 22\n", "49 7\n9 6 7 8 5 10 11\n"},
			"n in 1..100, m in 1..10\na[n/m] in 1..100",
		},
		{"a value that is always 1", []string{"1 25\n70\n", "1 40\n33\n"}, "x in 1..10, y in 1..100\nz in 1..100"},
		{
			"three lines of words", []string{"an old pond\na frog\njumps in the water\n", "no sky\nno earth but still\nsnow\n"},
			"3 lines: s in [a-z ]{1..100}",
		},
		{"a constant number of lines", []string{"70 80\n15 25\n33 44\n91 19\n"}, "4 lines: x in 1..100, y in 1..100"},
	} {
		draft, d, err := infer.Describe(samplesOf(row.samples...), infer.Draft)
		if err == nil {
			_, err = generate.New(d, 0)
		}
		if err == nil && !slices.Equal(d.Promises, []string{infer.DraftPromise.String()}) {
			t.Errorf("%s: the promises are %q", row.why, d.Promises)
		}
		if got := withoutRemarks(draft); err != nil || got != row.want {
			t.Errorf("%s: got %q (%v), want %q", row.why, got, err, row.want)
		}
	}
}

func withoutRemarks(draft string) string {
	return strings.TrimSpace(regexp.MustCompile(` *//.*|promise .*`).ReplaceAllString(draft, ""))
}

// FuzzDescribe claims that any two texts get a description that they fit, or a place.
func FuzzDescribe(f *testing.F) {
	f.Add("2\n1 2\n", "1\n5\n")
	f.Add("2 3\n.#.\n#\"\\\n", "1 1\n]\n")
	f.Add("1\n\nx y\n0\n", "")
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, purpose := range []infer.Purpose{infer.Narrow, infer.Wide, infer.Draft} {
			_, d, err := infer.Describe(samplesOf(first, second), purpose)
			noLayout, _ := errors.AsType[*problem.Error](err)
			if (d == nil) == (noLayout == nil) || noLayout != nil && noLayout.Line < 1 {
				t.Fatalf("description %v, error %v", d, err)
			}
		}
	})
}

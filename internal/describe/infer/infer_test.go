package infer_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/describe/infer"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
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
		inputs := testenv.Must(describe.Parse("x", description, 0))
		var texts []string
		for i := range 100 {
			texts = append(texts, inputs.Draw(engine.Seeded(1, i), describe.Bounds{Step: 6, Digits: 4}).String())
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
	if lost, _ := errors.AsType[*infer.LostError](err); lost == nil || lost.Name != "2.in" || lost.Line < 3 {
		t.Errorf("got %v", err)
	}
}

func TestPublicSamplesGetADraft(t *testing.T) {
	folders := testenv.Must(filepath.Glob("../../../../shared/described/*-*"))
	if len(folders) == 0 {
		t.Skip("there are no public samples beside the checkout")
	}
	for _, folder := range folders {
		var texts []string
		for _, path := range testenv.Must(filepath.Glob(folder + "/*.in")) {
			texts = append(texts, string(testenv.Must(os.ReadFile(path))))
		}
		draft, _, err := infer.Describe(samplesOf(texts...), infer.Draft)
		if err == nil {
			_, err = describe.Parse(folder, draft, 0) // which also finds a case
		}
		if err != nil {
			t.Errorf("%s: %v\n%s", folder, err, draft)
		}
	}
}

// FuzzDescribe claims that any two texts get a description that they fit, or a place.
func FuzzDescribe(f *testing.F) {
	f.Add("2\n1 2\n", "1\n5\n")
	f.Add("2 3\n.#.\n#\"\\\n", "1 1\n]\n")
	f.Add("1\n\nx y\n0\n", "")
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, purpose := range []infer.Purpose{infer.Narrow, infer.Wide, infer.Draft} {
			_, d, err := infer.Describe(samplesOf(first, second), purpose)
			if lost, _ := errors.AsType[*infer.LostError](err); (d == nil) == (lost == nil) || lost != nil && lost.Line < 1 {
				t.Fatalf("description %v, error %v", d, err)
			}
		}
	})
}

package games

import (
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// These claims hold for any game. Each game's folder has its own besides.

func eachProblem(t *testing.T, test func(t *testing.T, p game.Game)) {
	t.Parallel()
	for _, p := range All {
		t.Run(p.Facts().ID, func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

func TestStoredAnswersAreRight(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		if cases := len(p.Suite()); cases != game.SuiteCases {
			t.Errorf("the suite has %d cases", cases)
		}
		for _, e := range slices.Concat(p.Suite(), p.Probes("*")) {
			if got := p.Solve(e.Case); got != game.Number(e) {
				t.Errorf("%s: the answer is %d, but %s is stored", e.Name, got, e.Answer)
			}
		}
	})
}

// catching returns the places of the first cases, up to so many, that a model gets wrong.
func catching(m engine.Model, cases []engine.TestCase, limit int) (places []int) {
	for i := 0; i < len(cases) && len(places) < limit; i++ {
		if diagnose.IsWrong(m, cases[i]) {
			places = append(places, i)
		}
	}
	return places
}

func TestTheSuiteCatchesEachVariantEarlyAndTwice(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		if missed := p.Missed(p.Suite()); len(missed) > 0 {
			t.Errorf("it misses %v", missed)
		}
		for i, h := range p.Hypotheses() {
			if len(h.Faults) > 1 {
				continue
			}
			if places := catching(h, p.Suite(), 2); len(places) < 2 || places[0] >= game.SuiteHead {
				t.Errorf("hypothesis %d (%s) is caught by the cases %v", i, h.Faults[0].ID, places)
			}
		}
	})
}

// Otherwise a program with one of the two faults could get no name.
func TestTheGeneralCasesTellAnyTwoFaultsApart(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		if p.Facts().ID == "12094" {
			testenv.Slow(t)
		}
		faultWith := map[string]string{} // by the answers to all of those cases
		for _, h := range p.Hypotheses() {
			if len(h.Faults) > 1 {
				continue
			}
			var answers string
			for _, tc := range p.General() {
				answer, _ := h.Predict(tc)
				answers += answer + " "
			}
			id := h.Faults[0].ID
			if other, isTaken := faultWith[answers]; isTaken && other != id {
				t.Fatalf("%s and %s answer alike", id, other)
			}
			faultWith[answers] = id
		}
	})
}

func TestEachFaultHasASavedCounterexample(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		session := engine.NewSession(p.Engine(), nil, engine.Options{})
		loaded, err := store.Saved{Dir: "../../testdata/counterexamples", ID: session.Problem.ID}.Load(t.Context(), session)
		saved, faulty := loaded.Cases, loaded.Faulty
		if err != nil || faulty != nil {
			t.Fatalf("faulty %v, error %v", faulty, err)
		}
		hypotheses := p.Hypotheses()
		for _, f := range p.Faults() {
			first := slices.IndexFunc(hypotheses, func(h diagnose.Hypothesis) bool { return h.Faults[0] == f })
			if catching(hypotheses[first], saved, 1) == nil {
				t.Errorf("%s has none", f.ID)
			}
		}
	})
}

// sample leaves out most of the many orders of directions and, in the quick run,
// all but the first hypothesis of each fault.
func sample(hypotheses []diagnose.Hypothesis) (chosen []diagnose.Hypothesis) {
	const (
		orders = 24  // of four directions
		stride = 397 // of the variants that come in every order, one in so many is kept
	)
	variants, met := map[engine.Fault]int{}, map[engine.Fault]int{}
	for _, h := range hypotheses {
		if len(h.Faults) == 1 {
			variants[h.Faults[0]]++
		}
	}
	for i, h := range hypotheses {
		f := h.Faults[0]
		met[f]++
		isTypical := variants[f] < orders || met[f] == 1 || i%stride == 0
		if isTypical && (testenv.Full() || met[f] == 1) {
			chosen = append(chosen, h)
		}
	}
	return chosen
}

func TestEachFaultGetsItsOwnName(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		if p.Facts().ID == "12094" {
			testenv.Slow(t)
		}
		for _, h := range sample(p.Hypotheses()) {
			failed := p.Suite()[catching(h, p.Suite(), 1)[0]]
			d := diagnose.Name(t.Context(), p, failed, func(cases []engine.TestCase) (answers []string, _ bool) {
				for _, e := range cases {
					answer, _ := h.Predict(e)
					answers = append(answers, answer)
				}
				return answers, true
			})
			if d == nil || !slices.Equal(d.Faults, h.Faults) || d.Sibling != h.Sibling {
				t.Errorf("%v: got %+v", h.Faults, d)
				continue
			}
			if answer, _ := h.Predict(d.Smallest); answer != d.Predicted || answer == d.Smallest.Answer {
				t.Errorf("%s: predicted %s, but it answers %s on\n%v", h.Faults[0].ID, d.Predicted, answer, d.Smallest.Case)
			}
		}
	})
}

func TestEachMutantHasItsOwnWordsInBothLanguages(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		said := map[string]bool{}
		for _, h := range p.Mutants() {
			english := h.Faults[0].Symptom
			korean := i18n.Korean.Text(english)
			if said[english] || said[korean] || strings.ContainsAny(korean, "%aeiou") {
				t.Fatalf("%q is %q", english, korean)
			}
			said[english], said[korean] = true, true
		}
	})
}

func TestGeneratingDependsOnSeedAndIndexAlone(t *testing.T) {
	eachProblem(t, func(t *testing.T, p game.Game) {
		text := func(seed uint64, i int) string {
			return testenv.Must(p.Make(game.Request{Seed: seed, Size: 5}, i)).String()
		}
		if a := text(1, 7); a == text(2, 7) || a == text(1, 8) || a != text(1, 7) || a[0] != '5' {
			t.Errorf("case 7 of seed 1 is not its own:\n%s", a)
		}
	})
}

func TestWhatFailsOnEverythingIsShrunkAtOnce(t *testing.T) {
	const fourInARow = "4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 1 1\n1 2 1\n1 3 1\n1 4 1\n"
	for id, want := range map[string]string{"12100": "1\n2\n", "17837": fourInARow} {
		p, runs := testenv.Must(Lookup(id)), 0
		alwaysFails := engine.NewShrinker(t.Context(), func(problem.Case) bool {
			runs++
			return true
		})
		if got := p.Shrink(alwaysFails, p.Suite()[2].Case); got.String() != want || runs > 1 {
			t.Errorf("%s: after %d runs, got\n%v", id, runs, got)
		}
	}
}

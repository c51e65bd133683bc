package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
)

// A rule that is broken in one direction is a mutant of the grammar, and must be described as
// that. A frozen edge is not, and must get no name.
func TestTheSuiteCatchesMutantsAndMistakesThemForNoFault(t *testing.T) {
	g := testenv.Must(games.Lookup("12100"))
	for i, mutant := range slices.Concat(ruleMutants(), edgeMutants()) {
		const quickStride = 5 // meets each direction, and most of the rules
		if i%quickStride != 0 && !testenv.Full() {
			continue
		}
		model := game.AsText(mutant.Model(g.Facts().Moves))
		caught := slices.IndexFunc(g.Suite(), func(tc engine.TestCase) bool { return diagnose.IsWrong(model, tc) })
		if caught < 0 {
			t.Errorf("the suite misses mutant %d", i)
			continue
		}
		ask := func(cases []engine.TestCase) (answers []string, ok bool) {
			for _, tc := range cases {
				answer, _ := model.Predict(tc)
				answers = append(answers, answer)
			}
			return answers, true
		}
		d := diagnose.Name(t.Context(), g, g.Suite()[caught], ask)
		ways := mutant.Ways
		switch {
		case d == nil && ways == nil:
		case d == nil:
			t.Errorf("mutant %d is not described", i)
		case ways == nil || !strings.HasPrefix(d.Faults[0].Symptom, "it plays as if, moving "+ways[0].String()+", "):
			t.Errorf("mutant %d is said to have %v", i, d.Faults)
		}
	}
}

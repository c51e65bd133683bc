package tiles

import (
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func TestASolverWithoutFaultsIsRight(t *testing.T) {
	t.Parallel()
	right := easy.exploring("right", exploreAll)
	for i := range 40 {
		board := generate(t, easy, game.Request{Size: 1 + i%8}, i)
		if game.Wrong(&right, board, easy.solve(board)) {
			t.Errorf("it answers wrongly on\n%v", board)
		}
		for _, d := range directions {
			if !sameBoard(right.slideTiles(board, d), reference.Slide(board, d)) {
				t.Errorf("it moves %v wrongly on\n%v", d, board)
			}
		}
	}
}

// A rule that is broken in one direction is a slip of the grammar, and a frozen edge is nothing.
func TestMilderMistakesAreCaughtAndGetNoFaultsName(t *testing.T) {
	t.Parallel()
	p := game.New(easy.rules())
	for i, mutant := range slices.Concat(easy.ruleMutants(), easy.edgeMutants()) {
		const quickStride = 5 // meets each direction, and most of the rules
		if i%quickStride != 0 && !testenv.Full() {
			continue
		}
		model := game.AsText[problem.Tiles](mutant.Model)
		caught := slices.IndexFunc(p.Suite(), func(e engine.TestCase) bool { return diagnose.IsWrong(model, e) })
		if caught < 0 {
			t.Errorf("the suite misses a solver that %s", mutant.Name)
			continue
		}
		ask := func(cases []engine.TestCase) (answers []string, ok bool) {
			for _, e := range cases {
				answer, _ := model.Predict(e)
				answers = append(answers, answer)
			}
			return answers, true
		}
		d := diagnose.Name(t.Context(), p, p.Suite()[caught], ask)
		ways := mutant.Model.(*solver).ways
		switch {
		case d == nil && ways == nil:
		case d == nil:
			t.Errorf("a solver that %s is not described", mutant.Name)
		case ways == nil || !strings.HasPrefix(d.Faults[0].Symptom, "it plays as if, moving "+ways[0].String()+", "):
			t.Errorf("a solver that %s is said to have %v", mutant.Name, d.Faults)
		}
	}
}

package tiles

import (
	"slices"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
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

func TestMilderMistakesAreCaughtAndGetNoName(t *testing.T) {
	t.Parallel()
	p := game.New(easy.rules())
	for _, mutant := range slices.Concat(easy.ruleMutants(), easy.edgeMutants()) {
		model := game.AsText[problem.Tiles](mutant.Model)
		caught := slices.IndexFunc(p.Suite(), func(e engine.Example) bool { return engine.IsWrong(model, e) })
		if caught < 0 {
			t.Errorf("the suite misses a solver that %s", mutant.Name)
			continue
		}
		ask := func(cases []engine.Example) (answers []string, ok bool) {
			for _, e := range cases {
				answer, _ := model.Predict(e)
				answers = append(answers, answer)
			}
			return answers, true
		}
		if d := engine.Diagnose(t.Context(), p, p.Suite()[caught], ask); d != nil {
			t.Errorf("a solver that %s is said to have %v", mutant.Name, d.Faults)
		}
	}
}

package tiles

import (
	"testing"

	"github.com/refute/refute/internal/games/game"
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

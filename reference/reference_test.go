package reference_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func TestSlide(t *testing.T) {
	// A merged tile rests, the pair nearest the wall merges, and gaps do not matter.
	board := problem.Tiles{{2, 2, 4, 0}, {2, 2, 2, 0}, {4, 0, 0, 4}, {2, 2, 2, 2}}
	for d, want := range map[problem.Direction]problem.Tiles{
		problem.Left:  {{4, 4, 0, 0}, {4, 2, 0, 0}, {8, 0, 0, 0}, {4, 4, 0, 0}},
		problem.Right: {{0, 0, 4, 4}, {0, 0, 2, 4}, {0, 0, 0, 8}, {0, 0, 4, 4}},
		problem.Up:    {{4, 4, 4, 4}, {4, 2, 4, 2}, {2, 0, 0, 0}, {0, 0, 0, 0}},
		problem.Down:  {{0, 0, 0, 0}, {4, 0, 0, 0}, {4, 2, 4, 4}, {2, 4, 4, 2}},
	} {
		if diff := cmp.Diff(want, reference.Slide(board, d)); diff != "" {
			t.Errorf("%v (-want +got):\n%s", d, diff)
		}
	}
}

func TestBestTileCountsMoves(t *testing.T) {
	board := problem.Tiles{{2, 2, 4, 8}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}
	for moves, want := range []int{8, 8, 8, 16, 16} {
		if got := reference.BestTile(board, moves); got != want {
			t.Errorf("%d moves: got %d, want %d", moves, got, want)
		}
	}
}

func TestActFollowsEachRule(t *testing.T) {
	start := problem.NewStacks(4)
	start.Board[0][2], start.Board[2][0] = problem.Red, problem.Blue
	start.Pieces = []problem.Piece{
		{Row: 0, Col: 0, Dir: problem.Right}, {Row: 0, Col: 1, Dir: problem.Right},
		{Row: 0, Col: 3, Dir: problem.Right}, {Row: 3, Col: 0, Dir: problem.Up},
	}
	g := reference.NewGame(start, false)
	for i, want := range []reference.Action{
		{Moved: []int{0}, Height: 2},
		{Moved: []int{1, 0}, Reversed: true, Height: 2},
		{HitWall: true, Moved: []int{2}, Reversed: true, Height: 3},
		{HitBlue: true},
	} {
		if diff := cmp.Diff(want, g.Act(i)); diff != "" {
			t.Errorf("piece %d (-want +got):\n%s", i+1, diff)
		}
	}
	if got := g.Stack(0, 2); !cmp.Equal(got, []int{0, 1, 2}) {
		t.Errorf("the red cell holds %v, want [0 1 2]", got)
	}
	if got := g.Pieces()[3].Dir; got != problem.Down {
		t.Errorf("the blocked piece faces %v, want down", got)
	}

	g = reference.NewGame(start, true)
	g.Act(0)
	if got := g.Act(0); !got.Waited {
		t.Errorf("with bottomOnly, a piece on top did %+v", got)
	}
}

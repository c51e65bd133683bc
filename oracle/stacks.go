package oracle

import (
	"fmt"
	"sync"
	"time"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func stacks(id, name string, bottomOnly bool) *Problem {
	check := checkWholeStacks
	if bottomOnly {
		check = checkStackEnds
	}
	return &Problem{
		ID: id, Name: name, TimeLimit: time.Second / 2, MemoryMB: 512, BottomOnly: bottomOnly,
		newReader: problem.NewStacksReader,
		solve:     func(c problem.Case) int { return optimized.EndTurn(c.(problem.Stacks), bottomOnly, problem.MaxTurns) },
		reference: func(c problem.Case) int { return reference.EndTurn(c.(problem.Stacks), bottomOnly) },
		checkSteps: func(c problem.Case) error {
			return check(c.(problem.Stacks), reference.NewGame(c.(problem.Stacks), bottomOnly))
		},
		play:      func(c problem.Case) []play.Step { return play.Turns(c.(problem.Stacks), bottomOnly) },
		quickSize: problem.MaxStacksSize, probeCount: 120, probeSize: problem.MaxStacksSize,
		passes: shrink.Stacks, weight: shrink.StacksWeight, shortenings: 4,
		generator: stress.Stacks(bottomOnly),
		faults:    sync.OnceValue(func() []fault.Fault { return fault.Stacks(bottomOnly) }),
	}
}

// A stackView is what both solvers can say of a cell. Pieces count from 0.
type stackView struct {
	Row, Col, Height int
	Bottom, Top      int
	Pieces           [problem.MaxPieces]int // 17837 only
	Piece            problem.Piece          // the bottom piece in 17780, the piece asked about in 17837
}

// A stacksView is the cell under each piece, and the cell that a piece just left.
type stacksView struct {
	Over  bool
	Cells [problem.MaxPieces + 1]stackView
}

func checkStackEnds(start problem.Stacks, ref *reference.Game) error {
	fast := optimized.NewEndsGame(start)
	return checkActs(ref, fast.Act, func(pieces []problem.Piece, _ int, want, got *stackView) {
		if stack := ref.Stack(want.Row, want.Col); len(stack) > 0 {
			want.Bottom, want.Top, want.Height, want.Piece.Dir = stack[0], stack[len(stack)-1], len(stack), pieces[stack[0]].Dir
		}
		got.Bottom, got.Top, got.Height, got.Piece.Dir = fast.Ends(got.Row, got.Col)
	})
}

func checkWholeStacks(start problem.Stacks, ref *reference.Game) error {
	fast := optimized.NewPackedGame(start)
	var fastPieces []problem.Piece
	return checkActs(ref, func(i int) bool {
		over := fast.Act(i)
		fastPieces = fast.Pieces()
		return over
	}, func(pieces []problem.Piece, i int, want, got *stackView) {
		want.Height, want.Piece = copy(want.Pieces[:], ref.Stack(want.Row, want.Col)), pieces[i]
		got.Height, got.Piece = copy(got.Pieces[:], fast.Stack(got.Row, got.Col)), fastPieces[i]
	})
}

// checkActs plays a game on both solvers and compares them after every action.
// look fills in both views of a cell that piece i is on or has just left.
func checkActs(ref *reference.Game, act func(int) bool, look func(pieces []problem.Piece, i int, want, got *stackView)) error {
	pieces := ref.Pieces()
	var want, got stacksView
	for step := 0; step < problem.MaxTurns*len(pieces) && !want.Over; step++ {
		i := step % len(pieces)
		left := pieces[i]
		want.Over, got.Over = ref.Act(i).Ends(), act(i)
		pieces = ref.Pieces()
		for j := range len(pieces) + 1 {
			at, whose := left, i
			if j < len(pieces) {
				at, whose = pieces[j], j
			}
			want.Cells[j] = stackView{Row: at.Row, Col: at.Col}
			got.Cells[j] = want.Cells[j]
			look(pieces, whose, &want.Cells[j], &got.Cells[j])
		}
		if want != got {
			return fmt.Errorf("in turn %d, after piece %d, %w", step/len(pieces)+1, i+1, differ("the stacks", want, got))
		}
	}
	return nil
}

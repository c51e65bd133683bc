package game

import (
	"io"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A Case is one game's type of case.
type Case[C any] interface {
	problem.Case
	Clone() C
}

// Facts are what a problem's statement says of it.
type Facts struct {
	ID, Name  string
	TimeLimit time.Duration
	MemoryMB  int

	// Moves is the limit on the moves in 2048, and 0 in any other game.
	Moves int
	// BottomOnly is set for the stacking game in which only a bottom piece acts.
	BottomOnly bool
}

// Rules are all that a game supplies for one problem.
type Rules[C Case[C]] struct {
	Facts
	NewReader func(name string, src io.Reader) *problem.Reader

	// Solve is the optimized solver, and Reference the naive one.
	Solve, Reference func(C) int
	// Difference compares the two solvers step by step, and says in one line where
	// they first differ, numbered as the input is. It returns "" if they never do.
	Difference func(C) string
	// QuickDifference may leave out some of those comparisons, so that fuzzing tries more cases.
	QuickDifference func(C) string

	Generator *Generator[C]
	// Decode makes a valid case of any bytes, and Encode gives bytes that decode to c.
	Decode func(*engine.Tape) C
	Encode func(c C) []byte
	// Seeds are bytes that fuzzing starts from, besides those of the suite.
	Seeds [][]byte

	// Passes are the steps of shrinking. Each proposes smaller cases.
	Passes []engine.Pass[C]
	// Weight orders cases of one size, from the easiest to follow.
	Weight func(c C, answer int) []int
	// Simplest is the easiest case of all.
	Simplest C
	// Shortenings is how many times shrinking looks for a shorter game of the same size.
	Shortenings int

	// Faults builds the catalogue. It is called once, when it is first needed.
	Faults func() []Fault[C]
	// A diagnosis runs the first ProbeCount cases of the suite that are no larger than
	// ProbeSize, which is a size that even a slow submission solves quickly.
	ProbeCount, ProbeSize int
	// CostlyFrom, if not 0, is the size from which a case may take the usual solution long.
	CostlyFrom int
	// Grammar has the mutants that are tried when no known fault fits.
	Grammar Grammar[C]

	// Circumstances lists what holds of a case and its right game, for clues such as
	// "it failed only where a piece moves onto red".
	Circumstances func(c C, answer int) []i18n.Message

	// Play returns the reference's steps, and Narrate puts them into words.
	Play    func(C) []Step
	Narrate func(C) Narrator
	Drawing Drawing
	Package func() Package
}

// A Drawing is how the replay page draws a game.
type Drawing struct {
	// Script defines the class Board, which show/page/assets/pane.js describes.
	Script string
	Styles string
}

// A Package is what another judge needs besides the cases.
type Package struct {
	// Title is ASCII, since the statement is set in plain LaTeX.
	Title     string
	Statement string
	// Validator is the body of a C++ function that reads one case with number(lo,
	// hi, endsLine) and checks it with require(holds, rule).
	Validator string
	// Solution is a right C++ program.
	Solution string
}

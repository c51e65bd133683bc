// Package engine looks for a case that a solver fails, and makes the most of it:
// it explores, confirms, diagnoses, shrinks and stores. The command and the Go
// harness both run on it. It knows no game and no process, and answers are text.
//
// A [Session] is one problem and what its solvers share; a [Campaign] is one solver:
//
//	trial := session.NewCampaign(solver)
//	failure, err := trial.Explore(ctx)      // nil if the solver passes
//	finding, err := trial.Triage(ctx, *failure)
package engine

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A Problem is all that the engine knows of what is being solved.
type Problem struct {
	// ID is also the folder that its counterexamples are saved in.
	ID, Name  string
	TimeLimit time.Duration
	MemoryMB  int
	// OutputBytes is the most that a program may print.
	OutputBytes int64
	// OneNumber is set if every answer is one integer.
	OneNumber bool

	Inputs Inputs
	// Reference has the last word on an answer. It may be slow, and it may fail.
	Reference Solver
	// ReferenceName is what errors call it, if it is the user's.
	ReferenceName string
	// Hurried, if not nil, is the reference with less time; see [TestCase.Hurry].
	Hurried Solver
	// Fast, if not nil, gives the answers while exploring. Nobody is blamed on its
	// word alone.
	Fast Solver
	// Checker compares answers. Without one, a run fails only by how it ends.
	Checker Checker
	// SameToken says where two outputs first differ. It is nil if only the checker can tell.
	SameToken func(want, got string) bool

	// Admit, if not nil, says why a valid case is not a legal one, or returns "".
	Admit func(ctx context.Context, c problem.Case) (reason string, err error)
	// Caveat, if neither it nor its result is nil, says what legal cases have and nothing
	// here can check. Only a case that was given is then known to be legal.
	Caveat func() *i18n.Message
	// Vet, if not nil, is asked before a wrong answer counts. It returns a
	// [*DoubtError] if the reference may be the one at fault.
	Vet func(ctx context.Context, e TestCase) error

	// NewGuide, if not nil, returns what chooses the generated cases for one solver,
	// given its source if it has one, and the cases that were given.
	NewGuide func(seed uint64, source string, given []TestCase) Guide
	// Clues, if not nil, makes a few more runs to say what a failure shows.
	Clues func(failure Run, try func(problem.Case) (Run, error)) []i18n.Message
	// Suite, if not nil, returns cases that every solver runs.
	Suite func() []TestCase
	// IsCostly, if not nil, tells the cases of the suite that take a usual solver long.
	IsCostly func(problem.Case) bool
	// Tests come with a user's problem. They are presumed to be legal.
	Tests     []Test
	Analyzers []Analyzer
}

// IsUsers reports whether the reference is the user's, and so may be slow or wrong.
func (p *Problem) IsUsers() bool { return p.Fast == nil }

// Inputs are the valid cases of a problem.
type Inputs interface {
	// Read yields the cases in a text. A fault in the text is a [*problem.Error]: it is
	// yielded, or else returned by the Validate of a case that can be run all the same.
	Read(name string, r io.Reader) iter.Seq2[Entry, error]
	// Generate returns case i of a seed. The case depends on nothing else.
	Generate(seed uint64, i int) (problem.Case, error)
	// Shrink returns a case that is as easy to follow as it can find, and that
	// fails as c does. It learns what fails from s alone.
	Shrink(s *Shrinker, c problem.Case) problem.Case
}

// A Test is a case that has not been read yet.
type Test struct {
	Name string
	// Text, if not nil, makes the case, and otherwise Name is its file.
	Text func(context.Context) (string, error)
	// AnswerPath may be "".
	AnswerPath string
}

// An Entry is a case as it was found in a text.
type Entry struct {
	Case  problem.Case
	Line  int    // where it starts
	Claim string // the answer that the text gives, if any; it is never trusted
}

// An TestCase is a case, and its answer if that is known.
type TestCase struct {
	Name   string // where it is from
	Case   problem.Case
	Answer string
	Trust  Trust

	// IsGiven is set for a case from the user, which is taken to be legal.
	IsGiven bool
	// IsAdmitted is set once it is known to be legal. IsPresumed puts the question off
	// until a solver fails the case.
	IsAdmitted, IsPresumed bool
	// Hurry gives the reference little time, and Need says what if it has no answer.
	Hurry bool
	Need  Need

	kind suiteKind
}

// A suiteKind says how a case of a suite is run.
type suiteKind int

const (
	notOfSuite suiteKind = iota
	routine              // most of these may run warm
	costly
)

// A Need says how much a run depends on the right answer.
type Need int

// The needs. A run without an answer fails only by how it ends.
const (
	Required Need = iota // or the case is lost
	Wanted
	Needless
)

// Trust says where an answer is from.
type Trust int

// The degrees of trust.
const (
	Unanswered Trust = iota
	Computed         // from the fast solver
	Confirmed        // from the reference
	Stated           // from a file, and the reference does not contradict it
)

// A Checker says why an output is not a right answer, or returns "" if it is one.
// An error is the checker's own fault.
type Checker func(ctx context.Context, c problem.Case, want, got string) (reason string, err error)

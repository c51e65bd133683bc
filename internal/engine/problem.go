// Package engine looks for a case that a solver fails, makes sure that the failure is the
// solver's, and shrinks it. The command and the Go harness both run on it. It knows no game,
// no process and no file, and answers are text.
//
// A [Session] is one problem and what its solvers share. A [Campaign] tests one solver:
//
//	campaign := session.NewCampaign(solver, guide)
//	failure, err := campaign.Explore(ctx)          // nil if the solver passes
//	finding, err := campaign.Triage(ctx, *failure) // repeats and shrinks it
//	campaign.Analyze(ctx, finding)                 // adds clues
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
	ID, Name string
	Limits   Limits
	Inputs   Inputs
	Oracle   Oracle
	// Checker compares outputs with answers. If it is nil, the oracle is not asked, and a run
	// fails only by how it ends.
	Checker   Checker
	Analyzers []Analyzer
}

// Limits are those of the problem's statement, before any allowance for a language.
type Limits struct {
	Time        time.Duration
	MemoryMB    int
	OutputBytes int64
	// HasNoAllowance is set if the judge gives every language the same time.
	HasNoAllowance bool
}

// Inputs read, generate, shrink and validate the cases of a problem.
type Inputs interface {
	// Read yields the cases in a test's text. A fault in the text is a [*problem.Error]: it is
	// yielded, or else returned by the Validate of a case that can be run all the same.
	Read(name string, r io.Reader) iter.Seq2[Entry, error]
	// NewGuide returns what chooses and makes generated cases, or nil if none can be made.
	NewGuide(o GuideOptions) Guide
	// Shrink returns a case that is as easy to follow as it can find, and that fails as c
	// does. It learns what fails from s alone.
	Shrink(s *Shrinker, c problem.Case) problem.Case
	// Validate returns a [*ValidationError] if the problem does not allow a case. It checks
	// what the case's own Validate cannot, so it may have to run a program.
	Validate(ctx context.Context, tc TestCase) error
	// Caveat says why a case that Validate accepts may still be illegal. It is the zero
	// message if the case is known to be legal.
	Caveat(tc TestCase) i18n.Message
}

// SelfValidating has the last two methods of [Inputs], for cases whose own Validate checks
// every rule of the problem.
type SelfValidating struct{}

// Validate implements [Inputs].
func (SelfValidating) Validate(_ context.Context, tc TestCase) error { return tc.Case.Validate() }

// Caveat implements [Inputs].
func (SelfValidating) Caveat(TestCase) i18n.Message { return i18n.Message{} }

// An Entry is a case as it was found in a text.
type Entry struct {
	Case problem.Case
	Line int // where it starts
	// Claim, if not nil, returns the answer that the text gives after the case, or "". It may
	// wait for more text, and must be called before the next entry is read.
	Claim func() string
}

// An Oracle knows the right answers.
type Oracle interface {
	// Answer returns a [*NoAnswerError] if the oracle fails on the case.
	Answer(ctx context.Context, c problem.Case, effort Effort) (Answer, error)
	// Confirm checks the answer of a case once more, before a solver is blamed for giving
	// another. It returns an [*InconclusiveError] if the oracle may be the one at fault.
	Confirm(ctx context.Context, tc TestCase) error
	Kind() OracleKind
}

// An OracleKind says what an oracle's answers are worth.
type OracleKind int

const (
	// Fallible is an oracle that may be slow or wrong.
	Fallible OracleKind = iota
	// Exact is known to be right, and quick on every case. It overrules a stored answer, and only
	// a final counterexample needs to be confirmed.
	Exact
	// Unneeded has no answers, since a checker or an interactor can judge a run without.
	Unneeded
	// Missing has no answers either. Unless a case comes with one, a run fails only by how it ends.
	Missing
)

// HasAnswers reports whether such an oracle is to be asked.
func (k OracleKind) HasAnswers() bool { return k == Fallible || k == Exact }

// CanCheck reports whether a wrong output for a case would be found out.
func (p *Problem) CanCheck(tc TestCase) bool {
	return p.Checker != nil && (tc.HasAnswer() || p.Oracle.Kind() == Unneeded)
}

// An Answer is an oracle's output for a case.
type Answer struct {
	Text string // as it was printed
	// By names the program that gave it, if there is one.
	By   string
	Took time.Duration
}

// An Effort is how long an oracle may take.
type Effort int

// The efforts.
const (
	FullEffort Effort = iota
	// ShortEffort is for a case that can be replaced by another if the oracle is slow on it.
	ShortEffort
)

// A Checker returns nil if an output is right. It gets the cases that [Problem.CanCheck] allows. An error is the checker's own fault.
type Checker func(ctx context.Context, tc TestCase, got string) (*Mismatch, error)

// A Mismatch says why an output is wrong.
type Mismatch struct {
	Reason i18n.Message
	// At is where the answer and the trimmed output first differ. It is nil if they were not
	// compared token by token.
	At *Difference
	// SameToken is how tokens were compared, if they were.
	SameToken func(want, got string) bool
}

// AcceptAll is the [Checker] of a problem that has answers, but nothing to compare them by.
func AcceptAll(context.Context, TestCase, string) (*Mismatch, error) { return nil, nil }

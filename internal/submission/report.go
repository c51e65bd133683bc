package submission

import (
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// ErrInterrupted is the error of a submission that was not judged to the end.
var ErrInterrupted = i18n.Errorf("interrupted before a verdict")

// A Report is all that was found out about a submission.
type Report struct {
	Submission
	Name string
	// Err is why there is no verdict. There may still be a counterexample to look at.
	Err     error
	Verdict engine.Verdict
	// Condition, unless it is zero, is what must be true for the verdict to hold.
	Condition i18n.Message
	Message   i18n.Message // from the compiler, the crash or the checker
	// Of the Cases that were run, so many had their output Compared with an answer, or judged by a checker or an interactor.
	Cases, Compared int
	// IsUnchecked is set for a pass where only the cases with a stored answer could be compared.
	IsUnchecked bool
	// CPU and MemoryKB are those of the counterexample, or else the highest.
	CPU            time.Duration
	MemoryKB       int64
	Slowest        string // the name of the slowest case
	Counterexample *Counterexample
	Diagnosis      *engine.Diagnosis
	Notes          []i18n.Message
	// Repair is nil unless an edit was searched for. If HidesEdits is set, only its lines may be shown.
	Repair     *engine.Repair
	HidesEdits bool
	// Score is nil unless it was asked for.
	Score *Score
	// Group is the same number for the submissions that give the same wrong outputs on the same
	// cases. It is 0 unless this is one of several, and has given a wrong answer.
	Group int

	// attempt is kept until the report has its group.
	attempt *attempt
}

// IsConfirmed reports whether there is a verdict that holds without a condition.
func (r *Report) IsConfirmed() bool { return r.Err == nil && r.Condition.IsZero() }

// A Counterexample is a case that a fresh process failed.
type Counterexample struct {
	engine.TestCase
	Actual, Stderr string
	// Mismatch says why the output is wrong, if it is.
	Mismatch *engine.Mismatch
	// Conversation is nil unless the problem is interactive.
	Conversation *engine.Conversation
	// Original is the case before it was shrunk.
	Original engine.TestCase
	// IsLegal is false if the case may not be a legal input. Only its original can
	// then have been saved.
	IsLegal bool
	Path    string // where a case was saved, if one was
	// DebugBuild and DebugRun are as [lang.Program.DebugCommands] returns them.
	DebugBuild, DebugRun []string
	// OutputPath is where the output was saved, if it is long.
	OutputPath string
}

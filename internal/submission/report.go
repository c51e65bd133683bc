package submission

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// ErrInterrupted is the error of a submission that was not judged to the end.
var ErrInterrupted = i18n.Errorf("interrupted before a verdict")

// A Report is all that was found out about a submission.
type Report struct {
	Submission
	Name string
	// Err is why there is no verdict.
	Err     error
	Verdict engine.Verdict
	Message string // from the compiler or the crash
	Cases   int
	// CPU and MemoryKB are those of the counterexample, or else the highest.
	CPU            time.Duration
	MemoryKB       int64
	Slowest        string // the name of the slowest case
	Counterexample *Counterexample
	Diagnosis      *engine.Diagnosis
	Notes          []i18n.Message
	// Score is nil unless it was asked for.
	Score *Score
}

// A Score counts stored cases.
type Score struct{ Passed, Total int }

// A Counterexample is a case that a fresh process failed.
type Counterexample struct {
	engine.TestCase
	Actual, Stderr string
	// Reason says where the output is wrong, if it is.
	Reason string
	// Original is the case before it was shrunk.
	Original engine.TestCase
	// IsConfirmed is false if the case may not be a legal input. Only its original can
	// then have been saved.
	IsConfirmed bool
	Path        string // where a case was saved, if one was
}

// conclude turns the result of a search into the report.
func (a *attempt) conclude(ctx context.Context, failure *engine.Run, err error) *Report {
	r := a.report
	if compile, ok := errors.AsType[*lang.CompileError](err); ok {
		r.Verdict, r.Message = engine.CE, compile.Error()
		if a.ScoresAll {
			r.Score = &Score{Total: len(a.engine.Stored)}
		}
		if compile.Hint != nil {
			a.note(*compile.Hint)
		}
		return r
	}
	if failure == nil && err == nil {
		failure, err = a.accept(ctx)
	}
	if failure != nil {
		err = a.refute(ctx, *failure)
	}
	if a.ScoresAll && err == nil {
		a.score(ctx)
	}
	if a.ProblemNotes != nil {
		a.note(a.ProblemNotes()...)
	}
	switch {
	case err == nil:
		a.noteLosses()
		a.noteContainment()
	case ctx.Err() != nil:
		r.Err = ErrInterrupted
	default:
		r.Err = err
	}
	return r
}

func (a *attempt) score(ctx context.Context) {
	stored := len(a.engine.Stored)
	if a.report.Verdict == engine.AC {
		a.report.Score = &Score{Passed: stored, Total: stored}
		return
	}
	if passed, total, err := a.trial.Score(ctx); err == nil {
		a.report.Score = &Score{Passed: passed, Total: total}
	} else {
		a.note(i18n.M("Not all the stored cases could be run: %v", err))
	}
}

// fileName is the source's path, or only its name if it was unpacked for a student.
func (a *attempt) fileName() string {
	if a.report.Submission.Name != "" {
		return filepath.Base(a.report.Path)
	}
	return a.report.Path
}

// scratchCopy is how runtimes name the copy of a source that refute runs.
var scratchCopy = regexp.MustCompile(`(?:[^\s"'(]*[/\\]scratch[/\\]|\b)main\.(?:py|[cm]js|go|rs|cs|cpp|c)\b`)

// withOwnName puts the student's file name in a traceback.
func (a *attempt) withOwnName(text string) string {
	if a.report.Command != nil {
		return text
	}
	return scratchCopy.ReplaceAllLiteralString(text, filepath.Base(a.report.Path))
}

// accept reports a pass, unless the slowest case fails when it is timed again.
func (a *attempt) accept(ctx context.Context) (*engine.Run, error) {
	slowest, err := a.trial.Slowest(ctx, a.limit)
	if err != nil {
		return nil, err
	}
	if slowest.Case != nil && slowest.Verdict != engine.AC {
		return &slowest, nil
	}
	r := a.report
	r.Verdict, r.CPU, r.Slowest = engine.AC, slowest.CPU, slowest.Name
	r.MemoryKB = a.trial.MemoryKB
	a.noteSavedPasses()
	if a.Problem.IsUsers() {
		a.noteExtents()
	}
	if slowest.CPU > a.limit {
		a.note(i18n.M("The slowest case took %d ms, over the limit of %d ms. "+
			"Machines differ, so it passes here; a judge may say TLE.",
			slowest.CPU.Milliseconds(), a.limit.Milliseconds()))
	}
	return nil, nil
}

func (a *attempt) refute(ctx context.Context, failure engine.Run) error {
	f, err := a.trial.Triage(ctx, failure)
	if err != nil {
		return err
	}
	r := a.report
	r.Verdict, r.Message, r.Diagnosis = f.Verdict, a.withOwnName(f.Message.String()), f.Diagnosis
	r.CPU, r.MemoryKB = f.CPU, f.MemoryKB
	r.Counterexample = &Counterexample{
		TestCase:    f.TestCase,
		Actual:      engine.Trim(f.Output),
		Stderr:      a.withOwnName(f.Stderr),
		Reason:      f.Reason,
		Original:    f.Original.TestCase,
		IsConfirmed: f.Caveat == nil,
		Path:        f.Path,
	}
	if byChecker := a.Problem.SameToken == nil; byChecker && f.Reason != "" {
		r.Message = f.Reason
	}
	a.noteFinding(f)
	a.explainVerdict(ctx, f.Run)
	if f.Diagnosis == nil {
		a.pointAtLine(ctx, f)
	}
	return nil
}

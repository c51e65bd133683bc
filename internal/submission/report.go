package submission

import (
	"context"
	"errors"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/store"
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
	Message i18n.Message // from the compiler, the crash or the checker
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
	// Mismatch says why the output is wrong, if it is.
	Mismatch *engine.Mismatch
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
		r.Verdict, r.Message = engine.CE, compile.Message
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
		err = a.followUp(ctx, *failure)
	}
	if a.ScoresAll && err == nil {
		a.score(ctx)
	}
	if a.ProblemNotes != nil {
		a.note(a.ProblemNotes()...)
	}
	switch {
	case err == nil:
		a.noteDiscarded()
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
	if passed, total, err := a.campaign.Score(ctx); err == nil {
		a.report.Score = &Score{Passed: passed, Total: total}
	} else {
		a.note(i18n.M("Not all the stored cases could be run: %v", err))
	}
}

// accept reports a pass, unless the slowest case fails when it is timed again.
func (a *attempt) accept(ctx context.Context) (*engine.Run, error) {
	slowest, err := a.campaign.Slowest(ctx, a.limit)
	if err != nil {
		return nil, err
	}
	if slowest.Case != nil && slowest.Verdict != engine.AC {
		return &slowest, nil
	}
	r := a.report
	r.Verdict, r.CPU, r.Slowest = engine.AC, slowest.CPU, slowest.Name
	r.MemoryKB = a.campaign.MemoryKB
	a.noteSavedPasses()
	if !a.Problem.Oracle.IsExact() {
		a.noteExtents()
	}
	if slowest.CPU > a.limit {
		a.note(i18n.M("The slowest case took %d ms, over the limit of %d ms. "+
			"Machines differ, so it passes here; a judge may say TLE.",
			slowest.CPU.Milliseconds(), a.limit.Milliseconds()))
	}
	return nil, nil
}

// followUp shrinks, saves and analyzes a failure.
func (a *attempt) followUp(ctx context.Context, failure engine.Run) error {
	f, err := a.campaign.Triage(ctx, failure)
	if err != nil {
		return err
	}
	path, saveErr := store.SaveFinding(a.SaveDir, a.Problem.ID, f)
	a.campaign.Analyze(ctx, f, engine.Analyzer{Analyze: a.advise}, engine.Analyzer{Analyze: a.findUndefinedBehaviour})

	r := a.report
	r.Verdict, r.Message, r.Diagnosis = f.Verdict, f.Message, f.Diagnosis
	r.CPU, r.MemoryKB = f.CPU, f.MemoryKB
	r.Counterexample = &Counterexample{
		TestCase:    f.TestCase,
		Actual:      engine.Trim(f.Output),
		Stderr:      f.Stderr,
		Mismatch:    f.Mismatch,
		Original:    f.Original.TestCase,
		IsConfirmed: f.Caveat.IsZero(),
		Path:        path,
	}
	if isFromAChecker := f.Mismatch != nil && f.Mismatch.At == nil; isFromAChecker {
		r.Message = f.Mismatch.Reason
	}
	a.noteFinding(f)
	if saveErr != nil {
		a.note(i18n.M("The counterexample could not be saved: %v", saveErr))
	}
	return nil
}

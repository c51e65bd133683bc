package submission

import (
	"context"
	"errors"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/fix"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/store"
)

// conclude turns the result of a search into the report.
func (a *attempt) conclude(ctx context.Context, failure *engine.Run, err error) *Report {
	r := a.report
	if compile, isCompileError := errors.AsType[*lang.CompileError](err); isCompileError {
		r.Message = compile.Message
		if compile.Hint != nil {
			a.note(*compile.Hint)
		}
		a.noteMissingLibrary(compile.Library)
		err = a.giveVerdict(engine.CE)
	} else if failure == nil && err == nil {
		failure, err = a.accept(ctx)
	}
	if failure != nil {
		err = a.followUp(ctx, *failure)
	}
	if r.Err = err; err != nil && ctx.Err() != nil {
		r.Err = ErrInterrupted
	}
	if a.ScoresAll && err == nil {
		a.score(ctx)
	}
	if a.ProblemNotes != nil && r.Verdict != engine.CE {
		a.note(a.ProblemNotes()...)
	}
	if hasRun := a.campaign != nil; hasRun {
		a.noteDiscarded()
		a.noteContainment()
	}
	if a.groups != nil && a.finding != nil && r.Verdict == engine.WA {
		a.observe(ctx)
		r.attempt = a
	}
	a.searchForFixes(ctx)
	return r
}

// searchForFixes comes last, so that the counterexample can be shown while it runs.
func (a *attempt) searchForFixes(ctx context.Context) {
	if a.finding == nil || a.FixBudget == 0 || ctx.Err() != nil || !fix.AppliesTo(a.program, a.finding) {
		return
	}
	if a.BeforeFixing != nil {
		a.BeforeFixing(a.report)
	}
	subject := mutant.Subject{Cache: a.Cache, Program: a.program, Build: a.buildOptions(false), Limits: a.limits()}
	fix.Analyzer(a.engine, subject, a.FixBudget).Analyze(ctx, a.finding, a.campaign)
	a.report.Repair, a.report.HidesEdits = a.finding.Repair, a.HidesEdits
}

// giveVerdict returns an error in place of a verdict that something which refute does not obey
// could have changed.
func (a *attempt) giveVerdict(v engine.Verdict) error {
	var languageID string
	if language := a.buildOptions(false).Language; language != nil {
		languageID = language.ID
	}
	for _, l := range a.Limitations {
		switch {
		case !l.Concerns(v, languageID):
		case l.OnlyConcernsTime() && a.isDeadlocked:
		case l.OnlyConcernsTime():
			a.report.Condition = i18n.M("if the time limit is as refute assumes")
		case l.IsUncertain:
			a.report.Condition = i18n.M("if what refute does not use makes no difference")
		default:
			return i18n.Errorf("the verdict would be %s, but it may depend on what refute cannot use: %v", string(v), l.What)
		}
	}
	a.report.Verdict = v
	return nil
}

// accept reports a pass, unless it rests on nothing, or the slowest case fails when it is timed again.
func (a *attempt) accept(ctx context.Context) (*engine.Run, error) {
	slowest, err := a.campaign.Slowest(ctx, a.limit)
	switch tally := a.campaign.Tally; {
	case err != nil:
		return nil, err
	case slowest.Case != nil && slowest.Verdict != engine.AC:
		return &slowest, nil
	case tally.Cases == 0:
		return nil, i18n.Errorf("no case was run (give --tests, or a --budget or a --count above 0)")
	case a.lacksAnswers():
		a.report.IsUnchecked, a.report.Compared = true, tally.Stated
	case tally.Compared.Cases == 0:
		return nil, i18n.Errorf("no output was checked, since none of the %d cases has an answer", tally.Cases)
	case !tally.HasComparedText:
		return nil, i18n.Errorf("the reference printed nothing on any of the %d cases, so no answer was checked", tally.Compared.Cases)
	}
	r := a.report
	r.CPU, r.Slowest, r.MemoryKB = slowest.CPU, slowest.Name, a.campaign.MemoryKB
	a.noteSavedPasses()
	a.noteEvidence()
	a.noteLayout()
	a.noteTime(slowest.CPU)
	return nil, a.giveVerdict(engine.AC)
}

// followUp shrinks, saves and analyzes a failure. It returns an error if nobody can be blamed,
// and the report then shows the case all the same.
func (a *attempt) followUp(ctx context.Context, failure engine.Run) error {
	f, err := a.campaign.Triage(ctx, failure)
	if err != nil {
		return err
	}
	a.describe(f)
	a.isDeadlocked = f.IsDeadlock()
	if f.Inconclusive != nil {
		return i18n.Errorf("%v\nNobody is blamed for this difference.", f.Inconclusive.Reason)
	}
	if err := a.giveVerdict(f.Verdict); err != nil {
		return err
	}
	if !f.Condition.IsZero() {
		a.report.Condition = f.Condition
	}
	if !f.Caveat.IsZero() {
		a.report.Condition = i18n.M("if this input is legal")
	}
	if f.Verdict == engine.RE {
		a.noteMissingLibrary(lang.MissingLibrary(f.Stderr, a.program.Source))
	}

	if mayShareAnothers := a.groups != nil && f.Verdict == engine.WA; !mayShareAnothers {
		a.save(f)
	}
	a.campaign.Analyze(ctx, f, engine.Analyzer{Analyze: a.advise}, engine.Analyzer{Analyze: a.findUndefinedBehaviour})
	a.noteFinding(f)
	a.finding = f
	return nil
}

func (a *attempt) save(f *engine.Finding) {
	const shortLines, shortBytes = 8, 160 // a report shows so much whole
	c := a.report.Counterexample
	var err error
	c.Path, err = a.Saved.AddFinding(f)
	isLong := len(c.Actual) > shortBytes || strings.Count(c.Actual, "\n") >= shortLines
	if c.Path != "" && c.IsLegal && isLong && f.Answered() {
		c.OutputPath, err = store.WriteOutput(c.Path, f.Output)
	}
	if err != nil {
		a.note(i18n.M("The counterexample could not be saved: %v", err))
	}
}

// describe puts the facts of a failure in the report.
func (a *attempt) describe(f *engine.Finding) {
	r := a.report
	r.Message, r.Diagnosis, r.CPU, r.MemoryKB = f.Message, f.Diagnosis, f.CPU, f.MemoryKB
	r.Counterexample = &Counterexample{
		TestCase:     f.TestCase,
		Actual:       engine.Trim(f.Output),
		Stderr:       f.Stderr,
		Mismatch:     f.Mismatch,
		Conversation: f.Conversation,
		Original:     f.Original.TestCase,
		IsLegal:      f.Caveat.IsZero(),
	}
	if f.Conversation != nil && f.Mismatch == nil { // the answer is for the interactor, and no output to expect
		r.Counterexample.TestCase = f.WithAnswer("", engine.Unanswered)
	}
	if isUsersFile := r.Submission.Name == "" && r.Extra == nil; isUsersFile && a.Interactor == nil {
		r.Counterexample.DebugBuild, r.Counterexample.DebugRun = a.program.DebugCommands()
	}
	if isNotAboutAToken := f.Mismatch != nil && f.Mismatch.At == nil; isNotAboutAToken {
		r.Message, r.Counterexample.Actual = f.Mismatch.Reason, engine.TrimEnd(f.Output) // its indentation may be the point
	}
}

package engine

import (
	"context"
	"slices"

	"github.com/refute/refute/internal/i18n"
)

// A Finding is a counterexample and all that is known of it.
type Finding struct {
	// Run is the smallest failure that was found.
	Run
	// Original is the failure that it was made from.
	Original Run
	// StoppedEarly is set if shrinking was cut short, so a smaller case may exist.
	StoppedEarly bool
	// Contradiction is not nil if the solver is not deterministic.
	Contradiction *Contradiction
	// Caveat, unless it is zero, says why the case may not be a legal input.
	Caveat i18n.Message

	// Analyzers add these.
	Diagnosis *Diagnosis
	Clues     []i18n.Message
	Repair    *Repair
}

// CanBeVaried reports whether runs of similar cases say anything about the failure.
func (f *Finding) CanBeVaried() bool { return f.Contradiction == nil && f.Case.Validate() == nil }

// Triage follows up a confirmed failure: it repeats it, shrinks it unless an analyzer names
// its fault, and has the oracle confirm its answer. When ctx is done it cuts each step short,
// and still returns the best that it has. The solver must not be blamed after an error,
// nor if the finding is inconclusive.
func (c *Campaign) Triage(ctx context.Context, failure Run) (*Finding, error) {
	f := &Finding{Run: failure, Original: failure}
	if c.isDeterministic(ctx, failure) && f.CanBeVaried() {
		c.checkWarmRuns(ctx, failure)
		c.earlierRuns[keyOf(failure.Case)] = failure
		c.analyze(ctx, f, BeforeShrinking, c.session.Problem.Analyzers)
		if f.Diagnosis == nil && !c.session.Problem.failsOnlyByItsAnswer(failure) {
			c.shrink(ctx, f, false)
		}
	}
	f.Contradiction = c.contradiction
	c.measure(ctx, f)
	if err := c.finishAnswer(ctx, f); err != nil {
		return nil, err
	}
	f.Caveat = c.session.Problem.Inputs.Caveat(f.TestCase)
	return f, nil
}

// failsOnlyByItsAnswer reports whether no other case could fail as a run did, for want of an answer.
func (p *Problem) failsOnlyByItsAnswer(failure Run) bool {
	return failure.Mismatch != nil && p.Oracle.Kind() == Missing
}

// Analyze runs the problem's analyzers on a finding, and then more that are for this solver only.
func (c *Campaign) Analyze(ctx context.Context, f *Finding, more ...Analyzer) {
	if f.Inconclusive != nil {
		return // every clue would take the answer for granted
	}
	c.analyze(ctx, f, AfterShrinking, slices.Concat(c.session.Problem.Analyzers, more))
}

func (c *Campaign) analyze(ctx context.Context, f *Finding, phase Phase, analyzers []Analyzer) {
	for _, analyzer := range analyzers {
		if analyzer.Phase == phase {
			analyzer.Analyze(ctx, f, c)
		}
	}
}

// checkWarmRuns gives up on warm runs if they do not show a failure. They would be no help
// in naming or shrinking it.
func (c *Campaign) checkWarmRuns(ctx context.Context, failure Run) {
	if !failure.Verdict.IsMistake() {
		return
	}
	if warm, err := c.rerun(ctx, failure, Quick); err == nil {
		c.warm.Compare(warm, failure)
	}
}

// measure finds the peak memory of a run that was made without measuring.
func (c *Campaign) measure(ctx context.Context, f *Finding) {
	if f.MemoryKB != 0 || f.Verdict.dependsOnLoad() {
		return
	}
	if again, err := c.rerun(ctx, f.Run, Fresh); err == nil {
		f.MemoryKB = again.MemoryKB
	}
}

// finishAnswer has the oracle confirm an answer before a solver is blamed for giving another.
// Other failures need an answer only to show and to save, and can do without.
func (c *Campaign) finishAnswer(ctx context.Context, f *Finding) error {
	if f.Mismatch != nil && f.Trust == Computed && f.Inconclusive == nil {
		if err := c.confirmAnswer(context.WithoutCancel(ctx), &f.Run); f.Inconclusive == nil {
			return err
		}
	}
	hadAnswer := f.HasAnswer()
	ctx, cancel := withGrace(ctx)
	defer cancel()
	_, err := c.hold(ctx, 1, func() (err error) {
		f.TestCase, _, err = c.session.Prepare(ctx, f.TestCase, Request{Need: Wanted, Effort: ShortEffort})
		return err
	})
	if isRightToBeEmpty := f.Mismatch != nil && f.HasAnswer() && f.Answer == "" && Trim(f.Output) == ""; isRightToBeEmpty && !hadAnswer {
		f.Inconclusive = &InconclusiveError{Reason: i18n.M("an output was empty, but so is the right answer to this case")}
	}
	if IsDiscarded(err) || ctx.Err() != nil {
		return nil
	}
	return err
}

package engine

import (
	"context"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// The limits of each stage, in the trial's own time.
const (
	shrinkTime        = 6 * time.Second
	slowShrinkTime    = 3 * time.Second // for verdicts whose every run takes long
	slowShrinkRuns    = 4
	longestSlowShrink = 12 * time.Second
	cluesTime         = 5 * time.Second

	// A large case gets the time for shrinking again for so many bytes, a few times over.
	bytesPerShrinkTime = 200 << 10
	maxShrinkTimes     = 8
)

// A Finding is a counterexample and all that is known of it.
type Finding struct {
	// Run is the smallest failure that was found.
	Run
	// Original is the failure that it was made from.
	Original  Run
	Diagnosis *Diagnosis
	// Contradiction is not nil if the solver is not deterministic.
	Contradiction *Contradiction
	// StoppedEarly is set if shrinking was cut short, so a smaller case may exist.
	StoppedEarly bool
	// Caveat, if not nil, says why the case may not be a legal input. It is then not
	// saved, but the original is if that was given.
	Caveat *i18n.Message
	Clues  []i18n.Message
	// Path is where a case was saved, if one was.
	Path    string
	SaveErr error
}

// Triage follows up a confirmed failure: it repeats it, names its fault or else
// shrinks it, has the reference confirm its answer, and saves it. When ctx is done
// it cuts each step short, and still returns and saves the best that it has. After
// an error the solver must not be blamed.
func (t *Campaign) Triage(ctx context.Context, failure Run) (*Finding, error) {
	f := &Finding{Run: failure, Original: failure}
	if t.isSteady(ctx, failure) && failure.Case.Validate() == nil {
		t.checkWarmRuns(ctx, failure)
		t.storedRuns[keyOf(f.Case)] = f.Run
		for _, analyzer := range t.session.Problem.Analyzers {
			analyzer.Analyze(ctx, f, asRunner{t})
		}
		if f.Diagnosis == nil {
			t.shrink(ctx, f, false)
		}
	}
	f.Contradiction = t.contradiction
	t.measure(ctx, f)
	if err := t.settleAnswer(context.WithoutCancel(ctx), f); err != nil {
		return nil, err
	}

	f.Caveat = t.session.Problem.caveatOf(f.TestCase)
	t.save(f)
	t.findClues(ctx, f)
	return f, nil
}

func (p *Problem) caveatOf(e TestCase) *i18n.Message {
	isVouchedFor := e.Trust == Stated || p.Admit != nil
	switch {
	case e.Case.Validate() != nil && !isVouchedFor:
		return new(i18n.M("This input does not fit the description. Check that the statement allows it."))
	case e.IsGiven || p.Caveat == nil:
		return nil
	}
	return p.Caveat()
}

func (t *Campaign) save(f *Finding) {
	s := t.session
	caseMayBeInnocent := s.SharedState && f.Contradiction != nil
	switch {
	case s.SaveDir == "" || caseMayBeInnocent || f.Case.Validate() != nil:
	case f.Caveat == nil:
		f.Path, f.SaveErr = s.Problem.Save(s.SaveDir, f.TestCase)
	case f.Original.IsGiven:
		f.Path, f.SaveErr = s.Problem.Save(s.SaveDir, f.Original.TestCase)
	}
}

func (t *Campaign) findClues(ctx context.Context, f *Finding) {
	clues := t.session.Problem.Clues
	if clues == nil || f.Diagnosis != nil || f.Contradiction != nil || !f.Verdict.IsMistake() || f.Case.Validate() != nil {
		return
	}
	ctx, cancel := t.clock.withTimeout(ctx, cluesTime)
	defer cancel()
	f.Clues = clues(f.Run, func(c problem.Case) (Run, error) { return t.Run(ctx, TestCase{Case: c}, Quick) })
}

// measure finds the peak memory of a run that was made without measuring.
func (t *Campaign) measure(ctx context.Context, f *Finding) {
	if f.MemoryKB != 0 || f.Verdict.dependsOnLoad() {
		return
	}
	if again, err := t.Run(ctx, f.TestCase, Fresh); err == nil {
		f.MemoryKB = again.MemoryKB
	}
}

// settleAnswer has the reference confirm an answer before a solver is blamed for
// giving another. Other failures need an answer only to show and to save.
func (t *Campaign) settleAnswer(ctx context.Context, f *Finding) error {
	answerDecides := f.Reason != ""
	if !answerDecides && f.Trust != Unanswered {
		return nil
	}
	_, err := t.hold(ctx, 1, func() (err error) {
		if answerDecides {
			f.TestCase, err = t.session.confirmAnswer(ctx, f.TestCase)
		} else {
			f.Hurry = true
			f.TestCase, _, err = t.session.answer(ctx, f.TestCase)
		}
		return err
	})
	if IsLost(err) && !answerDecides {
		return nil
	}
	return err
}

// A Request says how to run a case.
type Request struct{ Mode Mode }

type asRunner struct{ *Campaign }

func (r asRunner) Run(ctx context.Context, tc TestCase, request Request) (Run, error) {
	return r.Campaign.Run(ctx, tc, request.Mode)
}

func (r asRunner) WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return r.clock.withTimeout(ctx, limit)
}

func (r asRunner) Report(i18n.Message) { r.report(Progress{Stage: Diagnosing}) }

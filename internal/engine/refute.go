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
	diagnosisTime     = 30 * time.Second
	cluesTime         = 5 * time.Second

	// A large case gets the time for shrinking again for so many bytes, a few times over.
	bytesPerShrinkTime = 200 << 10
	mostShrinkTimes    = 8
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

// Refute follows up a confirmed failure: it repeats it, names its fault or else
// shrinks it, has the reference confirm its answer, and saves it. When ctx is done
// it cuts each step short, and still returns and saves the best that it has. After
// an error the solver must not be blamed.
func (t *Trial) Refute(ctx context.Context, failure Run) (*Finding, error) {
	f := &Finding{Run: failure, Original: failure}
	if t.isSteady(ctx, failure) && failure.Case.Validate() == nil {
		t.checkWarmRuns(ctx, failure)
		t.diagnose(ctx, f)
		if f.Diagnosis == nil {
			t.shrink(ctx, f, false)
		}
	}
	f.Contradiction = t.contradiction
	t.measure(ctx, f)
	if err := t.settleAnswer(context.WithoutCancel(ctx), f); err != nil {
		return nil, err
	}

	f.Caveat = t.session.Problem.caveatOf(f.Example)
	t.save(f)
	t.findClues(ctx, f)
	return f, nil
}

func (p *Problem) caveatOf(e Example) *i18n.Message {
	isVouchedFor := e.Trust == Stated || p.Admit != nil
	switch {
	case e.Case.Validate() != nil && !isVouchedFor:
		return new(i18n.M("This input does not fit the description. Check that the statement allows it."))
	case e.IsGiven || p.Caveat == nil:
		return nil
	}
	return p.Caveat()
}

func (t *Trial) save(f *Finding) {
	s := t.session
	caseMayBeInnocent := s.SharedState && f.Contradiction != nil
	switch {
	case s.SaveDir == "" || caseMayBeInnocent || f.Case.Validate() != nil:
	case f.Caveat == nil:
		f.Path, f.SaveErr = s.Problem.Save(s.SaveDir, f.Example)
	case f.Original.IsGiven:
		f.Path, f.SaveErr = s.Problem.Save(s.SaveDir, f.Original.Example)
	}
}

func (t *Trial) findClues(ctx context.Context, f *Finding) {
	clues := t.session.Problem.Clues
	if clues == nil || f.Diagnosis != nil || f.Contradiction != nil || !f.Verdict.IsMistake() || f.Case.Validate() != nil {
		return
	}
	ctx, cancel := t.clock.withTimeout(ctx, cluesTime)
	defer cancel()
	f.Clues = clues(f.Run, func(c problem.Case) (Run, error) { return t.Run(ctx, Example{Case: c}, Quick) })
}

// measure finds the peak memory of a run that was made without measuring.
func (t *Trial) measure(ctx context.Context, f *Finding) {
	if f.MemoryKB != 0 || f.Verdict.dependsOnLoad() {
		return
	}
	if again, err := t.Run(ctx, f.Example, Fresh); err == nil {
		f.MemoryKB = again.MemoryKB
	}
}

// settleAnswer has the reference confirm an answer before a solver is blamed for
// giving another. Other failures need an answer only to show and to save.
func (t *Trial) settleAnswer(ctx context.Context, f *Finding) error {
	answerDecides := f.Reason != ""
	if !answerDecides && f.Trust != Unanswered {
		return nil
	}
	_, err := t.hold(ctx, 1, func() (err error) {
		if answerDecides {
			f.Example, err = t.session.confirmAnswer(ctx, f.Example)
		} else {
			f.Hurry = true
			f.Example, _, err = t.session.answer(ctx, f.Example)
		}
		return err
	})
	if IsLost(err) && !answerDecides {
		return nil
	}
	return err
}

// diagnose names the fault if it can, and then takes the smallest case for it. The
// name stands only if a fresh run gives the predicted answer there too.
func (t *Trial) diagnose(ctx context.Context, f *Finding) {
	catalog := t.session.Problem.Catalog
	if catalog == nil || f.Verdict != WA || !f.Answered() {
		return
	}
	t.report(Progress{Stage: Diagnosing})
	limited, cancel := t.clock.withTimeout(ctx, diagnosisTime)
	defer cancel()
	t.storedRuns[keyOf(f.Case)] = f.Run
	d := Diagnose(limited, catalog, f.Example, func(cases []Example) ([]string, bool) {
		return t.answersTo(limited, cases)
	})
	if d == nil {
		return
	}
	small, err := t.Run(ctx, d.Smallest, Fresh)
	if err == nil && small.Verdict == WA && SameTokens(small.Output, d.Predicted) {
		f.Run, f.Diagnosis = small, d
	}
}

// answersTo is the solver as an [Asker].
func (t *Trial) answersTo(ctx context.Context, cases []Example) (answers []string, ok bool) {
	runs, err := t.RunAll(ctx, cases)
	if err != nil {
		return nil, false
	}
	for _, r := range runs {
		if !r.Answered() {
			return nil, false
		}
		answers = append(answers, r.Output)
	}
	return answers, true
}

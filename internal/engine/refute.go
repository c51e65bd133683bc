package engine

import (
	"context"
	"time"

	"github.com/refute/refute/problem"
)

// The limits of each stage, in the trial's own time.
const (
	shrinkTime     = 6 * time.Second
	slowShrinkTime = 3 * time.Second // for verdicts whose every run takes long
	diagnosisTime  = 30 * time.Second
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
	// Path is where the case was saved, if it was.
	Path    string
	SaveErr error
}

// Refute follows up a confirmed failure: it repeats it, names its fault or else
// shrinks it, has the reference confirm its answer, and saves it. When ctx is done
// it cuts each step short, and still returns and saves the best that it has. After
// an error the solver must not be blamed.
func (t *Trial) Refute(ctx context.Context, failure Run) (*Finding, error) {
	f := &Finding{Run: failure, Original: failure}
	if t.isSteady(ctx, failure) {
		t.diagnose(ctx, f)
		if f.Diagnosis == nil {
			t.shrink(ctx, f)
		}
	}
	f.Contradiction = t.contradiction
	t.measure(ctx, f)
	if err := t.settleAnswer(context.WithoutCancel(ctx), f); err != nil {
		return nil, err
	}

	s := t.session
	caseMayBeInnocent := s.SharedState && f.Contradiction != nil
	if s.SaveDir != "" && !caseMayBeInnocent {
		f.Path, f.SaveErr = s.Problem.Save(s.SaveDir, f.Example)
	}
	return f, nil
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
		f.Example, err = t.session.confirmAnswer(ctx, f.Example)
		return err
	})
	if isLost(err) && !answerDecides {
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
	t.report(Diagnosing)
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

// shrink finds a small case that a fresh run fails with the same verdict.
func (t *Trial) shrink(ctx context.Context, f *Finding) {
	t.report(Shrinking)
	best, stoppedEarly := t.smallestLike(ctx, f.Original)
	if best.Warm {
		// One run is short, and without it an interruption would lose all the progress.
		fresh, err := t.Run(context.WithoutCancel(ctx), best.Example, Fresh)
		if err != nil {
			return
		}
		if !fresh.Agrees(best) {
			t.freshOnly.Store(true)
			t.shrink(ctx, f)
			return
		}
		best = fresh
	}
	f.Run, f.StoppedEarly = best, stoppedEarly
	if keyOf(best.Case) != keyOf(f.Original.Case) {
		t.isSteady(ctx, best)
	}
}

func (t *Trial) smallestLike(ctx context.Context, failure Run) (best Run, stoppedEarly bool) {
	mode, limit := Quick, shrinkTime
	if !failure.Verdict.IsMistake() {
		mode, limit = Alone, slowShrinkTime
	}
	ctx, stop := t.clock.withTimeout(ctx, limit)
	defer stop()

	failures := map[key]Run{keyOf(failure.Case): failure}
	shrinker := NewShrinker(ctx, func(c problem.Case) bool {
		r, err := t.Run(ctx, Example{Case: c}, mode)
		if err != nil && !isLost(err) {
			stop() // the next run could not be made either
		}
		if err != nil || r.Verdict != failure.Verdict {
			return false
		}
		failures[keyOf(c)] = r
		return true
	})
	smallest := t.session.Problem.Inputs.Shrink(shrinker, failure.Case)
	return failures[keyOf(smallest)], ctx.Err() != nil
}

package engine

import (
	"context"
	"errors"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// An Analyzer finds out more about a failure, and adds that to the finding. It never
// changes the verdict, so it passes over whatever goes wrong.
type Analyzer struct {
	Phase   Phase
	Analyze func(ctx context.Context, f *Finding, runner Runner)
}

// A Phase is when an analyzer runs.
type Phase int

const (
	// AfterShrinking is part of [Campaign.Analyze].
	AfterShrinking Phase = iota
	// BeforeShrinking is part of [Campaign.Triage]. A failure that gets a diagnosis there is not shrunk.
	BeforeShrinking
)

// A Runner runs the solver under test for an analyzer. A [Campaign] is one.
type Runner interface {
	Run(ctx context.Context, tc TestCase, request Request) (Run, error)
	RunAll(ctx context.Context, cases []TestCase) ([]Run, error)
	// WithTimeout is [context.WithTimeout], but the time spent waiting for a worker does not count.
	WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc)
	// Report tells the user what is under way.
	Report(doing i18n.Message)
}

// A Fault is a known mistake.
type Fault struct {
	ID      string
	Symptom string
	Hint    string // toward the fix
}

// A Model predicts the output of a faulty solver without running a program.
type Model interface {
	// Predict returns the model's answer, or false if the case is too large for it.
	Predict(tc TestCase) (answer string, known bool)
}

// A Diagnosis names the faults of a solver.
type Diagnosis struct {
	Model
	Faults []Fault
	// Sibling is the id of the problem that the solver seems to solve instead, if there is one.
	Sibling string
	// Cases is how many outputs of the solver were compared with the model's. All of them
	// matched, and Wrong of them are wrong answers.
	Cases, Wrong int
	// Smallest is a small case that the model answers wrongly, and Predicted is that answer.
	Smallest  TestCase
	Predicted string
}

// A Probe runs the solver on one more case, for an analyzer.
type Probe = func(problem.Case) (Run, error)

// errUnchecked is a probe whose pass shows nothing, since it was not checked as the failure was.
var errUnchecked = i18n.Errorf("the output was not checked")

// ClueAnalyzer adds the clues that find gets from a few more runs. It is for a wrong answer or
// a crash whose fault has no name.
func ClueAnalyzer(find func(failure Run, probe Probe) []i18n.Message) Analyzer {
	const timeLimit = 5 * time.Second
	return Analyzer{Analyze: func(ctx context.Context, f *Finding, runner Runner) {
		if f.Diagnosis != nil || !f.Verdict.IsMistake() || !f.CanBeVaried() || ctx.Err() != nil {
			return
		}
		ctx, cancel := runner.WithTimeout(ctx, timeLimit)
		defer cancel()
		// Once its probes fail, find has a moment to return the clues that it has.
		lastSteps, stop := withGrace(ctx)
		defer stop()
		failure := f.Run
		RunOrAbandon(lastSteps, func(guarded Guarded) {
			clues := find(failure, func(c problem.Case) (r Run, err error) {
				err = context.Canceled
				guarded(func() {
					r, err = runner.Run(ctx, TestCase{Case: c, Group: failure.Group}, Request{Effort: ShortEffort})
				})
				if err == nil && r.Verdict == AC && (!r.IsChecked || failure.HasAnswer() && !r.HasAnswer()) {
					err = errUnchecked
				}
				if unanswered, is := errors.AsType[*NoAnswerError](err); is && unanswered.WasSlow() {
					cancel() // the oracle would take as long on the other cases, which are much alike
				}
				return r, err
			})
			guarded(func() { f.Clues = append(f.Clues, clues...) })
		})
	}}
}

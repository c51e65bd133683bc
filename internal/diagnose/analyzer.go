package diagnose

import (
	"context"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

const timeLimit = 30 * time.Second

// Analyzer names the faults in a catalog. It runs before shrinking, since a fault that is
// named comes with its smallest case.
func Analyzer(catalog Catalog) engine.Analyzer {
	analyze := func(ctx context.Context, f *engine.Finding, runner engine.Runner) {
		if f.Verdict != engine.WA || !f.Answered() {
			return
		}
		runner.Report(i18n.M("looking for a known fault"))
		limited, cancel := runner.WithTimeout(ctx, timeLimit)
		defer cancel()
		d := Name(limited, catalog, f.TestCase, func(cases []engine.TestCase) ([]string, bool) {
			return answersTo(limited, runner, cases)
		})
		if d == nil {
			return
		}
		// The name stands only if a fresh process gives the predicted answer on that case too.
		small, err := runner.Run(ctx, d.Smallest, engine.Request{Mode: engine.Fresh})
		if err == nil && small.Verdict == engine.WA && engine.SameTokens(small.Output, d.Predicted) {
			f.Run, f.Diagnosis = small, d
		}
	}
	return engine.Analyzer{Phase: engine.BeforeShrinking, Analyze: analyze}
}

func answersTo(ctx context.Context, runner engine.Runner, cases []engine.TestCase) (answers []string, ok bool) {
	runs, err := runner.RunAll(ctx, cases)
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

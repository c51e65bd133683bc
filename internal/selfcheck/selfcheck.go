// Package selfcheck finds faults that need no right answer, by comparing a solver with itself.
//
// Each check is a solver that wraps another. A failure comes with a condition, since a problem
// may allow several answers.
package selfcheck

import (
	"context"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// disproved makes a failure of a run that ended normally.
func disproved(o engine.Outcome, why i18n.Message) engine.Outcome {
	o.Ending, o.Message, o.Condition = engine.Disproved, why, i18n.M("if only one answer is right")
	return o
}

// Repeated runs each case twice, and fails one whose output changes.
func Repeated(solver engine.Solver) engine.SolverFunc {
	const (
		// A warm run has the addresses and the hashes of the one before, so some repeats are fresh.
		freshEvery = 16
		// Once an output has changed, the failure must be found again each time, or it could not be shrunk.
		repeatsAfterAChange = 12
	)
	var (
		runs       atomic.Int64
		hasChanged atomic.Bool
	)
	return func(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
		first, err := solver.Solve(ctx, c, mode)
		repeats := 1
		if hasChanged.Load() {
			repeats = repeatsAfterAChange
		}
		if runs.Add(1)%freshEvery == 0 || hasChanged.Load() {
			mode = max(mode, engine.Fresh)
		}
		for i := 0; i < repeats && err == nil && first.Answered(); i++ {
			var again engine.Outcome
			if again, err = solver.Solve(ctx, c, mode); err != nil || !again.Answered() {
				break // one run is enough to judge how it ends
			}
			if d := engine.FirstDifference(first.Output, again.Output, engine.SameText); d != nil {
				hasChanged.Store(true)
				return disproved(first, i18n.M("The output changes from run to run: line %d had %.40q, and then %.40q. "+
					"Look for uninitialised memory, reads out of bounds, or randomness.", d.Place().Line, d.Want.Text, d.Got.Text)), nil
			}
		}
		return first, err
	}
}

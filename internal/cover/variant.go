package cover

import (
	"slices"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/mutant"
)

// A variant is one mutant of the reference.
type variant struct {
	edit.Edit
	batch  *mutant.Batch
	number int // in its batch
	// failures are the tests that it is known to fail.
	failures map[*test]bool
	// runs counts the tests that it has been run on.
	runs        int
	hasTimedOut bool
}

// failsRarely reports whether a mutant passes most tests. The few that it fails are at an edge of the problem.
func (v *variant) failsRarely() bool {
	const runsPerFailure = 5
	return len(v.failures) <= 1+v.runs/runsPerFailure
}

// needsMoreFailures reports whether a test set would gain from more tests that a mutant fails. One that has
// timed out is left at that, since each of its failures takes long.
func (v *variant) needsMoreFailures() bool {
	const enoughFailures = 10
	return v.failsRarely() && len(v.failures) < enoughFailures && !v.hasTimedOut
}

// isDue reports whether a mutant is run in a turn. One that has passed every test so far is likely to be
// right, and is left out of more and more turns. That leaves time for more tests.
func (v *variant) isDue(turn int) bool {
	const runsPerStep = 15
	interval := 1 + v.runs/runsPerStep
	return len(v.failures) > 0 || (turn+v.number)%interval == 0
}

func (v *variant) failsAnyOf(tests []*test) bool {
	return slices.ContainsFunc(tests, func(t *test) bool { return v.failures[t] })
}

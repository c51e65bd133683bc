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

// dueAt returns the mutants to run in a turn: all that have failed a test, and some of the others in rotation.
// Most of those are right, and running them all would leave time for only a few tests.
func dueAt(turn int, variants []*variant) (due []*variant) {
	const maxUnrefuted = 50
	var unrefuted []*variant
	for _, v := range variants {
		if len(v.failures) > 0 {
			due = append(due, v)
		} else {
			unrefuted = append(unrefuted, v)
		}
	}
	for i := range min(len(unrefuted), maxUnrefuted) {
		due = append(due, unrefuted[(turn*maxUnrefuted+i)%len(unrefuted)])
	}
	return due
}

func (v *variant) failsAnyOf(tests []*test) bool {
	return slices.ContainsFunc(tests, func(t *test) bool { return v.failures[t] })
}

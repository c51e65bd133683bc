package engine

import (
	"context"
	"time"
)

// passesKept is how many passes are kept to be repeated; see [Options.SharedState].
const passesKept = 256

// notePass keeps what is wanted of a run that passed. Only one goroutine at a time
// may call it.
func (t *Trial) notePass(r Run) {
	slowest := &t.slowestFresh
	if r.Warm {
		slowest = &t.slowestWarm
	}
	if slowest.Case == nil || r.CPU > slowest.CPU {
		*slowest = r
	}
	extent := &t.Compared
	if r.Trust == Unanswered {
		extent = &t.Timed
	}
	extent.Cases, extent.Size = extent.Cases+1, max(extent.Size, r.Case.Size())
	t.MemoryKB = max(t.MemoryKB, r.MemoryKB)
	if t.session.SharedState && len(t.passed) < passesKept {
		t.passed = append(t.passed, r)
	}
}

// Slowest returns the slowest case of a solver that has passed, as timed in a
// fresh process, and alone if it came near the limit. That run may fail after all.
func (t *Trial) Slowest(ctx context.Context, limit time.Duration) (slowest Run, err error) {
	slowest = t.slowestFresh
	needsMeasuring := t.MemoryKB == 0 && t.slowestWarm.Case == nil
	if slowest.Case != nil && (slowest.CPU >= limit/2 || needsMeasuring) {
		slowest, err = t.Run(ctx, slowest.Example, Alone)
		if err != nil || slowest.Verdict != AC {
			return slowest, err
		}
	}
	if t.slowestWarm.Case == nil {
		return slowest, nil
	}
	other, err := t.Run(ctx, t.slowestWarm.Example, Alone)
	if err != nil || other.Verdict != AC || other.CPU > slowest.CPU {
		return other, err
	}
	return slowest, nil
}

package engine

import (
	"context"
	"time"
)

// passesKept is how many passes are kept to be repeated; see [Options.SharedState].
const passesKept = 256

// notePass keeps what is wanted of a run that passed. Only one goroutine at a time
// may call it.
func (t *Campaign) notePass(r Run) {
	slowest := &t.slowestFresh
	if r.Warm {
		slowest = &t.slowestWarm
	} else {
		t.MemoryKB = max(t.MemoryKB, r.MemoryKB)
	}
	if slowest.Case == nil || r.CPU > slowest.CPU {
		*slowest = r
	}
	if r.Warm && r.MemoryKB > t.hungriestWarm.MemoryKB {
		t.hungriestWarm = r
	}
	extent := &t.Compared
	if r.Trust == Unanswered {
		extent = &t.Timed
	}
	extent.Cases, extent.Size = extent.Cases+1, max(extent.Size, r.Case.Size())
	if t.session.SharedState && len(t.passed) < passesKept {
		t.passed = append(t.passed, r)
	}
}

// Slowest returns the slowest case of a solver that has passed, and settles its peak
// memory. Both come from fresh processes, so the cases that may hold either record are
// run again, alone. If one of those fails after all, that run is returned.
func (t *Campaign) Slowest(ctx context.Context, limit time.Duration) (slowest Run, err error) {
	var contenders []Run
	isUnmeasured := t.MemoryKB == 0 && t.slowestWarm.Case == nil
	if t.slowestFresh.CPU >= limit/2 || isUnmeasured {
		contenders = append(contenders, t.slowestFresh)
	} else {
		slowest = t.slowestFresh
	}
	contenders = append(contenders, t.slowestWarm)
	// A warm run shares some memory with its host, so a fresh one takes a little more.
	const sharedKB = 8 << 10
	if hungriest := t.hungriestWarm; hungriest.MemoryKB+sharedKB > t.MemoryKB && hungriest.Name != t.slowestWarm.Name {
		contenders = append(contenders, hungriest)
	}

	for _, contender := range contenders {
		if contender.Case == nil {
			continue
		}
		again, err := t.Run(ctx, contender.TestCase, Alone)
		if err != nil || again.Verdict != AC {
			return again, err
		}
		t.MemoryKB = max(t.MemoryKB, again.MemoryKB)
		if slowest.Case == nil || again.CPU > slowest.CPU {
			slowest = again
		}
	}
	return slowest, nil
}

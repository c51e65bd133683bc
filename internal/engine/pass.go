package engine

import (
	"context"
	"time"
)

// passesKept is how many passes are kept to be repeated; see [Options.SharedState].
const passesKept = 256

// records are the passes that took the most time and memory.
type records struct{ slowestFresh, slowestWarm, largestWarm Run }

// notePass keeps what is wanted of a run that passed. Only one goroutine at a time
// may call it.
func (c *Campaign) notePass(r Run) {
	slowest := &c.records.slowestFresh
	if r.Warm {
		slowest = &c.records.slowestWarm
	} else {
		c.MemoryKB = max(c.MemoryKB, r.MemoryKB)
	}
	if slowest.Case == nil || r.CPU > slowest.CPU {
		*slowest = r
	}
	if r.Warm && r.MemoryKB > c.records.largestWarm.MemoryKB {
		c.records.largestWarm = r
	}
	c.noteLayout(r)
	if c.session.SharedState && len(c.passed) < passesKept {
		c.passed = append(c.passed, r)
	}
}

// Slowest returns the slowest case of a solver that has passed, and measures its peak
// memory. Both come from fresh processes, so the cases that may hold either record are
// run again, alone. If one of those fails after all, that run is returned.
func (c *Campaign) Slowest(ctx context.Context, limit time.Duration) (slowest Run, err error) {
	var toRepeat []Run
	fresh, warm, largest := c.records.slowestFresh, c.records.slowestWarm, c.records.largestWarm
	isUnmeasured := c.MemoryKB == 0 && warm.Case == nil
	if fresh.CPU >= limit/2 || isUnmeasured {
		toRepeat = append(toRepeat, fresh)
	} else {
		slowest = fresh
	}
	toRepeat = append(toRepeat, warm)
	// A warm run shares some memory with its server, so a fresh one takes a little more.
	const sharedKB = 8 << 10
	if largest.MemoryKB+sharedKB > c.MemoryKB && largest.Name != warm.Name {
		toRepeat = append(toRepeat, largest)
	}

	for _, earlier := range toRepeat {
		if earlier.Case == nil {
			continue
		}
		again, err := c.rerun(ctx, earlier, Alone)
		if err != nil || again.Verdict != AC {
			return again, err
		}
		c.MemoryKB = max(c.MemoryKB, again.MemoryKB)
		if slowest.Case == nil || again.CPU > slowest.CPU {
			slowest = again
		}
	}
	return slowest, nil
}

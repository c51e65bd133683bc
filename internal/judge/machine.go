package judge

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A Machine shares out the processors among all runs and builds.
type Machine struct {
	jobs            int64
	slots           *semaphore.Weighted
	active, started atomic.Int64
}

// NewMachine allows so many things at once.
func NewMachine(jobs int) *Machine {
	return &Machine{jobs: int64(jobs), slots: semaphore.NewWeighted(int64(jobs))}
}

// Do calls work when a processor is free, or with exclusive when all are. It
// reports whether the work had the machine to itself.
func (m *Machine) Do(ctx context.Context, exclusive bool, work func() error) (alone bool, err error) {
	weight := int64(1)
	if exclusive {
		weight = m.jobs
	}
	if err := m.slots.Acquire(ctx, weight); err != nil {
		return false, err
	}
	defer m.slots.Release(weight)
	turn, first := m.started.Add(1), m.active.Add(1) == 1
	defer m.active.Add(-1)
	err = work()
	return first && m.started.Load() == turn, err
}

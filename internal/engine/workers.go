package engine

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Workers shares out the processors among all runs and builds.
type Workers struct {
	count   int
	free    *semaphore.Weighted
	active  atomic.Int64 // jobs under way
	started atomic.Int64 // jobs ever begun
}

// NewWorkers allows so many jobs at once.
func NewWorkers(count int) *Workers {
	return &Workers{count: count, free: semaphore.NewWeighted(int64(count))}
}

// Count returns how many jobs may run at once.
func (w *Workers) Count() int { return w.count }

// Do calls job when a worker is free.
func (w *Workers) Do(ctx context.Context, job func() error) error {
	_, err := w.do(ctx, 1, job)
	return err
}

// do calls job when so many workers are free. It reports whether the job had the
// machine to itself.
func (w *Workers) do(ctx context.Context, needed int, job func() error) (alone bool, err error) {
	if err := w.free.Acquire(ctx, int64(needed)); err != nil {
		return false, err
	}
	defer w.free.Release(int64(needed))
	number := w.started.Add(1)
	startedAlone := w.active.Add(1) == 1
	defer w.active.Add(-1)

	err = job()
	noneStartedSince := w.started.Load() == number
	return startedAlone && noneStartedSince, err
}

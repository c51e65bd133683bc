package engine

import (
	"context"
	"sync"
	"time"
)

// A clock measures a campaign's own time. What it spends waiting for workers that
// other campaigns hold is left out, so that a solver gets as many runs beside a
// classmate that hangs as it gets alone.
type clock struct {
	mu      sync.Mutex
	waiting int // jobs that wait for a worker
	held    int // workers that its jobs hold
	updated time.Time
	reading
}

type reading struct {
	// own is the time in which the campaign was not kept waiting.
	own time.Duration
	// worked adds up the time of each worker that it held.
	worked time.Duration
}

// change notes that more or fewer jobs wait, and more or fewer workers are held.
func (c *clock) change(waiting, held int) reading {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	passed := now.Sub(c.updated)
	if keptWaiting := c.waiting > 0 && c.held == 0; !keptWaiting {
		c.own += passed
	}
	c.worked += passed * time.Duration(c.held)
	c.updated = now
	c.waiting += waiting
	c.held += held
	return c.reading
}

func (c *clock) read() reading { return c.change(0, 0) }

// WithTimeout implements [Runner].
func (c *Campaign) WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	end := c.clock.read().own + limit
	go func() {
		defer cancel()
		for left := limit; left > 0; left = end - c.clock.read().own {
			select {
			case <-ctx.Done():
				return
			case <-time.After(max(left, 10*time.Millisecond)):
			}
		}
	}()
	return ctx, cancel
}

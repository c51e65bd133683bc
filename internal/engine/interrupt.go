package engine

import (
	"context"
	"sync"
	"time"
)

// A Guarded calls a function unless the work that it belongs to has been abandoned.
type Guarded func(func())

// RunOrAbandon returns when work does or when ctx is done, whichever is first. It is for work on a
// case that may be so large that a single pass over it takes seconds.
//
// Abandoned work goes on in the background, so it should end soon by itself. It must run programs,
// and change what others can see, only through guarded. RunOrAbandon waits for such a call if one is
// under way, and allows no more afterwards.
func RunOrAbandon(ctx context.Context, work func(guarded Guarded)) {
	if ctx.Err() != nil {
		return
	}
	var mu sync.Mutex
	isAbandoned := false
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		work(func(call func()) {
			mu.Lock()
			defer mu.Unlock()
			if !isAbandoned {
				call()
			}
		})
	}()
	select {
	case <-ended:
	case <-ctx.Done():
	}
	mu.Lock()
	defer mu.Unlock()
	isAbandoned = true
}

// grace is how long the last steps may go on after an interruption, to keep what has been found.
const grace = 600 * time.Millisecond

// withGrace returns a context that is done a little later than ctx, and not before that much time from now.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}

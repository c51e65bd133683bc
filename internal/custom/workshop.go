package custom

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A workshop builds programs side by side, and knows all that must be closed. Its
// builds take none of the engine's workers, since a run that holds one may wait for them.
type workshop struct {
	Options
	ctx        context.Context
	cancel     context.CancelFunc
	free       *semaphore.Weighted
	background sync.WaitGroup

	mu     sync.Mutex
	opened []interface{ Close() }
}

func newWorkshop(ctx context.Context, o Options) *workshop {
	w := &workshop{Options: o, free: semaphore.NewWeighted(int64(o.Jobs))}
	w.ctx, w.cancel = context.WithCancel(ctx)
	return w
}

func (w *workshop) build(source Program, o lang.Options) (*lang.Program, error) {
	if err := w.free.Acquire(w.ctx, 1); err != nil {
		return nil, err
	}
	defer w.free.Release(1)
	if w.Progress != nil && !o.Sanitize {
		w.Progress(source.Path, i18n.M("building"))
	}
	o.IsJudgeProgram, o.MemoryMB, o.Linked, o.Constants = true, memoryMB, source.Linked, source.Constants
	return w.Cache.BuildFile(w.ctx, source.Path, o)
}

func (w *workshop) closeLater(opened interface{ Close() }) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.opened = append(w.opened, opened)
}

func (w *workshop) close() {
	w.cancel()
	w.background.Wait()
	for _, opened := range w.opened {
		opened.Close()
	}
}

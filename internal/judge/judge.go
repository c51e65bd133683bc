package judge

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refute/refute/internal/lang"
	"github.com/refute/refute/internal/sandbox"
)

// Limits are where a program is stopped.
type Limits struct {
	CPU      time.Duration
	MemoryKB int64
}

// A Mode is how much care a run gets.
type Mode int

// The modes.
const (
	// Quick is for exploring: a warm runner if there is one, and no measuring.
	Quick Mode = iota
	// Fresh is a new process, measured.
	Fresh
	// Alone is Fresh with nothing else running.
	Alone
)

// A Judge runs one program. It is safe for concurrent use, and must be closed.
type Judge struct {
	program *lang.Program
	limits  Limits
	machine *Machine

	mu           sync.Mutex
	idle         []*worker
	capabilities *sandbox.Capabilities

	warmLives atomic.Int32 // how many more hosts may die; warm runs stop at 0
	warmRuns  atomic.Int64
}

// New returns a judge for a program.
func New(program *lang.Program, limits Limits, machine *Machine) *Judge {
	j := &Judge{program: program, limits: limits, machine: machine}
	if program.Host != nil && sandbox.CanReside {
		j.warmLives.Store(8)
	}
	return j
}

// Run runs the program on an input. An error is never the program's fault.
func (j *Judge) Run(ctx context.Context, input, expected string, mode Mode) (o Outcome, err error) {
	w := j.take()
	defer j.put(w)
	alone, err := j.machine.Do(ctx, mode == Alone, func() (err error) {
		if mode == Quick && j.IsWarm() {
			o, err = w.runWarm(ctx, input, expected)
		} else {
			o, err = w.runFresh(ctx, input, expected, mode != Quick)
		}
		return err
	})
	o.Alone = alone
	return o, err
}

// IsWarm reports whether quick runs use a warm runner.
func (j *Judge) IsWarm() bool { return j.warmLives.Load() > 0 }

// GoFresh makes every later run a fresh one.
func (j *Judge) GoFresh() { j.warmLives.Store(0) }

// Capabilities returns what the runs so far were held to, or nil before any.
func (j *Judge) Capabilities() *sandbox.Capabilities {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.capabilities
}

func (j *Judge) take() *worker {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.idle) == 0 {
		return &worker{Judge: j}
	}
	w := j.idle[len(j.idle)-1]
	j.idle = j.idle[:len(j.idle)-1]
	return w
}

func (j *Judge) put(w *worker) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.idle = append(j.idle, w); w.fresh != nil {
		j.capabilities = &w.fresh.Capabilities
	}
}

// Close ends the program's processes and removes its folders. No run may be under way.
func (j *Judge) Close() {
	for _, w := range j.idle {
		w.closeFresh()
		w.closeHost()
	}
	j.idle = nil
}

// A worker makes one run at a time. It starts its box and its host when it needs them.
type worker struct {
	*Judge
	fresh *folder
	host  *host
}

func (w *worker) runFresh(ctx context.Context, input, expected string, measure bool) (o Outcome, err error) {
	if w.fresh == nil {
		if w.fresh, err = w.newFolder(); err != nil {
			return o, err
		}
	}
	if err = errors.Join(w.fresh.prepare(input), w.fresh.writeScripts()); err != nil {
		w.closeFresh()
		return o, err
	}
	r, err := w.fresh.Run(ctx, sandbox.Request{
		Argv: w.program.Argv, Stdin: []byte(input), Measure: measure,
		Limits: sandbox.Limits{CPU: w.limits.CPU, Idle: w.idleLimit(), MemoryKB: w.limits.MemoryKB, Processes: 64},
	})
	if err != nil {
		w.closeFresh()
		return o, err
	}
	r.Stdout = w.fresh.output(r.Stdout)
	return w.outcome(r, measure, expected), nil
}

// idleLimit is the backstop for a program that sleeps or waits forever.
func (j *Judge) idleLimit() time.Duration { return max(j.limits.CPU, time.Second) }

func (w *worker) closeFresh() {
	if w.fresh != nil {
		w.fresh.Close()
		w.fresh = nil
	}
}

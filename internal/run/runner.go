// Package run runs a built program on an input and says how that went. It compares
// nothing, and knows nothing of what the inputs mean.
//
// A fresh run starts a new process. A warm run is a request to a server that has already
// started: a fork server for C, C++ and Python, and one long-lived JVM for Java and Kotlin.
package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
	"github.com/refute/refute/problem"
)

// Limits are the conditions that a program runs under.
type Limits struct {
	CPU         time.Duration
	MemoryKB    int64
	OutputBytes int64
	// IsUnjudged is for a program that gets no verdict, such as a generator. Its failures are not
	// checked against the machine, and it keeps its server however often it is slow.
	IsUnjudged bool
	// Interactor, if not nil, gets each input in place of the program, and talks to the program.
	Interactor Interactor
}

// A Call is what one run is given.
type Call struct {
	Stdin string
	Args  []string
	// Files are put in the scratch folder, by name.
	Files map[string]string
	// Results name files there that the program may write. The outcome has their texts.
	Results []string
	// CPU, if not 0, is the time limit of this run in place of the runner's.
	CPU time.Duration

	// These are as in [sandbox.Request].
	orders <-chan sandbox.Order
	events chan<- sandbox.Event
}

const (
	maxProcesses = 64
	// maxServerDeaths is how many servers may die or time out before all runs are fresh.
	maxServerDeaths = 8
)

// A Runner is a program as an [engine.Solver]. It is safe for concurrent use, and
// must be closed.
type Runner struct {
	program      *lang.Program
	limits       Limits
	serverDeaths atomic.Int32

	mu           sync.Mutex
	idle         []*worker
	capabilities *sandbox.Capabilities
}

// New returns a runner for a program.
func New(program *lang.Program, limits Limits) *Runner {
	return &Runner{program: program, limits: limits}
}

// Solve implements [engine.Solver].
func (r *Runner) Solve(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
	return r.Run(ctx, Call{Stdin: c.String()}, mode)
}

// Run runs the program once. An error is never the program's fault.
func (r *Runner) Run(ctx context.Context, call Call, mode engine.Mode) (engine.Outcome, error) {
	if r.limits.Interactor != nil {
		return r.interact(ctx, call, mode)
	}
	return r.runAlone(ctx, call, mode)
}

// runAlone makes a run without starting the interactor.
func (r *Runner) runAlone(ctx context.Context, call Call, mode engine.Mode) (engine.Outcome, error) {
	call.CPU = cmp.Or(call.CPU, r.limits.CPU)
	w := r.take()
	defer r.put(w)
	if mode == engine.Quick && r.canRunWarm(call) && !w.wasLate {
		return w.runWarm(ctx, call)
	}
	return w.runFresh(ctx, call, mode != engine.Quick)
}

func (r *Runner) canRunWarm(call Call) bool {
	hasServer := r.program.Server != nil && sandbox.HasChannel
	// A server gets the arguments as one line, and splits it at white space.
	areWords := slices.Equal(call.Args, strings.Fields(strings.Join(call.Args, " ")))
	canPassArgs := len(call.Args) == 0 || areWords && !r.program.HasLinkedServer
	isInteractive := call.orders != nil
	return hasServer && !isInteractive && canPassArgs && r.serverDeaths.Load() < maxServerDeaths
}

// Capabilities returns what the sandbox enforces, or nil before the first fresh run.
func (r *Runner) Capabilities() *sandbox.Capabilities {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.capabilities
}

func (r *Runner) take() *worker {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.idle) == 0 {
		return &worker{Runner: r}
	}
	last := len(r.idle) - 1
	w := r.idle[last]
	r.idle = r.idle[:last]
	return w
}

func (r *Runner) put(w *worker) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, w)
	if w.fresh != nil {
		r.capabilities = &w.fresh.Capabilities
	}
}

// Close ends the program's processes and removes its folders. No run may be under way.
func (r *Runner) Close() {
	for _, w := range r.idle {
		w.closeFresh()
		w.closeServer()
	}
	r.idle = nil
}

// A worker makes one run at a time. It makes its folder for fresh runs, and starts its server, on first use.
type worker struct {
	*Runner
	fresh  *folder
	server *server
	// wasLate is set if its last fresh run ran out of time. Slow cases come together, so the next
	// run is fresh too, and saves the wait for a warm one.
	wasLate bool
}

func (w *worker) runFresh(ctx context.Context, call Call, measure bool) (o engine.Outcome, err error) {
	defer func() {
		if err != nil {
			w.closeFresh()
		}
	}()
	if w.fresh == nil {
		if w.fresh, err = w.newFolder(); err != nil {
			return o, err
		}
	}
	if err := errors.Join(w.fresh.prepare(call), w.fresh.writeScripts()); err != nil {
		return o, err
	}
	limits := sandbox.Limits{
		CPU:         call.CPU,
		Idle:        max(call.CPU, time.Second), // for a program that sleeps or waits forever
		MemoryKB:    w.limits.MemoryKB,
		OutputBytes: w.limits.OutputBytes,
		Processes:   maxProcesses,
	}
	if call.orders != nil {
		limits.Idle = 0 // it may wait for as long as the other side works
	}
	result, err := w.fresh.Run(ctx, sandbox.Request{
		Argv:    slices.Concat(w.program.Argv, call.Args),
		Stdin:   call.Stdin,
		Dir:     w.fresh.workDir,
		Measure: measure,
		Limits:  limits,
		Orders:  call.orders,
		Events:  call.events,
	})
	if err != nil {
		return o, err
	}
	result.Stdout = w.fresh.output(result.Stdout, w.limits.OutputBytes)
	o = w.outcome(result, measure)
	o.Files = w.fresh.results(call)
	w.wasLate = o.Ending.Verdict() == engine.TLE
	if !o.Answered() && !w.limits.IsUnjudged {
		err = w.checkMachine(result, limits, o)
	}
	return o, err
}

// checkMachine returns an error if the machine may be what made a run fail, so that no verdict is given.
func (w *worker) checkMachine(result sandbox.Result, limits sandbox.Limits, o engine.Outcome) error {
	const windowsStackOverflow = 0xC00000FD
	err := w.fresh.CheckMachine(result, limits)
	overflowed := strings.Contains(o.Stderr, "Maximum call stack size exceeded") || uint32(result.Exit) == windowsStackOverflow
	if err == nil && overflowed && w.program.HasShortStack {
		err = i18n.Errorf("this machine may be at fault: it gives %s less stack than a judge does", w.program.Language.Name)
	}
	if err != nil {
		return i18n.Errorf("%w\nThe run ended with %s %v", err, o.Ending.Verdict(), o.Message)
	}
	return nil
}

func (w *worker) closeFresh() {
	if w.fresh != nil {
		w.fresh.Close()
		w.fresh = nil
	}
}

package fuzz

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A function is a solver written in Go. It may panic or hang.
type function func(problem.Case) engine.Outcome

// printing is a function that ends normally with what output returns.
func printing(output func(problem.Case) string) function {
	return func(c problem.Case) engine.Outcome { return engine.Outcome{Output: output(c)} }
}

var errStillRunning = errors.New("an earlier call of the solver is still running")

// A caller is a function as an [engine.Solver]. It makes one call at a time. A call
// cannot be stopped, and shares the solver's variables with any later one, so after
// a call that hangs there are no more.
type caller struct {
	function function
	timeout  time.Duration
	last     *call
}

// A call runs on a goroutine of its own.
type call struct {
	input    problem.Case
	deadline time.Time
	returned chan struct{}
	outcome  engine.Outcome // once returned is closed
}

func newCaller(f function, timeout time.Duration) *caller {
	return &caller{function: f, timeout: timeout}
}

// Solve implements [engine.Solver].
func (r *caller) Solve(ctx context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
	if r.last != nil && !r.last.wait(ctx) {
		return engine.Outcome{}, errStillRunning
	}
	r.last = &call{input: c, deadline: time.Now().Add(r.timeout), returned: make(chan struct{})}
	go r.last.run(r.function)
	if r.last.wait(ctx) {
		return r.last.outcome, nil
	}
	message := fmt.Sprintf("no answer within %v", r.timeout)
	return engine.Outcome{Ending: engine.OutOfTime, Message: i18n.Verbatim(message), CPU: r.timeout}, ctx.Err()
}

// wait reports whether the call returns before its deadline, and before ctx is done.
func (c *call) wait(ctx context.Context) bool {
	select {
	case <-c.returned:
	case <-ctx.Done():
	case <-time.After(time.Until(c.deadline)):
	}
	return c.hasReturned()
}

func (c *call) hasReturned() bool {
	select {
	case <-c.returned:
		return true
	default:
		return false
	}
}

func (c *call) run(f function) {
	started := time.Now()
	c.outcome = engine.Outcome{Ending: engine.Crashed, Message: i18n.Verbatim("the solver ended its goroutine, as t.Fatal does")}
	defer func() {
		if value := recover(); value != nil {
			c.outcome.Message = i18n.Verbatim(fmt.Sprintf("panic: %.300s%s", fmt.Sprint(value), panicSite()))
		}
		c.outcome.CPU = time.Since(started)
		close(c.returned)
	}()
	c.outcome = f(c.input)
}

// panicSite lists the innermost calls of a panic that is being recovered, leaving
// out the runtime's and this package's own.
func panicSite() (lines string) {
	const maxShown = 4
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	own, more := frames.Next()
	ownFolder := own.File[:strings.LastIndex(own.File, "/")+1]
	for shown := 0; more && shown < maxShown; {
		var frame runtime.Frame
		frame, more = frames.Next()
		file, isBelow := strings.CutPrefix(frame.File, ownFolder)
		isOwn := isBelow && !strings.Contains(file, "/") && !strings.HasSuffix(file, "_test.go")
		if isOwn || strings.HasPrefix(frame.Function, "runtime.") {
			continue
		}
		name := frame.Function[strings.LastIndex(frame.Function, "/")+1:]
		lines += fmt.Sprintf("\n  in %s at %s:%d", name, frame.File, frame.Line)
		shown++
	}
	return lines
}

package engine

import (
	"context"
	"time"
)

// A Contradiction is two runs of one case that went differently.
type Contradiction struct{ First, Second Run }

// A failure is repeated a few times, and more often while that is quick.
const (
	minRepeats = 2
	maxRepeats = 12
	repeatCPU  = 150 * time.Millisecond
	// passesCPU is for repeating the cases that passed.
	passesCPU = 2 * time.Second
)

// isDeterministic repeats a failed run, and keeps the contradiction if the solver then
// does something else.
func (c *Campaign) isDeterministic(ctx context.Context, failure Run) bool {
	if !failure.Verdict.IsMistake() {
		return c.contradiction == nil
	}
	var spent time.Duration
	for i := 0; i < minRepeats || i < maxRepeats && spent < repeatCPU; i++ {
		spent += c.repeat(ctx, failure)
	}
	// State that an earlier case left behind makes a failure repeat faithfully. It
	// shows in that a case which passed no longer does.
	spent = 0
	for i := 0; i < len(c.passed) && spent < passesCPU; i++ {
		spent += c.repeat(ctx, c.passed[i])
	}
	return c.contradiction == nil
}

// repeat runs a case again, unless a contradiction is known, and returns the time
// that it took. A run that cannot be made, or that passes a limit, is no evidence.
func (c *Campaign) repeat(ctx context.Context, first Run) time.Duration {
	if c.contradiction != nil {
		return 0
	}
	again, err := c.rerun(ctx, first, Fresh)
	if err == nil && !again.Agrees(first) && !again.Verdict.dependsOnLoad() {
		c.contradiction = &Contradiction{First: first, Second: again}
	}
	return again.CPU
}

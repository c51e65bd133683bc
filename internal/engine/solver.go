package engine

import (
	"context"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A Solver answers cases. It may be a program, a Go function or a test's fake.
type Solver interface {
	// Solve runs one case. An error is never the solver's fault.
	Solve(ctx context.Context, c problem.Case, mode Mode) (Outcome, error)
}

// A SolverFunc is a function that serves as a [Solver].
type SolverFunc func(ctx context.Context, c problem.Case, mode Mode) (Outcome, error)

// Solve implements [Solver].
func (f SolverFunc) Solve(ctx context.Context, c problem.Case, mode Mode) (Outcome, error) {
	return f(ctx, c, mode)
}

// A Mode says how far a run is isolated and measured.
type Mode int

// The modes.
const (
	// Quick is for exploring: the run may be warm, and need not be measured.
	Quick Mode = iota
	// Fresh is a new process, measured.
	Fresh
	// Alone is Fresh with nothing else running.
	Alone
)

// An Ending is how a run ended.
type Ending int

// The endings.
const (
	Finished Ending = iota // so its output counts
	Crashed
	OutOfTime
	Stalled // it slept or waited for too long
	OutOfMemory
	Flooded // it printed more than the limit
	// Disproved is for a run that is found wrong while it is made: by an interactor, by a
	// comparison of its steps, or by another run of the same solver.
	Disproved
)

// An Outcome is what a run did. It does not say whether that is right.
type Outcome struct {
	Ending  Ending
	Output  string
	Message i18n.Message // how it crashed, or which step was wrong
	Stderr  string
	// Files are the texts of the files that the run was asked to leave, by name.
	Files map[string]string
	Exit  int // the exit status of a program that ended by itself
	CPU   time.Duration
	// MemoryKB is 0 if the run did not measure it. That of a warm run is only a hint.
	MemoryKB int64
	// WasFlooding is set if the run had printed a good part of its limit when its time ran out.
	WasFlooding bool
	// Warm is set if the run had a reused process, where a fresh one can be had.
	Warm bool
	// Conversation is nil unless the run was interactive.
	Conversation *Conversation
	// Condition, unless it is zero, must be true for a failure to be the solver's fault.
	Condition i18n.Message
}

// IsDeadlock reports whether the solver and its interactor were both waiting.
func (o Outcome) IsDeadlock() bool {
	return o.Ending == Stalled && o.Conversation != nil && !o.Message.IsZero()
}

// Answered reports whether the run ended normally.
func (o Outcome) Answered() bool { return o.Ending == Finished }

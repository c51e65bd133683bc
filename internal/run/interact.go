package run

import (
	"cmp"
	"context"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/sandbox"
)

// An Interactor is the judge's side of an interactive problem. It knows the hidden input.
type Interactor interface {
	// Prepare says how to run the interactor on a hidden input.
	Prepare(input string) (*Runner, Call, error)
	// Accepts reports whether the interactor has ended without a complaint.
	Accepts(engine.Outcome) bool
	// Decide returns the program's outcome, or an error if the interactor is at fault.
	Decide(input string, i Interaction) (engine.Outcome, error)
}

// An Interaction is what a program and an interactor did together.
//
// Which of the two ends first is a matter of chance, so it says nothing about who is at fault. What
// counts is whether the interactor wanted more than the program had said. So the interactor's stdin
// stays open after the program has ended, until the interactor waits for more.
type Interaction struct {
	// A side that was stopped, because it waited or its result no longer mattered, is [engine.Stalled].
	Program, Interactor engine.Outcome
	Conversation        *engine.Conversation
	// WantedMore is set if the interactor was given the end of its input.
	WantedMore bool
	// IsDeadlock is set if both sides were stopped while they waited.
	IsDeadlock bool
}

// A side is one of the two running programs.
type side struct {
	orders chan sandbox.Order
	events chan sandbox.Event
	ended  chan struct{} // is closed once outcome and err are set

	outcome engine.Outcome
	err     error

	ordersGiven                       int
	waited                            time.Duration // since its last order or output
	isReading                         bool
	hasEnded, isStopped               bool
	hasClosedStdout, hasHadEndOfStdin bool
}

func startSide(ctx context.Context, r *Runner, call Call, mode engine.Mode) *side {
	s := &side{orders: make(chan sandbox.Order), events: make(chan sandbox.Event), ended: make(chan struct{})}
	call.Stdin, call.orders, call.events = "", s.orders, s.events
	go func() {
		defer close(s.ended)
		s.outcome, s.err = r.runAlone(ctx, call, mode)
	}()
	return s
}

func (s *side) order(o sandbox.Order) {
	select {
	case s.orders <- o:
		s.ordersGiven, s.waited = s.ordersGiven+1, 0
	case <-s.ended:
	}
}

func (s *side) stop() {
	if !s.isStopped {
		s.isStopped = true
		s.order(sandbox.Order{Stops: true})
	}
}

func (s *side) closeStdin() {
	if !s.hasHadEndOfStdin && !s.hasEnded {
		s.hasHadEndOfStdin = true
		s.order(sandbox.Order{ClosesStdin: true})
	}
}

// take notes one of the side's events, and passes its output on to the other.
func (s *side) take(e sandbox.Event, other *side) {
	s.hasClosedStdout = s.hasClosedStdout || e.HasClosedStdout
	s.waited, s.isReading = 0, e.IsReading
	if isUpToDate := e.Orders == s.ordersGiven; isUpToDate {
		s.waited = e.Waited
	}
	if e.Output != nil {
		other.order(sandbox.Order{Input: e.Output})
	}
}

// ending returns the channel that tells of the side's end, or nil once that has been noted.
func (s *side) ending() <-chan struct{} {
	if s.hasEnded {
		return nil
	}
	return s.ended
}

// briefWait is how long a side must be seen to wait before anything follows from that.
const briefWait = 100 * time.Millisecond

func (s *side) waitsForInput() bool { return s.isReading && s.waited > 0 || s.waited >= briefWait }

// interact runs the program and the interactor, each in a sandbox of its own, and passes on what they print.
func (r *Runner) interact(ctx context.Context, call Call, mode engine.Mode) (engine.Outcome, error) {
	judge := r.limits.Interactor
	judgesRunner, judgesCall, err := judge.Prepare(call.Stdin)
	if err != nil {
		return engine.Outcome{}, err
	}
	x := exchange{
		program:    startSide(ctx, r, call, mode),
		interactor: startSide(ctx, judgesRunner, judgesCall, engine.Quick),
		accepts:    judge.Accepts,
		idleLimit:  max(cmp.Or(call.CPU, r.limits.CPU), time.Second),
	}
	for !x.program.hasEnded || !x.interactor.hasEnded {
		x.takeEvent()
		x.react()
	}
	if err := cmp.Or(x.program.err, x.interactor.err); err != nil {
		return engine.Outcome{}, err
	}
	return judge.Decide(call.Stdin, Interaction{
		Program: x.program.outcome, Interactor: x.interactor.outcome, Conversation: x.transcript.conversation(),
		WantedMore: x.interactor.hasHadEndOfStdin, IsDeadlock: x.isDeadlock,
	})
}

// An exchange is an interaction that is under way.
type exchange struct {
	program, interactor *side
	accepts             func(engine.Outcome) bool
	// idleLimit is how long nothing may happen, if a side may be sleeping and not reading.
	idleLimit  time.Duration
	transcript transcript
	isDeadlock bool
}

func (x *exchange) takeEvent() {
	select {
	case e := <-x.program.events:
		x.record(e, true)
		x.program.take(e, x.interactor)
	case e := <-x.interactor.events:
		x.record(e, false)
		x.interactor.take(e, x.program)
	case <-x.program.ending():
		x.program.hasEnded = true
	case <-x.interactor.ending():
		x.interactor.hasEnded = true
	}
}

// record leaves out what comes after a deadlock, which is what had not been flushed.
func (x *exchange) record(e sandbox.Event, isProgram bool) {
	if !x.isDeadlock {
		x.transcript.add(e.Output, isProgram)
	}
}

// react closes the stdin of a side that will get no more, and stops one that need not go on.
func (x *exchange) react() {
	program, interactor := x.program, x.interactor
	if interactor.hasClosedStdout {
		program.closeStdin()
	}
	if program.hasClosedStdout && interactor.waitsForInput() {
		interactor.closeStdin()
	}

	hasComplained := interactor.hasEnded && (interactor.err != nil || !x.accepts(interactor.outcome))
	hasFailed := program.hasEnded && !program.outcome.Answered()
	switch {
	case hasComplained && !interactor.hasHadEndOfStdin:
		program.stop()
	case hasFailed && (interactor.hasHadEndOfStdin || program.err != nil):
		interactor.stop()
	case x.isStuck():
		x.isDeadlock = x.isDeadlock || !program.hasEnded && !interactor.hasEnded
		program.stop()
		interactor.stop()
	}
}

func (x *exchange) isStuck() bool {
	limit := x.idleLimit
	if x.program.isReading && x.interactor.isReading {
		limit = briefWait
	}
	doesNothing := func(s *side) bool { return s.hasEnded || s.waited >= limit }
	return doesNothing(x.program) && doesNothing(x.interactor)
}

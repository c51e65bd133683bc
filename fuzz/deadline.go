package fuzz

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

const (
	// A test keeps one part in spareShare of its time, and at most maxSpareTime, for
	// following up a failure and for the tests that come after it.
	spareShare   = 5
	maxSpareTime = 10 * time.Second
	// spareCases is how many more cases of average length must fit, as in rapid.
	spareCases = 5
	// noTimeout is the time that a test gets if go test sets no limit.
	noTimeout = 10 * 365 * 24 * time.Hour
)

var (
	processStart = time.Now()
	errTimeIsUp  = errors.New("go test's -timeout is near")
)

// deadlineOf returns when go test's -timeout ends the process.
func deadlineOf(t testing.TB) time.Time {
	switch t := t.(type) {
	case *testing.T:
		if deadline, exists := t.Deadline(); exists {
			return deadline
		}
	case *testing.F:
		// An F does not tell its deadline, and has none while it is being fuzzed.
		timeout, _ := time.ParseDuration(flagValue("test.timeout")) // package testing has checked it
		if timeout > 0 && !isBeingFuzzed(t) {
			return processStart.Add(timeout)
		}
	}
	return time.Now().Add(noTimeout)
}

// A pacedCaller is an [engine.Solver] that takes no more cases once the deadline is near.
type pacedCaller struct {
	*caller
	started, deadline time.Time
	spare             time.Duration
	calls             int
	// isFollowingUp is set once a failure is found. A context then limits the calls.
	isFollowingUp bool
	// hasStopped is set once a case has been left out for lack of time.
	hasStopped bool
}

func newPacedCaller(c *caller, deadline time.Time) *pacedCaller {
	spare := min(time.Until(deadline)/spareShare, maxSpareTime)
	return &pacedCaller{caller: c, started: time.Now(), deadline: deadline, spare: spare}
}

// Solve implements [engine.Solver]. It always takes the first case.
func (p *pacedCaller) Solve(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
	if !p.isFollowingUp && p.calls > 0 && time.Until(p.deadline) < p.spare+p.timeOfSpareCases() {
		return engine.Outcome{}, errTimeIsUp
	}
	p.calls++
	return p.caller.Solve(ctx, c, mode)
}

func (p *pacedCaller) timeOfSpareCases() time.Duration {
	return spareCases * time.Since(p.started) / time.Duration(max(p.calls, 1))
}

// searchContext ends a wait for a long call at the last moment at which the test can still say so.
func (p *pacedCaller) searchContext(t testing.TB) (context.Context, context.CancelFunc) {
	return context.WithDeadline(t.Context(), p.deadline.Add(-p.spare/4))
}

// startFollowUp returns a context that ends shrinking while there is time to confirm and save the case.
func (p *pacedCaller) startFollowUp(t testing.TB) (context.Context, context.CancelFunc) {
	p.isFollowingUp = true
	return context.WithDeadline(t.Context(), p.deadline.Add(-p.spare/2-p.timeOfSpareCases()))
}

// withoutTimeUp returns nil in place of an error that only says that the search must end.
func (p *pacedCaller) withoutTimeUp(err error) error {
	if errors.Is(err, errTimeIsUp) || errors.Is(err, context.DeadlineExceeded) {
		p.hasStopped = true
		return nil
	}
	return err
}

// reportStop says so if the search was cut short. That is no pass if a call has not returned.
func (p *pacedCaller) reportStop(t testing.TB, cases int) {
	t.Helper()
	switch {
	case !p.hasStopped:
	case p.last != nil && !p.last.hasReturned():
		t.Fatalf("%v, and the solver has not returned on this case:\n%s", errTimeIsUp, shown(p.last.input))
	case cases == 0:
		t.Fatalf("%v, and no case has been compared", errTimeIsUp)
	default:
		t.Logf("stopped after %d cases, since %v", cases, errTimeIsUp)
	}
}

package engine

import (
	"context"
	"errors"
	"time"
)

// Try runs one case, and returns its confirmed failure or nil. It is for callers
// that bring their own cases, one at a time.
func (t *Campaign) Try(ctx context.Context, e TestCase) (*Run, error) {
	r, err := t.Run(ctx, e, Quick)
	switch {
	case IsLost(err):
		t.noteLoss(err)
		return nil, t.lossesEnd(false)
	case err != nil:
		return nil, err
	}
	t.Cases++
	t.hasRunGenerated = true
	if r.Verdict == AC {
		t.notePass(r)
		return nil, nil
	}
	return t.confirm(ctx, r)
}

// confirm returns nil if a failure is not the solver's.
func (t *Campaign) confirm(ctx context.Context, suspect Run) (*Run, error) {
	var failure *Run
	err := t.admitNow(ctx, &suspect.TestCase)
	if err == nil {
		failure, err = t.reproduce(ctx, suspect)
	}
	if failure != nil {
		err = t.vet(ctx, *failure)
	}
	if IsLost(err) {
		t.noteLoss(err)
		return nil, t.lossesEnd(false)
	} else if err != nil {
		return nil, err
	}
	return failure, nil
}

// admitNow asks about a case that was presumed to be legal. One that comes with its
// answer is, whatever a validator says.
func (t *Campaign) admitNow(ctx context.Context, e *TestCase) error {
	if !e.IsPresumed {
		return nil
	}
	e.IsPresumed = false
	_, err := t.hold(ctx, 1, func() (err error) {
		*e, err = t.session.Admit(ctx, *e)
		return err
	})
	if rejected, isRejected := errors.AsType[*RejectedError](err); isRejected && e.Trust == Stated {
		e.IsAdmitted, err = true, nil
	} else if isRejected {
		rejected.Reason = e.Name + ": " + rejected.Reason
	}
	return err
}

// vet makes sure that the reference is not the one whose answer is wrong.
func (t *Campaign) vet(ctx context.Context, r Run) error {
	vet := t.session.Problem.Vet
	if vet == nil || r.Reason == "" {
		return nil
	}
	_, err := t.hold(ctx, 1, func() error { return vet(ctx, r.TestCase) })
	return err
}

// reproduce returns nil if a failure came from a warm runner or a busy machine.
func (t *Campaign) reproduce(ctx context.Context, suspect Run) (*Run, error) {
	mode := Fresh
	switch {
	case suspect.Verdict.dependsOnLoad() && !suspect.Alone:
		mode = Alone
	case !suspect.Warm:
		return &suspect, nil
	}
	again, err := t.Run(ctx, suspect.TestCase, mode)
	if err != nil {
		return nil, err
	}
	if suspect.Warm && !again.Agrees(suspect) {
		t.freshOnly.Store(true)
		if again.Verdict == AC {
			return t.chase(ctx, suspect, again)
		}
	}
	if again.Verdict != AC {
		return t.reproduce(ctx, again)
	}
	t.notePass(again)
	return nil, nil
}

// checkWarmRuns gives up on warm runs if they do not show a failure. They would be no help
// in naming or shrinking it.
func (t *Campaign) checkWarmRuns(ctx context.Context, failure Run) {
	if !failure.Verdict.IsMistake() {
		return
	}
	again, err := t.Run(ctx, failure.TestCase, Quick)
	if err == nil && again.Warm && !again.Agrees(failure) {
		t.freshOnly.Store(true)
	}
}

// The limits of a chase.
const (
	chaseRuns = 60
	chaseCPU  = 3 * time.Second
)

// chase repeats a case that a warm run failed and a fresh one passed. Either the
// warm runner is at fault, or the solver does not always do the same.
func (t *Campaign) chase(ctx context.Context, warm, pass Run) (*Run, error) {
	if t.failsSteadilyWhenWarm(ctx, warm) {
		t.notePass(pass)
		return nil, nil
	}
	var spent time.Duration
	for i := 0; i < chaseRuns && spent < chaseCPU; i++ {
		again, err := t.Run(ctx, pass.TestCase, Fresh)
		if err != nil {
			return nil, err
		}
		if again.Verdict.IsMistake() {
			t.contradiction = &Contradiction{First: again, Second: pass}
			return &again, nil
		}
		spent += again.CPU
	}
	t.WarmOnly = append(t.WarmOnly, pass.Name)
	return nil, nil
}

// failsSteadilyWhenWarm is true if the difference is the warm runner's.
func (t *Campaign) failsSteadilyWhenWarm(ctx context.Context, warm Run) bool {
	const repeats = 4
	isSteady := true
	for i := 0; i < repeats && isSteady; i++ {
		_, _ = t.hold(ctx, 1, func() error {
			again, err := t.judge(ctx, warm.TestCase, Quick)
			isSteady = err == nil && again.Warm && again.Agrees(warm)
			return nil
		})
	}
	return isSteady
}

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

// isSteady repeats a failed run, and keeps the contradiction if the solver then
// does something else.
func (t *Campaign) isSteady(ctx context.Context, failure Run) bool {
	if !failure.Verdict.IsMistake() {
		return t.contradiction == nil
	}
	var spent time.Duration
	for i := 0; i < minRepeats || i < maxRepeats && spent < repeatCPU; i++ {
		spent += t.repeat(ctx, failure)
	}
	// State that an earlier case left behind makes a failure repeat faithfully. It
	// shows in that a case which passed no longer does.
	spent = 0
	for i := 0; i < len(t.passed) && spent < passesCPU; i++ {
		spent += t.repeat(ctx, t.passed[i])
	}
	return t.contradiction == nil
}

// repeat runs a case again, unless a contradiction is known, and returns the time
// that it took. A run that cannot be made, or that passes a limit, is no evidence.
func (t *Campaign) repeat(ctx context.Context, first Run) time.Duration {
	if t.contradiction != nil {
		return 0
	}
	again, err := t.Run(ctx, first.TestCase, Fresh)
	if err == nil && !again.Agrees(first) && !again.Verdict.dependsOnLoad() {
		t.contradiction = &Contradiction{First: first, Second: again}
	}
	return again.CPU
}

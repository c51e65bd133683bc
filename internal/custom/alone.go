package custom

import (
	"context"
	"strings"
	"sync"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// A checker that has no reference gets the program's output as the answer too.

// checkAlone judges the output for a case that has no answer.
func (k *checker) checkAlone(ctx context.Context, tc engine.TestCase, g *Group, got string) (*engine.Mismatch, error) {
	const fullPercent = 100
	r, err := k.ask(ctx, tc, g, got)
	switch {
	case err != nil:
		return nil, err
	case r.kind == scored && r.points != fullPercent:
		return nil, inconclusive(tc, i18n.M("%v gives %v points, and does not show how many are full", k.name, r.points))
	case r.kind == rejected:
		k.trial.note(true)
		return &engine.Mismatch{Reason: r.reason}, nil
	}
	if other, isDue := k.trial.otherThan(got); isDue {
		r, err := k.ask(ctx, tc, g, other)
		k.trial.note(r.kind != accepted || err != nil)
	}
	return nil, ctx.Err()
}

// blamesTheAnswer reports whether a checker has failed as testlib's do on a bad answer file.
// Their message ends in the name of the file if it is about the input.
func (k *checker) blamesTheAnswer(o engine.Outcome) bool {
	const testlibFail = 3
	return !k.IsKattis && hasExited(o) && o.Exit == testlibFail && !strings.Contains(o.Stderr, "("+inputFile+")")
}

// A trial finds out whether a checker does more than compare an output with the answer. If it
// does not, it accepts anything as its own answer, even the output for another input.
type trial struct {
	mu         sync.Mutex
	lastOutput string
	// accepted counts the outputs for other inputs that have passed.
	accepted    int
	hasRejected bool
}

// maxAccepted such outputs show that a checker is of no use without answers.
const maxAccepted = 40

// otherThan returns an earlier output that is to be tried in place of this one, if any is.
func (t *trial) otherThan(output string) (other string, isDue bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	other, t.lastOutput = t.lastOutput, output
	return other, !t.hasRejected && other != "" && !engine.SameTokens(other, output)
}

func (t *trial) note(isRejected bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if isRejected {
		t.hasRejected = true
	} else {
		t.accepted++
	}
}

// needsAnswers reports whether the checker has turned out to be of no use without them.
func (k *checker) needsAnswers() bool {
	k.trial.mu.Lock()
	defer k.trial.mu.Unlock()
	return !k.trial.hasRejected && k.trial.accepted >= maxAccepted
}

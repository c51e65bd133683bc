package describe

import (
	"math"
	"slices"
	"time"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
)

// A referenceSpeed learns up to where the reference is quick. What costs it time may be a length or
// a value, so sizes and digits each have a bound.
type referenceSpeed struct {
	quick Bounds
	slow  time.Duration
	// startUp is the least time that any answer took.
	startUp time.Duration
	// The largest size and the most digits of a case that was answered quickly.
	quickSize, quickDigits int
	// quickTook is the time for the case of that size, beyond the start-up.
	quickTook time.Duration

	quickProbes, timeouts int
	// hasTimedOut is set once the reference has run out of time on a case.
	hasBeenSlow, hasTimedOut bool
}

var topBounds = Bounds{Step: len(generate.SizeBounds) - 1, Digits: topDigits}

func newReferenceSpeed(slow time.Duration) referenceSpeed {
	return referenceSpeed{quick: topBounds, slow: slow, startUp: -1}
}

const (
	// A bound is raised after this many probes in a row were quick.
	quickProbesToRise = 8
	// Each timeout takes the reference's whole time, so probing ends after a few.
	maxTimeouts = 3
)

// probe returns bounds that are one step beyond the quick ones.
func (r *referenceSpeed) probe(choices engine.Choices) (beyond Bounds, exists bool) {
	beyond = r.quick
	hasMoreDigits := r.quick.Digits < topBounds.Digits
	switch {
	case r.quick == topBounds || r.timeouts >= maxTimeouts:
		return beyond, false
	case r.quick.Step == topBounds.Step || hasMoreDigits && choices.Between(0, 1) == 0:
		beyond.Digits++
		beyond.Step = choices.Between(0, min(beyond.Step, generate.SmallSteps/2))
	default:
		beyond.Step++
		beyond.Digits = choices.Between(0, beyond.Digits)
	}
	return beyond, true
}

// safeSize is the largest at which a quadratic reference would be only a little slow. Going
// straight to ten times the size would take it a hundred times as long, and much of a budget.
func (r *referenceSpeed) safeSize() int {
	const minSize, timesSlow, unmeasurable = 1000, 2, time.Millisecond
	growth := math.Sqrt(timesSlow * r.slow.Seconds() / max(r.quickTook, unmeasurable).Seconds())
	return max(int(growth*float64(r.quickSize)), minSize)
}

func (r *referenceSpeed) noteAnswer(p plan, c *input.Case, took time.Duration) {
	if r.startUp < 0 || took < r.startUp {
		r.startUp = took
	}
	if took-r.startUp > r.slow {
		r.hasBeenSlow = true
		r.lower(p, c, true)
		return
	}
	if c.Size() > r.quickSize {
		r.quickTook = took - r.startUp
	}
	r.quickSize, r.quickDigits = max(r.quickSize, c.Size()), max(r.quickDigits, c.Digits())
	if p.bucket != probes {
		return
	}
	r.quickProbes++
	if r.quickProbes == quickProbesToRise {
		r.quickProbes = 0
		r.quick = Bounds{Step: max(r.quick.Step, p.Step), Digits: max(r.quick.Digits, p.Digits)}
	}
}

func (r *referenceSpeed) noteFailure(p plan, c *input.Case, wasSlow bool) {
	if wasSlow {
		r.timeouts++
		r.hasTimedOut = true
	}
	r.lower(p, c, wasSlow)
}

// lower brings down the bound that a costly case went beyond. If a slow case went
// beyond neither, size and digits together are to blame, and one of them is lowered. A crash
// within both bounds lowers nothing.
func (r *referenceSpeed) lower(p plan, c *input.Case, wasSlow bool) {
	r.quickProbes = 0
	isLonger, hasMoreDigits := c.Size() > r.quickSize, c.Digits() > r.quickDigits
	if !isLonger && !hasMoreDigits && wasSlow && p.bucket != probes {
		isLonger = p.Step > generate.SmallSteps/2
		hasMoreDigits = !isLonger
	}
	if isLonger {
		known, _ := slices.BinarySearch(generate.SizeBounds, r.quickSize)
		r.quick.Step = max(min(r.quick.Step, p.Step-1, known), 1)
	}
	if hasMoreDigits {
		known, _ := slices.BinarySearch(generate.DigitBounds[:topDigits], r.quickDigits)
		r.quick.Digits = max(min(r.quick.Digits, p.Digits-1, known), 0)
	}
}

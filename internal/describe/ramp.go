package describe

import (
	"slices"
	"time"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
)

// A ramp learns how far the reference is quick. What costs it time may be a length or
// a value, so sizes and digits each have a bound.
type ramp struct {
	bounds Bounds
	slow   time.Duration
	// startUp is the least time that any answer took.
	startUp time.Duration
	// The most that quick cases have had.
	quickSize, quickDigits int

	quickProbes, slowLosses int
	// hasGivenUp is set once the reference has failed for the size of a case.
	hasBeenSlow, hasGivenUp bool
}

var topBounds = Bounds{Step: len(generate.SizeBounds) - 1, Digits: topDigits}

func newRamp(slow time.Duration) ramp { return ramp{bounds: topBounds, slow: slow, startUp: -1} }

const (
	// After so many quick probes in a row, a bound was too low.
	quickProbesToRise = 8
	// Each loss takes the reference's whole time, so probing ends after a few.
	maxSlowLosses = 3
)

// probe returns bounds that are one step beyond the quick ones.
func (r *ramp) probe(source engine.Choices) (beyond Bounds, exists bool) {
	beyond = r.bounds
	hasMoreDigits := r.bounds.Digits < topBounds.Digits
	switch {
	case r.bounds == topBounds || r.slowLosses >= maxSlowLosses:
		return beyond, false
	case r.bounds.Step == topBounds.Step || hasMoreDigits && source.Between(0, 1) == 0:
		beyond.Digits++
		beyond.Step = source.Between(0, min(beyond.Step, generate.SmallSteps/2))
	default:
		beyond.Step++
		beyond.Digits = source.Between(0, beyond.Digits)
	}
	return beyond, true
}

func (r *ramp) noteAnswer(p plan, c *input.Case, took time.Duration) {
	if r.startUp < 0 || took < r.startUp {
		r.startUp = took
	}
	if took-r.startUp > r.slow {
		r.hasBeenSlow = true
		r.lower(p, c, true)
		return
	}
	r.quickSize, r.quickDigits = max(r.quickSize, c.Size()), max(r.quickDigits, c.Digits())
	if p.account != probes {
		return
	}
	r.quickProbes++
	if r.quickProbes == quickProbesToRise {
		r.quickProbes = 0
		r.bounds = Bounds{Step: max(r.bounds.Step, p.Step), Digits: max(r.bounds.Digits, p.Digits)}
	}
}

func (r *ramp) noteLoss(p plan, c *input.Case, wasSlow bool) {
	if wasSlow {
		r.slowLosses++
		r.hasGivenUp = true
	}
	r.lower(p, c, wasSlow)
}

// lower brings down the bound that a costly case went beyond. If it went beyond
// neither, it is their product that costs, and a crash is no matter of size at all.
func (r *ramp) lower(p plan, c *input.Case, wasSlow bool) {
	r.quickProbes = 0
	isLonger, hasMoreDigits := c.Size() > r.quickSize, c.Digits() > r.quickDigits
	if !isLonger && !hasMoreDigits && wasSlow && p.account != probes {
		isLonger = p.Step > generate.SmallSteps/2
		hasMoreDigits = !isLonger
	}
	if isLonger {
		known, _ := slices.BinarySearch(generate.SizeBounds, r.quickSize)
		r.bounds.Step = max(min(r.bounds.Step, p.Step-1, known), 1)
	}
	if hasMoreDigits {
		known, _ := slices.BinarySearch(generate.Digits[:topDigits], r.quickDigits)
		r.bounds.Digits = max(min(r.bounds.Digits, p.Digits-1, known), 0)
	}
}

package describe

import (
	"time"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
)

// largestLevels are the kinds of largest case, those first that find the most.
var largestLevels = []generate.Level{
	{},
	{Fill: generate.AllHighest},
	{Fill: generate.AllZero},
	{ManyTests: true, VariesSizes: true},
	{Fill: generate.AllLowest},
	{Fill: generate.EachAtAnEnd, VariesSizes: true},
	{Fill: generate.AllEqual},
	{},
	{Fill: generate.EachAtAnEnd, ManyTests: true},
	{VariesSizes: true},
}

// largestCases schedules the cases in which every size is at its largest.
type largestCases struct {
	planned int
	cpu     time.Duration // of the programs, on those that have run
	// isWithinReach is set if the reference timed out on one that is little larger than what it answers
	// quickly. patient counts those on which it has been given its full time since.
	isWithinReach bool
	patient       int
}

const (
	// A busy machine uses up the budget sooner. The largest cases go on after that, until there have
	// been minLargest and the programs have had minLargestCPU.
	minLargest    = 2
	minLargestCPU = 2 * time.Second
	maxPatient    = 2
)

func (l *largestCases) hasMore() bool { return l.planned < len(largestLevels) }

func (l *largestCases) wantsPatience() bool { return l.isWithinReach && l.patient < maxPatient }

func (l *largestCases) areEnough() bool {
	return !l.hasMore() || l.planned >= minLargest && l.cpu >= minLargestCPU && !l.wantsPatience()
}

// next has the reference answer only if it is likely to.
func (l *largestCases) next(speed *referenceSpeed, isCautious bool) (generate.Level, engine.Request) {
	level := largestLevels[l.planned%len(largestLevels)]
	request := engine.Request{Need: engine.Wanted}
	switch {
	case speed.hasBeenSlow && isCautious:
		request.Need = engine.Needless
	case l.wantsPatience():
		level = largestLevels[l.patient+1] // an extreme one
		l.patient++
	case speed.hasTimedOut && l.planned > 0:
		request.Need = engine.Needless
	case speed.hasBeenSlow || speed.hasTimedOut:
		request.Effort = engine.ShortEffort
	}
	l.planned++
	level.SizeBound, level.Full = generate.Largest.SizeBound, true
	return level, request
}

func (l *largestCases) learn(r engine.Run, err error, speed *referenceSpeed) {
	l.cpu += r.AnswerTook + r.CPU
	c, isMade := r.Case.(*input.Case)
	if hasTimedOut := err == nil && !r.HasAnswer() && r.AnswerTook > speed.slow; !hasTimedOut || !isMade {
		return
	}
	// Its full time is about a hundred times what counts as quick.
	const sizeFactor, moreDigits, shortEffort = 10, 2, 2 * time.Second
	isNear := c.Size() <= sizeFactor*speed.quickSize && c.Digits() <= speed.quickDigits+moreDigits
	l.isWithinReach, speed.hasTimedOut = isNear && r.AnswerTook < shortEffort, true
}

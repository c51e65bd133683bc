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
	{Fill: generate.HighParameters},
	{ManyTests: true, VariesSizes: true},
	{Fill: generate.AllLowest},
	{Fill: generate.EachAtAnEnd, VariesSizes: true},
	{Fill: generate.AllEqual},
	{},
	{Fill: generate.HighParameters},
	{Fill: generate.EachAtAnEnd, ManyTests: true},
	{VariesSizes: true},
}

// largestCases schedules the cases in which every size is at its largest.
type largestCases struct {
	planned int
	cpu     time.Duration // of the programs, on those that have run
	// isWithinReach is set if the reference is slow, and these are little larger than what it answers
	// quickly. givenFullTime counts those on which it has been given its full time since.
	isWithinReach bool
	givenFullTime int
	isSizeKnown   bool
}

const (
	// A busy machine uses up the budget sooner. The largest cases go on after that, until there have
	// been minLargest and the programs have had minLargestCPU.
	minLargest       = 2
	minLargestCPU    = 2 * time.Second
	maxGivenFullTime = 2
)

func (l *largestCases) hasMore() bool { return l.planned < len(largestLevels) }

func (l *largestCases) wantsFullTime() bool {
	return l.isWithinReach && l.givenFullTime < maxGivenFullTime
}

func (l *largestCases) areEnough() bool {
	lacksAnAnswer := l.isWithinReach && l.givenFullTime == 0
	return !l.hasMore() || l.planned >= minLargest && l.cpu >= minLargestCPU && !lacksAnAnswer
}

// next has the reference answer only if it is likely to.
func (l *largestCases) next(speed *referenceSpeed, isCautious bool) (generate.Level, engine.Request) {
	level := largestLevels[l.planned%len(largestLevels)]
	request := engine.Request{Need: engine.Wanted}
	switch {
	case speed.hasBeenSlow && isCautious:
		request.Need = engine.Needless
	case l.wantsFullTime():
		level = largestLevels[l.givenFullTime+1] // an extreme one
		l.givenFullTime++
	case speed.hasBeenSlow && !l.isSizeKnown && l.planned < minLargest: // its size will show whether to ask
		request.Need = engine.Needless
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
	if err != nil || !isMade {
		return
	}
	const sizeFactor, moreDigits, shortEffort, longestWait = 10, 2, time.Second, 3 * time.Second
	hasTimedOut := !r.HasAnswer() && r.AnswerTook > speed.slow
	speed.hasTimedOut = speed.hasTimedOut || hasTimedOut || r.AnswerTook > shortEffort
	// The wait for its answer must be short even if the reference is quadratic.
	growth := float64(c.Size()) / float64(max(speed.quickSize, 1))
	isSizeNear := growth <= sizeFactor && growth*growth*speed.quickTook.Seconds() <= longestWait.Seconds()
	isNear := isSizeNear && c.Digits() <= speed.quickDigits+moreDigits
	if hasHadFullTime := r.AnswerTook > 2*shortEffort; hasTimedOut || speed.hasBeenSlow && !l.isSizeKnown {
		l.isWithinReach = isNear && !hasHadFullTime
	}
	l.isSizeKnown = true
}

package generate

import (
	"math"

	"github.com/refute/refute/internal/describe/input"
)

// A Level says how large a case should be.
type Level struct {
	// SizeBound is how far a size may go above its least value.
	SizeBound int
	// Digits, if not 0, keeps the other numbers to about so many digits.
	Digits int
	// Full takes each size as far as it can reach.
	Full bool
	// ManyTests makes many test cases, where there are one to three otherwise.
	ManyTests bool

	// takesAllRoom is for a description whose smallest input is a large one.
	takesAllRoom bool
}

// SizeBounds and Digits are the steps by which cases grow. The last of Digits is no limit.
var (
	SizeBounds = []int{0, 1, 2, 3, 5, 8, 12, 16, 20, 30, 100, 1000, 10_000, 100_000, 1_000_000}
	Digits     = []int{1, 2, 3, 4, 5, 6, 7, 9, 0}
)

// SmallSteps is how many of the SizeBounds are small.
const SmallSteps = 11

// Largest is the level of the largest cases.
var Largest = Level{SizeBound: input.MaxBytes, Full: true}

// Room is counted in bytes, and a value takes some more than it prints.
const (
	minValueBytes   = 12
	valuesPerReach  = 20
	valuesAtAnyRate = 12_000 // a grid of 100×100 and a little more
)

// room is the most bytes that a case of the level may take.
func (l Level) room() int {
	if l.Full || l.takesAllRoom {
		return input.MaxBytes
	}
	return min(minValueBytes*(valuesPerReach*l.SizeBound+valuesAtAnyRate), input.MaxBytes)
}

// smaller is the level to try after a case whose sizes reached so far took excess times
// its room. Each try may fill the room, so few can be afforded: the sizes fall by as much
// as the sides of a grid would have to, but no further than to their square root.
func (l Level) smaller(reached int, excess float64) Level {
	l.takesAllRoom = l.SizeBound == 0
	reach := float64(min(l.SizeBound, reached))
	divisor := max(math.Sqrt(min(excess, reach)), 2)
	l.SizeBound = int(reach / divisor)
	return l
}

// afterMisfit is the level to try after so many cases that were not valid. Small
// ones may need more room for what is asked of them, and large ones less luck.
func (l Level) afterMisfit(d dice, failures int) Level {
	const triesPerLevel, smallReach, strayFrom = 3, 30, 30
	switch {
	case failures%triesPerLevel != 0 || l.takesAllRoom:
	case failures >= strayFrom:
		l = Level{SizeBound: pick(d, SizeBounds[:SmallSteps+1]), Digits: pick(d, Digits), ManyTests: d.chance(30)}
	case l.SizeBound < smallReach:
		l.SizeBound, l.Digits = l.SizeBound+1+l.SizeBound/2, 0
	default:
		l.SizeBound = min(l.SizeBound, SizeBounds[len(SizeBounds)-1]) / 2
	}
	return l
}

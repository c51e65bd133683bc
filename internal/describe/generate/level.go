package generate

import (
	"math"

	"github.com/refute/refute/internal/describe/input"
)

// A Level says how large a case should be.
type Level struct {
	// SizeBound is how far a size may go above its least value.
	SizeBound int
	// Digits, if not 0, keeps the other numbers to about that many digits.
	Digits int
	// Full makes each size as large as SizeBound and its range allow.
	Full bool
	// ManyTests lets the number of test cases grow like any other size. Otherwise there are one to three.
	ManyTests bool
	// Fill makes the values that are no sizes extreme.
	Fill Fill
	// FillsByName lets a and b in "a b in 1..9" each have a fill of its own, so that one can be
	// highest and the other lowest. It has no effect on lists.
	FillsByName bool
	// VariesSizes lets a size that follows another be anything, even if the level is Full.
	VariesSizes bool

	// hasFullBudget raises the byte budget to its limit, for a description whose smallest input is large.
	hasFullBudget bool
}

// A Fill says which values a case has, as far as the description allows them.
type Fill int

// The fills.
const (
	AnyValues Fill = iota
	AllHighest
	AllZero // or nearest to zero
	AllLowest
	AllEqual
	EachAtAnEnd // each field has one of the fills above
	// HighParameters has each number that stands alone, such as a k or a time, at its highest. Lists are uniform.
	HighParameters
)

// SizeBounds and DigitBounds are the steps by which cases grow. The last of DigitBounds is no limit.
var (
	SizeBounds  = []int{0, 1, 2, 3, 5, 8, 12, 16, 20, 30, 100, 1000, 10_000, 100_000, 1_000_000}
	DigitBounds = []int{1, 2, 3, 4, 5, 6, 7, 9, 0}
)

// SmallSteps is how many of the SizeBounds, from the first, count as small.
const SmallSteps = 11

// Largest is the level of the largest cases.
var Largest = Level{SizeBound: input.MaxBytes, Full: true}

// These make the byte budget of a level. A value counts as at least minValueBytes, however short it is.
const (
	minValueBytes = 12
	valuesPerSize = 20
	baseValues    = 12_000 // a grid of 100×100 and a little more
)

// byteBudget is how many bytes a case of the level may take.
func (l Level) byteBudget() int {
	if l.Full || l.hasFullBudget {
		return input.MaxBytes
	}
	return min(minValueBytes*(valuesPerSize*l.SizeBound+baseValues), input.MaxBytes)
}

// smaller returns the level to try after a case whose size bound was usedBound, and that took excess times its
// byte budget. Such attempts are slow, so the bound falls quickly: by as much as the side of a square grid
// would have to, but no further than to its square root.
func (l Level) smaller(usedBound int, excess float64) Level {
	l.hasFullBudget = l.SizeBound == 0
	sizeBound := float64(min(l.SizeBound, usedBound))
	divisor := max(math.Sqrt(min(excess, sizeBound)), 2)
	l.SizeBound = int(sizeBound / divisor)
	return l
}

// afterInvalid returns the level to try after a number of invalid cases. The rules may need a small case to be
// larger, and may be easier to meet if a large case is smaller. After many failures it picks any level.
func (l Level) afterInvalid(rng random, failures int) Level {
	const triesPerLevel, smallBound, failuresBeforeAnyLevel = 3, 30, 30
	l.Fill = AnyValues // equal values break many rules
	switch {
	case failures%triesPerLevel != 0 || l.hasFullBudget:
	case failures >= failuresBeforeAnyLevel:
		l = Level{SizeBound: pick(rng, SizeBounds[:SmallSteps+1]), Digits: pick(rng, DigitBounds), ManyTests: rng.chance(30)}
	case l.SizeBound < smallBound:
		l.SizeBound, l.Digits = l.SizeBound+1+l.SizeBound/2, 0
	default:
		l.SizeBound = min(l.SizeBound, SizeBounds[len(SizeBounds)-1]) / 2
	}
	return l
}

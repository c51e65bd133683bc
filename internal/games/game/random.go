package game

import (
	"math/rand/v2"

	"github.com/refute/refute/internal/engine"
)

// A Random is the random numbers for one case, with the index and the size that were asked
// for. Searches count steps and score in integers, so a seed gives the same case on any machine.
type Random struct {
	*rand.Rand
	// Index is the case's number. A family that has several kinds of case uses it to choose one.
	Index int
	// Size is the size asked for, or [AnySize].
	Size int
}

// AnySize leaves the size of a case open.
const AnySize = 0

// NewRandom returns the random numbers for one case of a seed.
func NewRandom(seed uint64, index, size int) *Random {
	return &Random{Rand: rand.New(rand.NewPCG(seed, engine.Stream(index))), Index: index, Size: size}
}

// Between returns a number from lo to hi.
func (rng *Random) Between(lo, hi int) int { return lo + rng.IntN(hi-lo+1) }

// Chance is true with a probability in percent.
func (rng *Random) Chance(percent int) bool { return rng.IntN(100) < percent }

// SizeIn returns the size asked for, or else one from lo to hi.
func (rng *Random) SizeIn(lo, hi int) int {
	if rng.Size != AnySize {
		return rng.Size
	}
	return rng.Between(lo, hi)
}

// AnySymmetry returns a way to rotate and reflect a board.
func (rng *Random) AnySymmetry() Symmetry { return Symmetry(rng.IntN(int(Symmetries))) }

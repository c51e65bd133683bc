package game

import (
	"math/rand/v2"

	"github.com/refute/refute/internal/engine"
)

// A Source is the randomness for one case, and what was asked of it. Searches count
// steps and score in integers, so a seed gives the same case on any machine.
type Source struct {
	*rand.Rand
	// Index is the case's number. Families use it to take their kinds of case in turn.
	Index int
	// Size is the size asked for, or [AnySize].
	Size int
}

// AnySize leaves the size of a case open.
const AnySize = 0

// NewSource returns the source of case index under a seed.
func NewSource(seed uint64, index, size int) *Source {
	return &Source{Rand: rand.New(rand.NewPCG(seed, engine.Stream(index))), Index: index, Size: size}
}

// Between returns a number from lo to hi.
func (s *Source) Between(lo, hi int) int { return lo + s.IntN(hi-lo+1) }

// Chance is true so many times in a hundred.
func (s *Source) Chance(percent int) bool { return s.IntN(100) < percent }

// SizeIn returns the size asked for, or else one from lo to hi.
func (s *Source) SizeIn(lo, hi int) int {
	if s.Size != AnySize {
		return s.Size
	}
	return s.Between(lo, hi)
}

// AnySymmetry returns a way to rotate and reflect a board.
func (s *Source) AnySymmetry() Symmetry { return Symmetry(s.IntN(int(Symmetries))) }

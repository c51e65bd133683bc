package generate

import (
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/engine"
)

// A random makes the usual kinds of draw from a source of choices.
type random struct{ engine.Choices }

// below returns a number from 0 to n-1.
func (rng random) below(n int) int { return rng.Between(0, n-1) }

// chance is true with the given probability, in percent.
func (rng random) chance(percent int) bool { return rng.below(100) >= 100-percent }

func pick[T any](rng random, choices []T) T { return choices[rng.below(len(choices))] }

func oneOf[T any](rng random, choices ...T) T { return pick(rng, choices) }

func shuffle[T any](rng random, list []T) {
	for i := 1; i < len(list); i++ {
		j := rng.Between(0, i)
		list[i], list[j] = list[j], list[i]
	}
}

// upTo returns a whole number from 0 to limit, each about as likely.
func (rng random) upTo(limit value.Value) value.Value {
	const chunkBits = 30
	if n, fits := limit.Int64(); fits && n < 1<<chunkBits {
		return value.Int(rng.Between(0, int(n)))
	}
	var number value.Value
	const spareBits = 8 // make the remainder nearly uniform
	for bits := limit.Bits() + spareBits; bits > 0; bits -= chunkBits {
		taken := min(bits, chunkBits)
		number = number.Mul(value.PowerOfTwo(taken)).Add(value.Int(rng.below(1 << taken)))
	}
	return number.Mod(limit.Add(value.Int(1)))
}

// logUpTo returns a whole number from 0 to limit, with each length in bits about as likely.
func (rng random) logUpTo(limit value.Value) value.Value {
	return rng.upTo(value.Min(limit, value.PowerOfTwo(rng.Between(0, limit.Bits()))))
}

// A shuffledRange yields the numbers below its size in a random order. It is a lazy Fisher-Yates shuffle,
// which takes memory only for the numbers that it has yielded.
type shuffledRange struct {
	left  int
	moved map[int]int // the number at each place of the shuffle that does not hold its own
}

func newShuffledRange(size int) *shuffledRange {
	return &shuffledRange{left: size, moved: map[int]int{}}
}

func (s *shuffledRange) next(rng random) int {
	at := func(place int) int {
		if number, wasMoved := s.moved[place]; wasMoved {
			return number
		}
		return place
	}
	place := rng.below(s.left)
	number := at(place)
	s.left--
	s.moved[place] = at(s.left)
	delete(s.moved, s.left)
	return number
}

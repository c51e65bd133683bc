package generate

import (
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/engine"
)

// dice are the usual draws from a source.
type dice struct{ engine.Choices }

// below returns a number from 0 to n-1.
func (d dice) below(n int) int { return d.Between(0, n-1) }

// chance is true so many times in a hundred.
func (d dice) chance(percent int) bool { return d.below(100) >= 100-percent }

func pick[T any](d dice, choices []T) T { return choices[d.below(len(choices))] }

func oneOf[T any](d dice, choices ...T) T { return pick(d, choices) }

func shuffle[T any](d dice, list []T) {
	for i := 1; i < len(list); i++ {
		j := d.Between(0, i)
		list[i], list[j] = list[j], list[i]
	}
}

// upTo returns a whole number from 0 to most, all about as likely.
func (d dice) upTo(most value.Value) value.Value {
	const chunkBits = 30
	if n, fits := most.Int64(); fits && n < 1<<chunkBits {
		return value.Int(d.Between(0, int(n)))
	}
	var number value.Value
	const spareBits = 8 // keep the remainder even
	for bits := most.Bits() + spareBits; bits > 0; bits -= chunkBits {
		taken := min(bits, chunkBits)
		number = number.Mul(value.TwoTo(taken)).Add(value.Int(d.below(1 << taken)))
	}
	return number.Mod(most.Add(value.Int(1)))
}

// logUpTo returns a whole number from 0 to most, each length about as likely.
func (d dice) logUpTo(most value.Value) value.Value {
	return d.upTo(value.Min(most, value.TwoTo(d.Between(0, most.Bits()))))
}

// A deck deals the numbers below its size in a random order, and takes memory only
// for those that it has dealt.
type deck struct {
	left  int
	moved map[int]int // what lies at a place, if not its own number
}

func (k *deck) deal(d dice) int {
	at := func(place int) int {
		if card, wasMoved := k.moved[place]; wasMoved {
			return card
		}
		return place
	}
	place := d.below(k.left)
	card := at(place)
	k.left--
	k.moved[place] = at(k.left)
	delete(k.moved, k.left)
	return card
}

package engine

import (
	"hash/crc32"
	"math/rand/v2"
)

// Choices are the decisions that a case follows from: a seed's, a fuzzer's or rapid's.
type Choices interface {
	// Between returns a number from lo to hi, whose difference must fit an int.
	Between(lo, hi int) int
}

// Seeded returns the choices of case i under a seed. They are the same on any machine.
func Seeded(seed uint64, i int) Choices { return seeded{rand.New(rand.NewPCG(seed, Stream(i)))} }

// Stream is the second half of the seed of case i.
func Stream(i int) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15 // spreads neighbouring numbers far apart
	return uint64(i)*goldenRatio + 1
}

type seeded struct{ *rand.Rand }

func (s seeded) Between(lo, hi int) int { return lo + s.IntN(hi-lo+1) }

// A Tape hands out a fuzzer's bytes, and after them numbers that follow from them.
// So any bytes make a case, and one byte can ask for the largest.
type Tape struct {
	data []byte
	more seeded
}

// NewTape returns a tape that starts with data.
func NewTape(data []byte) *Tape {
	seed := uint64(crc32.ChecksumIEEE(data))
	return &Tape{data: data, more: seeded{rand.New(rand.NewPCG(seed, 0))}}
}

// Between implements [Choices]. It takes one byte, or more if hi-lo needs more.
// Bytes of 0 give lo.
func (t *Tape) Between(lo, hi int) int {
	if len(t.data) == 0 {
		return t.more.Between(lo, hi)
	}
	var number uint64
	for needed := max(hi-lo, 1); needed > 0 && len(t.data) > 0; needed >>= 8 {
		number = number<<8 | uint64(t.data[0])
		t.data = t.data[1:]
	}
	return lo + int(number%uint64(hi-lo+1))
}

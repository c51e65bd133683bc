package engine

import (
	"hash/crc32"
	"math/rand/v2"
)

// A Tape hands out a fuzzer's bytes, and after them bytes that follow from them.
// So any bytes make a case, and one byte can ask for the largest.
type Tape struct {
	data []byte
	more *rand.Rand
}

// NewTape returns a tape that starts with data.
func NewTape(data []byte) *Tape {
	seed := uint64(crc32.ChecksumIEEE(data))
	return &Tape{data: data, more: rand.New(rand.NewPCG(seed, 0))}
}

// Between returns a number from lo to hi, which are at most 255 apart. The byte 0
// gives lo.
func (t *Tape) Between(lo, hi int) int {
	choices := hi - lo + 1
	if len(t.data) == 0 {
		return lo + t.more.IntN(choices)
	}
	next := t.data[0]
	t.data = t.data[1:]
	return lo + int(next)%choices
}

package engine

import (
	"crypto/sha256"

	"github.com/refute/refute/problem"
)

// A key stands for an input, which may be too large to keep.
type key [sha256.Size]byte

// keyOf hashes a part at a time, so that a large text is not copied whole.
func keyOf(c problem.Case) key {
	var part [1024]byte
	hash := sha256.New()
	for text := c.String(); text != ""; {
		length := copy(part[:], text)
		hash.Write(part[:length])
		text = text[length:]
	}
	return key(hash.Sum(part[:0]))
}

// seenInputs holds the first inputs that it is given, and then no more, so that a long run
// does not grow. Inputs that come again are small ones, and most of those come early.
type seenInputs map[key]bool

const maxRemembered = 25_000

func (m seenInputs) add(input key) {
	if len(m) < maxRemembered {
		m[input] = true
	}
}

package input

import (
	"fmt"
	"math"

	"github.com/refute/refute/internal/describe/syntax"
)

// A TupleSet holds tuples that a field must not have twice. For a simple graph the two
// directions of an edge are one.
type TupleSet struct {
	isUndirected bool
	// Nearly all tuples fit one word, and such keys are several times quicker.
	packed map[int64]bool
	others map[string]bool
}

// NewTupleSet returns an empty set with the given capacity.
func NewTupleSet(f *syntax.Field, capacity int) *TupleSet {
	return &TupleSet{isUndirected: f.Simple, packed: make(map[int64]bool, capacity), others: map[string]bool{}}
}

// Has reports whether the set holds a tuple.
func (s *TupleSet) Has(t Tuple) bool {
	word, text := s.keyOf(t)
	if text == "" {
		return s.packed[word]
	}
	return s.others[text]
}

// Add puts a tuple in the set.
func (s *TupleSet) Add(t Tuple) {
	if word, text := s.keyOf(t); text == "" {
		s.packed[word] = true
	} else {
		s.others[text] = true
	}
}

// keyOf returns the key in packed and "", or else the key in others.
func (s *TupleSet) keyOf(t Tuple) (word int64, text string) {
	if s.isUndirected && t[1].Less(t[0]) {
		t = Tuple{t[1], t[0]}
	}
	first, firstFits := t[0].Int64()
	if len(t) == 1 && firstFits {
		return first, ""
	}
	fitsHalf := func(n int64) bool { return math.MinInt32 <= n && n <= math.MaxInt32 }
	if second, secondFits := t[len(t)-1].Int64(); len(t) == 2 && firstFits && secondFits && fitsHalf(first) && fitsHalf(second) {
		return first<<32 | int64(uint32(second)), ""
	}
	for _, v := range t {
		text += fmt.Sprint(v.Key(), "\n")
	}
	return 0, text
}

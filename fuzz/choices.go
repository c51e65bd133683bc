package fuzz

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// A value is shrunk by way of its choices, so every candidate is one that the generator
// can draw. In rapid, fewer choices and lower ones make a simpler value.

// A chooser holds the best value so far. Its choices end where only zeros would follow.
type chooser struct {
	*engine.Shrinker
	draw    func(choices []uint64) *value
	best    *value
	choices []uint64
	// length is how many choices the first value needed. No candidate needs more.
	length int
}

// Shrink implements [engine.Inputs].
func (in values[C]) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	first := c.(*value)
	k := &chooser{Shrinker: s, draw: in.drawWith, best: first}
	k.length = leastTrue(len(first.choices), func(length int) bool {
		v := in.drawWith(first.choices[:length])
		return v != nil && v.json == first.json
	})
	k.choices = first.choices[:k.length]
	for progress := true; progress && !k.Spent(); {
		deleted, lowered := k.deleteRuns(), k.lowerEach()
		progress = deleted || lowered || k.zeroPairs()
	}
	return k.best
}

// leastTrue bisects for the least number up to most that is true, as most is.
func leastTrue[N int | uint64](most N, isTrue func(N) bool) N {
	var least N
	for least < most {
		if middle := least + (most-least)/2; isTrue(middle) {
			most = middle
		} else {
			least = middle + 1
		}
	}
	return most
}

func (k *chooser) try(choices []uint64) bool {
	if k.Spent() {
		return false
	}
	padded := make([]uint64, k.length)
	copy(padded, choices)
	v := k.draw(padded)
	if v == nil || len(v.json) > len(k.best.json) || !k.Fails(v) {
		return false
	}
	k.best, k.choices = v, choices
	return true
}

// deleteRuns tries long runs first. A slice's element is a few choices, so every short
// length is tried, and at every place.
func (k *chooser) deleteRuns() (deleted bool) {
	const short = 16
	for run := len(k.choices); run > 0; {
		stride := 1
		if run > short {
			stride = run/short | 1 // odd, so as to meet the start of an element
		}
		for start := len(k.choices) - run; start >= 0 && !k.Spent(); start -= stride {
			if k.try(slices.Delete(slices.Clone(k.choices), start, start+run)) {
				deleted = true
				start = min(start, len(k.choices)-run+stride)
			}
		}
		run = min(run-1, max(run*3/4, short))
	}
	return deleted
}

// lowerEach first drops high bits, of which a choice may use few, and then bisects.
func (k *chooser) lowerEach() (lowered bool) {
	for i := 0; i < len(k.choices) && !k.Spent(); i++ {
		before := k.choices[i]
		lowerTo := func(choice uint64) bool {
			choices := slices.Clone(k.choices)
			choices[i] = choice
			return choice == k.choices[i] || choice < k.choices[i] && k.try(choices)
		}
		if !lowerTo(0) && !lowerTo(1) {
			leastTrue(bits.Len64(before), func(kept int) bool { return lowerTo(before & (1<<kept - 1)) })
			leastTrue(k.choices[i], lowerTo)
		}
		lowered = lowered || k.choices[i] != before
	}
	return lowered
}

// zeroPairs is for two values that must stay equal.
func (k *chooser) zeroPairs() bool {
	const few = 64
	for i := 0; i < len(k.choices) && len(k.choices) <= few; i++ {
		for j := i + 1; j < len(k.choices) && k.choices[i] != 0; j++ {
			choices := slices.Clone(k.choices)
			choices[i], choices[j] = 0, 0
			if k.choices[j] != 0 && k.try(choices) {
				return true
			}
		}
	}
	return false
}

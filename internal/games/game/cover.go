package game

import (
	"slices"

	"github.com/refute/refute/problem"
)

// A Coverage says how far [Cover] goes.
type Coverage[C any] struct {
	Traits func(*Entry[C]) []string
	// Times is how many cases should have each trait.
	Times int
	// Limit is the most cases in all.
	Limit int
}

// Cover extends chosen until each trait that any candidate has is had often enough.
// It takes the candidate that adds most; of equals, the first.
func Cover[C problem.Case](chosen, candidates []*Entry[C], goal Coverage[C]) []*Entry[C] {
	had, taken := map[string]int{}, map[string]bool{}
	take := func(e *Entry[C]) {
		taken[e.Case.String()] = true
		for _, trait := range goal.Traits(e) {
			had[trait]++
		}
	}
	gainOf := func(e *Entry[C]) (gain int) {
		for _, trait := range goal.Traits(e) {
			if had[trait] < goal.Times {
				gain++
			}
		}
		return gain
	}

	chosen = slices.Clone(chosen)
	for _, e := range chosen {
		take(e)
	}
	for len(chosen) < goal.Limit {
		var best *Entry[C]
		most := 0
		for _, e := range candidates {
			if gain := gainOf(e); gain > most && !taken[e.Case.String()] {
				best, most = e, gain
			}
		}
		if best == nil {
			break
		}
		take(best)
		chosen = append(chosen, best)
	}
	return chosen
}

// Interleave deals from each list in turn, and leaves out repeated cases.
func Interleave[C problem.Case](lists ...[]*Entry[C]) []*Entry[C] {
	longest := 0
	for _, list := range lists {
		longest = max(longest, len(list))
	}
	var dealt []*Entry[C]
	for i := range longest {
		for _, list := range lists {
			if i < len(list) {
				dealt = append(dealt, list[i])
			}
		}
	}
	return distinct(dealt)
}

// distinct joins lists, and keeps the first entry of each case.
func distinct[C problem.Case](lists ...[]*Entry[C]) (entries []*Entry[C]) {
	seen := map[string]bool{}
	for _, e := range slices.Concat(lists...) {
		if text := e.Case.String(); !seen[text] {
			seen[text] = true
			entries = append(entries, e)
		}
	}
	return entries
}

// bySize returns the entries from the smallest up.
func bySize[C problem.Case](entries []*Entry[C]) []*Entry[C] { return costlyLast(entries, 0) }

// costlyLast keeps the order of the entries up to cheapSize, and puts the others behind
// them, from the smallest up.
func costlyLast[C problem.Case](entries []*Entry[C], cheapSize int) []*Entry[C] {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *Entry[C]) int {
		return max(a.Case.Size(), cheapSize) - max(b.Case.Size(), cheapSize)
	})
}

// Remembered works out the traits of each entry once.
func Remembered[C any](traits func(*Entry[C]) []string) func(*Entry[C]) []string {
	known := map[*Entry[C]][]string{}
	return func(e *Entry[C]) []string {
		if _, done := known[e]; !done {
			known[e] = traits(e)
		}
		return known[e]
	}
}

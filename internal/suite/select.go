// Package suite chooses a small set of tests from a large pool.
//
// The caller says which features each candidate has. A feature is anything that a test set
// should cover, such as "catches this wrong program" or "n is at its limit".
package suite

import "slices"

// Options say how far [Select] goes.
type Options[T any] struct {
	// Limit is the size of the selection at which no more candidates are added.
	Limit int
	// Times is how many of the selected candidates should have each feature. 0 means 1.
	Times int
	// Required are selected first, even beyond the limit. They need not be in the pool.
	Required []T
	// Allows, if not nil, reports whether a candidate may join those that are taken.
	Allows func(taken []T, candidate T) bool
}

// Select returns the required candidates, followed by candidates from the pool that cover
// the features of the pool. It covers every feature once before it covers any a second time,
// and so on up to Times. No candidate is selected twice.
//
// This is the greedy algorithm for set cover: each step takes the candidate that has the most
// features that are still needed. Of equal candidates it takes the first, so the pool should
// list the preferred ones first. The function features is called once for each candidate.
func Select[T, F comparable](pool []T, features func(T) []F, o Options[T]) []T {
	s := selection[T, F]{featuresOf: map[T][]F{}, isTaken: map[T]bool{}, timesCovered: map[F]int{}}
	for _, candidate := range slices.Concat(o.Required, pool) {
		if _, isKnown := s.featuresOf[candidate]; !isKnown {
			s.featuresOf[candidate] = Distinct(features(candidate))
		}
	}

	for _, candidate := range Distinct(o.Required) {
		s.take(candidate)
	}
	for times := 1; times <= max(o.Times, 1); times++ {
		for len(s.taken) < o.Limit {
			best, found := s.best(pool, times, o.Allows)
			if !found {
				break
			}
			s.take(best)
		}
	}
	return s.taken
}

// A selection is the state of one call of [Select].
type selection[T, F comparable] struct {
	featuresOf   map[T][]F
	taken        []T
	isTaken      map[T]bool
	timesCovered map[F]int // how many of the taken candidates have each feature
}

func (s *selection[T, F]) take(candidate T) {
	s.taken = append(s.taken, candidate)
	s.isTaken[candidate] = true
	for _, feature := range s.featuresOf[candidate] {
		s.timesCovered[feature]++
	}
}

// best returns the candidate with the most features that are not yet covered the given number of times.
func (s *selection[T, F]) best(pool []T, times int, allows func([]T, T) bool) (best T, found bool) {
	maxGain := 0
	for _, candidate := range pool {
		gain := 0
		for _, feature := range s.featuresOf[candidate] {
			if s.timesCovered[feature] < times {
				gain++
			}
		}
		if gain > maxGain && !s.isTaken[candidate] && (allows == nil || allows(s.taken, candidate)) {
			best, maxGain = candidate, gain
		}
	}
	return best, maxGain > 0
}

// Distinct joins lists, and keeps only the first of equal items.
func Distinct[T comparable](lists ...[]T) (items []T) {
	seen := map[T]bool{}
	for _, item := range slices.Concat(lists...) {
		if !seen[item] {
			seen[item] = true
			items = append(items, item)
		}
	}
	return items
}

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
	s := newSelection(pool, features, o)
	for times := 1; times <= max(o.Times, 1); times++ {
		s.fill(func(_ F, timesCovered int) float64 {
			if timesCovered < times {
				return 1
			}
			return 0
		})
	}
	return s.taken
}

// A Worth says what a feature adds to a selection in which so many candidates have it already.
type Worth[F any] func(feature F, timesCovered int) float64

// SelectByWorth is [Select] for features that are not all worth the same. Each step takes the
// candidate whose features are worth the most together. Times has no effect.
func SelectByWorth[T, F comparable](pool []T, features func(T) []F, worth Worth[F], o Options[T]) []T {
	s := newSelection(pool, features, o)
	s.fill(worth)
	return s.taken
}

// A selection is the state of one call of [Select]. It knows each feature by its index in features.
type selection[T, F comparable] struct {
	Options[T]
	pool         []T
	features     []F
	featuresOf   map[T][]int
	timesCovered []int // how many of the taken candidates have each feature
	taken        []T
	isTaken      map[T]bool
}

// newSelection takes the required candidates.
func newSelection[T, F comparable](pool []T, features func(T) []F, o Options[T]) *selection[T, F] {
	s := &selection[T, F]{Options: o, pool: pool, featuresOf: map[T][]int{}, isTaken: map[T]bool{}}
	indexOf := map[F]int{}
	for _, candidate := range Distinct(o.Required, pool) {
		for _, feature := range Distinct(features(candidate)) {
			index, isKnown := indexOf[feature]
			if !isKnown {
				index = len(s.features)
				indexOf[feature] = index
				s.features = append(s.features, feature)
			}
			s.featuresOf[candidate] = append(s.featuresOf[candidate], index)
		}
	}
	s.timesCovered = make([]int, len(s.features))
	for _, candidate := range Distinct(o.Required) {
		s.take(candidate)
	}
	return s
}

func (s *selection[T, F]) take(candidate T) {
	s.taken = append(s.taken, candidate)
	s.isTaken[candidate] = true
	for _, index := range s.featuresOf[candidate] {
		s.timesCovered[index]++
	}
}

// fill takes candidates up to the limit, or until none is worth anything.
func (s *selection[T, F]) fill(worth Worth[F]) {
	worths := make([]float64, len(s.features))
	for len(s.taken) < s.Limit {
		for index, feature := range s.features {
			worths[index] = worth(feature, s.timesCovered[index])
		}
		best, found := s.best(worths)
		if !found {
			return
		}
		s.take(best)
	}
}

// best returns the allowed candidate whose features are worth the most.
func (s *selection[T, F]) best(worths []float64) (best T, found bool) {
	maxGain := 0.0
	for _, candidate := range s.pool {
		gain := 0.0
		for _, index := range s.featuresOf[candidate] {
			gain += worths[index]
		}
		if gain > maxGain && !s.isTaken[candidate] && (s.Allows == nil || s.Allows(s.taken, candidate)) {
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

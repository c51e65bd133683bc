package cover

import (
	"math"
	"slices"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/suite"
)

// A selection is a test set that is being chosen.
type selection struct {
	pool, tests []*test
	limit       int
	stored      int // of the tests
	// isUnbalanced is set once the pool has no more tests that keep each answer within half of the set.
	isUnbalanced bool
}

func worthOnce(_ feature, timesCovered int) float64 {
	if timesCovered > 0 {
		return 0
	}
	return 1
}

// worthOf puts first that every mutant is caught. Next come the edges of the problem: near misses, and the tests
// of mutants that fail rarely. Several of each are wanted, since a faulty program fails only some of them.
// A feature is worth less each time that it is covered.
func worthOf(f feature, timesCovered int) float64 {
	const (
		worthOfCatch             = 1000
		worthOfEdge, edgeDecay   = 10, 0.5
		worthOfTrait, traitDecay = 1, 0.3
	)
	isMutant := f.mutant != nil
	switch {
	case isMutant && timesCovered == 0:
		return worthOfCatch
	case f.isNearMiss || isMutant && f.mutant.failsRarely():
		return worthOfEdge * math.Pow(edgeDecay, float64(timesCovered))
	case isMutant:
		return 0
	}
	return worthOfTrait * math.Pow(traitDecay, float64(timesCovered))
}

// addUpTo covers features, until the set has a share of its limit.
func (s *selection) addUpTo(share float64, features func(*test) []feature, worth suite.Worth[feature]) {
	o := suite.Options[*test]{Limit: s.stored + int(share*float64(s.limit-s.stored)), Required: s.tests}
	if !s.isUnbalanced {
		o.Allows = func(taken []*test, t *test) bool { return countAnswer(taken, t) < max(s.limit/2, 1) }
	}
	s.tests = suite.SelectByWorth(s.pool, features, worth, o)
}

// require adds a test, which may be nil, if there is room.
func (s *selection) require(t *test) {
	if t != nil && len(s.tests) < s.limit && !slices.Contains(s.tests, t) {
		s.tests = append(s.tests, t)
	}
}

// countAnswer counts the tests that have the answer of t.
func countAnswer(tests []*test, t *test) (count int) {
	for _, other := range tests {
		if t.HasAnswer() && other.Answer == t.Answer {
			count++
		}
	}
	return count
}

func (s *selection) notes() []i18n.Message {
	const fewTests = 4
	for _, t := range s.tests {
		if same := countAnswer(s.tests, t); len(s.tests) >= fewTests && 2*same > len(s.tests)+1 {
			note := i18n.M("%d of the tests have the answer %.40q, since too few cases with another were found.", same, t.Answer)
			return []i18n.Message{note}
		}
	}
	return nil
}

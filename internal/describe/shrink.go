package describe

import (
	"iter"
	"time"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// How many elements make a case large, and how many new cases are run in the search for a smaller one.
const (
	fewElements  = 8 // no random case is likely to do better
	manyElements = 100
	hugeElements = 5000 // each step of shrinking then takes as long as many small runs

	fewRuns, someRuns, manyRuns = 30, 300, 3000
)

// Shrink goes step by step, and also looks among new small cases for a smaller one to start again from.
func (in *Inputs) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	if in.Description == nil {
		return c
	}
	search := &searchForSmaller{Inputs: in, shrinker: s}
	search.keep(c.(*input.Case))
	if search.weight.Elements > hugeElements {
		search.try(in.randomCases(generate.SmallSteps/2), someRuns, fewElements)
	}
	search.keep(shrink.Shrink(s, in.Description, search.best))
	if search.weight.Elements > manyElements { // the passes may have been unable to remove anything
		search.try(in.randomCases(generate.SmallSteps-1), manyRuns, manyElements/2)
	}
	search.try(in.randomCases(generate.SmallSteps/2), fewRuns, fewElements)
	// No step leads from 8063 to 35, if the two fail for their remainder.
	runs := fewRuns
	if search.weight.Elements <= fewElements/2 {
		runs = manyRuns / 3
	}
	search.try(in.smallestCases(), runs, 0)
	return search.best
}

// A searchForSmaller holds the lightest failing case so far.
type searchForSmaller struct {
	*Inputs
	shrinker *engine.Shrinker
	best     *input.Case
	weight   shrink.Weight
}

func (s *searchForSmaller) keep(c *input.Case) { s.best, s.weight = c, shrink.WeightOf(c) }

// try runs cases that are lighter than the best, and shrinks any that fails. It ends after so many
// runs, or once the best has no more than so many elements.
func (s *searchForSmaller) try(cases iter.Seq[*input.Case], maxRuns, enoughElements int) {
	// A program that starts slowly must leave time for the other steps.
	const maxTime = 1500 * time.Millisecond
	deadline := time.Now().Add(maxTime)
	// A case that is not lighter is not run, so more are made than are run.
	const casesPerRun = 4
	maxCases := casesPerRun*maxRuns + someRuns

	made, runs := 0, 0
	for c := range cases {
		made++
		isLate := runs > 2*fewRuns && time.Now().After(deadline)
		isSmallEnough := s.weight.Elements <= enoughElements
		if made > maxCases || runs == maxRuns || isLate || isSmallEnough || s.shrinker.Spent() {
			return
		}
		if shrink.WeightOf(c).Compare(s.weight) >= 0 {
			continue
		}
		runs++
		if s.shrinker.Fails(c) {
			s.keep(shrink.Shrink(s.shrinker, s.Description, c))
		}
	}
}

// randomCases yields cases of each step of size up to a limit, again and again.
func (in *Inputs) randomCases(maxStep int) iter.Seq[*input.Case] {
	return func(yield func(*input.Case) bool) {
		const casesPerStep = 8
		for i := 0; ; i++ {
			choices := engine.Seeded(0, i)
			level := levelAt(choices, 1+i/casesPerStep%maxStep, anyDigits(choices, topDigits))
			if !yield(in.generator.Make(choices, level)) {
				return
			}
		}
	}
}

func (in *Inputs) smallestCases() iter.Seq[*input.Case] {
	return func(yield func(*input.Case) bool) {
		smallest := in.generator.Enumerate()
		for c := smallest.Next(); c != nil; c = smallest.Next() {
			if !yield(c) {
				return
			}
		}
	}
}

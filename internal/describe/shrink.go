package describe

import (
	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// Shrink goes step by step, and then looks among new small cases for a smaller one to start again from.
func (in *Inputs) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	const (
		freshCases   = 600
		fewElements  = 8 // no new case is likely to do better
		manyElements = 100
	)
	if in.Description == nil {
		return c
	}
	best := shrink.Shrink(s, in.Description, c.(*input.Case))
	if s.Spent() {
		return best
	}
	weight := shrink.WeightOf(best)
	freshRuns, smallSteps := 30, 5
	if weight.Elements > manyElements { // the passes may have been unable to remove anything
		freshRuns, smallSteps = freshCases, generate.SmallSteps-1
	}
	casesToLargest := max(freshRuns, freshCases/3) // after which the sizes start again
	for i, runs := 0, 0; i < freshCases && runs < freshRuns && weight.Elements > fewElements && !s.Spent(); i++ {
		choices := engine.Seeded(0, i)
		step := 1 + (i*smallSteps/casesToLargest)%smallSteps
		fresh := in.generator.Make(choices, levelAt(choices, step, anyDigits(choices, topDigits)))
		if shrink.WeightOf(fresh).Elements >= weight.Elements {
			continue
		}
		runs++
		if s.Fails(fresh) {
			best = shrink.Shrink(s, in.Description, fresh)
			weight = shrink.WeightOf(best)
		}
	}
	return best
}

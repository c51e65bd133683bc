package custom

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// inputs are a description's, with the generators' cases mixed in. Either may be missing.
type inputs struct {
	*describe.Inputs
	jury *Jury
}

// Generate takes every other case from the generators, if there is a description too.
func (in inputs) Generate(seed uint64, i int) (problem.Case, error) {
	switch j := in.jury; {
	case !j.CanGenerate():
		return nil, i18n.Errorf("no case can be generated: give --input or --generator")
	case len(j.generators) == 0:
		return in.Inputs.Generate(seed, i)
	case in.Description != nil && i%2 == 0:
		return in.Inputs.Generate(seed, i/2)
	case in.Description != nil:
		i /= 2
	}
	e, err := in.jury.generate(in.jury.workshop.ctx, seed, i)
	return e.Case, err
}

// Shrink has to guess a description if there is none. It starts from the shortest of the
// generators' cases that fails, since that one is legal whatever becomes of the guess.
func (in inputs) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	j := in.jury
	if in.Description != nil {
		return in.Inputs.Shrink(s, c)
	}
	made := slices.Clone(j.sampleGenerators(s.Context()))
	slices.SortStableFunc(made, func(a, b problem.Case) int { return cmp.Compare(len(a.String()), len(b.String())) })
	deadline := time.Now().Add(timeForShorter)
	for _, other := range made {
		s.Vouch(other)
		if len(other.String()) < len(c.String()) && time.Now().Before(deadline) && s.Fails(other) {
			c = other
		}
	}
	legal := made
	for _, e := range s.Stored {
		legal = append(legal, e.Case)
		s.Vouch(e.Case)
	}
	return describe.ShrinkLike(s, c, legal, j.isValidated())
}

// Parts of the time for shrinking.
const (
	timeForSamples = time.Second
	timeForShorter = 1500 * time.Millisecond
)

// sampleGenerators adds to the cases so far, which are few if one of the first has failed.
func (j *Jury) sampleGenerators(ctx context.Context) []problem.Case {
	const wanted, unusualSeed = 200, 1001
	deadline := time.Now().Add(timeForSamples)
	for i := 0; len(j.generators) > 0 && i < wanted && len(j.madeSoFar()) < wanted && time.Now().Before(deadline); i++ {
		_, _ = j.generate(ctx, unusualSeed, i) // which remembers the case, if there is one
	}
	return j.madeSoFar()
}

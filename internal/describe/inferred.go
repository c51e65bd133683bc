package describe

import (
	"cmp"
	"slices"

	"github.com/refute/refute/internal/describe/infer"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// The most that a description is inferred from, besides the failing case.
const (
	maxSamples     = 200
	maxSampleBytes = 300 << 10
)

// ShrinkLike shrinks a case that has no description, within what it has in common with
// some legal ones. If a validator has the last word, it then goes on within their layout
// alone. It returns c if no layout fits.
func ShrinkLike(s *engine.Shrinker, c problem.Case, legal []problem.Case, isValidated bool) problem.Case {
	samples := samplesOf(c, legal)
	best, hasLayout := shrinkWithin(s, c, samples, infer.Narrow)
	if !isValidated || s.Spent() {
		return best
	}
	if !hasLayout {
		samples = samplesOf(c, nil)
		best, _ = shrinkWithin(s, c, samples, infer.Narrow)
	}
	best, _ = shrinkWithin(s, best, append(samples, sampleOf(best)), infer.Wide)
	return best
}

func sampleOf(c problem.Case) infer.Sample {
	return infer.Sample{Name: "case", Text: input.NormalizeSpaces(c.String())}
}

func samplesOf(c problem.Case, legal []problem.Case) []infer.Sample {
	samples, bytes := []infer.Sample{sampleOf(c)}, 0
	byLength := func(a, b problem.Case) int { return cmp.Compare(len(a.String()), len(b.String())) }
	for _, other := range slices.SortedStableFunc(slices.Values(legal), byLength) {
		bytes += len(other.String())
		if bytes > maxSampleBytes || len(samples) > maxSamples {
			break
		}
		samples = append(samples, sampleOf(other))
	}
	return samples
}

// shrinkWithin also reports whether the samples have a layout.
func shrinkWithin(s *engine.Shrinker, c problem.Case, samples []infer.Sample, purpose infer.Purpose) (problem.Case, bool) {
	var start *input.Case
	engine.RunOrAbandon(s.Context(), func(guarded engine.Guarded) {
		if _, d, err := infer.Describe(samples, purpose); err == nil {
			parsed := input.Parse(d, "case", sampleOf(c).Text)
			guarded(func() { start = parsed })
		}
	})
	if start == nil {
		return c, false
	}
	smaller := shrink.Shrink(s, start.Description, start)
	// The clean form of c has never been run, and it may pad decimals.
	isNoGain := smaller == start && start.String() != c.String() || len(smaller.String()) > len(c.String())
	if isNoGain {
		return c, true
	}
	return smaller, true
}

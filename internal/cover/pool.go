package cover

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// A pool is generated cases with their answers. It is the [engine.Guide] of the campaign that fills it.
type pool struct {
	// tests are in the order in which they were made.
	tests []*test

	Options
	guide   engine.Guide
	started time.Time
	isKnown map[string]bool // by the input
	// largePerBand counts the large tests of each band of sizes.
	largePerBand map[int]int
	// largestMade is the size of the largest case, answered or not.
	largestMade int
	// largestPlanned counts the cases in which every size is at its largest.
	largestPlanned int
	// hasWaitedInVain is set once the reference has run for a while on one, and given no answer.
	hasWaitedInVain bool
}

// A pool holds so many tests, and few large ones.
const minTests, maxTests, largeBytes, maxLargePerBand = 60, 4000, 20_000, 12

// wantedLargest is how many of the largest cases a test set should have.
const wantedLargest = 4

// fillPool returns an empty pool if none is wanted, or if no case can be generated.
func fillPool(ctx context.Context, o Options, stored []*test, isWanted bool) (*pool, error) {
	s := o.Session
	p := &pool{Options: o, started: time.Now(), isKnown: map[string]bool{}, largePerBand: map[int]int{}}
	for _, t := range stored {
		p.isKnown[t.Case.String()] = true
	}
	p.guide = s.Problem.Inputs.NewGuide(engine.GuideOptions{Purpose: engine.ForPool, Seed: s.Seed, Stored: s.Stored})
	if p.guide == nil || !isWanted {
		return p, nil
	}
	if _, err := s.WithoutEnd().NewCollector(p).Explore(ctx); err != nil {
		return nil, err
	}
	p.markLargest()
	markLargestAnswer(p.tests)
	markNearMisses(p.tests)
	return p, nil
}

// Plan implements [engine.Guide].
func (p *pool) Plan(i int, _ float64) *engine.Plan {
	const nearTheEnd = 0.99 // at which a guide plans all its largest cases
	byTime := time.Since(p.started).Seconds() / max(p.share(shareOfPool), time.Millisecond).Seconds()
	byCount := float64(len(p.tests)) / maxTests
	if i < MaxCount && byTime >= 1 && p.Budget > 0 { // even a slow machine must have enough to choose from
		byTime = min(float64(len(p.tests))/minTests, byTime)
	}
	if isFull := len(p.tests) >= maxTests+maxLargePerBand; !isFull {
		byCount = min(byCount, nearTheEnd)
	}
	// A guide goes on with its largest cases after the time is up, and some take seconds to make.
	const maxOverrun = 1.5
	if byTime >= maxOverrun && p.largestPlanned >= wantedLargest {
		return nil
	}
	plan := p.guide.Plan(i, max(byTime, byCount))
	if isLargest := plan != nil && plan.Need != engine.Required; isLargest {
		if p.canWaitForLargest() {
			plan.Need, plan.Effort = engine.Wanted, engine.FullEffort
		}
		p.largestPlanned++
	}
	return plan
}

// canWaitForLargest reports whether the reference gets its full time on one more of the largest
// cases. A guide would only time a solver on those, but a test must have an answer.
func (p *pool) canWaitForLargest() bool {
	const minBudget = 20 * time.Second
	return p.largestPlanned < wantedLargest && !p.hasWaitedInVain && p.Budget >= minBudget
}

// Learn implements [engine.Guide].
func (p *pool) Learn(i int, r engine.Run, err error) {
	p.guide.Learn(i, r, err)
	if err != nil {
		return
	}
	input, size := r.Case.String(), sizeOf(r.Case)
	isLargestSoFar := size >= p.largestMade
	p.largestMade = max(p.largestMade, size)
	p.hasWaitedInVain = p.hasWaitedInVain || !r.IsChecked && r.AnswerTook > time.Second
	if !r.IsChecked || p.isKnown[input] {
		return
	}
	if len(input) > largeBytes {
		room := maxLargePerBand
		if isLargestSoFar {
			room *= 2
		}
		if p.largePerBand[bandOf(r.Case)] >= room {
			return
		}
		p.largePerBand[bandOf(r.Case)]++
	}
	p.isKnown[input] = true
	p.tests = append(p.tests, newTest(p.Session.Problem, r.TestCase))
	p.report(i18n.M("making cases: %d", len(p.tests)))
}

// markLargest shares out a few features among the largest tests, so that several of those are chosen.
func (p *pool) markLargest() {
	const nearly = 0.9
	largest, marked := largestSize(p.tests), 0
	for _, t := range slices.Backward(p.tests) {
		if float64(sizeOf(t.Case)) >= nearly*float64(largest) {
			t.sizes = append(t.sizes, fmt.Sprint("largest ", marked%wantedLargest))
			marked++
		}
	}
}

func largestSize(tests []*test) (size int) {
	for _, t := range tests {
		size = max(size, sizeOf(t.Case))
	}
	return size
}

func (p *pool) notes(problem *engine.Problem, chosen []*test) (notes []i18n.Message) {
	if largest := largestSize(chosen); 2*largest < p.largestMade {
		notes = append(notes, i18n.M("The largest test has the size %d, and the problem allows %d. "+
			"Larger ones need a faster reference, or more tests.", largest, p.largestMade))
	}
	if len(p.tests) > 0 && !problem.Inputs.Caveat(p.tests[0].TestCase).IsZero() {
		notes = append(notes, i18n.M("The generated tests may break a promise of the description. Only a --validator can tell."))
	}
	return notes
}

// cheapestFirst returns the tests with the short ones in their order, which is varied, and then the others.
func cheapestFirst(tests []*test) []*test {
	const negligibleBytes = 2000
	cost := func(t *test) int { return max(len(t.Case.String()), negligibleBytes) }
	return slices.SortedStableFunc(slices.Values(tests), func(a, b *test) int { return cost(a) - cost(b) })
}

package cover

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/suite"
)

// A hunt looks for the tests that the mutants of the reference fail. Many mutants are still right, and fail none.
type hunt struct {
	Options
	editor   *mutant.Editor
	batches  []*mutant.Batch
	variants []*variant
	// control is the reference, built as slow as a mutant is. limits has a mutant's time for each test
	// that has been tried, or 0 if the control is too slow on it.
	control *mutant.Batch
	limits  map[*test]time.Duration
	// quickest is the least time that the control has taken on a test.
	quickest time.Duration
	// isThorough is set if every test of the set must be run, however slow the test is.
	isThorough bool
	// undecided counts the mutants that a thorough hunt has left out, for lack of time to run the whole set.
	undecided int
}

// huntMutants runs mutants on a set and then, until a deadline, those that are still open on the pool.
func huntMutants(ctx context.Context, o Options, set, pool []*test, deadline time.Time, isThorough bool) *hunt {
	h := &hunt{Options: o, limits: map[*test]time.Duration{}, isThorough: isThorough}
	if o.Reference == nil || o.Budget == 0 || pool == nil || !mutant.CanBeEdited(o.Reference.Program) {
		return h
	}
	longest := slices.MaxFunc(slices.Concat(set, pool), func(a, b *test) int { return len(a.Answer) - len(b.Answer) })
	var err error
	if h.editor, err = mutant.NewEditor(*o.Reference, len(longest.Answer)); err != nil {
		return h // the file has gone since it was built
	}
	h.control = h.editor.BatchOf(h.editor.Program)
	defer h.close(h.control)

	candidates := variedFirst(pool)
	if !isThorough {
		// The time that these take decides how many mutants are built.
		const firstCandidates = 15
		set = suite.Distinct(shortOnes(set), candidates[:min(len(candidates), firstCandidates)])
	}
	open := h.buildAndScreen(ctx, set)
	candidates = slices.DeleteFunc(candidates, func(t *test) bool { return slices.Contains(set, t) })
	// The earlier steps may have used up the time.
	if earliest := time.Now().Add(o.share(minShareOfHunting)); deadline.Before(earliest) {
		deadline = earliest
	}
	h.search(ctx, open, candidates, deadline)
	return h
}

// search runs mutants on one candidate after another, until a deadline.
func (h *hunt) search(ctx context.Context, open []*variant, candidates []*test, deadline time.Time) {
	const minTried = 5 // however slow the machine is
	for turn, t := range candidates {
		if len(open) == 0 || ctx.Err() != nil || turn >= minTried && time.Now().After(deadline) {
			return
		}
		h.report(i18n.M("looking for tests that catch mutants: %d to go", len(open)))
		h.run(ctx, dueAt(turn, open), t)
		open = h.stillOpen(open)
	}
}

// stillOpen returns the mutants that are to be run on more tests. An audit needs only one failure of each.
func (h *hunt) stillOpen(variants []*variant) []*variant {
	return slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool {
		return len(v.failures) > 0 && (h.isThorough || !v.needsMoreFailures())
	})
}

func (h *hunt) close(unedited *mutant.Batch) {
	unedited.Runner.Close()
	for _, b := range h.batches {
		b.Close()
	}
}

// variedFirst returns the short tests of the pool, those first that cover its features.
func variedFirst(pool []*test) []*test {
	const varied = 300
	short := shortOnes(pool)
	first := suite.SelectByWorth(short, traitFeatures, worthOf, suite.Options[*test]{Limit: varied})
	return suite.Distinct(first, cheapestFirst(short))
}

// shortOnes returns the tests that hundreds of mutants can read in little time. It allows for a problem whose
// every input is a little longer, such as a grid of one size.
func shortOnes(tests []*test) []*test {
	const shortBytes = 4000
	if len(tests) == 0 {
		return nil
	}
	shortest := len(slices.MinFunc(tests, byLength).Case.String())
	maxBytes := min(max(shortBytes, 2*shortest), largeBytes)
	return slices.DeleteFunc(slices.Clone(tests), func(t *test) bool { return len(t.Case.String()) > maxBytes })
}

// buildAndScreen builds the likeliest mutants in rounds, and returns those that are open after a set.
func (h *hunt) buildAndScreen(ctx context.Context, set []*test) (open []*variant) {
	const maxMutants, maxPerBundle = 600, 60
	language, source := h.editor.Program.Language, h.editor.Source
	size := min(language.BundleSize(source), maxPerBundle)
	edits := h.editor.Edits(edit.Hints{})
	edits = slices.DeleteFunc(edits, func(e edit.Edit) bool { return size > 0 && !language.CanBundle(source, e) })
	builds := slices.Collect(slices.Chunk(edits[:min(len(edits), maxMutants)], max(size, 1)))

	started := time.Now()
	for round := range slices.Chunk(builds, language.BundlesAtOnce(h.Session.Workers.Count())) {
		if time.Since(started) > h.share(shareOfBuilding) || ctx.Err() != nil {
			break
		}
		h.report(i18n.M("building mutants: %d", len(h.variants)))
		built := h.buildAll(ctx, round, size > 0)
		h.variants = append(h.variants, built...)
		open = append(open, h.screen(ctx, built, set)...)
	}
	return open
}

// screen returns the mutants that are still open after a set. If time runs out before the last test, a thorough
// hunt cannot say that they pass, and leaves them out.
func (h *hunt) screen(ctx context.Context, variants []*variant, set []*test) []*variant {
	const minTime = 2 * time.Second
	deadline := time.Now().Add(max(h.share(2*shareOfBuilding), minTime))
	for _, t := range cheapestFirst(set) {
		isLate := time.Now().After(deadline) || ctx.Err() != nil
		if isLate && h.isThorough {
			h.undecided += len(variants)
			return nil
		}
		if isLate {
			break
		}
		h.run(ctx, variants, t)
		variants = h.stillOpen(variants)
	}
	return variants
}

func (h *hunt) buildAll(ctx context.Context, builds [][]edit.Edit, asBundles bool) (built []*variant) {
	batches := make([]*mutant.Batch, len(builds))
	var all sync.WaitGroup
	for i, edits := range builds {
		all.Go(func() { batches[i], _ = h.editor.BuildBatch(ctx, edits, asBundles) }) // many an edit does not compile
	}
	all.Wait()
	for i, b := range batches {
		if b == nil {
			continue
		}
		h.batches = append(h.batches, b)
		if b.Bundle != nil && h.control.Bundle == nil && b.Has(lang.Unedited) {
			h.control = b
		}
		for n, e := range builds[i] {
			if b.Has(n + 1) {
				built = append(built, &variant{Edit: e, batch: b, number: n + 1, failures: map[*test]bool{}})
			}
		}
	}
	return built
}

// run notes which of some mutants fail a test.
func (h *hunt) run(ctx context.Context, variants []*variant, t *test) {
	if len(variants) == 0 {
		return
	}
	limit := h.limitOn(ctx, t)
	if limit == 0 {
		return
	}
	var group errgroup.Group
	group.SetLimit(h.Session.Workers.Count())
	for _, v := range variants {
		group.Go(func() error {
			v.runs++
			if o, err := v.batch.Run(ctx, v.number, t.TestCase, limit); err == nil && h.isWrong(ctx, t, o) {
				v.failures[t] = true
				v.hasTimedOut = o.CPU >= limit/2 // a timer is not exact
			}
			return nil
		})
	}
	_ = group.Wait() // a run that could not be made has shown nothing
}

func (h *hunt) isWrong(ctx context.Context, t *test, o engine.Outcome) bool {
	if !o.Answered() {
		return true
	}
	mismatch, _ := h.Session.Problem.Checker(ctx, t.TestCase, o.Output) // a checker that fails has shown nothing
	return mismatch != nil
}

// limitOn returns a mutant's time for a test, or 0 if the test is not to be run.
func (h *hunt) limitOn(ctx context.Context, t *test) time.Duration {
	if _, isKnown := h.limits[t]; !isKnown {
		h.limits[t] = h.measure(ctx, t)
	}
	return h.limits[t]
}

func (h *hunt) measure(ctx context.Context, t *test) (limit time.Duration) {
	const maxControlTime, minLimit, slowdown = 150 * time.Millisecond, 50 * time.Millisecond, 5
	controlTime := maxControlTime
	if h.isThorough {
		controlTime = h.Reference.Limits.CPU
	}
	o, err := h.control.Run(ctx, lang.Unedited, t.TestCase, controlTime)
	if err != nil || h.isWrong(ctx, t, o) {
		return 0
	}
	if h.quickest == 0 || o.CPU < h.quickest {
		h.quickest = o.CPU
	}
	// A test that is much slower than others would take the time of many of them.
	const negligible = 10 * time.Millisecond
	if !h.isThorough && o.CPU > negligible+slowdown*h.quickest {
		return 0
	}
	return minLimit + slowdown*o.CPU
}

// allFeatures returns a function that gives the traits of a test, and the mutants that are known to fail it.
func (h *hunt) allFeatures() func(*test) []feature {
	caught := map[*test][]feature{}
	for _, v := range h.variants {
		for t := range v.failures {
			caught[t] = append(caught[t], feature{mutant: v})
		}
	}
	return func(t *test) []feature { return append(traitFeatures(t), caught[t]...) }
}

// count returns how many mutants fail any test, and how many fail one of a set.
func (h *hunt) count(set []*test) (refuted, caught int) {
	for _, v := range h.variants {
		if len(v.failures) > 0 {
			refuted++
		}
		if v.failsAnyOf(set) {
			caught++
		}
	}
	return refuted, caught
}

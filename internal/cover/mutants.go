package cover

import (
	"context"
	"fmt"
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

// A variant is one mutant of the reference.
type variant struct {
	edit.Edit
	batch  *mutant.Batch
	number int // in its batch
	// failures are the tests that it is known to fail.
	failures map[*test]bool
}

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
	// isThorough is set if every test of the set must be run, however slow the test is.
	isThorough bool
	// undecided counts the mutants that a thorough hunt has left out, for lack of time to run the whole set.
	undecided int
}

// huntMutants runs mutants on a set and, until a deadline, those that pass it on the pool.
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

	survivors := h.buildAndScreen(ctx, set)
	candidates := variedFirst(pool)
	// The earlier steps may have used up the time.
	if earliest := time.Now().Add(o.share(shareOfHunting)); deadline.Before(earliest) {
		deadline = earliest
	}
	const minTried = 5 // however slow the machine is
	left, found := survivors, []*test(nil)
	for i, t := range candidates {
		if len(left) == 0 || ctx.Err() != nil || i >= minTried && time.Now().After(deadline) {
			break
		}
		o.report(i18n.M("looking for tests that catch mutants: %d to go", len(left)))
		if passing := h.run(ctx, left, t); len(passing) < len(left) {
			left, found = passing, append(found, t)
		}
	}
	// One test may do for several mutants.
	refuted := slices.DeleteFunc(survivors, func(v *variant) bool { return len(v.failures) == 0 })
	grace, cancel := context.WithTimeout(ctx, o.share(shareOfCombining))
	defer cancel()
	for _, t := range slices.Backward(found) {
		h.run(grace, refuted, t)
	}
	return h
}

func (h *hunt) close(unedited *mutant.Batch) {
	unedited.Runner.Close()
	for _, b := range h.batches {
		b.Close()
	}
}

// variedFirst returns the short tests of the pool, those first that cover its features.
func variedFirst(pool []*test) []*test {
	const varied, times = 100, 5
	short := slices.DeleteFunc(slices.Clone(pool), func(t *test) bool { return len(t.Case.String()) > largeBytes })
	first := suite.Select(short, allFeatures, suite.Options[*test]{Limit: varied, Times: times})
	return suite.Distinct(first, cheapestFirst(short))
}

// buildAndScreen builds the likeliest mutants in rounds, and returns those that pass a set.
func (h *hunt) buildAndScreen(ctx context.Context, set []*test) (survivors []*variant) {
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
		survivors = append(survivors, h.screen(ctx, built, set)...)
	}
	return survivors
}

// screen returns the mutants that are not seen to fail a set. If time runs out before the last test, a thorough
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
		variants = h.run(ctx, variants, t)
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

// run returns those of some mutants that are not seen to fail a test.
func (h *hunt) run(ctx context.Context, variants []*variant, t *test) (passing []*variant) {
	if len(variants) == 0 {
		return nil
	}
	limit := h.limitOn(ctx, t)
	if limit == 0 {
		return variants
	}
	var group errgroup.Group
	group.SetLimit(h.Session.Workers.Count())
	for _, v := range variants {
		group.Go(func() error {
			if v.failures[t] {
				return nil
			}
			if o, err := v.batch.Run(ctx, v.number, t.TestCase, limit); err == nil && h.isWrong(ctx, t, o) {
				v.failures[t] = true
			}
			return nil
		})
	}
	_ = group.Wait() // a run that could not be made has shown nothing
	return slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool { return v.failures[t] })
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
	const maxControlTime, minTime, slowdown = 150 * time.Millisecond, 50 * time.Millisecond, 5
	if _, isKnown := h.limits[t]; !isKnown {
		controlTime := maxControlTime
		if h.isThorough {
			controlTime = h.Reference.Limits.CPU
		}
		h.limits[t] = 0
		if o, err := h.control.Run(ctx, lang.Unedited, t.TestCase, controlTime); err == nil && !h.isWrong(ctx, t, o) {
			h.limits[t] = minTime + slowdown*o.CPU
		}
	}
	return h.limits[t]
}

// namesCaughtBy returns a feature for each mutant that is known to fail a test.
func (h *hunt) namesCaughtBy(t *test) (names []string) {
	for i, v := range h.variants {
		if v.failures[t] {
			names = append(names, fmt.Sprint("mutant ", i))
		}
	}
	return names
}

func (v *variant) failsAnyOf(tests []*test) bool {
	return slices.ContainsFunc(tests, func(t *test) bool { return v.failures[t] })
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

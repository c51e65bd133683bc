package fix

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/mutant"
)

func (s *search) closeBatches() {
	for _, b := range s.batches {
		b.Close()
	}
	s.batches = nil
}

// buildAll builds a round side by side. The edits that compile are then ready.
func (s *search) buildAll(ctx context.Context, builds [][]*candidate) {
	batches := make([]*mutant.Batch, len(builds))
	var group errgroup.Group
	group.SetLimit(s.session.Workers.Count()) // so that they start in order
	buildEach := func() {
		for i, edits := range builds {
			group.Go(func() error {
				return s.session.Workers.Do(ctx, func() error {
					batches[i] = s.build(ctx, edits)
					return nil
				})
			})
		}
		_ = group.Wait() // it fails only if the time is up
	}
	if hasIdleWorkers := len(builds) < s.session.Workers.Count(); hasIdleWorkers {
		s.pool.fillDuring(ctx, buildEach)
	} else {
		buildEach()
	}
	s.batches = slices.DeleteFunc(slices.Clone(batches), func(b *mutant.Batch) bool { return b == nil })
	s.setUpScreen(ctx)

	for i, edits := range builds {
		b := batches[i]
		if isBundle := edits[0].canBundle; isBundle && (b == nil || !s.screen.isFaithful(ctx, b)) {
			s.queue.withoutBundles(edits)
			continue
		}
		for n, c := range edits {
			c.batch, c.number = b, n+1
			if b != nil && b.Has(c.number) {
				s.ready = append(s.ready, c)
			} else if ctx.Err() == nil {
				s.queue.noteNotBuilt()
			}
		}
	}
	slices.SortStableFunc(s.ready, func(a, b *candidate) int { return cmp.Compare(a.Cost, b.Cost) })
}

// build returns nil if the edits cannot be built.
func (s *search) build(ctx context.Context, candidates []*candidate) *mutant.Batch {
	var edits []edit.Edit
	for _, c := range candidates {
		edits = append(edits, c.Edit)
	}
	b, _ := s.BuildBatch(ctx, edits, candidates[0].canBundle) // many an edit does not compile
	return b
}

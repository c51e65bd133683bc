package fix

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

// A batch is a build that can run one edit or many.
type batch struct {
	program *lang.Program
	// bundle is nil for a plain build, which is as a judge would make it.
	bundle *lang.Bundle
	runner *run.Runner
}

func (s *search) plainBatch(program *lang.Program) *batch {
	const roomForAnswer, minOutputBytes = 2, 1 << 20
	limits := s.Limits
	limits.IsUnjudged = true
	limits.OutputBytes = max(roomForAnswer*int64(len(s.finding.Answer)), minOutputBytes)
	return &batch{program: program, runner: run.New(program, limits)}
}

// run runs the edit with a number for at most so long.
func (b *batch) run(ctx context.Context, number int, tc engine.TestCase, limit time.Duration) (engine.Outcome, error) {
	call := run.Call{Stdin: tc.Case.String(), CPU: limit}
	if b.bundle != nil {
		// A copy stops itself. The runner's own limit is for one that sleeps or recurses without end.
		const margin = 400 * time.Millisecond
		call.Files, call.CPU = b.bundle.FilesToRun(number, limit), 3*limit+margin
	}
	return b.runner.Run(ctx, call, engine.Quick)
}

func (s *search) closeBatches() {
	for _, b := range s.batches {
		b.runner.Close()
		b.program.Discard()
	}
	s.batches = nil
}

// buildAll builds a round side by side. The edits that compile are then ready.
func (s *search) buildAll(ctx context.Context, builds [][]*candidate) {
	batches := make([]*batch, len(builds))
	var group errgroup.Group
	group.SetLimit(s.Session.Workers.Count()) // so that they start in order
	buildEach := func() {
		for i, edits := range builds {
			group.Go(func() error {
				return s.Session.Workers.Do(ctx, func() error {
					batches[i] = s.build(ctx, edits)
					return nil
				})
			})
		}
		_ = group.Wait() // it fails only if the time is up
	}
	if hasIdleWorkers := len(builds) < s.Session.Workers.Count(); hasIdleWorkers {
		s.pool.fillDuring(ctx, buildEach)
	} else {
		buildEach()
	}
	s.batches = slices.DeleteFunc(slices.Clone(batches), func(b *batch) bool { return b == nil })
	s.setUpScreen(ctx)

	for i, edits := range builds {
		b := batches[i]
		if isBundle := edits[0].canBundle; isBundle && (b == nil || !s.screen.isFaithful(ctx, b)) {
			s.queue.withoutBundles(edits)
			continue
		}
		for n, c := range edits {
			c.batch, c.number = b, n+1
			if b != nil && (b.bundle == nil || b.bundle.Has(c.number)) {
				s.ready = append(s.ready, c)
			} else if ctx.Err() == nil {
				s.queue.noteNotBuilt()
			}
		}
	}
	slices.SortStableFunc(s.ready, func(a, b *candidate) int { return cmp.Compare(a.Cost, b.Cost) })
}

// build returns nil if the edits cannot be built.
func (s *search) build(ctx context.Context, candidates []*candidate) *batch {
	if !candidates[0].canBundle {
		program, err := s.buildPlain(ctx, candidates[0], s.Build)
		if err != nil {
			return nil
		}
		return s.plainBatch(program)
	}
	var edits []edit.Edit
	for _, c := range candidates {
		edits = append(edits, c.Edit)
	}
	bundle, err := s.Cache.BuildBundle(ctx, s.Program, s.source, edits, s.Build)
	if err != nil {
		return nil
	}
	b := s.plainBatch(bundle.Program)
	b.bundle = bundle
	return b
}

func (s *search) buildPlain(ctx context.Context, c *candidate, o lang.Options) (*lang.Program, error) {
	program, err := s.Cache.Build(ctx, lang.Source{Name: s.Program.Name, Text: edit.Apply(s.source.Text, c.Changes)}, o)
	if err == nil {
		program.Files = s.Program.Files
	}
	return program, err
}

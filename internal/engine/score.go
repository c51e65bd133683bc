package engine

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Score runs every stored case, and counts those that pass. A limit counts only if it
// is passed alone, and a case that is discarded is not in the total.
func (c *Campaign) Score(ctx context.Context) (passed, total int, err error) {
	stored := c.session.Stored
	runs, errs := make([]Run, len(stored)), make([]error, len(stored))
	var group errgroup.Group
	group.SetLimit(c.session.Workers.count)
	for i, tc := range stored {
		group.Go(func() error {
			runs[i], errs[i] = c.Run(ctx, tc, Request{Mode: Fresh, Need: Wanted})
			return nil
		})
	}
	_ = group.Wait() // errors are in errs
	for i, r := range runs {
		failure, err := &r, errs[i]
		if err == nil && r.Verdict.dependsOnLoad() {
			failure, err = c.reproduce(ctx, r)
		}
		switch {
		case IsDiscarded(err):
			continue
		case err != nil:
			return 0, 0, err
		case failure == nil || failure.Verdict == AC:
			passed++
		}
		total++
	}
	return passed, total, nil
}

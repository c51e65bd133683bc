package engine

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Scorable returns the stored cases that can earn a point: those that are legal and have an
// answer. They are the same for every solver.
func (s *Session) Scorable(ctx context.Context) (cases []TestCase, err error) {
	for _, tc := range s.Stored {
		if tc.Validity == Presumed && tc.Trust != Stated {
			tc.Validity = Unchecked
		}
		err := s.Workers.Do(ctx, func() (err error) {
			tc, _, err = s.Prepare(ctx, tc, Request{})
			return err
		})
		if err == nil && s.Problem.CanCheck(tc) {
			cases = append(cases, tc)
		} else if err != nil && !IsDiscarded(err) {
			return nil, err
		}
	}
	return cases, nil
}

// Score runs cases, and counts those that pass. A limit counts only if it is passed alone,
// and a case that the checker fails on is not in the total.
func (c *Campaign) Score(ctx context.Context, cases []TestCase) (passed, total int, err error) {
	runs, errs := make([]Run, len(cases)), make([]error, len(cases))
	var group errgroup.Group
	group.SetLimit(c.session.Workers.count)
	for i, tc := range cases {
		group.Go(func() error {
			runs[i], errs[i] = c.Run(ctx, tc, Request{Mode: Fresh})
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

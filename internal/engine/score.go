package engine

import (
	"context"
	"slices"
	"sync"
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

// maxTimeouts is after how many a solver is not run on the other cases, since each takes the whole time limit.
const maxTimeouts = 3

// RunEach runs every case in a fresh process, the shortest first, and returns the runs in the order
// of the cases. A limit counts only if it is passed alone.
//
// A case that comes after [maxTimeouts] timeouts is not run, and its run has no verdict. One that the
// checker fails on is left out.
func (c *Campaign) RunEach(ctx context.Context, cases []TestCase) ([]Run, error) {
	runs, errs := make([]Run, len(cases)), make([]error, len(cases))
	order := make([]int, len(cases))
	for i := range order {
		order[i], runs[i].TestCase = i, cases[i]
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(cases[a].Case.String()) - len(cases[b].Case.String()) })

	timeouts := 0
	for len(order) > 0 && timeouts < maxTimeouts {
		round := order[:min(len(order), c.session.Workers.count)]
		if timeouts > 0 { // it is likely to time out again, and would then have to be repeated alone
			round = order[:1]
		}
		var running sync.WaitGroup
		for _, i := range round {
			running.Go(func() { runs[i], errs[i] = c.Run(ctx, cases[i], Request{Mode: Fresh}) })
		}
		running.Wait()
		for _, i := range round {
			if timeouts == maxTimeouts { // so that the result does not depend on the number of workers
				runs[i] = Run{TestCase: cases[i]}
			} else if errs[i] == nil && runs[i].Verdict.dependsOnLoad() && !runs[i].Alone {
				runs[i], errs[i] = c.rerun(ctx, runs[i], Alone)
			}
			if runs[i].Verdict == TLE {
				timeouts++
			}
		}
		order = order[len(round):]
	}
	return withoutDiscarded(runs, errs)
}

func withoutDiscarded(runs []Run, errs []error) (kept []Run, err error) {
	for i, r := range runs {
		if errs[i] == nil {
			kept = append(kept, r)
		} else if !IsDiscarded(errs[i]) {
			return nil, errs[i]
		}
	}
	return kept, nil
}

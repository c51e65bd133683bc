package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Stage is what a trial is doing.
type Stage int

// The stages.
const (
	Exploring Stage = iota
	Diagnosing
	Shrinking
)

// Progress is how far a trial has come.
type Progress struct {
	Stage Stage
	// While it explores, it has run so many Cases, and so many stored ones remain.
	Cases, StoredLeft int
}

// A Campaign is the examination of one solver.
type Campaign struct {
	// Watch, if not nil, is called from several goroutines.
	Watch func(Progress)
	// Guide, if not nil, chooses the generated cases in place of the seed alone.
	Guide Guide
	Tally

	session *Session
	solver  Solver
	clock   clock

	warmRuns  atomic.Int64
	freshOnly atomic.Bool // a warm run and a fresh one have disagreed

	mu            sync.Mutex
	seen          memory      // of the inputs that are counted in Cases
	storedRuns    map[key]Run // kept for the diagnosis to reuse
	passed        []Run       // the first passes, if runs share their state
	contradiction *Contradiction
	slowestFresh  Run
	slowestWarm   Run
	hungriestWarm Run
	losses
}

// A Tally is what the exploring has come to.
type Tally struct {
	// Cases counts distinct inputs, up to and including the first failure. An input that
	// the trial's [memory] had no room for counts each time.
	Cases int
	// Lost counts the cases that the reference did not answer, and Rejected those
	// that were not legal.
	Lost, Rejected int
	FirstRejection string
	// Compared are the passes whose answer was checked, and Timed the others.
	Compared, Timed Extent
	// Doubts are the first disagreements in which the reference may be at fault.
	Doubts []*DoubtError
	// MemoryKB is the highest peak of a fresh run that passed.
	MemoryKB int64
	// WarmOnly names the cases that failed in a warm run and in no fresh one.
	WarmOnly []string
}

// An Extent is a number of cases, and the size of the largest.
type Extent struct{ Cases, Size int }

// NewCampaign returns a trial that has run nothing yet.
func (s *Session) NewCampaign(solver Solver) *Campaign {
	return &Campaign{
		session:    s,
		solver:     solver,
		clock:      clock{updated: time.Now()},
		seen:       memory{},
		storedRuns: map[key]Run{},
	}
}

func (t *Campaign) report(p Progress) {
	if t.Watch != nil {
		t.Watch(p)
	}
}

// Run runs one case when a worker is free, and judges it. A failure is only a
// suspect: see [Campaign.Try].
func (t *Campaign) Run(ctx context.Context, e TestCase, mode Mode) (Run, error) {
	return t.makeAndRun(ctx, mode, func() (TestCase, error) { return e, nil })
}

// makeAndRun holds a worker while it makes a case, answers it and runs it.
func (t *Campaign) makeAndRun(ctx context.Context, mode Mode, makeCase func() (TestCase, error)) (Run, error) {
	workers := 1
	if mode == Alone {
		workers = t.session.Workers.count
	}
	var r Run
	alone, err := t.hold(ctx, workers, func() error {
		started := time.Now()
		e, err := makeCase()
		var answerTook time.Duration
		if err == nil {
			e, answerTook, err = t.session.Prepare(ctx, e)
		}
		r.TestCase = e
		if err == nil {
			r, err = t.crossChecked(ctx, e, mode)
		}
		r.AnswerTook, r.Took = answerTook, time.Since(started)
		return err
	})
	r.Alone = alone
	return r, err
}

// hold does a job with so many workers, and keeps the trial's clock.
func (t *Campaign) hold(ctx context.Context, workers int, job func() error) (alone bool, err error) {
	t.clock.change(+1, 0)
	defer t.clock.change(-1, 0)
	return t.session.Workers.do(ctx, workers, func() error {
		t.clock.change(-1, +workers)
		defer t.clock.change(+1, -workers)
		return job()
	})
}

// crossCheckEvery is how often a warm run is compared with a fresh one.
const crossCheckEvery = 512

// crossChecked runs a case, and gives up on warm runs if one ever disagrees with a
// fresh one. Otherwise a warm runner that hides a mistake would never be noticed.
func (t *Campaign) crossChecked(ctx context.Context, e TestCase, mode Mode) (Run, error) {
	if t.freshOnly.Load() {
		mode = max(mode, Fresh)
	}
	r, err := t.judge(ctx, e, mode)
	if err != nil || !r.Warm {
		return r, err
	}
	if isDue := t.warmRuns.Add(1)%crossCheckEvery == 1; !isDue {
		return r, nil
	}
	fresh, err := t.judge(ctx, e, Fresh)
	if err == nil && !fresh.Agrees(r) {
		t.freshOnly.Store(true)
	}
	return fresh, err
}

func (t *Campaign) judge(ctx context.Context, e TestCase, mode Mode) (Run, error) {
	outcome, err := t.solver.Solve(ctx, e.Case, mode)
	if err != nil {
		return Run{}, err
	}
	r := Run{TestCase: e, Outcome: outcome, Verdict: outcome.Ending.Verdict()}
	check := t.session.Problem.Checker
	if !r.Answered() || check == nil || e.Trust == Unanswered {
		return r, nil
	}
	r.Reason, err = check(ctx, e.Case, e.Answer, r.Output)
	if r.Reason != "" {
		r.Verdict = WA
	}
	return r, err
}

// RunAll runs cases in parallel, but for the stored ones that have been run.
func (t *Campaign) RunAll(ctx context.Context, cases []TestCase) ([]Run, error) {
	runs := make([]Run, len(cases))
	var group errgroup.Group
	group.SetLimit(t.session.Workers.count)
	for i, e := range cases {
		earlier, known := t.storedRuns[keyOf(e.Case)]
		if isDiscredited := earlier.Warm && t.freshOnly.Load(); known && !isDiscredited {
			runs[i] = earlier
			continue
		}
		group.Go(func() (err error) {
			runs[i], err = t.Run(ctx, e, Quick)
			return err
		})
	}
	return runs, group.Wait()
}

package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/i18n"
)

// A Campaign is the testing of one solver.
type Campaign struct {
	// Watch, if not nil, is told what is under way. It is called from several goroutines.
	Watch func(doing i18n.Message)
	Tally

	session *Session
	solver  Solver
	guide   Guide
	clock   clock
	warm    WarmGuard

	mu            sync.Mutex
	seen          seenInputs  // those that are counted in Cases
	earlierRuns   map[key]Run // kept for analyzers to reuse
	passed        []Run       // the first passes, if runs share their state
	contradiction *Contradiction
	records       records
	// hasEvidence is set once a generated case or one of the problem's own tests has been
	// compared. A pass can then stand although other cases were discarded.
	hasEvidence    bool
	firstDiscarded error
	// outputVaries is set once a run has printed something other than firstOutput.
	firstOutput  *string
	outputVaries bool
	// mayBeEmpty is set once a case that has an answer has had an empty answer or output.
	mayBeEmpty bool
}

// NewCampaign returns a campaign that has run nothing yet. Without a guide, it generates no cases.
func (s *Session) NewCampaign(solver Solver, guide Guide) *Campaign {
	return &Campaign{
		session:     s,
		solver:      solver,
		guide:       guide,
		clock:       clock{updated: time.Now()},
		seen:        seenInputs{},
		earlierRuns: map[key]Run{},
	}
}

// Report implements [Runner].
func (c *Campaign) Report(doing i18n.Message) {
	if c.Watch != nil {
		c.Watch(doing)
	}
}

// Run runs one case when a worker is free, and judges it. A failure that it returns is not
// confirmed yet: see [Campaign.Try].
func (c *Campaign) Run(ctx context.Context, tc TestCase, request Request) (Run, error) {
	return c.makeAndRun(ctx, planOf(tc, request))
}

// rerun runs the case of an earlier run, with the answer that it had then.
func (c *Campaign) rerun(ctx context.Context, earlier Run, mode Mode) (Run, error) {
	return c.Run(ctx, earlier.TestCase, Request{Mode: mode, Need: Needless})
}

// RunAll runs small cases in parallel, each with its answer if the oracle gives one quickly.
// An oracle that is too slow on one is not asked about the rest. It reuses the runs of the suite.
func (c *Campaign) RunAll(ctx context.Context, cases []TestCase) ([]Run, error) {
	runs := make([]Run, len(cases))
	var oracleWasSlow atomic.Bool
	var group errgroup.Group
	group.SetLimit(c.session.Workers.count)
	for i, tc := range cases {
		if earlier, isKnown := c.earlierRuns[keyOf(tc.Case)]; isKnown && c.warm.Trusts(earlier.Outcome) {
			runs[i] = earlier
			continue
		}
		group.Go(func() (err error) {
			request := Request{Need: Wanted, Effort: ShortEffort}
			if oracleWasSlow.Load() {
				request.Need = Needless
			}
			runs[i], err = c.Run(ctx, tc, request)
			if why := runs[i].unanswered; why != nil && why.WasSlow() {
				oracleWasSlow.Store(true)
			}
			return err
		})
	}
	return runs, group.Wait()
}

// makeAndRun holds a worker while it makes a case, answers it and runs it.
func (c *Campaign) makeAndRun(ctx context.Context, plan *Plan) (Run, error) {
	request, workers := plan.Request, 1
	if request.Mode == Alone {
		workers = c.session.Workers.count
	}
	if c.session.Problem.Checker == nil {
		request.Need = Needless
	}
	var r Run
	alone, err := c.hold(ctx, workers, func() (err error) {
		started := time.Now()
		var answerTook time.Duration
		if r.TestCase, err = plan.makeUntil(ctx); err == nil {
			r.TestCase, answerTook, err = c.session.Prepare(ctx, r.TestCase, request)
		}
		if err == nil {
			r, err = c.solve(ctx, r.TestCase, request.Mode)
		}
		r.AnswerTook, r.Took = answerTook, time.Since(started)
		return err
	})
	r.Alone = alone
	return r, err
}

// solve runs the solver on a case that is prepared, and judges the outcome.
func (c *Campaign) solve(ctx context.Context, tc TestCase, mode Mode) (Run, error) {
	run := func(mode Mode) (Outcome, error) { return c.solver.Solve(ctx, tc.Case, mode) }
	agree := func(warm, fresh Outcome) bool {
		warmRun, warmErr := c.judge(ctx, tc, warm)
		freshRun, freshErr := c.judge(ctx, tc, fresh)
		return warmErr == nil && freshErr == nil && warmRun.Agrees(freshRun)
	}
	// A failure is not repeated here, since most come up while shrinking. See [Campaign.reproduce].
	outcome, err := c.warm.Run(mode, run, WarmRule{Agree: agree})
	if err != nil {
		return Run{TestCase: tc}, err
	}
	c.noteOutput(outcome.Output)
	return c.judge(ctx, tc, outcome)
}

func (c *Campaign) noteOutput(output string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.firstOutput == nil:
		c.firstOutput = &output
	case !c.outputVaries:
		c.outputVaries = !SameTokens(*c.firstOutput, output)
	}
}

// AlwaysPrintedTheSame reports whether every run so far has printed the same tokens.
func (c *Campaign) AlwaysPrintedTheSame() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.outputVaries
}

func (c *Campaign) judge(ctx context.Context, tc TestCase, outcome Outcome) (r Run, err error) {
	// A slow program may have been on its way through a long answer.
	if outcome.WasFlooding && !isWithinAnswer(outcome.Output, tc) {
		outcome.Ending = Flooded
	}
	r = Run{TestCase: tc, Outcome: outcome, Verdict: outcome.Ending.Verdict()}
	p := c.session.Problem
	r.IsChecked = p.CanCheck(tc) && (r.Answered() || r.Conversation != nil)
	switch {
	case !r.Answered() || p.Checker == nil:
	case r.IsChecked:
		c.noteEmptiness(r)
		r.Mismatch, err = p.Checker(ctx, tc, r.Output)
	default:
		r.Mismatch = c.checkEmptiness(r)
	}
	if r.Mismatch != nil {
		r.Verdict = WA
	}
	return r, err
}

// noteEmptiness takes a run that is checked.
func (c *Campaign) noteEmptiness(r Run) {
	if r.Answer == "" || Trim(r.Output) == "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.mayBeEmpty = true
	}
}

// checkEmptiness is all that can be checked of an output whose answer is not known. It is wrong if
// it is empty, where many answers have been compared and none of those was.
func (c *Campaign) checkEmptiness(r Run) *Mismatch {
	const manyAnswers = 100
	isEmpty := Trim(r.Output) == ""
	c.mu.Lock()
	defer c.mu.Unlock()
	if isEmpty && !c.mayBeEmpty && c.Compared.Cases >= manyAnswers {
		return &Mismatch{Reason: i18n.M("It printed nothing, although none of the %d answers that were compared is empty.", c.Compared.Cases)}
	}
	return nil
}

// isWithinAnswer reports whether an output is no longer than a right one may be.
func isWithinAnswer(output string, tc TestCase) bool {
	const room = 2 // since a right output may have more white space than the answer
	return len(output) <= room*len(tc.Answer)
}

// hold does a job with so many workers, and keeps the campaign's clock.
func (c *Campaign) hold(ctx context.Context, workers int, job func() error) (alone bool, err error) {
	c.clock.change(+1, 0)
	defer c.clock.change(-1, 0)
	return c.session.Workers.do(ctx, workers, func() error {
		c.clock.change(-1, +workers)
		defer c.clock.change(+1, -workers)
		return job()
	})
}

func (c *Campaign) hasSeen(input key) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.seen[input]
}

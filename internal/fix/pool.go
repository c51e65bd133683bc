package fix

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refute/refute/internal/engine"
)

// casesToJudge is how many generated cases an edit must pass, if the oracle is quick enough.
const casesToJudge = 1000

// A pool is the generated cases that every edit is judged on, with their answers. It is filled by
// a campaign that has no program to run, for which it is the [engine.Guide].
type pool struct {
	cases    []engine.TestCase
	costs    []time.Duration // roughly, of running each case
	answered int
	// isComplete is set once no more cases will come, and hasAllInputs if the problem has no more.
	isComplete, hasAllInputs bool

	campaign *engine.Campaign
	guide    engine.Guide
	// wantsLargest is set for the last filling.
	wantsLargest bool
	// wanted is how many ordinary cases the filling under way ends with. The guide numbers its plans from 0,
	// and earlier fillings have used plannedBefore of those numbers.
	wanted, planned, plannedBefore int
	timeLeft                       time.Duration
	deadline                       time.Time
	isPaused                       atomic.Bool
	// largest counts the cases that were planned after the ordinary ones, which ended at largestSince.
	largest      int
	largestSince time.Time
}

func newPool(session *engine.Session, source string, budget time.Duration) *pool {
	const shareOfBudget = 0.3
	p := &pool{timeLeft: time.Duration(shareOfBudget * float64(budget))}
	// Another seed than the campaign's gives other cases than the program has passed.
	p.guide = session.Problem.Inputs.NewGuide(engine.GuideOptions{
		Purpose: engine.ForRecheck, Seed: session.Seed + 1, Source: source, Stored: session.Stored,
	})
	p.isComplete = p.guide == nil || session.Problem.Oracle.Kind() == engine.Missing
	p.campaign = session.WithoutEnd().NewCollector(p)
	return p
}

// start adds the first few cases. A slow answer is not worth the wait yet.
func (p *pool) start(ctx context.Context) {
	const shareOfTime = 8
	ctx, cancel := context.WithTimeout(ctx, p.timeLeft/shareOfTime)
	defer cancel()
	p.fill(ctx, casesToScreen, false)
}

// fillDuring adds ordinary cases for as long as other work takes, on the workers that it leaves free.
func (p *pool) fillDuring(ctx context.Context, work func()) {
	const grace = 100 * time.Millisecond // for the runs under way, since ending one costs its server
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var filling sync.WaitGroup
	filling.Go(func() { p.fill(ctx, casesToJudge, false) })
	work()
	p.isPaused.Store(true)
	defer time.AfterFunc(grace, cancel).Stop()
	filling.Wait()
	p.isPaused.Store(false)
}

// complete adds all the cases that are still missing.
func (p *pool) complete(ctx context.Context) { p.fill(ctx, casesToJudge, true) }

// fill adds ordinary cases until there are so many, or until the pool's time is up, and then perhaps the largest.
func (p *pool) fill(ctx context.Context, wanted int, wantsLargest bool) {
	if p.isComplete {
		return
	}
	p.wanted, p.wantsLargest = wanted, wantsLargest
	p.plannedBefore, p.deadline = p.planned, time.Now().Add(p.timeLeft)
	_, _ = p.campaign.Explore(ctx) // if the oracle fails, there are fewer cases, and the report says how many
	p.timeLeft = time.Until(p.deadline)
	p.isComplete = wantsLargest && ctx.Err() == nil
}

// The progress that a guide is told. It plans its largest cases near the end.
const ordinaryProgress, nearTheEnd = 0, 0.99

// Plan implements [engine.Guide].
func (p *pool) Plan(int, float64) *engine.Plan {
	const minLargest, maxLargest, timeForLargest = 2, 8, 50 * time.Millisecond
	progress := float64(ordinaryProgress)
	if len(p.cases) >= p.wanted || time.Now().After(p.deadline) || p.isPaused.Load() {
		if p.largest == 0 {
			p.largestSince = time.Now()
		}
		hasEnoughLargest := p.largest == maxLargest || p.largest >= minLargest && time.Since(p.largestSince) > timeForLargest
		if !p.wantsLargest || hasEnoughLargest {
			return nil
		}
		progress = nearTheEnd
		p.largest++
	}
	plan := p.guide.Plan(p.planned, progress)
	if plan == nil {
		p.hasAllInputs = p.hasAllInputs || progress == ordinaryProgress
		return nil
	}
	p.planned++
	return plan
}

// Learn implements [engine.Guide].
func (p *pool) Learn(i int, r engine.Run, err error) {
	p.guide.Learn(p.plannedBefore+i, r, err)
	if err != nil {
		return
	}
	p.cases = append(p.cases, r.TestCase)
	const negligible = 3 * time.Millisecond // such cases stay in their order, which is varied
	p.costs = append(p.costs, max(r.AnswerTook+timePerByte*time.Duration(len(r.Case.String())), negligible))
	if r.IsChecked {
		p.answered++
	}
}

func (p *pool) cheapestFirst() engine.Replay {
	order := make([]int, len(p.cases))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.costs[a], p.costs[b]) })
	var cases engine.Replay
	for _, i := range order {
		cases = append(cases, p.cases[i])
	}
	return cases
}

package engine

import (
	"cmp"
	"time"
)

// A supply is the numbered cases that a sweep goes through. The campaign's lock is held
// while its methods run.
type supply interface {
	// plan returns nil at the end.
	plan(number int) *Plan
	learn(number int, r Run, err error)
	// storedLeft is how many stored cases remain once so many of its own have been run.
	storedLeft(run int) int
}

type storedCases struct {
	campaign *Campaign
	// startsQuickly is set once a fresh run has shown that warm ones would save nothing.
	startsQuickly bool
}

const (
	// freshEvery is how often a case of a suite is run fresh all the same.
	freshEvery = 20
	quickStart = 4 * time.Millisecond
)

func (s *storedCases) plan(number int) *Plan {
	tc := s.campaign.session.Stored[number]
	request := Request{Mode: Fresh, Need: Wanted}
	if isSpotCheck := number%freshEvery == 0; tc.Origin == Suite && !isSpotCheck && !s.startsQuickly {
		request.Mode = Quick
	}
	return planOf(tc, request)
}

func planOf(tc TestCase, request Request) *Plan {
	return &Plan{Make: func() (TestCase, error) { return tc, nil }, Request: request}
}

func (s *storedCases) learn(_ int, r Run, err error) {
	if err != nil || !r.Answered() {
		return
	}
	if !r.Warm && r.CPU < quickStart {
		s.startsQuickly = true
	}
	if r.Origin == Suite {
		s.campaign.earlierRuns[keyOf(r.Case)] = r
	}
	if r.Origin == Packaged && r.IsChecked {
		s.campaign.hasEvidence = true
	}
}

func (s *storedCases) storedLeft(run int) int { return len(s.campaign.session.Stored) - run }

type generatedCases struct {
	campaign     *Campaign
	workedBefore time.Duration
}

func (g generatedCases) plan(i int) *Plan {
	planned := g.campaign.guide.Plan(i, g.progress(i))
	if planned == nil {
		return nil
	}
	makeNew := func() (TestCase, error) {
		tc, err := planned.Make()
		if err != nil {
			return tc, err
		}
		tc.Name = cmp.Or(tc.Name, generatedName(i))
		if g.campaign.hasSeen(keyOf(tc.Case)) {
			return tc, ErrRepeated
		}
		return tc, nil
	}
	return &Plan{Make: makeNew, Request: planned.Request, MayBeAbandoned: planned.MayBeAbandoned}
}

// progress is the share of the count or of the budget that is used before case i.
func (g generatedCases) progress(i int) float64 {
	s := g.campaign.session
	if s.Count != ByBudget {
		return float64(i) / float64(s.Count)
	}
	worked := g.campaign.clock.read().worked - g.workedBefore
	return worked.Seconds() / float64(s.Workers.count) / s.Budget.Seconds()
}

func (g generatedCases) learn(i int, r Run, err error) {
	if err == nil && (r.HasAnswer() || !g.campaign.session.Problem.Oracle.Kind().HasAnswers()) {
		g.campaign.hasEvidence = true
	}
	g.campaign.guide.Learn(i, r, err)
}

func (generatedCases) storedLeft(int) int { return 0 }

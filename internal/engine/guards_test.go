package engine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// Each test here fails if one guard against a false verdict is switched off.

func TestAnExactOracleConfirmsTheFinalCaseOnly(t *testing.T) {
	var confirmed []int
	bug := errors.New("the two solvers differ")
	p := doubling()
	p.Oracle = fakeOracle{solver: wrongFrom(50), isExact: true, confirm: func(n int) error {
		confirmed = append(confirmed, n)
		return bug
	}}
	_, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 5}), fake(right))
	if f != nil || !errors.Is(err, bug) || !slices.Equal(confirmed, []int{50}) {
		t.Errorf("got %+v and the error %v after confirming %v; want the oracle's error on 50", f, err, confirmed)
	}
}

// doubtfulWhere is an oracle that is wrong on some numbers, and finds that out when it confirms.
func doubtfulWhere(isWrong func(n int) bool) fakeOracle {
	solver := func(n int, mode Mode) Outcome {
		if isWrong(n) {
			return prints(-2)
		}
		return right(n, mode)
	}
	confirm := func(n int) error {
		if isWrong(n) {
			return &InconclusiveError{Reason: i18n.Verbatim("it overflows"), Case: number(n)}
		}
		return nil
	}
	return fakeOracle{solver: solver, confirm: confirm}
}

func TestAnOracleInDoubtShowsTheShrunkDifferenceAndBlamesNobody(t *testing.T) {
	p := doubling()
	p.Oracle = doubtfulWhere(func(n int) bool { return n >= 80 })
	_, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 3}), fake(right))
	if err != nil || f == nil || f.Inconclusive == nil || f.Case != number(80) || f.Answer != "-2" || f.Output != "160" {
		t.Errorf("got %+v, error %v; want both outputs on 80, and no verdict", f, err)
	}
}

func TestADoubtThatShrinkingRemovesLeavesAWrongAnswer(t *testing.T) {
	p := doubling()
	p.Oracle = doubtfulWhere(func(n int) bool { return n >= 80 })
	if f := wantWA(t, NewSession(p, NewWorkers(1), Options{Count: 3}), wrongFrom(30), 30); f.Inconclusive != nil {
		t.Errorf("it is still in doubt: %v", f.Inconclusive)
	}
}

func TestTooMuchOutputCountsOnlyIfTheAnswerIsKnownToFit(t *testing.T) {
	floodsOn := func(flooded int) fake {
		return func(n int, mode Mode) Outcome {
			if n == flooded {
				return Outcome{Ending: Flooded}
			}
			return right(n, mode)
		}
	}
	const fits, tooLong, unanswered = 7, 700_000, 8
	p := doubling()
	p.Oracle = fakeOracle{solver: floodsOn(unanswered)}
	for n, isBlamed := range map[int]bool{fits: true, tooLong: false, unanswered: false} {
		s := NewSession(p, NewWorkers(1), Options{Count: 1})
		s.Stored = []TestCase{{Case: number(n)}}
		if _, f, err := examine(t, s, floodsOn(n)); err != nil || (f != nil) != isBlamed {
			t.Errorf("on %d: got %+v, error %v", n, f, err)
		}
	}
}

func TestTheTallyTellsWhatWasCompared(t *testing.T) {
	p := doubling()
	p.Oracle = fakeOracle{solver: func(n int, mode Mode) Outcome {
		switch n {
		case 1, 101:
			return Outcome{Ending: OutOfTime}
		case 102, 103:
			return Outcome{Ending: Crashed}
		}
		return right(n, mode)
	}}
	s := NewSession(p, NewWorkers(1), Options{Count: 6})
	s.Stored = []TestCase{{Case: number(1)}, {Case: number(2)}, {Case: number(2)}}
	got := wantPass(t, s, fake(right)).Tally
	if got.Cases != 5 || got.Compared != (Extent{4, 105}) || got.Timed != (Extent{1, 1}) {
		t.Errorf("%+v; want 4 cases compared and 1 only timed", got)
	}
	if got.TooSlow != 1 || got.Crashed != 2 || got.FirstCrash.Case != number(102) {
		t.Errorf("%+v; want 1 slow case, and 2 crashes from 102 on", got)
	}
}

func TestOnlyLegalCasesWithAnAnswerEarnPoints(t *testing.T) {
	p := doubling()
	p.Inputs = numbers{isIllegal: func(n int) bool { return n == 2 }}
	p.Oracle = fakeOracle{solver: func(n int, mode Mode) Outcome {
		if n == 1 {
			return Outcome{Ending: OutOfTime}
		}
		return right(n, mode)
	}}
	s := NewSession(p, NewWorkers(1), Options{})
	for n := range 5 {
		s.Stored = append(s.Stored, TestCase{Case: number(n), Validity: Presumed})
	}
	cases, _ := s.Scorable(t.Context())
	if got := verdictsOf(t, newCampaign(s, wrongFrom(4)), cases); got != "[AC AC WA]" {
		t.Errorf("got %s; want 0 and 3 to pass, and 4 to fail", got)
	}
}

func verdictsOf(t *testing.T, c *Campaign, cases []TestCase) string {
	t.Helper()
	runs, err := c.RunEach(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	var verdicts []Verdict
	for _, r := range runs {
		verdicts = append(verdicts, r.Verdict)
	}
	return fmt.Sprint(verdicts)
}

func TestAfterThreeTimeoutsTheOtherCasesAreNotRun(t *testing.T) {
	var hangsOnOdd fake = func(n int, mode Mode) Outcome {
		if n%2 == 1 {
			return Outcome{Ending: OutOfTime}
		}
		return right(n, mode)
	}
	for _, workers := range []int{1, 2, 8} {
		var cases []TestCase
		for n := range 8 {
			cases = append(cases, TestCase{Case: number(n)})
		}
		campaign := newCampaign(NewSession(doubling(), NewWorkers(workers), Options{}), hangsOnOdd)
		if got := verdictsOf(t, campaign, cases); got != "[AC TLE AC TLE AC TLE  ]" {
			t.Errorf("%d workers: %s", workers, got)
		}
	}
}

func TestATrueFailureIsFoundAndShrunkBesideAnOracleInDoubt(t *testing.T) {
	p := doubling()
	p.Oracle = doubtfulWhere(func(n int) bool { return n == firstGenerated || n < 60 })
	wantWA(t, NewSession(p, NewWorkers(1), Options{Count: 9}), wrongFrom(firstGenerated+1), firstGenerated+1)

	p.Oracle = doubtfulWhere(func(n int) bool { return n < 60 })
	wantWA(t, NewSession(p, NewWorkers(1), Options{Count: 9}), wrongFrom(60), 60)
}

func TestAnIllegalCaseIsNeverRun(t *testing.T) {
	p := doubling()
	p.Inputs = numbers{isIllegal: func(n int) bool { return n < 70 || n == firstGenerated }}
	onlyLegal := fake(func(n int, _ Mode) Outcome {
		if n < 70 || n == firstGenerated {
			t.Errorf("it was run on %d", n)
		}
		return prints(-1)
	})
	s := NewSession(p, NewWorkers(1), Options{Count: 2})
	s.Stored = []TestCase{{Case: number(5)}, {Case: number(75)}}
	wantWA(t, s, onlyLegal, 70)
}

func TestAPresumedCaseIsValidatedBeforeItCounts(t *testing.T) {
	p := doubling()
	p.Inputs = numbers{isIllegal: func(n int) bool { return n <= 7 }}
	wrongOnSeven := fake(func(n int, mode Mode) Outcome {
		if n == 7 {
			return prints(-1)
		}
		return right(n, mode)
	})
	s := NewSession(p, NewWorkers(1), Options{Count: 1})
	s.Stored = []TestCase{{Name: "7.in", Case: number(7), Validity: Presumed}}
	if campaign := wantPass(t, s, wrongOnSeven); campaign.Invalid != 1 || campaign.FirstInvalid.Error() != "7.in: it is illegal" {
		t.Errorf("%+v; want the stored case named as illegal", campaign.Tally)
	}

	// A test that comes with its answer is legal, whatever a validator says.
	s.Stored[0].Answer, s.Stored[0].Trust = "14", Stated
	wantWA(t, s, wrongOnSeven, 7)
}

func TestThereIsNoPassIfNoCaseWasLegal(t *testing.T) {
	p := doubling()
	p.Inputs = numbers{isIllegal: func(int) bool { return true }}
	_, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 5}), fake(right))
	if f != nil || err == nil || !strings.Contains(err.Error(), "none of the generated cases is legal") {
		t.Errorf("got %+v, error %v", f, err)
	}
}

type promising struct{ numbers }

func (promising) Caveat(tc TestCase) i18n.Message {
	if tc.Origin.IsFromOutside() {
		return i18n.Message{}
	}
	return i18n.Verbatim("it may break a promise")
}

func TestOnlyAShrunkCaseGetsTheCaveat(t *testing.T) {
	p := doubling()
	p.Inputs = promising{}
	s := NewSession(p, NewWorkers(1), Options{})
	s.Stored = []TestCase{{Case: number(9), Origin: Given}}
	if f := wantWA(t, s, wrongFrom(9), 9); !f.Caveat.IsZero() {
		t.Errorf("the given case has the caveat %q", f.Caveat)
	}
	if f := wantWA(t, s, wrongFrom(5), 5); f.Caveat.IsZero() || f.Original.Origin != Given {
		t.Errorf("the shrunk case: %+v", f)
	}
}

func TestALimitCountsOnlyIfItIsPassedAlone(t *testing.T) {
	for _, ending := range []Ending{OutOfTime, Stalled, OutOfMemory} {
		synctest.Test(t, func(t *testing.T) {
			failsInCompany := fake(func(n int, mode Mode) Outcome {
				time.Sleep(time.Second) // so that the two workers overlap
				if n == firstGenerated && mode != Alone {
					return Outcome{Ending: ending}
				}
				return right(n, mode)
			})
			if campaign := wantPass(t, NewSession(doubling(), NewWorkers(2), Options{Count: 6}), failsInCompany); campaign.Cases != 6 {
				t.Errorf("%d cases were run, want all 6", campaign.Cases)
			}
		})
	}
}

func TestAWarmRunnerThatHidesAMistakeIsGivenUp(t *testing.T) {
	// The first cross-check agrees; a later one must not.
	for _, least := range []int{firstGenerated, firstGenerated + crossCheckEvery/2} {
		rightOnlyWhenWarm := warmWhenQuick(func(n int, mode Mode) Outcome {
			if mode == Quick {
				return right(n, mode)
			}
			return wrongFrom(least)(n, mode)
		})
		s := NewSession(doubling(), NewWorkers(1), Options{Count: 2 * crossCheckEvery})
		wantWA(t, s, rightOnlyWhenWarm, number(least))
	}
}

func TestAFailureOfTheWarmRunnerBlamesNobody(t *testing.T) {
	wrongOnlyWhenWarm := warmWhenQuick(func(n int, mode Mode) Outcome {
		if mode == Quick {
			return wrongFrom(firstGenerated+3)(n, mode)
		}
		return right(n, mode)
	})
	campaign := wantPass(t, NewSession(doubling(), NewWorkers(1), Options{Count: 9}), wrongOnlyWhenWarm)
	if campaign.Cases != 9 || campaign.WarmOnly != nil {
		t.Errorf("%+v; want 9 cases, and no doubt of the solver", campaign.Tally)
	}
}

func TestAWarmFailureThatNeverComesAgainIsNoted(t *testing.T) {
	runs := 0
	wrongOnce := warmWhenQuick(func(n int, mode Mode) Outcome {
		runs++
		if runs == 5 {
			return prints(-1)
		}
		return right(n, mode)
	})
	campaign := wantPass(t, NewSession(doubling(), NewWorkers(1), Options{Count: 9}), wrongOnce)
	if !slices.Equal(campaign.WarmOnly, []string{"generated/4"}) {
		t.Errorf("%+v; want the fourth case noted", campaign.Tally)
	}
}

func TestAWarmFailureIsRetriedInFreshRuns(t *testing.T) {
	runs := 0
	wrongEveryFifthRun := warmWhenQuick(func(n int, mode Mode) Outcome {
		runs++
		if runs%5 == 0 {
			return prints(-1)
		}
		return right(n, mode)
	})
	f := wantWA(t, NewSession(doubling(), NewWorkers(1), Options{Count: 4}), wrongEveryFifthRun, firstGenerated+3)
	if f.Warm || f.Contradiction == nil {
		t.Errorf("got %+v; want a fresh run and a contradiction", f)
	}
}

func TestTheShrunkCaseMustFailInAFreshRun(t *testing.T) {
	worseWhenWarm := warmWhenQuick(func(n int, mode Mode) Outcome {
		if mode == Quick && n < 60 {
			return prints(-1)
		}
		return wrongFrom(60)(n, mode)
	})
	wantWA(t, NewSession(doubling(), NewWorkers(1), Options{Count: 1}), worseWhenWarm, 60)
}

func TestStateThatOutlivesACallIsNoticed(t *testing.T) {
	largest := 0
	stale := fake(func(n int, mode Mode) Outcome {
		largest = max(largest, n)
		return right(largest, mode)
	})
	s := NewSession(doubling(), NewWorkers(1), Options{SharedState: true})
	s.Stored = []TestCase{{Case: number(1)}, {Case: number(9)}, {Case: number(5)}}
	if f := wantWA(t, s, stale, 5); f.Contradiction == nil {
		t.Errorf("got %+v; want a contradiction", f)
	}
}

func answered(n int) TestCase {
	return TestCase{Case: number(n), Answer: strconv.Itoa(2 * n), Trust: Confirmed}
}

func TestACaseThatTheReferenceFailsIsDiscarded(t *testing.T) {
	p := doubling()
	p.Oracle = fakeOracle{solver: fake(func(n int, mode Mode) Outcome {
		if n > firstGenerated+2 {
			return Outcome{Ending: OutOfTime}
		}
		return right(n, mode)
	})}
	s := NewSession(p, NewWorkers(2), Options{Count: 10})
	if campaign := wantPass(t, s, wrongFrom(firstGenerated+3)); campaign.Cases != 3 || campaign.Unanswered() != 7 {
		t.Errorf("%+v; want 3 cases and 7 discarded", campaign.Tally)
	}

	p.Oracle = fakeOracle{solver: fake(func(int, Mode) Outcome { return Outcome{Ending: Crashed} })}
	if _, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 3}), fake(right)); f != nil || err == nil {
		t.Errorf("with no answer at all: got %+v, error %v; want an error", f, err)
	}
}

func TestTheReferenceAnswersACaseOnceForAllCampaigns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var asked atomic.Int64
		p := doubling()
		p.Oracle = fakeOracle{solver: taking(time.Second, func(n int, mode Mode) Outcome {
			asked.Add(1)
			return right(n, mode)
		})}
		s := NewSession(p, NewWorkers(4), Options{Count: 2})
		var sideBySide sync.WaitGroup
		for range 2 {
			sideBySide.Go(func() { _, _ = newCampaign(s, fake(right)).Explore(t.Context()) })
		}
		sideBySide.Wait()
		wantPass(t, s, fake(right))
		if asked.Load() != 2 {
			t.Errorf("it was asked %d times about 2 cases", asked.Load())
		}
	})
}

func TestAFailureThatWarmRunsHideIsShrunkInFreshOnes(t *testing.T) {
	const steadyWhenWarm = 90 // so that the first cross-check agrees
	s := NewSession(doubling(), NewWorkers(1), Options{})
	campaign := newCampaign(s, warmWhenQuick(func(n int, mode Mode) Outcome {
		if mode == Quick || n == steadyWhenWarm {
			return right(n, mode)
		}
		return wrongFrom(60)(n, mode)
	}))
	_, _ = campaign.Run(t.Context(), answered(steadyWhenWarm), Request{})
	failure, _ := campaign.Run(t.Context(), answered(70), Request{Mode: Fresh})
	if f, err := campaign.Triage(t.Context(), failure); err != nil || f.Case != number(60) {
		t.Errorf("got %+v, error %v; want the case 60", f, err)
	}
}

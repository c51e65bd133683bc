package engine

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Each test here fails if one guard against a false verdict is switched off.

func TestNobodyIsBlamedOnTheFastSolversWord(t *testing.T) {
	p, dir := doubling(), t.TempDir()
	p.Fast = wrongFrom(50)
	_, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 5, SaveDir: dir}), fake(right))
	if f != nil || err == nil || !strings.Contains(err.Error(), "a bug in refute") {
		t.Errorf("got %+v, error %v; want an error that blames refute", f, err)
	}
	if saved, _ := os.ReadDir(dir); len(saved) > 0 {
		t.Errorf("saved %v", saved)
	}
}

func TestNobodyIsBlamedIfTheReferenceCannotConfirm(t *testing.T) {
	p := doubling()
	p.Fast, p.Reference = fake(right), fake(func(int, Mode) Outcome { return Outcome{Ending: Crashed} })
	if _, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 5}), wrongFrom(50)); f != nil || !IsLost(err) {
		t.Errorf("got %+v, error %v; want no answer", f, err)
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
			if trial := wantPass(t, NewSession(doubling(), NewWorkers(2), Options{Count: 6}), failsInCompany); trial.Cases != 6 {
				t.Errorf("%d cases were run, want all 6", trial.Cases)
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
	trial := wantPass(t, NewSession(doubling(), NewWorkers(1), Options{Count: 9}), wrongOnlyWhenWarm)
	if trial.Cases != 9 || trial.WarmOnly != nil {
		t.Errorf("%+v; want 9 cases, and no doubt of the solver", trial.Tally)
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
	trial := wantPass(t, NewSession(doubling(), NewWorkers(1), Options{Count: 9}), wrongOnce)
	if !slices.Equal(trial.WarmOnly, []string{"generated/4"}) {
		t.Errorf("%+v; want the fourth case noted", trial.Tally)
	}
}

func TestAWarmFailureIsChasedInFreshRuns(t *testing.T) {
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

func TestStateThatOutlivesACallIsNoticedAndNothingIsSaved(t *testing.T) {
	largest := 0
	stale := fake(func(n int, mode Mode) Outcome {
		largest = max(largest, n)
		return right(largest, mode)
	})
	s := NewSession(doubling(), NewWorkers(1), Options{SharedState: true, SaveDir: t.TempDir()})
	s.Stored = []TestCase{{Case: number(1)}, {Case: number(9)}, {Case: number(5)}}
	if f := wantWA(t, s, stale, 5); f.Contradiction == nil || f.Path != "" {
		t.Errorf("got %+v; want a contradiction, and nothing saved", f)
	}
}

func answered(n int) TestCase {
	return TestCase{Case: number(n), Answer: strconv.Itoa(2 * n), Trust: Confirmed}
}

func TestACaseThatTheReferenceFailsIsLost(t *testing.T) {
	p := doubling()
	p.Reference = fake(func(n int, mode Mode) Outcome {
		if n > firstGenerated+2 {
			return Outcome{Ending: OutOfTime}
		}
		return right(n, mode)
	})
	s := NewSession(p, NewWorkers(2), Options{Count: 10})
	if trial := wantPass(t, s, wrongFrom(firstGenerated+3)); trial.Cases != 3 || trial.Lost != 7 {
		t.Errorf("%+v; want 3 cases and 7 lost", trial.Tally)
	}

	p.Reference = fake(func(int, Mode) Outcome { return Outcome{Ending: Crashed} })
	if _, f, err := examine(t, NewSession(p, NewWorkers(1), Options{Count: 3}), fake(right)); f != nil || err == nil {
		t.Errorf("with no answer at all: got %+v, error %v; want an error", f, err)
	}
}

func TestTheReferenceAnswersACaseOnceForAllTrials(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var asked atomic.Int64
		p := doubling()
		p.Reference = taking(time.Second, func(n int, mode Mode) Outcome {
			asked.Add(1)
			return right(n, mode)
		})
		s := NewSession(p, NewWorkers(4), Options{Count: 2})
		var sideBySide sync.WaitGroup
		for range 2 {
			sideBySide.Go(func() { _, _ = s.NewCampaign(fake(right)).Explore(t.Context()) })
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
	trial := s.NewCampaign(warmWhenQuick(func(n int, mode Mode) Outcome {
		if mode == Quick || n == steadyWhenWarm {
			return right(n, mode)
		}
		return wrongFrom(60)(n, mode)
	}))
	_, _ = trial.Run(t.Context(), answered(steadyWhenWarm), Quick)
	failure, _ := trial.Run(t.Context(), answered(70), Fresh)
	if f, err := trial.Triage(t.Context(), failure); err != nil || f.Case != number(60) {
		t.Errorf("got %+v, error %v; want the case 60", f, err)
	}
}

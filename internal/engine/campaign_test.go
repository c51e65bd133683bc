package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

func TestAFailureIsShrunkAndItsAnswerConfirmed(t *testing.T) {
	f := wantWA(t, NewSession(doubling(), NewWorkers(2), Options{Count: 5}), wrongFrom(7), 7)
	if f.Answer != "14" || f.Trust != Confirmed || f.Original.Case != number(firstGenerated) {
		t.Errorf("got %+v", f)
	}
	if reason := f.Mismatch.Reason.String(); reason != "got -1, want 14" {
		t.Errorf("the reason is %q", reason)
	}
}

func TestAnalyzersRunInTheirPhases(t *testing.T) {
	noting := func(phase Phase, name string) Analyzer {
		return Analyzer{Phase: phase, Analyze: func(_ context.Context, f *Finding, _ Runner) {
			f.Clues = append(f.Clues, i18n.Verbatim(fmt.Sprint(name, " ", f.Case.Size())))
		}}
	}
	p := doubling()
	p.Analyzers = []Analyzer{noting(AfterShrinking, "after"), noting(BeforeShrinking, "before")}
	campaign, f, _ := examine(t, NewSession(p, NewWorkers(1), Options{Count: 1}), wrongFrom(7))
	campaign.Analyze(t.Context(), f, noting(AfterShrinking, "own"))
	if got := fmt.Sprint(f.Clues); got != "[before 100 after 7 own 7]" {
		t.Errorf("got %s", got)
	}
}

func TestShrinkingKeepsTheKindOfFailure(t *testing.T) {
	crashesWhenSmall := fake(func(n int, _ Mode) Outcome {
		if n < 40 {
			return Outcome{Ending: Crashed}
		}
		return prints(-1)
	})
	wantWA(t, NewSession(doubling(), NewWorkers(1), Options{Count: 1}), crashesWhenSmall, 40)
}

func TestTheFailureDoesNotDependOnTheWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		laterIsQuicker := fake(func(n int, mode Mode) Outcome {
			time.Sleep(time.Second / time.Duration(n))
			return wrongFrom(firstGenerated+11)(n, mode)
		})
		for _, workers := range []int{1, 2, 7} {
			campaign := newCampaign(NewSession(doubling(), NewWorkers(workers), Options{Count: 50}), laterIsQuicker)
			if failure, _ := campaign.Explore(t.Context()); failure.Name != "generated/12" || campaign.Cases != 12 {
				t.Errorf("%d workers: %s failed, after %d cases", workers, failure.Name, campaign.Cases)
			}
		}
	})
}

// taking makes every run of a solver last so long.
func taking(each time.Duration, solver fake) fake {
	return func(n int, mode Mode) Outcome {
		time.Sleep(each)
		return solver(n, mode)
	}
}

func TestTheBudgetIsSpentByAllWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(doubling(), NewWorkers(2), Options{Count: ByBudget, Budget: time.Second})
		if campaign := wantPass(t, s, taking(10*time.Millisecond, right)); campaign.Cases != 200 {
			t.Errorf("%d cases of 10 ms on two workers in a second", campaign.Cases)
		}
	})
}

func TestAClassmateThatHangsTakesNoTimeFromACampaign(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Alone it gets through 200 cases, and through 600 steps of shrinking.
		const smallest = firstGenerated + 190
		s := NewSession(doubling(), NewWorkers(2), Options{Count: ByBudget, Budget: time.Second})
		hangs := taking(500*time.Millisecond, func(int, Mode) Outcome { return Outcome{Ending: OutOfTime} })
		var classmate sync.WaitGroup
		defer classmate.Wait()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		classmate.Go(func() {
			campaign := newCampaign(s, hangs)
			for ctx.Err() == nil {
				_, _ = campaign.Try(ctx, TestCase{Case: number(1)}) // it only takes up the workers
			}
		})
		synctest.Wait()

		wrong := taking(10*time.Millisecond, wrongFrom(smallest))
		wantWA(t, s, wrong, smallest)
		s.Stored = []TestCase{{Case: number(smallest + 500)}}
		if f := wantWA(t, s, wrong, smallest); f.StoppedEarly {
			t.Error("shrinking was stopped early")
		}
	})
}

func TestShrinkingEndsInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := taking(700*time.Millisecond, wrongFrom(0))
		_, f, err := examine(t, NewSession(doubling(), NewWorkers(1), Options{Count: 1}), slow)
		const stepsInSixSeconds = 8
		if err != nil || !f.StoppedEarly || f.Case != number(firstGenerated-stepsInSixSeconds) {
			t.Errorf("got %+v, error %v", f, err)
		}
	})
}

// everyDistance shrinks by one, then by two, and so on, so that most candidates pass.
type everyDistance struct{ numbers }

func (everyDistance) Shrink(s *Shrinker, c problem.Case) problem.Case {
	lower := func(n number) (lower []number) {
		for distance := range n {
			lower = append(lower, n-1-distance)
		}
		return lower
	}
	return Repeatable(s, func(s *Shrinker) number { return Descend(s, c.(number), []Pass[number]{lower}) })
}

func TestMoreWorkersShrinkSoonerToTheSameCase(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wrongOnSome := taking(10*time.Millisecond, func(n int, mode Mode) Outcome {
			if slices.Contains([]int{firstGenerated, 71, 70, 33}, n) {
				return prints(-1)
			}
			return right(n, mode)
		})
		p := doubling()
		p.Inputs = everyDistance{}
		took := map[int]time.Duration{} // on the test's own clock
		for _, workers := range []int{1, 4} {
			started := time.Now()
			wantWA(t, NewSession(p, NewWorkers(workers), Options{Count: 1}), wrongOnSome, 33)
			took[workers] = time.Since(started)
		}
		if took[4] > took[1]/2 {
			t.Errorf("one worker took %v, and four %v", took[1], took[4])
		}
	})
}

// withSuite has two cases of the user's, and a suite of the cases 0 to 59. Those from 50 on are slow.
func withSuite() *Session {
	s := NewSession(doubling(), NewWorkers(1), Options{})
	s.Stored = []TestCase{{Case: number(70), Origin: Given}, {Case: number(71), Origin: Saved}}
	for n := range 60 {
		tc := answered(n)
		tc.Origin = Suite
		if n >= 50 {
			tc.Origin = SlowSuite
		}
		s.Stored = append(s.Stored, tc)
	}
	return s
}

func TestMostOfASuiteRunsWarm(t *testing.T) {
	var fresh []int
	slowToStart := warmWhenQuick(func(n int, mode Mode) Outcome {
		o := right(n, mode)
		if mode == Fresh {
			fresh, o.CPU = append(fresh, n), 100*time.Millisecond
		}
		return o
	})
	campaign := withSuite().NewCampaign(slowToStart, nil)
	var progress []string
	campaign.Watch = func(doing i18n.Message) { progress = append(progress, doing.String()) }
	if failure, err := campaign.Explore(t.Context()); failure != nil || err != nil {
		t.Fatal(failure, err)
	}
	// The user's own cases, the first cross-check, every twentieth case, and the slow ones.
	if want := []int{70, 71, 0, 18, 38, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59}; !slices.Equal(fresh, want) {
		t.Errorf("fresh runs: %v, want %v", fresh, want)
	}
	if progress[0] != "1 case, and 61 stored ones to go" || progress[len(progress)-1] != "62 cases" {
		t.Errorf("the progress: %q", progress)
	}
}

func TestASolverThatStartsQuicklyRunsItsSuiteFresh(t *testing.T) {
	wrongOnlyFreshOnOne := warmWhenQuick(func(n int, mode Mode) Outcome {
		if n == 7 && mode != Quick {
			return prints(-1)
		}
		return right(n, mode)
	})
	wantWA(t, withSuite(), wrongOnlyFreshOnOne, 7)
}

func TestALongRunRemembersOnlySoMuch(t *testing.T) {
	const cases = maxRemembered + 1000
	s := NewSession(doubling(), NewWorkers(1), Options{Count: cases})
	campaign := wantPass(t, s, fake(right))
	if campaign.Cases != cases || len(campaign.seen) > maxRemembered || len(s.answers.entries) > loneCacheBytes/bytesPerEntry {
		t.Errorf("%d cases, %d remembered, %d answers kept", campaign.Cases, len(campaign.seen), len(s.answers.entries))
	}
}

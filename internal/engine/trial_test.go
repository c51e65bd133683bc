package engine

import (
	"context"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/refute/refute/problem"
)

func TestAFailureIsShrunkAndSaved(t *testing.T) {
	s := NewSession(doubling(), NewWorkers(2), Options{Count: 5, SaveDir: t.TempDir()})
	f := wantWA(t, s, wrongFrom(7), 7)
	answer, err := os.ReadFile(strings.TrimSuffix(f.Path, ".in") + ".ans")
	if string(answer) != "14\n" || f.Original.Case != number(firstGenerated) || f.Reason != "got -1, want 14" {
		t.Errorf("saved the answer %q (%v) of %+v", answer, err, f)
	}
	saved, faulty, err := s.LoadSaved(t.Context())
	if len(saved) != 1 || saved[0].Case != number(7) || faulty != nil || err != nil {
		t.Errorf("read back %v, faulty %v, error %v", saved, faulty, err)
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
			trial := NewSession(doubling(), NewWorkers(workers), Options{Count: 50}).NewCampaign(laterIsQuicker)
			if failure, _ := trial.Explore(t.Context()); failure.Name != "generated/12" || trial.Cases != 12 {
				t.Errorf("%d workers: %s failed, after %d cases", workers, failure.Name, trial.Cases)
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
		if trial := wantPass(t, s, taking(10*time.Millisecond, right)); trial.Cases != 200 {
			t.Errorf("%d cases of 10 ms on two workers in a second", trial.Cases)
		}
	})
}

func TestAClassmateThatHangsTakesNoTimeFromATrial(t *testing.T) {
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
			trial := s.NewCampaign(hangs)
			for ctx.Err() == nil {
				_, _ = trial.Try(ctx, TestCase{Case: number(1)}) // it only takes up the workers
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
	lower := func(n number) iter.Seq[number] {
		return func(yield func(number) bool) {
			for distance := range n {
				if !yield(n - 1 - distance) {
					return
				}
			}
		}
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

// withSuite has the cases 0 to 59, of which those from 10 to 19 are costly.
func withSuite() *Session {
	p := doubling()
	p.Suite = func() (suite []TestCase) {
		for n := range 60 {
			suite = append(suite, answered(n))
		}
		return suite
	}
	p.IsCostly = func(c problem.Case) bool { return c.Size()/10 == 1 }
	s := NewSession(p, NewWorkers(1), Options{})
	s.Stored = []TestCase{answered(70), answered(71)}
	s.AddSuite()
	s.PutCostlyLast()
	return s
}

func TestMostOfASuiteRunsWarmAndItsCostlyCasesLast(t *testing.T) {
	var fresh []int
	slowToStart := warmWhenQuick(func(n int, mode Mode) Outcome {
		o := right(n, mode)
		if mode == Fresh {
			fresh, o.CPU = append(fresh, n), 100*time.Millisecond
		}
		return o
	})
	trial := withSuite().NewCampaign(slowToStart)
	var left []int
	trial.Watch = func(p Progress) { left = append(left, p.StoredLeft) }
	if failure, err := trial.Explore(t.Context()); failure != nil || err != nil {
		t.Fatal(failure, err)
	}
	// The user's own cases, the first cross-check, every twentieth case, and the costly ones.
	if want := []int{70, 71, 0, 28, 48, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19}; !slices.Equal(fresh, want) {
		t.Errorf("fresh runs: %v, want %v", fresh, want)
	}
	if left[0] != 61 || left[len(left)-1] != 0 {
		t.Errorf("the cases to go: %v", left)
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
	trial := wantPass(t, s, fake(right))
	if trial.Cases != cases || len(trial.seen) > maxRemembered || len(s.reference.answers) > loneCacheBytes/bytesPerEntry {
		t.Errorf("%d cases, %d remembered, %d answers kept", trial.Cases, len(trial.seen), len(s.reference.answers))
	}
}

package engine

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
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
			trial := NewSession(doubling(), NewWorkers(workers), Options{Count: 50}).NewTrial(laterIsQuicker)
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
		s := NewSession(doubling(), NewWorkers(2), Options{Count: -1, Budget: time.Second})
		if trial := wantPass(t, s, taking(10*time.Millisecond, right)); trial.Cases != 200 {
			t.Errorf("%d cases of 10 ms on two workers in a second", trial.Cases)
		}
	})
}

func TestAClassmateThatHangsTakesNoTimeFromATrial(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Alone it gets through 200 cases, and through 600 steps of shrinking.
		const smallest = firstGenerated + 190
		s := NewSession(doubling(), NewWorkers(2), Options{Count: -1, Budget: time.Second})
		hangs := taking(500*time.Millisecond, func(int, Mode) Outcome { return Outcome{Ending: OutOfTime} })
		var classmate sync.WaitGroup
		defer classmate.Wait()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		classmate.Go(func() {
			trial := s.NewTrial(hangs)
			for ctx.Err() == nil {
				_, _ = trial.Try(ctx, Example{Case: number(1)}) // it only takes up the workers
			}
		})
		synctest.Wait()

		wrong := taking(10*time.Millisecond, wrongFrom(smallest))
		wantWA(t, s, wrong, smallest)
		s.Stored = []Example{{Case: number(smallest + 500)}}
		if f := wantWA(t, s, wrong, smallest); f.StoppedEarly {
			t.Error("shrinking was stopped early")
		}
	})
}

func TestShrinkingEndsInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, f, err := examine(t, NewSession(doubling(), NewWorkers(1), Options{Count: 1}), taking(700*time.Millisecond, wrongFrom(0)))
		const stepsInSixSeconds = 8
		if err != nil || !f.StoppedEarly || f.Case != number(firstGenerated-stepsInSixSeconds) {
			t.Errorf("got %+v, error %v", f, err)
		}
	})
}

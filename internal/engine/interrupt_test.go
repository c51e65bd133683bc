package engine

import (
	"context"
	"errors"
	"testing"

	"github.com/refute/refute/internal/i18n"
)

func TestAbandonedWorkFinishesItsGuardedCallAndMakesNoOther(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hasReturned, hasEnded := make(chan struct{}), make(chan struct{})
	calls := 0
	RunOrAbandon(ctx, func(guarded Guarded) {
		defer close(hasEnded)
		guarded(func() {
			cancel()
			calls++
		})
		<-hasReturned
		guarded(func() { calls++ })
	})
	callsAtReturn := calls
	close(hasReturned)
	<-hasEnded
	if callsAtReturn != 1 || calls != 1 {
		t.Errorf("there were %d calls at the return, and %d in the end", callsAtReturn, calls)
	}
}

// A hangingOracle confirms only the first generated case. On any other it waits until it is stopped.
type hangingOracle struct{ fakeOracle }

func (hangingOracle) Confirm(ctx context.Context, tc TestCase) error {
	if tc.Case.Size() != firstGenerated {
		<-ctx.Done()
	}
	return ctx.Err()
}

func TestAnInterruptionDoesNotWaitForAnOracleThatHangs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := doubling()
	p.Oracle = hangingOracle{fakeOracle{solver: right}}
	solver := fake(func(n int, _ Mode) Outcome {
		if n == firstGenerated-5 {
			cancel()
		}
		return prints(-1)
	})
	campaign := newCampaign(NewSession(p, NewWorkers(1), Options{Count: 1}), solver)
	failure, err := campaign.Explore(ctx)
	if failure == nil {
		t.Fatal(err)
	}
	f, err := campaign.Triage(ctx, *failure)
	if err != nil || f.Case != number(firstGenerated) || !f.StoppedEarly {
		t.Errorf("got %+v, error %v; want the case that was confirmed", f, err)
	}
}

func TestAnalyzersAskASlowOracleOnce(t *testing.T) {
	cases := []TestCase{{Case: number(1)}, {Case: number(2)}, {Case: number(3)}}
	probeAll := ClueAnalyzer(func(_ Run, probe Probe) []i18n.Message {
		for _, tc := range cases {
			_, _ = probe(tc.Case)
		}
		return nil
	})
	for name, analyze := range map[string]func(*Campaign){
		"RunAll": func(c *Campaign) { _, _ = c.RunAll(t.Context(), cases) },
		"clues": func(c *Campaign) {
			probeAll.Analyze(t.Context(), &Finding{Run: Run{TestCase: TestCase{Case: number(4)}, Verdict: WA}}, c)
		},
	} {
		asked, p := 0, doubling()
		p.Oracle = fakeOracle{solver: func(int, Mode) Outcome {
			asked++
			return Outcome{Ending: OutOfTime}
		}}
		analyze(newCampaign(NewSession(p, NewWorkers(1), Options{}), fake(right)))
		if asked != 1 {
			t.Errorf("%s asked %d times", name, asked)
		}
	}
}

func TestAnInterruptionDoesNotWaitForClues(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	endless := ClueAnalyzer(func(Run, Probe) []i18n.Message {
		cancel()
		<-t.Context().Done()
		return []i18n.Message{i18n.Verbatim("too late")}
	})
	f := &Finding{Run: Run{TestCase: TestCase{Case: number(1)}, Verdict: WA}}
	endless.Analyze(ctx, f, newCampaign(NewSession(doubling(), NewWorkers(1), Options{}), fake(right)))
	if f.Clues != nil {
		t.Errorf("got the clues %v", f.Clues)
	}
}

// An endlessGuide plans a case that is never finished, and calls begin when it is begun.
type endlessGuide struct {
	Numbered
	begin func()
	never <-chan struct{}
}

func (g endlessGuide) Plan(int, float64) *Plan {
	return &Plan{MayBeAbandoned: true, Make: func() (TestCase, error) {
		g.begin()
		<-g.never
		return TestCase{Case: number(1)}, nil
	}}
}

func TestAnInterruptionDoesNotWaitForALargeCase(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	guide := endlessGuide{begin: cancel, never: t.Context().Done()}
	campaign := NewSession(doubling(), NewWorkers(1), Options{Count: 1}).NewCampaign(fake(right), guide)
	if failure, err := campaign.Explore(ctx); failure != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, error %v", failure, err)
	}
}

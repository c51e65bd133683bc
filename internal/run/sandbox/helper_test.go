package sandbox

import (
	"testing"
	"time"
)

func TestLoadIsToldFromSleep(t *testing.T) {
	const samples = 6000
	limits := Limits{CPU: time.Second, Idle: time.Second}
	for _, c := range []struct {
		why string
		// Between two samples, so much time passes and the program gets so much CPU time.
		gap, cpu time.Duration
		// idleEvery says how often a sample finds it idle. It is 0 for never.
		idleEvery int
		want      Limit
	}{
		{"it computes", tick, tick, 0, CPULimit},
		{"it gets a hundredth of a processor", tick, tick / 100, 0, NoLimit},
		{"the helper is kept waiting too, and finds it idle now and then", 2 * time.Second, tick / 100, 1000, NoLimit},
		{"it sleeps", tick, 0, 1, IdleLimit},
		{"it sleeps while the helper is kept waiting", 2 * time.Second, 0, 1, IdleLimit},
		{"it seems busy and gets nowhere", tick, 0, 0, IdleLimit},
	} {
		r, got := run{limits: limits}, NoLimit
		for i := 1; i <= samples && got == NoLimit; i++ {
			isIdle := c.idleEvery > 0 && i%c.idleEvery == 0
			r.add(sample{cpu: r.cpu + c.cpu, busy: !isIdle}, r.last.Add(c.gap))
			got = r.passedLimit(0, 0)
		}
		if got != c.want {
			t.Errorf("%s: got the limit %d, want %d", c.why, got, c.want)
		}
	}
}

package engine

import "sync/atomic"

// A WarmGuard decides how far the warm runs of one program are trusted. A warm run reuses a
// process, which is much quicker, but a few programs behave differently there.
//
// The guard repeats some warm runs in a fresh process: all of them until one has agreed,
// then one in [crossCheckEvery], and each one that looks suspicious. After a single
// disagreement, every run is fresh. Its zero value is ready, and it is safe for concurrent use.
type WarmGuard struct {
	warmRuns     atomic.Int64
	hasAgreed    atomic.Bool
	hasDisagreed atomic.Bool
}

const crossCheckEvery = 512

// A WarmRule says what matters in the runs of one kind of program.
type WarmRule struct {
	// Agree reports whether two runs on the same input did the same.
	Agree func(warm, fresh Outcome) bool
	// IsSuspicious, if not nil, picks the warm runs that never count without a fresh one.
	IsSuspicious func(warm Outcome) bool
}

// Run returns the outcome of run, which it calls again if a warm run is to be checked.
func (g *WarmGuard) Run(mode Mode, run func(Mode) (Outcome, error), rule WarmRule) (Outcome, error) {
	if g.hasDisagreed.Load() {
		mode = max(mode, Fresh)
	}
	warm, err := run(mode)
	if err != nil || !warm.Warm {
		return warm, err
	}
	isSuspicious := rule.IsSuspicious != nil && rule.IsSuspicious(warm)
	isDue := g.warmRuns.Add(1)%crossCheckEvery == 0 || !g.hasAgreed.Load()
	if !isSuspicious && !isDue {
		return warm, nil
	}
	fresh, err := run(Fresh)
	switch {
	case err != nil:
	case !rule.Agree(warm, fresh):
		g.hasDisagreed.Store(true)
	case !isSuspicious:
		g.hasAgreed.Store(true)
	}
	return fresh, err
}

// Compare takes note of two runs of one case that were made for another reason, and reports
// whether the warm one can be trusted. It may be a fresh run too.
func (g *WarmGuard) Compare(warm, fresh Run) (agree bool) {
	if warm.Warm && !warm.Agrees(fresh) {
		g.hasDisagreed.Store(true)
		return false
	}
	return true
}

// Trusts reports whether an earlier outcome still counts.
func (g *WarmGuard) Trusts(o Outcome) bool { return !o.Warm || !g.hasDisagreed.Load() }

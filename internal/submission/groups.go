package submission

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/refute/refute/internal/engine"
)

// A behaviour is a hash of the cases that a submission has failed, and of its wrong outputs.
type behaviour [sha256.Size]byte

func (b *behaviour) add(r engine.Run) {
	if r.Verdict == engine.AC {
		return
	}
	var tokens []string
	if r.Verdict == engine.WA {
		tokens = strings.Fields(r.Output)
	}
	*b = sha256.Sum256(fmt.Appendln(b[:], r.Case, r.Verdict, tokens))
}

// observe adds to the submission's behaviour on some short cases, which are the same for all.
func (a *attempt) observe(ctx context.Context) {
	for _, tc := range a.commonCases() {
		r, err := a.campaign.Run(ctx, tc, engine.Request{Effort: engine.ShortEffort})
		if err == nil {
			a.behaviour.add(r)
		}
		if isSlow := r.Verdict == engine.TLE || r.Verdict == engine.OLE; isSlow || ctx.Err() != nil {
			return
		}
	}
}

func (s *Session) findCommonCases() []engine.TestCase {
	const count, maxBytes = 60, 2000
	return slices.DeleteFunc(s.easyCases(count), func(tc engine.TestCase) bool { return len(tc.Case.String()) > maxBytes })
}

// groups are the submissions with a wrong answer so far. They are added in their order, so the
// result does not depend on which was judged first.
type groups struct {
	// firsts has the first member of each group.
	firsts []*attempt
}

// add gives a report its group and that group's counterexample, if it has a wrong answer. g may be nil.
func (g *groups) add(ctx context.Context, r *Report) {
	a := r.attempt
	if a == nil {
		return
	}
	r.attempt = nil
	i := slices.IndexFunc(g.firsts, func(first *attempt) bool {
		return a.behaviour == first.behaviour && a.failsAs(ctx, first) && first.failsAs(ctx, a)
	})
	if i < 0 {
		g.firsts = append(g.firsts, a)
		r.Group = len(g.firsts)
		a.save(a.finding)
		return
	}
	first := g.firsts[i].report
	shared := *first.Counterexample
	if shared.Case.String() != r.Counterexample.Case.String() {
		shared.Stderr, r.Message, r.Condition = "", first.Message, first.Condition
	} else {
		shared.Stderr = r.Counterexample.Stderr
	}
	shared.DebugBuild, shared.DebugRun = r.Counterexample.DebugBuild, r.Counterexample.DebugRun
	r.Group, r.Counterexample = i+1, &shared
}

// failsAs reports whether the submission gives the same wrong output on another's counterexample.
func (a *attempt) failsAs(ctx context.Context, other *attempt) bool {
	defer a.close()
	want := other.finding.Run
	got, err := a.campaign.Run(ctx, want.TestCase, engine.Request{Mode: engine.Fresh, Need: engine.Needless})
	return err == nil && got.Verdict == want.Verdict && engine.SameTokens(got.Output, want.Output)
}

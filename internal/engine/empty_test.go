package engine

import (
	"strings"
	"testing"

	"github.com/refute/refute/problem"
)

// timedFrom plans the generated cases from a number on without an answer, as a guide does its largest.
type timedFrom int

func (first timedFrom) Plan(i int, progress float64) *Plan {
	plan := Numbered(func(i int) (problem.Case, error) { return number(i), nil }).Plan(i, progress)
	if i >= int(first) {
		plan.Need = Needless
	}
	return plan
}

func (timedFrom) Learn(int, Run, error) {}

func TestAnEmptyOutputIsWrongIfNoAnswerEverIs(t *testing.T) {
	const firstTimed = 200
	silentIf := func(isSilent func(n int) bool) fake {
		return func(n int, mode Mode) Outcome {
			if isSilent(n) {
				return Outcome{}
			}
			return right(n, mode)
		}
	}
	isLarge := func(n int) bool { return n >= firstTimed }
	silentAt7 := silentIf(func(n int) bool { return n == 7 || isLarge(n) })
	for why, row := range map[string]struct {
		oracle, solver fake
		compared       int
		want           string
	}{
		"no answer is empty":            {right, silentIf(isLarge), firstTimed, "WA"},
		"a small answer is empty":       {silentAt7, silentAt7, firstTimed, "pass"},
		"few answers were compared":     {right, silentIf(func(n int) bool { return n >= 30 }), 30, "pass"},
		"the answer turns out to be so": {silentIf(isLarge), silentIf(isLarge), firstTimed, "inconclusive"},
	} {
		p := doubling()
		p.Oracle = fakeOracle{solver: row.oracle}
		campaign := NewSession(p, NewWorkers(1), Options{Count: firstTimed + 1}).NewCampaign(row.solver, timedFrom(row.compared))
		got := "pass"
		if failure, _ := campaign.Explore(t.Context()); failure != nil {
			f, err := campaign.Triage(t.Context(), *failure)
			if got = string(f.Verdict); err != nil || f.Inconclusive != nil || !strings.Contains(f.Mismatch.Reason.String(), "printed nothing") {
				got = "inconclusive"
			}
		}
		if got != row.want {
			t.Errorf("%s: got %s, want %s", why, got, row.want)
		}
	}
}

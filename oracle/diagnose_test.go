package oracle

import (
	"slices"
	"testing"

	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/oracle/internal/fault"
)

// diagnoseModel treats a model as a submission. It also returns whether the suite caught it.
func diagnoseModel(t *testing.T, p *Problem, m fault.Model) (*Diagnosis, bool) {
	i := slices.IndexFunc(p.Suite(), func(e Example) bool { return fault.Wrong(m, e.Case, e.Answer) })
	if i < 0 {
		return nil, false
	}
	return p.Diagnose(t.Context(), p.Suite()[i], func(cases []Example) (answers []int, _ bool) {
		for _, e := range cases {
			answer, _ := m.Answer(e.Case, e.Answer)
			answers = append(answers, answer)
		}
		return answers, true
	}), true
}

func TestEachFaultGetsItsOwnName(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		sampled := map[*fault.Fault]int{}
		for i, s := range p.suspects() {
			// Of the many orders of directions, a sample is enough.
			if sampled[s.faults[0]]++; len(s.faults[0].Variants) > 4 && sampled[s.faults[0]] > 1 && i%397 != 0 {
				continue
			}
			if !testenv.Full() && (p.Moves > 5 || sampled[s.faults[0]] > 2) {
				continue
			}
			var want []Fault
			for _, f := range s.faults {
				want = append(want, describe(f))
			}
			d, _ := diagnoseModel(t, p, s)
			if d == nil || !slices.Equal(d.Faults, want) || d.Sibling != s.Sibling {
				t.Errorf("%v (%s): got %+v", want, s.Name, d)
				continue
			}
			if p.Moves == 0 && len(want) == 1 && s.faults[0].Onto == nil && (d.Smallest.Case.Size() > 4 || d.Smallest.Answer > 30) {
				t.Errorf("%s (%s): too much to follow, with the answer %d:\n%v", want[0].ID, s.Name, d.Smallest.Answer, d.Smallest.Case)
			}
			if answer, _ := s.Answer(d.Smallest.Case, d.Smallest.Answer); answer != d.Predicted || answer == d.Smallest.Answer {
				t.Errorf("%s (%s): predicted %d, but it answers %d on\n%v", want[0].ID, s.Name, d.Predicted, answer, d.Smallest.Case)
			}
		}
	})
}

func TestMilderMistakesAreCaughtAndGetNoName(t *testing.T) {
	t.Parallel()
	p := problems[0]
	for _, m := range slices.Concat(fault.RuleMutants(p.Moves), fault.EdgeMutants(p.Moves)) {
		if d, caught := diagnoseModel(t, p, m); !caught || d != nil {
			t.Errorf("%s: caught %v, named %+v", m.Name, caught, d)
		}
	}
}

package stacks

import (
	"reflect"
	"slices"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// diagnose treats a model as a submission, which the suite must catch.
func diagnose(t *testing.T, p game.Problem, m game.Model[problem.Stacks]) *engine.Diagnosis {
	t.Helper()
	submission := game.AsText(m)
	i := slices.IndexFunc(p.Suite(), func(e engine.Example) bool { return engine.IsWrong(submission, e) })
	if i < 0 {
		t.Fatal("the suite does not catch it")
	}
	return engine.Diagnose(t.Context(), p, p.Suite()[i], func(cases []engine.Example) (answers []string, _ bool) {
		for _, e := range cases {
			answer, _ := submission.Predict(e)
			answers = append(answers, answer)
		}
		return answers, true
	})
}

func TestModelWithoutMistakesPlaysAsTheReference(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Problem) {
		faultless := &model{rules: r}
		for _, c := range suiteOf(p) {
			if right, played := faultless.Play(c); !reflect.DeepEqual(right, played) {
				t.Fatalf("the steps differ on\n%v", c)
			}
		}
	})
}

func TestSmallestCasesAreEasyToFollow(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Problem) {
		for _, f := range r.faults() {
			if f.Onto != nil {
				continue // a wrong limit takes 1000 turns to show
			}
			for _, v := range f.Variants {
				d := diagnose(t, p, v.Model)
				if d == nil || d.Smallest.Case.Size() > 4 || game.Number(d.Smallest) > 30 {
					t.Errorf("%s (%s): got %+v", f.ID, v.Name, d)
				}
			}
		}
	})
}

// Each of these takes red for white after only some of the bounces that bounce-ignores-red does.
func TestMilderMistakesAreCaughtAndGetNoName(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Problem) {
		for name, obstacle := range map[string]ground{"at the wall": wall, "at blue": blue} {
			t.Run(name, func(t *testing.T) {
				bounce := situation{aspect: terrain, circumstances: circumstances{ahead: obstacle, onto: red}}
				milder := &model{rules: r, slipOf: habit{situation: bounce, slip: misreads}.slipOf}
				if d := diagnose(t, p, milder); d != nil {
					t.Errorf("it is named %v", d.Faults)
				}
			})
		}
	})
}

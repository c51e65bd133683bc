package stacks

import (
	"reflect"
	"slices"
	"testing"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// diagnosisOf treats a model as a submission, which the suite must catch.
func diagnosisOf(t *testing.T, p game.Game, m game.Model[problem.Stacks]) *engine.Diagnosis {
	t.Helper()
	submission := game.AsText(m)
	i := slices.IndexFunc(p.Suite(), func(e engine.TestCase) bool { return diagnose.IsWrong(submission, e) })
	if i < 0 {
		t.Fatal("the suite does not catch it")
	}
	return diagnose.Name(t.Context(), p, p.Suite()[i], func(cases []engine.TestCase) (answers []string, _ bool) {
		for _, e := range cases {
			answer, _ := submission.Predict(e)
			answers = append(answers, answer)
		}
		return answers, true
	})
}

func TestModelWithoutMistakesPlaysAsTheReference(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		faultless := &Model{rules: r}
		for _, c := range suiteOf(p) {
			if right, played := faultless.Play(c); !reflect.DeepEqual(right, played) {
				t.Fatalf("the steps differ on\n%v", c)
			}
		}
	})
}

func TestSmallestCasesAreEasyToFollow(t *testing.T) {
	testenv.Slow(t)
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		const maxTurns = 40
		for _, f := range r.faults() {
			if f.Hint == limitHint {
				continue // a wrong limit takes a long game to show
			}
			for _, v := range f.Variants[:min(len(f.Variants), diagnose.FewVariants)] {
				d := diagnosisOf(t, p, v.Model)
				if d == nil || d.Smallest.Case.Size() > 4 || game.Number(d.Smallest) > maxTurns {
					t.Errorf("%s (%s): got %+v", f.ID, v.Name, d)
				}
			}
		}
	})
}

// Each of these makes the mistake of a known fault, but only some of the time.
func TestMilderMistakesAreDescribedByAMutant(t *testing.T) {
	carriesTwo := func(now Moment) bool { return now.carried() == 2 }
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		ontoRed := func(s Mutation, when condition) *Model { return r.mutant(s, allOf(when, findsRed)) }
		for m, words := range map[*Model]string{
			ontoRed(Misreads, hitsWall):   "after turning at a wall, with red ahead, a piece takes the cell for white",
			ontoRed(Misreads, hitsBlue):   "after turning at blue, with red ahead, a piece takes the cell for white",
			ontoRed(Misreads, carriesTwo): "with red ahead, a piece that carries two others takes the cell for white",
			ontoRed(missesEnd, bounces):   "after turning round, with red ahead, a piece cannot end the game",
		} {
			d := diagnosisOf(t, p, m)
			if d == nil || d.Faults[0].ID != game.MutantID || d.Faults[0].Symptom != "it plays as if, "+words {
				t.Errorf("%s: got %+v", words, d)
			}
		}
	})
}

// Each of these is a mutant of the grammar but for one more condition, which it has no words for.
func TestMistakesOutsideTheGrammarGetNoName(t *testing.T) {
	notUp := func(now Moment) bool { return now.Dir != problem.Up }
	notOntoTwo := func(now Moment) bool { return now.Below != 2 }
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for name, m := range map[string]*Model{
			"red is white in three directions":       r.mutant(Misreads, allOf(findsRed, notUp)),
			"no step onto red, unless two are there": r.mutant(stays, allOf(bounces, findsRed, notOntoTwo)),
			"the end is missed in three directions":  r.mutant(missesEnd, allOf(hitsBlue, notUp)),
		} {
			if d := diagnosisOf(t, p, m); d != nil {
				t.Errorf("%s: it is named %v", name, d.Faults)
			}
		}
	})
}

func TestEveryFaultyGameCanBeTold(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for _, v := range slices.Concat(r.wrongWalls(), r.wrongDirections()) {
			d := &engine.Diagnosis{Model: game.AsText(v.Model)}
			story := p.Story(p.Suite()[0].Case, d)
			for i := range story.Faulty {
				if story.What(story.Faulty, i).String() == "" {
					t.Errorf("%s: step %d has no words", v.Name, i)
				}
			}
		}
	})
}

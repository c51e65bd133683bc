package stacks

import (
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// pastLimit is a turn limit that lets the games of the turn-limit family end.
const pastLimit = 2 * problem.MaxTurns

func eachProblem(t *testing.T, test func(t *testing.T, r ruleSet, p game.Game)) {
	t.Parallel()
	for _, r := range []ruleSet{bottomActs, allAct} {
		t.Run(r.id, func(t *testing.T) {
			t.Parallel()
			test(t, r, game.New(r.rules()))
		})
	}
}

func mustMake(t *testing.T, p game.Game, request game.Request, i int) problem.Stacks {
	t.Helper()
	c, err := p.Make(request, i)
	if err == nil {
		err = c.Validate()
	}
	if err != nil {
		t.Fatalf("case %d of %+v: %v", i, request, err)
	}
	return c.(problem.Stacks)
}

func mustRead(t *testing.T, text string) problem.Stacks {
	t.Helper()
	c, err := problem.NewStacksReader("text", strings.NewReader(text)).Next()
	if err != nil {
		t.Fatal(err)
	}
	return c.(problem.Stacks)
}

func suiteOf(p game.Game) (cases []problem.Stacks) {
	for _, e := range p.Suite() {
		cases = append(cases, e.Case.(problem.Stacks))
	}
	return cases
}

func TestSuiteStraddlesTheTurnLimit(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for turn := 999; turn <= 1002; turn++ {
			endsThen := func(c problem.Stacks) bool { return r.endTurn(c, pastLimit) == turn }
			if !slices.ContainsFunc(suiteOf(p), endsThen) {
				t.Errorf("no game ends on turn %d", turn)
			}
		}
	})
}

func TestWithoutTurn1000OnlyTheEarlyStopIsMissed(t *testing.T) {
	eachProblem(t, func(t *testing.T, _ ruleSet, p game.Game) {
		short := slices.DeleteFunc(slices.Clone(p.Suite()), func(e engine.TestCase) bool { return e.Answer == "1000" })
		if missed := p.Missed(short); len(missed) != 1 || missed["stops-at-turn-999"] == "" {
			t.Errorf("it misses %v", missed)
		}
	})
}

func TestImagesKeepTheAnswer(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for _, c := range suiteOf(p) {
			for y := range game.Symmetries {
				if mapped := image(y, c); mapped.Validate() != nil || r.solve(mapped) != r.solve(c) {
					t.Fatalf("symmetry %d makes of\n%vthis:\n%v", y, c, mapped)
				}
			}
		}
	})
}

func TestPackageIsThatOfItsOwnRules(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		files := p.Package()
		if strings.Contains(files.Statement, "<") || strings.Contains(files.Statement, "only if") != r.bottomOnly {
			t.Errorf("the statement is\n%s", files.Statement)
		}
		if strings.HasPrefix(files.Solution, "#define BOTTOM_ONLY 1\n") != r.bottomOnly {
			t.Errorf("the solution is\n%s", files.Solution)
		}
	})
}

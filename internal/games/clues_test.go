package games_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

func analyze(t *testing.T, campaign *engine.Campaign) *engine.Finding {
	failure := testenv.Must(campaign.Explore(t.Context()))
	finding := testenv.Must(campaign.Triage(t.Context(), *failure))
	campaign.Analyze(t.Context(), finding)
	return finding
}

// cluesFor leaves out the catalogue, so that no fault is named. The clock of a bubble
// stands still, so the survey does all its runs on any machine.
func cluesFor(t *testing.T, id string, fault func(c problem.Case, right int) int) (clues string) {
	builtIn := testenv.Must(games.Lookup(id))
	p := new(*builtIn.Engine())
	namesFaults := func(a engine.Analyzer) bool { return a.Phase == engine.BeforeShrinking }
	p.Analyzers = slices.DeleteFunc(slices.Clone(p.Analyzers), namesFaults)
	solver := engine.SolverFunc(func(_ context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
		return engine.Outcome{Output: strconv.Itoa(fault(c, builtIn.Solve(c)))}, nil
	})
	synctest.Test(t, func(t *testing.T) {
		session := engine.NewSession(p, engine.NewWorkers(1), engine.Options{})
		session.Stored = builtIn.Suite()
		clues = fmt.Sprint(analyze(t, session.NewCampaign(solver, nil)).Clues)
	})
	return clues
}

func TestCluesSayWhatTheFailuresHaveInCommon(t *testing.T) {
	testenv.Slow(t)
	startsOnBlue := func(c problem.Stacks) bool {
		return slices.ContainsFunc(c.Pieces, func(p problem.Piece) bool { return c.Board[p.Row][p.Col] == problem.Blue })
	}
	wrongIf := func(isWrong bool, wrong, right int) int {
		if isWrong {
			return wrong
		}
		return right
	}
	for _, row := range []struct {
		id, want string
		fault    func(c problem.Case, right int) int
	}{
		{"17837", "It printed 1001, which is not the answer", func(_ problem.Case, right int) int {
			return wrongIf(right < 0, 1001, right)
		}},
		{"17780", "was one less than the right one", func(_ problem.Case, right int) int {
			return wrongIf(right > 0, right-1, right)
		}},
		{"17837", "only where a piece starts on blue", func(c problem.Case, right int) int {
			return wrongIf(startsOnBlue(c.(problem.Stacks)), 999, right)
		}},
		{"12100", "only where the answer is 128 or more", func(_ problem.Case, right int) int {
			return min(right, 64)
		}},
		{"12100", "rotated or mirrored", func(c problem.Case, right int) int {
			hasTileInFirstCorner := c.Size() > 1 && c.(problem.Tiles)[0][0] > 0
			return wrongIf(hasTileInFirstCorner, 2*right, right)
		}},
	} {
		if got := cluesFor(t, row.id, row.fault); !strings.Contains(got, row.want) {
			t.Errorf("want %q in %s", row.want, got)
		}
	}
}

func TestFailuresThatAreAllRelativesGiveNoCircumstance(t *testing.T) {
	first := testenv.Must(games.Lookup("17837")).Suite()[1].Case.(problem.Stacks)
	got := cluesFor(t, "17837", func(c problem.Case, right int) int {
		if slices.Equal(c.(problem.Stacks).Pieces, first.Pieces) {
			return 999
		}
		return right
	})
	if strings.Contains(got, "only where") {
		t.Error(got)
	}
}

func TestAProgramThatAlwaysCrashesIsNotSurveyedForLong(t *testing.T) {
	runs := 0
	crashes := engine.SolverFunc(func(context.Context, problem.Case, engine.Mode) (engine.Outcome, error) {
		runs++
		return engine.Outcome{Ending: engine.Crashed}, nil
	})
	p := testenv.Must(games.Lookup("17837")).Engine()
	session := engine.NewSession(p, engine.NewWorkers(1), engine.Options{Count: 1})
	finding := analyze(t, session.NewCampaign(crashes, p.Inputs.NewGuide(engine.GuideOptions{})))
	if runs > 100 || finding.Clues != nil {
		t.Errorf("%d runs gave the clues %v", runs, finding.Clues)
	}
}

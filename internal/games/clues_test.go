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

// cluesFor leaves out the catalogue, so that no fault is named. The clock of a bubble
// stands still, so the survey does all its runs on any machine.
func cluesFor(t *testing.T, id string, slip func(c problem.Case, right int) int) (clues string) {
	game := testenv.Must(games.Lookup(id))
	p := new(*game.Engine())
	p.Catalog = nil
	synctest.Test(t, func(t *testing.T) {
		session := engine.NewSession(p, engine.NewWorkers(1), engine.Options{})
		session.AddSuite()
		trial := session.NewTrial(engine.SolverFunc(func(_ context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
			return engine.Outcome{Output: strconv.Itoa(slip(c, game.Solve(c)))}, nil
		}))
		failure := testenv.Must(trial.Explore(t.Context()))
		clues = fmt.Sprint(testenv.Must(trial.Refute(t.Context(), *failure)).Clues)
	})
	return clues
}

func TestCluesSayWhatTheFailuresHaveInCommon(t *testing.T) {
	startsOnBlue := func(c problem.Stacks) bool {
		return slices.ContainsFunc(c.Pieces, func(p problem.Piece) bool { return c.Board[p.Row][p.Col] == problem.Blue })
	}
	unless := func(isWrong bool, wrong, right int) int {
		if isWrong {
			return wrong
		}
		return right
	}
	for want, row := range map[string]struct {
		id   string
		slip func(problem.Case, int) int
	}{
		"It printed 1001, which is not the answer": {"17837", func(_ problem.Case, n int) int { return unless(n < 0, 1001, n) }},
		"was one less than the right one":          {"17780", func(_ problem.Case, n int) int { return unless(n > 0, n-1, n) }},
		"only where a piece starts on blue":        {"17837", func(c problem.Case, n int) int { return unless(startsOnBlue(c.(problem.Stacks)), 999, n) }},
		"only where the answer is 128 or more":     {"12100", func(_ problem.Case, n int) int { return min(n, 64) }},
		"rotated or mirrored":                      {"12100", func(c problem.Case, n int) int { return unless(c.Size() > 1 && c.(problem.Tiles)[0][0] > 0, 2*n, n) }},
	} {
		if got := cluesFor(t, row.id, row.slip); !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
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

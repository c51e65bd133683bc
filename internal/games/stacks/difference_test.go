package stacks

import (
	"testing"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

const (
	whiteBoard = "4 4  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  "
	redAt13    = "4 4  0 0 1 0  0 0 0 0  0 0 0 0  0 0 0 0  "
	// Each piece steps onto the next, so the game ends in turn 1 if every piece acts.
	inARow = "1 1 1  1 2 1  1 3 1  1 4 1"
	// The pieces never meet, and after turn 7 they stand as after turn 1.
	apart = "1 1 1  2 1 1  3 1 1  4 1 1"
)

func TestSolversAgreeOnTheSuite(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for _, c := range suiteOf(p) {
			if difference := r.difference(c); difference != "" {
				t.Fatalf("%s\n%v", difference, c)
			}
		}
	})
}

// The optimized solver is given another case than the reference.
func TestDifferenceNoticesEachKindOfPosition(t *testing.T) {
	for _, tc := range []struct {
		rules                  ruleSet
		reference, other, want string
	}{
		{bottomActs, whiteBoard + apart, whiteBoard + "1 1 4  2 1 1  3 1 1  4 1 1",
			"in turn 1, after piece 1 acts, (1,2) has a height of 1 by the reference and 0 by the optimized solver"},
		{bottomActs, whiteBoard + "1 1 1  1 2 1  3 1 1  4 1 1", redAt13 + "1 1 1  1 2 1  3 1 1  4 1 1",
			"in turn 1, after piece 2 acts, (1,3) has piece 2 at the bottom " +
				"by the reference and piece 1 by the optimized solver"},
		{bottomActs, whiteBoard + inARow, redAt13 + inARow,
			"in turn 1, after piece 2 acts, (1,3) has piece 1 on top " +
				"by the reference and piece 2 by the optimized solver"},
		{bottomActs, whiteBoard + apart, whiteBoard + "1 3 2  2 1 1  3 1 1  4 1 1",
			"in turn 1, after piece 1 acts, piece 1 faces right by the reference and left by the optimized solver"},
		{allAct, whiteBoard + inARow, redAt13 + inARow,
			"in turn 1, after piece 2 acts, (1,3) holds 3 2 1 by the reference and 3 1 2 by the optimized solver"},
		{allAct, whiteBoard + apart, whiteBoard + "1 1 4  2 1 1  3 1 1  4 1 1",
			"in turn 1, after piece 1 acts, (1,2) holds 1 by the reference and nothing by the optimized solver"},
		{allAct, whiteBoard + apart, whiteBoard + "1 1 1  2 1 1  3 1 1  4 2 1",
			"in turn 1, after piece 1 acts, piece 4 is on (4,1) by the reference and (4,2) by the optimized solver"},
		{allAct, whiteBoard + apart, whiteBoard + "1 3 2  2 1 1  3 1 1  4 1 1",
			"in turn 1, after piece 1 acts, piece 1 faces right by the reference and left by the optimized solver"},
	} {
		fast := tc.rules.newFastGame(mustRead(t, tc.other))
		if _, got := tc.rules.compareActions(mustRead(t, tc.reference), fast); got != tc.want {
			t.Errorf("%s:\ngot  %s\nwant %s", tc.rules.id, got, tc.want)
		}
	}
}

// An endless game counts its actions, and never says that it is over.
type endless struct {
	fastGame
	actions int
}

func (g *endless) Act(i int) bool {
	g.fastGame.Act(i)
	g.actions++
	return false
}

func TestDifferenceNoticesAMissedEnd(t *testing.T) {
	c := mustRead(t, whiteBoard+inARow)
	const want = "in turn 1, after piece 3 acts, the game ends by the reference and goes on by the optimized solver"
	if _, got := allAct.compareActions(c, &endless{fastGame: allAct.newFastGame(c)}); got != want {
		t.Errorf("got %q", got)
	}
}

func TestDifferenceStopsWhereTheGameRepeats(t *testing.T) {
	c := mustRead(t, whiteBoard+apart)
	fast := &endless{fastGame: allAct.newFastGame(c)}
	answer, difference := allAct.compareActions(c, fast)
	if turns := fast.actions / len(c.Pieces); answer != never || difference != "" || turns != 7 {
		t.Errorf("got %d and %q after %d turns", answer, difference, turns)
	}
}

func TestDifferenceNoticesEachKindOfAnswer(t *testing.T) {
	c := mustRead(t, whiteBoard+inARow)
	offBy := func(turns int) player {
		return func(c problem.Stacks, limit int) int { return allAct.endTurn(c, limit+turns) }
	}
	for turns, want := range map[int]string{
		-1000: "the answer is 1 by the reference and -1 by the optimized solver",
		-1:    "with a turn limit of 1, the answer is 1 by the reference and -1 by the optimized solver",
		+1:    "with a turn limit of 0, the answer is -1 by the reference and 1 by the optimized solver",
	} {
		if got := compareAnswers(c, 1, offBy(turns)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

package stacks

import (
	"fmt"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// unplannedFaults are the known mistakes that the suite is not chosen for. Those
// that change nearly every long game are Alone: to show a wrong limit on top of one
// takes a long search for games that it ends on turn 1000.
func (r ruleSet) unplannedFaults() []fault {
	faults := []fault{{
		ID:       "bounce-misses-end",
		Symptom:  "a stack of 4 that is made after turning round is missed",
		Hint:     "test for the end after every step, also the one that follows turning round",
		Variants: r.afterEachBounce(missesEnd),
	}, {
		ID:       "bounce-takes-no-step",
		Symptom:  "a piece that turns round takes no step",
		Hint:     "after turning round, step at once, unless that way is blocked too",
		Variants: r.afterEachBounce(stays),
		Alone:    true,
	}, {
		ID:       "bounce-turns-others",
		Symptom:  "other pieces of the stack turn round with the one that acts",
		Hint:     "only the piece whose number has come changes its direction",
		Variants: r.turningOthers(),
		Alone:    true,
	}, {
		ID:       "red-ignored",
		Symptom:  "red is taken as white",
		Hint:     "reverse the order of the pieces that move onto red",
		Variants: []variant{r.slipping("always", misreads, findsRed)},
		Alone:    true,
	}, {
		ID:      "standstill-ends-game",
		Symptom: "a game in which nothing can move is taken to end",
		Hint:    "only a stack of 4 ends the game; if no piece can move, print -1",
		Variants: []variant{
			r.variant("in any turn", mistakes{endsWhenStillUpTo: problem.MaxTurns}),
			r.variant("in the first turn", mistakes{endsWhenStillUpTo: 1}),
		},
	}, {
		ID:       "turns-from-zero",
		Symptom:  "the turns are counted from 0",
		Hint:     "the first turn is turn 1: print the number of the turn in which the game ends",
		Variants: []variant{r.variant("in the answer", mistakes{countsFromZero: true})},
	}, {
		ID:       "other-turn-limit",
		Symptom:  "the limit on the turns is not 1000",
		Hint:     limitHint,
		Variants: r.otherLimits(),
		Alone:    true,
	}, {
		ID:       "wrong-directions",
		Symptom:  "the table of directions is wrong",
		Hint:     "1 is right, 2 left, 3 up and 4 down; up lowers the row; 1 and 2 are opposite, and so are 3 and 4",
		Variants: r.wrongCompasses(),
		Alone:    true,
	}, {
		ID:       "wall-off-by-one",
		Symptom:  "a wall is one cell off",
		Hint:     "the input counts rows and columns from 1 to N: check both ends of each bounds test",
		Variants: r.wrongWalls(),
		Alone:    true,
	}}
	for i, f := range faults {
		faults[i].Variants = game.Unplanned(f.Variants...)
	}
	return faults
}

func (r ruleSet) slipping(name string, s slip, when condition) variant {
	return variant{Name: name, Model: r.slipper(s, when)}
}

func (r ruleSet) afterEachBounce(s slip) []variant {
	return []variant{
		r.slipping("at a wall or blue", s, bounces),
		r.slipping("at a wall", s, hitsWall),
		r.slipping("at blue", s, hitsBlue),
	}
}

func (r ruleSet) turningOthers() []variant {
	all := r.afterEachBounce(turnsLoad)
	if r.bottomOnly { // there a blocked stack stays for good, and no piece acts above another
		return all
	}
	wholeStack := r.slipper(turnsLoad, bounces)
	wholeStack.turnsWholeStack = true
	return append(all,
		r.slipping("unless it is blocked", turnsLoad, allOf(bounces, findsRoom)),
		variant{Name: "those beneath it too", Model: wholeStack},
	)
}

// otherLimits are round numbers, and the nearest ones that are not off by one.
func (r ruleSet) otherLimits() (all []variant) {
	for _, limit := range []int{100, 10, 20, 50, 200, 250, 300, 400, 500, 600, 700, 800, 900, 998, 1002, 1024, 10_000} {
		all = append(all, r.variant(fmt.Sprintf("%d turns", limit), mistakes{extraTurns: limit - problem.MaxTurns}))
	}
	return all
}

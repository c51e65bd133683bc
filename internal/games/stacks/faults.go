package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

type (
	fault   = game.Fault[problem.Stacks]
	variant = game.Variant[problem.Stacks]
)

// faults returns the known mistakes that can change an answer under these rules.
func (r ruleSet) faults() []fault {
	sibling := r.variant("the sibling's rules", mistakes{siblingsRules: true})
	sibling.Sibling = r.sibling
	common := []fault{
		r.wrongLimit("plays-turn-1001", "turn 1001 is played", +1),
		r.wrongLimit("stops-at-turn-999", "a game that ends on turn 1000 is taken not to end", -1),
		{
			ID:       "exactly-four",
			Symptom:  "only a stack of exactly 4 ends the game",
			Hint:     "test for 4 or more: two stacks can join into 5 or 6",
			Variants: r.exactlyFour(),
		},
		{
			ID:       "bounce-ignores-red",
			Symptom:  "the cell reached after turning round is taken as white",
			Hint:     "after turning round, apply the white or the red rule to the new cell",
			Variants: []variant{r.mutantVariant("after any bounce", Misreads, allOf(bounces, findsRed))},
		},
		{
			ID:      "red-reverses-destination",
			Symptom: "red also reverses the pieces that were already there",
			Hint:    "reverse only the carried pieces, then put them on top",
			Variants: []variant{
				r.variant("the joined stack", mistakes{redFlipsAll: true}),
				r.variant("each part by itself", mistakes{redFlipsBelow: true}),
			},
		},
		{
			ID:       "other-variant",
			Symptom:  "the rules are those of the other stacking game",
			Hint:     "in 17780 only a bottom piece moves; in 17837 every piece does",
			Variants: []variant{sibling},
		},
	}
	return slices.Concat(common, r.ownFaults(), r.basicFaults())
}

// ownFaults are the mistakes that only this one of the two problems has.
func (r ruleSet) ownFaults() []fault {
	if r.bottomOnly {
		return []fault{{
			ID:      "stack-moves-once",
			Symptom: "a stack moves at most once in a turn",
			Hint:    "ask whether a piece is at the bottom when its number comes; red may have put it there in this turn",
			Variants: []variant{
				r.variant("carried pieces rest", mistakes{carriedRest: true}),
				r.variant("the joined stack rests", mistakes{carriedRest: true, landedOnRest: true}),
			},
		}}
	}
	return []fault{{
		ID:       "checks-after-turn",
		Symptom:  "a stack of 4 that splits within the turn is missed",
		Hint:     "test for the end after every piece's move, not once a turn",
		Variants: []variant{r.variant("once a turn", mistakes{looksAfterTurn: true})},
	}, {
		ID:       "blocked-turns-back",
		Symptom:  "a piece blocked on both sides gets its old direction back",
		Hint:     "a blocked piece stays where it is, but keeps the direction it turned to",
		Variants: r.turningBack(),
	}, {
		ID:       "red-reverses-source",
		Symptom:  "red also reverses the pieces left behind",
		Hint:     "split the stack first, then reverse only the part that moves",
		Variants: []variant{r.variant("in place", mistakes{redFlipsSource: true})},
	}}
}

// basicFaults are mistakes in the basic rules, which both problems have. Those that change
// nearly every long game are never combined with a wrong limit, since it would take a long
// search to find games that they end on turn 1000.
func (r ruleSet) basicFaults() []fault {
	return []fault{{
		ID:       "bounce-misses-end",
		Symptom:  "a stack of 4 that is made after turning round is missed",
		Hint:     "test for the end after every step, also the one that follows turning round",
		Variants: r.afterEachBounce(missesEnd),
	}, {
		ID:              "bounce-takes-no-step",
		Symptom:         "a piece that turns round takes no step",
		Hint:            "after turning round, step at once, unless that way is blocked too",
		Variants:        r.afterEachBounce(stays),
		IsNeverCombined: true,
	}, {
		ID:              "bounce-turns-others",
		Symptom:         "other pieces of the stack turn round with the one that acts",
		Hint:            "only the piece whose number has come changes its direction",
		Variants:        r.turningOthers(),
		IsNeverCombined: true,
	}, {
		ID:              "red-ignored",
		Symptom:         "red is taken as white",
		Hint:            "reverse the order of the pieces that move onto red",
		Variants:        []variant{r.mutantVariant("always", Misreads, findsRed)},
		IsNeverCombined: true,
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
		ID:              "other-turn-limit",
		Symptom:         "the limit on the turns is not 1000",
		Hint:            limitHint,
		Variants:        r.otherLimits(),
		IsNeverCombined: true,
	}, {
		ID:              "wrong-directions",
		Symptom:         "the table of directions is wrong",
		Hint:            "1 is right, 2 left, 3 up and 4 down; up lowers the row; 1 and 2 are opposite, and so are 3 and 4",
		Variants:        r.wrongDirections(),
		IsNeverCombined: true,
	}, {
		ID:              "wall-off-by-one",
		Symptom:         "a wall is one cell off",
		Hint:            "the input counts rows and columns from 1 to N: check both ends of each bounds test",
		Variants:        r.wrongWalls(),
		IsNeverCombined: true,
	}}
}

const limitHint = "play turns 1 to 1000, and print -1 only if none of them ended the game"

// wrongLimit is a turn limit that is off by one. It is also modelled together with other faults.
func (r ruleSet) wrongLimit(id, symptom string, extraTurns int) fault {
	return fault{
		ID:       id,
		Symptom:  symptom,
		Hint:     limitHint,
		Variants: []variant{r.variant("off by one", mistakes{extraTurns: extraTurns})},
		AddTo: func(m game.Model[problem.Stacks]) game.Model[problem.Stacks] {
			both := *m.(*Model)
			both.extraTurns = extraTurns
			return &both
		},
	}
}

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

func (r ruleSet) variant(name string, m mistakes) variant {
	return variant{Name: name, Model: &model{rules: r, mistakes: m}}
}

// faults returns the known mistakes that can change an answer under these rules.
func (r ruleSet) faults() []fault {
	sibling := r.variant("the sibling's rules", mistakes{siblingsRules: true})
	sibling.Sibling = r.sibling
	common := []fault{
		r.wrongLimit("plays-turn-1001", "turn 1001 is played", +1),
		r.wrongLimit("stops-at-turn-999", "a game that ends on turn 1000 is taken not to end", -1),
		r.exactlyFour(),
		{
			ID:       "bounce-ignores-red",
			Symptom:  "the cell reached after turning round is taken as white",
			Hint:     "after turning round, apply the white or the red rule to the new cell",
			Variants: []variant{r.variant("after any bounce", mistakes{bounceIsWhite: true})},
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
	own := []fault{r.checksAfterTurn(), r.blockedTurnsBack(), r.redReversesSource()}
	if r.bottomOnly {
		own = []fault{r.stackMovesOnce()}
	}
	return slices.Concat(common, own, r.unplannedFaults())
}

const limitHint = "play turns 1 to 1000, and print -1 only if none of them ended the game"

// wrongLimit can come on top of any other fault that is not Alone.
func (r ruleSet) wrongLimit(id, symptom string, extraTurns int) fault {
	return fault{
		ID:       id,
		Symptom:  symptom,
		Hint:     limitHint,
		Variants: []variant{r.variant("off by one", mistakes{extraTurns: extraTurns})},
		Onto: func(m game.Model[problem.Stacks]) game.Model[problem.Stacks] {
			both := *m.(*model)
			both.extraTurns = extraTurns
			return &both
		},
	}
}

func (r ruleSet) exactlyFour() fault {
	variants := []variant{r.variant("in the cell landed on", mistakes{exactlyFour: true})}
	if !r.bottomOnly { // these differ from the first only where a tall stack can split
		variants = append(variants,
			r.variant("in any cell", mistakes{exactlyFour: true, looksAtAnyCell: true}),
			r.variant("in the acting piece's cell", mistakes{exactlyFour: true, looksAfterStaying: true}))
	}
	return fault{
		ID:       "exactly-four",
		Symptom:  "only a stack of exactly 4 ends the game",
		Hint:     "test for 4 or more: two stacks can join into 5 or 6",
		Variants: variants,
	}
}

func (r ruleSet) stackMovesOnce() fault {
	return fault{
		ID:      "stack-moves-once",
		Symptom: "a stack moves at most once in a turn",
		Hint:    "ask whether a piece is at the bottom when its number comes; red may have put it there in this turn",
		Variants: []variant{
			r.variant("carried pieces rest", mistakes{carriedRest: true}),
			r.variant("the joined stack rests", mistakes{carriedRest: true, landedOnRest: true}),
		},
	}
}

func (r ruleSet) checksAfterTurn() fault {
	return fault{
		ID:       "checks-after-turn",
		Symptom:  "a stack of 4 that splits within the turn is missed",
		Hint:     "test for the end after every piece's move, not once a turn",
		Variants: []variant{r.variant("once a turn", mistakes{looksAfterTurn: true})},
	}
}

func (r ruleSet) blockedTurnsBack() fault {
	// No board has walls on both sides of a piece.
	type sides struct{ ahead, behind ground }
	wallAhead, wallBehind, noWall := sides{wall, blue}, sides{blue, wall}, sides{blue, blue}
	only := func(name string, blocks ...sides) variant {
		isOne := func(now moment) bool { return slices.Contains(blocks, sides{now.ahead, now.onto}) }
		return r.slipping(name, turnsBack, isOne)
	}
	variants := []variant{r.variant("at a wall or blue", mistakes{blockedKeepsWay: true})}
	variants = append(variants, game.Unplanned(
		only("with the wall behind", wallBehind),
		only("with the wall ahead", wallAhead),
		only("beside the wall", wallAhead, wallBehind),
		only("with blue behind", wallAhead, noWall),
		only("with blue ahead", wallBehind, noWall),
		only("between blue cells", noWall),
	)...)
	return fault{
		ID:       "blocked-turns-back",
		Symptom:  "a piece blocked on both sides gets its old direction back",
		Hint:     "a blocked piece stays where it is, but keeps the direction it turned to",
		Variants: variants,
	}
}

func (r ruleSet) redReversesSource() fault {
	return fault{
		ID:       "red-reverses-source",
		Symptom:  "red also reverses the pieces left behind",
		Hint:     "split the stack first, then reverse only the part that moves",
		Variants: []variant{r.variant("in place", mistakes{redFlipsSource: true})},
	}
}

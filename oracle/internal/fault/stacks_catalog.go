package fault

import "github.com/refute/refute/problem"

// Stacks returns the known faults of a stacking game: those that can change an
// answer under its rules.
func Stacks(bottomOnly bool) []Fault {
	with := func(name string, change func(*stackRules)) Variant {
		r := &stackRules{rightBottomOnly: bottomOnly, bottomOnly: bottomOnly, limit: problem.MaxTurns}
		change(r)
		return Variant{Model: r, Name: name}
	}
	limit := func(id, symptom string, turns int) Fault {
		return Fault{
			ID: id, Symptom: symptom, Hint: "play turns 1 to 1000, and print -1 only if none of them ended the game",
			Variants: []Variant{with("off by one", func(r *stackRules) { r.limit = turns })},
			Onto: func(m Model) Model {
				r := *m.(*stackRules)
				r.limit = turns
				return &r
			},
		}
	}
	four := []Variant{with("in the cell landed on", func(r *stackRules) { r.exactlyFour = true })}
	sibling := with("the sibling's rules", func(r *stackRules) { r.bottomOnly = !bottomOnly })
	sibling.Sibling = "17837"
	if !bottomOnly {
		sibling.Sibling = "17780"
		four = append(four, // these differ only where a tall stack can split
			with("in any cell", func(r *stackRules) { r.exactlyFour, r.anyCell = true, true }),
			with("in the acting piece's cell", func(r *stackRules) { r.exactlyFour, r.afterIdle = true, true }))
	}

	faults := []Fault{
		limit("plays-turn-1001", "turn 1001 is played", problem.MaxTurns+1),
		limit("stops-at-turn-999", "a game that ends on turn 1000 is taken not to end", problem.MaxTurns-1),
		{
			ID: "exactly-four", Symptom: "only a stack of exactly 4 ends the game",
			Hint: "test for 4 or more: two stacks can join into 5 or 6", Variants: four,
		},
		{
			ID: "bounce-ignores-red", Symptom: "the cell reached after turning round is taken as white",
			Hint:     "after turning round, apply the white or the red rule to the new cell",
			Variants: []Variant{with("after any bounce", func(r *stackRules) { r.bounceIsWhite = true })},
		},
		{
			ID: "red-reverses-destination", Symptom: "red also reverses the pieces that were already there",
			Hint: "reverse only the carried pieces, then put them on top",
			Variants: []Variant{
				with("the joined stack", func(r *stackRules) { r.redFlipsAll = true }),
				with("each part by itself", func(r *stackRules) { r.redFlipsBelow = true }),
			},
		},
		{
			ID: "other-variant", Symptom: "the rules are those of the other stacking game",
			Hint: "in 17780 only a bottom piece moves; in 17837 every piece does", Variants: []Variant{sibling},
		},
	}
	if bottomOnly {
		return append(faults, Fault{
			ID: "stack-moves-once", Symptom: "a stack moves at most once in a turn",
			Hint: "ask whether a piece is at the bottom when its number comes; red may have put it there in this turn",
			Variants: []Variant{
				with("carried pieces rest", func(r *stackRules) { r.tiresCarried = true }),
				with("the joined stack rests", func(r *stackRules) { r.tiresCarried, r.tiresBelow = true, true }),
			},
		})
	}
	return append(faults, Fault{
		ID: "checks-after-turn", Symptom: "a stack of 4 that splits within the turn is missed",
		Hint:     "test for the end after every piece's move, not once a turn",
		Variants: []Variant{with("once a turn", func(r *stackRules) { r.afterTurn = true })},
	}, Fault{
		ID: "blocked-turns-back", Symptom: "a piece blocked on both sides gets its old direction back",
		Hint:     "a blocked piece stays where it is, but keeps the direction it turned to",
		Variants: []Variant{with("at a wall or blue", func(r *stackRules) { r.blockedKeepsWay = true })},
	}, Fault{
		ID: "red-reverses-source", Symptom: "red also reverses the pieces left behind",
		Hint:     "split the stack first, then reverse only the part that moves",
		Variants: []Variant{with("in place", func(r *stackRules) { r.redFlipsSource = true })},
	})
}

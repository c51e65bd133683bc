package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// This file puts slips into sentences of four parts. The first three say when the
// slip is made, and each may leave that open:
//
//	it plays as if, after turning at a wall, with red ahead, a piece that carries others takes no step
//	                \______ approach _____/  \__ target __/  \________ subject ________/ \___ deed __/

// A condition says whether a slip is made at some moment.
type condition func(now moment) bool

func always(moment) bool           { return true }
func goesStraight(now moment) bool { return !now.ahead.blocks() }
func bounces(now moment) bool      { return now.ahead.blocks() }
func hitsWall(now moment) bool     { return now.ahead == wall }
func hitsBlue(now moment) bool     { return now.ahead == blue }
func findsRoom(now moment) bool    { return !now.onto.blocks() }
func findsWhite(now moment) bool   { return now.onto == white }
func findsRed(now moment) bool     { return now.onto == red }
func isBlocked(now moment) bool    { return now.onto.blocks() }

func allOf(conditions ...condition) condition {
	return func(now moment) bool {
		for _, holds := range conditions {
			if !holds(now) {
				return false
			}
		}
		return true
	}
}

// slipper returns a model that makes a slip whenever a condition holds.
func (r ruleSet) slipper(s slip, when condition) *model {
	return &model{rules: r, slipOf: func(now moment) slip {
		if when(now) {
			return s
		}
		return noSlip
	}}
}

// A clause is a condition and the words for it.
type clause struct {
	holds condition
	words i18n.Message
	// isOpen marks the clause that always holds.
	isOpen bool
}

func when(holds condition, words i18n.Message) clause { return clause{holds: holds, words: words} }

func approaches() []clause {
	return []clause{
		{holds: always, isOpen: true},
		when(bounces, i18n.M("after turning round")),
		when(hitsWall, i18n.M("after turning at a wall")),
		when(hitsBlue, i18n.M("after turning at blue")),
		when(goesStraight, i18n.M("going straight on")),
	}
}

// A target is what lies before a piece once it has turned round, if it must.
type target struct {
	clause
	// deeds are the slips that make a difference there, and that no simpler target has words for.
	deeds []deed
}

// A deed is a slip and the words for it.
type deed struct {
	slip  slip
	words i18n.Message
}

func targets() []target {
	inTurning := []deed{
		{turnsBack, i18n.M("ends up facing the wrong way")},
		{turnsLoad, i18n.M("turns the pieces above it round")},
		{skips, i18n.M("neither turns nor moves")},
	}
	inStepping := []deed{
		{stays, i18n.M("takes no step")},
		{missesEnd, i18n.M("cannot end the game")},
		{goesAlone, i18n.M("leaves the pieces above it behind")},
		{takesAll, i18n.M("takes the pieces beneath it along")},
		{goesUnder, i18n.M("goes beneath the pieces that it meets")},
	}
	allDeeds := func(misreading i18n.Message) []deed {
		return slices.Concat(inStepping, inTurning, []deed{{misreads, misreading}})
	}
	return []target{
		{clause{holds: always, isOpen: true}, allDeeds(i18n.M("mixes up white and red"))},
		{when(findsRed, i18n.M("with red ahead")), allDeeds(i18n.M("takes the cell for white"))},
		{when(findsWhite, i18n.M("with white ahead")), allDeeds(i18n.M("takes the cell for red"))},
		{when(findsRoom, i18n.M("with room to step")), inTurning},
		{when(isBlocked, i18n.M("blocked on both sides")), inTurning},
	}
}

func subjects() []clause {
	all := []clause{
		{holds: always, words: i18n.M("a piece"), isOpen: true},
		when(func(now moment) bool { return now.onBlue }, i18n.M("a piece that stands on blue")),
		when(func(now moment) bool { return now.onRed }, i18n.M("a piece that stands on red")),
		when(func(now moment) bool { return now.below > 0 }, i18n.M("a piece bound for an occupied cell")),
		when(func(now moment) bool { return now.below == 0 }, i18n.M("a piece bound for an empty cell")),
		when(func(now moment) bool { return now.level > 0 }, i18n.M("a piece that stands on another")),
		when(func(now moment) bool { return now.carried() == 0 }, i18n.M("a piece that carries no other")),
		when(func(now moment) bool { return now.carried() > 0 }, i18n.M("a piece that carries others")),
		when(func(now moment) bool { return now.carried() == 1 }, i18n.M("a piece that carries one other")),
		when(func(now moment) bool { return now.carried() == 2 }, i18n.M("a piece that carries two others")),
		when(func(now moment) bool { return now.timesMoved > 0 }, i18n.M("a piece already moved in this turn")),
		when(func(now moment) bool { return now.timesMoved > 1 }, i18n.M("a piece moved twice in this turn")),
	}
	for d := problem.Right; d <= problem.Down; d++ {
		faced := func(now moment) bool { return now.dir == d }
		all = append(all, when(faced, i18n.M("a piece that at first faces %v", game.DirectionName(d))))
	}
	return all
}

// grammar returns every sentence, those with fewer clauses first.
func (r ruleSet) grammar() []game.Slip[problem.Stacks] {
	const maxClauses = 3 // approach, target and subject
	var byClauses [maxClauses + 1][]game.Slip[problem.Stacks]
	for _, who := range subjects() {
		for _, approach := range approaches() {
			for _, to := range targets() {
				clauses := len(narrowing(approach, to.clause, who))
				for _, d := range to.deeds {
					byClauses[clauses] = append(byClauses[clauses], game.Slip[problem.Stacks]{
						Model:   r.slipper(d.slip, allOf(approach.holds, to.holds, who.holds)),
						Symptom: asIf(narrowing(approach, to.clause), who.words, d.words),
					})
				}
			}
		}
	}
	return slices.Concat(byClauses[:]...)
}

// narrowing returns the clauses that do not always hold.
func narrowing(clauses ...clause) []clause {
	return slices.DeleteFunc(clauses, func(c clause) bool { return c.isOpen })
}

func asIf(clauses []clause, who, does i18n.Message) i18n.Message {
	if len(clauses) == 0 {
		return i18n.M("it plays as if %v %v", who, does)
	}
	situation := clauses[0].words
	for _, c := range clauses[1:] {
		situation = i18n.M("%v, %v", situation, c.words)
	}
	return i18n.M("it plays as if, %v, %v %v", situation, who, does)
}

// drawShort makes one attempt at a crowded game that ends soon.
func (r ruleSet) drawShort(rng *game.Random) (problem.Stacks, bool) {
	const maxTurns = 50
	c, _ := dense(rng)
	return c, r.endTurn(c, maxTurns) != never
}

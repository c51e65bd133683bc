package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A mutant of the grammar is described by a sentence of four parts. The first three say when
// it makes its mistake, and each of them may be left out:
//
//	it plays as if, after turning at a wall, with red ahead, a piece that carries others takes no step
//	                \______ approach _____/  \__ target __/  \________ subject ________/ \__ effect _/

// A condition says whether a mistake is made at some moment.
type condition func(now Moment) bool

func always(Moment) bool           { return true }
func goesStraight(now Moment) bool { return !now.Ahead.Blocks() }
func bounces(now Moment) bool      { return now.Ahead.Blocks() }
func hitsWall(now Moment) bool     { return now.Ahead == wall }
func hitsBlue(now Moment) bool     { return now.Ahead == blue }
func findsRoom(now Moment) bool    { return !now.Onto.Blocks() }
func findsWhite(now Moment) bool   { return now.Onto == white }
func findsRed(now Moment) bool     { return now.Onto == red }
func isBlocked(now Moment) bool    { return now.Onto.Blocks() }

func allOf(conditions ...condition) condition {
	return func(now Moment) bool {
		for _, holds := range conditions {
			if !holds(now) {
				return false
			}
		}
		return true
	}
}

// mutant returns a model that makes a mistake whenever a condition holds.
func (r ruleSet) mutant(mutation Mutation, when condition) *Model {
	return NewMutant(r.bottomOnly, func(now Moment) Mutation {
		if when(now) {
			return mutation
		}
		return NoMutation
	})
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
	// effects are the mistakes that make a difference there, and that no simpler target describes.
	effects []effect
}

// An effect is a mutation and the words for it.
type effect struct {
	mutation Mutation
	words    i18n.Message
}

func targets() []target {
	inTurning := []effect{
		{TurnsBack, i18n.M("ends up facing the wrong way")},
		{turnsLoad, i18n.M("turns the pieces above it round")},
		{Skips, i18n.M("neither turns nor moves")},
	}
	inStepping := []effect{
		{stays, i18n.M("takes no step")},
		{missesEnd, i18n.M("cannot end the game")},
		{goesAlone, i18n.M("leaves the pieces above it behind")},
		{takesAll, i18n.M("takes the pieces beneath it along")},
		{goesUnder, i18n.M("goes beneath the pieces that it meets")},
	}
	allEffects := func(misreading i18n.Message) []effect {
		return slices.Concat(inStepping, inTurning, []effect{{Misreads, misreading}})
	}
	return []target{
		{clause{holds: always, isOpen: true}, allEffects(i18n.M("mixes up white and red"))},
		{when(findsRed, i18n.M("with red ahead")), allEffects(i18n.M("takes the cell for white"))},
		{when(findsWhite, i18n.M("with white ahead")), allEffects(i18n.M("takes the cell for red"))},
		{when(findsRoom, i18n.M("with room to step")), inTurning},
		{when(isBlocked, i18n.M("blocked on both sides")), inTurning},
	}
}

func subjects() []clause {
	all := []clause{
		{holds: always, words: i18n.M("a piece"), isOpen: true},
		when(func(now Moment) bool { return now.OnBlue }, i18n.M("a piece that stands on blue")),
		when(func(now Moment) bool { return now.OnRed }, i18n.M("a piece that stands on red")),
		when(func(now Moment) bool { return now.Below > 0 }, i18n.M("a piece bound for an occupied cell")),
		when(func(now Moment) bool { return now.Below == 0 }, i18n.M("a piece bound for an empty cell")),
		when(func(now Moment) bool { return now.Level > 0 }, i18n.M("a piece that stands on another")),
		when(func(now Moment) bool { return now.carried() == 0 }, i18n.M("a piece that carries no other")),
		when(func(now Moment) bool { return now.carried() > 0 }, i18n.M("a piece that carries others")),
		when(func(now Moment) bool { return now.carried() == 1 }, i18n.M("a piece that carries one other")),
		when(func(now Moment) bool { return now.carried() == 2 }, i18n.M("a piece that carries two others")),
		when(func(now Moment) bool { return now.TimesMoved > 0 }, i18n.M("a piece already moved in this turn")),
		when(func(now Moment) bool { return now.TimesMoved > 1 }, i18n.M("a piece moved twice in this turn")),
	}
	for d := problem.Right; d <= problem.Down; d++ {
		faced := func(now Moment) bool { return now.Dir == d }
		all = append(all, when(faced, i18n.M("a piece that at first faces %v", game.DirectionName(d))))
	}
	return all
}

// grammar returns a mutant for every sentence, those with fewer clauses first.
func (r ruleSet) grammar() []game.Mutant[problem.Stacks] {
	const maxClauses = 3 // approach, target and subject
	var byClauses [maxClauses + 1][]game.Mutant[problem.Stacks]
	for _, who := range subjects() {
		for _, approach := range approaches() {
			for _, to := range targets() {
				clauses := len(narrowing(approach, to.clause, who))
				for _, e := range to.effects {
					byClauses[clauses] = append(byClauses[clauses], game.Mutant[problem.Stacks]{
						Model:   r.mutant(e.mutation, allOf(approach.holds, to.holds, who.holds)),
						Symptom: asIf(i18n.Join(", ", approach.words, to.words), who.words, e.words),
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

// asIf puts a mutant's sentence together. The situation may be the zero message.
func asIf(situation, who, does i18n.Message) i18n.Message {
	if situation.IsZero() {
		return i18n.M("it plays as if %v %v", who, does)
	}
	return i18n.M("it plays as if, %v, %v %v", situation, who, does)
}

// drawShort makes one attempt at a crowded game that ends soon.
func (r ruleSet) drawShort(rng *game.Random) (problem.Stacks, bool) {
	const maxTurns = 50
	c, _ := dense(rng)
	return c, r.endTurn(c, maxTurns) != never
}

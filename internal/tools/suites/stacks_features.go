package main

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/stacks"
	"github.com/refute/refute/problem"
)

// features names the mutants that a game catches, and how it ends.
func (p *stacksPlanner) features(e *stacksEntry) (features []string) {
	if !isShort(e) {
		return nil
	}
	for _, m := range p.mutantsCaughtBy(e) {
		features = append(features, m.features()...)
	}
	return append(features, p.endingFeatures(e.input)...)
}

// blockFeatures names the mutants that a game catches which concern a piece blocked on both sides.
func (p *stacksPlanner) blockFeatures(e *stacksEntry) (features []string) {
	if !isShort(e) {
		return nil
	}
	for _, m := range p.mutantsCaughtBy(e) {
		if m.aspect == cellsAhead && m.Onto.Blocks() {
			features = append(features, m.features()...)
		}
	}
	return features
}

// isShort reports whether a game ends soon. A long one takes a submission more time than
// its features are worth.
func isShort(e *stacksEntry) bool {
	const maxTurns = 200
	return e.answer != neverEnds && e.answer <= maxTurns
}

func (p *stacksPlanner) endingFeatures(c problem.Stacks) []string {
	const manyTurns = 4 // from here on, all lengths are one feature
	steps := p.rules.Play(c)
	before, last := steps[len(steps)-2], steps[len(steps)-1]
	i, a := last.Piece, last.Action
	at, edge := last.Pieces[i], c.Size()-1
	return []string{
		fmt.Sprintln("last piece", i, i == len(c.Pieces)-1),
		fmt.Sprintln("last move", len(a.Moved), a.Height, a.Reversed, before.Levels[i]),
		fmt.Sprintln("last way", before.Pieces[i].Dir, a.HitWall, a.HitBlue, a.Reversed),
		fmt.Sprintln("last cell", at.Row == edge, at.Col == edge, at.Row == 0, at.Col == 0, c.Size() == problem.MaxStacksSize),
		fmt.Sprintln("counts", len(c.Pieces), min(last.Turn, manyTurns)),
		fmt.Sprintln("size", c.Size()),
	}
}

// An aspect is the part of a moment on which a program's mistake may depend.
type aspect int

const (
	route      aspect = iota // the piece's direction, and what lies that way
	heights                  // what it carries onto what
	timesMoved               // how often it has been moved in this turn
	cellsAhead               // what lies in its way, whatever the direction
)

// A situation is one aspect of a moment, such as "blue ahead, the wall behind". The fields
// of the moment that are outside the aspect are zero.
type situation struct {
	aspect aspect
	stacks.Moment
}

func situationOf(now stacks.Moment, a aspect) situation {
	var kept stacks.Moment
	switch a {
	case route:
		kept = stacks.Moment{Dir: now.Dir, Ahead: now.Ahead, Onto: now.Onto, OnBlue: now.OnBlue}
	case heights:
		kept = stacks.Moment{Height: now.Height, Level: now.Level, Below: now.Below, Onto: now.Onto}
		// Here a wall counts as blue, and it makes no difference whether white or red is ahead.
		const blue = stacks.Ground(problem.Blue)
		if now.Ahead.Blocks() {
			kept.Ahead = blue
		}
		if now.Onto.Blocks() {
			kept.Onto = blue
		}
	case timesMoved:
		kept = stacks.Moment{TimesMoved: now.TimesMoved}
	case cellsAhead:
		kept = stacks.Moment{Ahead: now.Ahead, Onto: now.Onto}
	}
	return situation{aspect: a, Moment: kept}
}

// A stacksMutant makes one mistake whenever one situation arises.
type stacksMutant struct {
	situation
	mutation stacks.Mutation
}

func (m stacksMutant) mutationAt(now stacks.Moment) stacks.Mutation {
	if situationOf(now, m.aspect) == m.situation {
		return m.mutation
	}
	return stacks.NoMutation
}

// features names the mutant. One that is wrong in every direction is the likeliest in a real
// program, so it counts once for each.
func (m stacksMutant) features() (features []string) {
	count := 1
	if m.aspect == cellsAhead {
		count = len(directions)
	}
	for i := range count {
		features = append(features, fmt.Sprint(m, i))
	}
	return features
}

// mutantsCaughtBy returns the mutants that change the answer of a game that ends.
func (p *stacksPlanner) mutantsCaughtBy(e *stacksEntry) (caught []stacksMutant) {
	for _, s := range p.situationsIn(e.input) {
		for _, mutation := range []stacks.Mutation{stacks.Skips, stacks.TurnsBack, stacks.Misreads} {
			m := stacksMutant{situation: s, mutation: mutation}
			if stacks.NewMutant(p.rules.BottomOnly, m.mutationAt).EndTurn(e.input, e.answer) != e.answer {
				caught = append(caught, m)
			}
		}
	}
	return caught
}

// situationsIn returns the situations that arise in a game, each once.
func (p *stacksPlanner) situationsIn(c problem.Stacks) (met []situation) {
	record := func(now stacks.Moment) stacks.Mutation {
		for _, a := range []aspect{route, heights, timesMoved, cellsAhead} {
			if s := situationOf(now, a); !slices.Contains(met, s) {
				met = append(met, s)
			}
		}
		return stacks.NoMutation
	}
	stacks.NewMutant(p.rules.BottomOnly, record).EndTurn(c, problem.MaxTurns)
	return met
}

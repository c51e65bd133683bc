package main

import (
	"slices"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/games/stacks"
	"github.com/refute/refute/internal/suite"
	"github.com/refute/refute/problem"
)

type stacksEntry = entry[problem.Stacks]

const (
	minStacks = problem.MinStacksSize
	// neverEnds is the answer of a game that outlasts its turns.
	neverEnds = -1

	// The families "endings" and "false-cycle" go through this many kinds of game in turn.
	endingKinds, falseCycleKinds = 18, 4
)

// A stacksPlanner draws the cases for a suite of a stacking game. Each draw from a family goes
// on where the one before stopped, so their order is part of the result.
type stacksPlanner struct {
	*builder[problem.Stacks]
	// atLimit has games that end around the last turn.
	atLimit []*stacksEntry
}

func planStacks(b *builder[problem.Stacks]) plan[problem.Stacks] {
	p := &stacksPlanner{builder: b}
	draw := func(count int, family string) []*stacksEntry { return p.draw(count, family, game.AnySize) }

	p.drawAtLimit()
	endings := draw(10*endingKinds, "endings")
	mixed := interleave(
		draw(3000, "tiny"), draw(1500, "dense"), draw(1000, "finishing"), draw(300, "blue-start"), endings, p.atLimit)
	const easyAnswer = 2
	first := p.drawAnswer(1, easyAnswer, minStacks)[0]

	const maxBlocked = 4
	blocked := p.decidedByABlockedPiece()
	required := slices.Concat(
		p.atLimit[:2*len(stacks.TurnsAtLimit)],
		p.draw(1, "stuck", minStacks),
		p.drawAnswer(2, 1, game.AnySize),
		p.drawAnswer(2, neverEnds, game.AnySize),
		draw(4, "quiet"),
		draw(2*falseCycleKinds, "false-cycle"),
		draw(2, "long"),
		draw(4, "edge"),
		draw(2, "last-piece"),
		draw(2, "blue-start"),
		endings[:endingKinds],
		draw(1, "stuck"),
		draw(2, "tiny"),
		draw(1, "uniform"),
		draw(1, "sparse"),
		draw(1, "dense"),
		draw(1, "largest"),
		draw(1, "finishing"),
		suite.Select(blocked, p.blockFeatures, suite.Options[*stacksEntry]{Limit: maxBlocked}),
	)
	varied := slices.Concat(mixed[:3000], draw(300, "edge"), p.draw(1000, "blue-start", minStacks))

	// Some faults are wrong on too few of the mixed games.
	forRareFaults := slices.Concat(draw(2*diagnose.Witnesses, "stuck"), p.draw(20_000, "dense", minStacks), blocked)
	return plan[problem.Stacks]{
		first:       first,
		pool:        slices.Concat(mixed, forRareFaults),
		required:    required,
		varied:      varied,
		features:    p.features,
		extraProbes: p.limitProbes,
		cheapSize:   problem.MaxStacksSize,
	}
}

// drawAtLimit draws games that end around the last turn: enough to be probes, and
// then some on the smallest boards on which they can be found.
func (p *stacksPlanner) drawAtLimit() {
	p.atLimit = p.draw(len(stacks.TurnsAtLimit)*diagnose.Witnesses, "turn-limit", game.AnySize)
	answers := []int{problem.MaxTurns, neverEnds}
	for size, found := minStacks, 0; found < len(answers); size++ {
		small := p.draw(3*len(stacks.TurnsAtLimit), "turn-limit", size)
		p.atLimit = append(p.atLimit, small...)
		for _, answer := range answers {
			if slices.ContainsFunc(small, func(e *stacksEntry) bool { return e.answer == answer }) {
				found++
			}
		}
	}
}

// limitProbes returns games that end around the last turn when played with a fault.
// Only those show whether a program has a wrong turn limit as well as that fault.
func (p *stacksPlanner) limitProbes(f game.Fault[problem.Stacks], variant game.Model[problem.Stacks]) (probes []*stacksEntry) {
	m := variant.(*stacks.Model)
	switch {
	case f.AddTo != nil: // it is a wrong limit itself
		return nil
	case m.TurnLimit() < problem.MaxTurns:
		// Games that it only just gets right tell it from a program that gives up for another reason.
		const games = 3
		return p.drawAnswer(games, m.TurnLimit(), game.AnySize)
	case f.IsNeverCombined:
		return nil
	}

	offByOne := stacks.TurnsAtLimit[:2] // the likeliest wrong limits get a second game
	for _, turn := range slices.Concat(stacks.TurnsAtLimit, offByOne) {
		i := slices.IndexFunc(p.atLimit, func(e *stacksEntry) bool {
			return !slices.Contains(probes, e) && m.EndTurn(e.input, turn) == turn
		})
		if i >= 0 {
			probes = append(probes, p.atLimit[i])
		} else if c, found := stacks.FindEndingIn(p.random("fault-limit", game.AnySize), turn, m.EndTurn); found {
			probes = append(probes, p.entryOf("turn-limit", c))
		}
	}
	return probes
}

// decidedByABlockedPiece returns games whose answer depends on the way that a piece faces
// after it was blocked on both sides. Such games are rare, so many are drawn.
func (p *stacksPlanner) decidedByABlockedPiece() []*stacksEntry {
	const drawn, maxKept, maxDrifts = 150_000, 2000, 400
	i := slices.IndexFunc(p.faults, func(f game.Fault[problem.Stacks]) bool { return f.ID == "blocked-turns-back" })
	if i < 0 {
		return nil // under these rules a blocked piece never moves again
	}
	m := p.faults[i].Variants[0].Model
	kept := p.witnesses(m, maxKept, p.draw(drawn, "dense", minStacks))
	for _, e := range kept[:min(len(kept), maxDrifts)] {
		kept = append(kept, p.drift(m, e))
	}
	return kept
}

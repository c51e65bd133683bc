package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// The families in this file have games that are rare among random ones.

// An ending is a kind of last action.
type ending struct {
	height                  int
	hitWall, hitBlue, onRed bool
}

func endingOf(a reference.Action) ending {
	return ending{height: a.Height, hitWall: a.HitWall, hitBlue: a.HitBlue, onRed: a.Reversed}
}

func allEndings() (all []ending) {
	const tallest = 2 * (endingHeight - 1) // two stacks join that were each just too low
	for height := endingHeight; height <= tallest; height++ {
		for _, e := range []ending{{}, {hitWall: true}, {hitBlue: true}} {
			for _, onRed := range []bool{false, true} {
				e.height, e.onRed = height, onRed
				all = append(all, e)
			}
		}
	}
	return all
}

// kindFor returns the kind of case to make. Successive cases take the kinds in order.
func kindFor[T any](rng *game.Random, kinds []T) T { return kinds[rng.Index%len(kinds)] }

func (r ruleSet) eachEnding(rng *game.Random) (problem.Stacks, bool) {
	const turnsPerLine = 5 // the most turns that a game may take, for each row of its board
	want := kindFor(rng, allEndings())
	draw := func() problem.Stacks {
		return randomGame(rng, shape{size: rng.SizeIn(minSize, 5), pieces: atLeast(rng, 8), red: 40, blue: 15})
	}
	return game.Until(10*tries, draw, func(c problem.Stacks) bool {
		endsSoon := r.endTurn(c, turnsPerLine*c.Size()) != never
		return endsSoon && endingOf(r.lastAction(c)) == want
	})
}

func (r ruleSet) lastAction(c problem.Stacks) (last reference.Action) {
	for step := range r.newReferenceGame(c).actions {
		last = step.Action
	}
	return last
}

func (r ruleSet) long(rng *game.Random) (problem.Stacks, bool) {
	const shortest = 101
	return endingIn(shortest, problem.MaxTurns, r.endTurn).search(rng)
}

func (r ruleSet) turnLimit(rng *game.Random) (problem.Stacks, bool) {
	return FindEndingIn(rng, kindFor(rng, TurnsAtLimit), r.endTurn)
}

// TurnsAtLimit are the turns on which the games of the family turn-limit end, in order.
// The first two show a limit that is off by one.
var TurnsAtLimit = []int{problem.MaxTurns, problem.MaxTurns + 1, problem.MaxTurns - 1, problem.MaxTurns + 2}

func (r ruleSet) quiet(rng *game.Random) (problem.Stacks, bool) {
	const searches, quietTurns = 100, 100
	fewPieces := goal{firstTurn: 250, lastTurn: problem.MaxTurns, minPieces: 4, maxPieces: 6, endTurn: r.endTurn}
	for range searches {
		c, found := fewPieces.search(rng)
		if !found || r.longestQuiet(c) >= quietTurns {
			return c, found
		}
	}
	return problem.Stacks{}, false
}

// longestQuiet is the most turns in a row in which no piece lands on another, in
// a game that ends.
func (r ruleSet) longestQuiet(c problem.Stacks) (longest int) {
	lastMeeting := 0
	for step := range r.newReferenceGame(c).actions {
		if landsOnOthers(step.Action) {
			longest = max(longest, step.Turn-lastMeeting-1)
			lastMeeting = step.Turn
		}
	}
	return longest
}

// A revisit is a turn after which every piece is on the cell that it was on after
// an earlier one. Turn 0 is the start.
type revisit struct {
	turn, earlier int
	facingAlike   bool
}

// falseCycles are the revisits that a careless test for repetition takes for a cycle.
var falseCycles = []func(revisit) bool{
	func(b revisit) bool { return b.earlier == 0 },
	func(b revisit) bool { return b.earlier == b.turn-1 },
	func(b revisit) bool { return b.facingAlike }, // but stacked otherwise, since the game ends
	func(b revisit) bool { return !b.facingAlike },
}

func (r ruleSet) falseCycle(rng *game.Random) (problem.Stacks, bool) {
	const minTurns, maxTurns = 3, 100
	isWanted := kindFor(rng, falseCycles)
	draw := func() problem.Stacks {
		return randomGame(rng, shape{
			size:   rng.SizeIn(minSize, minSize),
			pieces: rng.Between(4, 5),
			red:    rng.Between(10, 60),
			blue:   rng.Between(15, 45),
		})
	}
	return game.Until(100*tries, draw, func(c problem.Stacks) bool {
		return r.endTurn(c, maxTurns) >= minTurns && slices.ContainsFunc(r.revisits(c), isWanted)
	})
}

func (r ruleSet) revisits(c problem.Stacks) (found []revisit) {
	ref := r.newReferenceGame(c)
	afterTurn := [][]problem.Piece{c.Pieces}
	for step := range ref.actions {
		if !ref.completesTurn(step) {
			continue
		}
		now := ref.Pieces()
		for earlier, then := range afterTurn {
			if slices.EqualFunc(now, then, sameCell) {
				facingAlike := slices.Equal(now, then)
				found = append(found, revisit{turn: step.Turn, earlier: earlier, facingAlike: facingAlike})
			}
		}
		afterTurn = append(afterTurn, now)
	}
	return found
}

package stacks

import (
	"github.com/refute/refute/problem"
)

// A Mutation is a mistake in one action. A mutant makes it whenever some condition holds.
type Mutation int

// The mutations. The exported ones are those that the suites are chosen to catch.
const (
	NoMutation Mutation = iota
	Skips               // the piece does nothing
	TurnsBack           // it ends up facing the other way
	Misreads            // it takes red for white, or white for red
	stays               // it turns round if it must, but takes no step
	missesEnd           // the stack that it makes is not looked at
	turnsLoad           // the pieces above it turn round
	goesAlone           // the pieces above it stay behind
	takesAll            // the pieces beneath it come along
	goesUnder           // it arrives beneath the pieces that are there
)

// A Moment describes a piece that is about to act.
type Moment struct {
	Dir           problem.Direction
	Ahead         Ground // what it faces
	Onto          Ground // what it faces after turning round, if Ahead blocks it, and otherwise Ahead
	OnBlue, OnRed bool   // the colour of its own cell

	Height     int8 // of its stack
	Level      int8 // its place in that stack, 0 being the bottom
	Below      int8 // the height of the stack that it would land on
	TimesMoved int8 // in this turn
}

// carried is how many pieces are above the one that acts.
func (now Moment) carried() int8 { return now.Height - now.Level - 1 }

func (g *modelGame) momentOf(i int) Moment {
	p := g.pieces[i]
	to, found := g.ahead(p)
	under := g.groundAt(cellOf(p))
	now := Moment{
		Dir:        p.Dir,
		Ahead:      found,
		Onto:       found,
		OnBlue:     under == blue,
		OnRed:      under == red,
		Height:     g.pileOf(i).height,
		Level:      int8(g.level(i)),
		TimesMoved: g.timesMoved[i],
	}
	if found.Blocks() {
		to, now.Onto = g.ahead(g.turned(p))
	}
	if now.Onto != wall {
		now.Below = g.pileAt(to).height
	}
	return now
}

// NewMutant returns a model that follows the rules, except that it calls mutationAt before
// each action and makes the mistake that this returns.
func NewMutant(bottomOnly bool, mutationAt func(Moment) Mutation) *Model {
	return &Model{rules: ruleSet{bottomOnly: bottomOnly}, mutationAt: mutationAt}
}

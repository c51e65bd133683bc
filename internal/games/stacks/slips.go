package stacks

import (
	"slices"

	"github.com/refute/refute/problem"
)

// A slip is a mistake in one action. Slips stand for the faults that nobody has listed.
type slip int

const (
	noSlip    slip = iota
	skips          // the piece does nothing
	turnsBack      // it ends up facing the other way
	misreads       // it takes red for white, or white for red
	stays          // it turns round if it must, but takes no step
	missesEnd      // the stack that it makes is not looked at
	turnsLoad      // the pieces above it turn round
	goesAlone      // the pieces above it stay behind
	takesAll       // the pieces beneath it come along
	goesUnder      // it arrives beneath the pieces that are there
)

// A moment is how things stand when a piece is about to act.
type moment struct {
	dir           problem.Direction
	ahead, onto   ground // they differ only if the piece turns round
	onBlue, onRed bool

	height, level int8 // of its stack, and its place in that
	below         int8 // the height of the stack on the cell that it aims at
	timesMoved    int8 // in this turn
}

// carried is how many pieces are above the one that acts.
func (now moment) carried() int8 { return now.height - now.level - 1 }

func (g *modelGame) momentOf(i int) moment {
	p := g.pieces[i]
	to, found := g.ahead(p)
	under := g.groundAt(cellOf(p))
	now := moment{
		dir:        p.Dir,
		ahead:      found,
		onto:       found,
		onBlue:     under == blue,
		onRed:      under == red,
		height:     g.pileOf(i).height,
		level:      int8(g.level(i)),
		timesMoved: g.timesMoved[i],
	}
	if found.blocks() {
		to, now.onto = g.ahead(g.turned(p))
	}
	if now.onto != wall {
		now.below = g.pileAt(to).height
	}
	return now
}

// An aspect is the part of a moment on which a program's mistake may depend.
type aspect int

const (
	way     aspect = iota // where the piece is going
	load                  // what it carries onto what
	pace                  // how often it has been moved in this turn
	terrain               // what lies in its way, whatever the direction
)

// A situation is one aspect of an action, such as "blue ahead, the wall behind".
// The fields of the moment that are outside the aspect are zero.
type situation struct {
	aspect aspect
	moment
}

func (now moment) situation(a aspect) situation {
	var kept moment
	switch a {
	case way:
		kept = moment{dir: now.dir, ahead: now.ahead, onto: now.onto, onBlue: now.onBlue}
	case load:
		kept = moment{height: now.height, level: now.level, below: now.below, onto: now.onto}
		// A bounce is a bounce, and a block is a block, whether at blue or at the wall.
		if now.ahead.blocks() {
			kept.ahead = blue
		}
		if now.onto.blocks() {
			kept.onto = blue
		}
	case pace:
		kept = moment{timesMoved: now.timesMoved}
	case terrain:
		kept = moment{ahead: now.ahead, onto: now.onto}
	}
	return situation{aspect: a, moment: kept}
}

// A habit is to make one slip whenever one situation arises.
type habit struct {
	situation
	slip slip
}

func (h habit) slipOf(now moment) slip {
	if now.situation(h.aspect) == h.situation {
		return h.slip
	}
	return noSlip
}

// situations returns those that arise in a game, each once.
func (r ruleSet) situations(c problem.Stacks) (met []situation) {
	watcher := model{rules: r, slipOf: func(now moment) slip {
		for _, a := range []aspect{way, load, pace, terrain} {
			if s := now.situation(a); !slices.Contains(met, s) {
				met = append(met, s)
			}
		}
		return noSlip
	}}
	watcher.endTurn(c, problem.MaxTurns)
	return met
}

// decisiveHabits returns those that change the answer of a game that ends.
func (r ruleSet) decisiveHabits(c problem.Stacks, answer int) (decisive []habit) {
	for _, s := range r.situations(c) {
		for _, slipped := range []slip{skips, turnsBack, misreads} {
			h := habit{situation: s, slip: slipped}
			careless := model{rules: r, slipOf: h.slipOf}
			if careless.endTurn(c, answer) != answer {
				decisive = append(decisive, h)
			}
		}
	}
	return decisive
}

// Package stacks is the two stacking games: 17780, in which only a bottom piece
// acts, and 17837, in which every piece does.
package stacks

import (
	_ "embed" // for the drawing, the statement and the validator
	"strings"
	"time"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

const (
	minSize = problem.MinStacksSize
	maxSize = problem.MaxStacksSize

	// never is the answer for a game that outlasts its turns.
	never = -1
	// endingHeight is the lowest stack that ends a game.
	endingHeight = 4
)

// A ruleSet is what sets one of the two problems apart from the other.
type ruleSet struct {
	id, name   string
	sibling    string // the other problem's id
	bottomOnly bool

	title, whoActs string // for the statement
	macro          string // for the C++ solution
}

var (
	bottomActs = ruleSet{
		id:         "17780",
		name:       "새로운 게임",
		sibling:    "17837",
		bottomOnly: true,
		title:      "New Game",
		whoActs:    "A piece acts only if it is at the bottom of its stack when it is called.",
		macro:      "BOTTOM_ONLY 1",
	}
	allAct = ruleSet{
		id:      "17837",
		name:    "새로운 게임 2",
		sibling: "17780",
		title:   "New Game 2",
		whoActs: "Every piece acts when it is called, wherever it is in its stack.",
		macro:   "BOTTOM_ONLY 0",
	}
)

var (
	//go:embed board.js
	script string
	//go:embed board.css
	styles string
	//go:embed statement.tex
	statement string
	//go:embed validate.cpp.txt
	validator string
)

// Problems returns 17780 and 17837.
func Problems() []game.Game {
	return []game.Game{game.New(bottomActs.rules()), game.New(allAct.rules())}
}

func (r ruleSet) rules() game.Rules[problem.Stacks] {
	return game.Rules[problem.Stacks]{
		Facts: game.Facts{
			ID:         r.id,
			Name:       r.name,
			TimeLimit:  time.Second / 2,
			MemoryMB:   512,
			BottomOnly: r.bottomOnly,
		},
		NewReader: problem.NewStacksReader,

		Solve:           r.solve,
		Reference:       func(c problem.Stacks) int { return reference.EndTurn(c, r.bottomOnly) },
		Difference:      r.difference,
		QuickDifference: r.difference,

		Generator: r.generator(),
		Decode:    decode,
		Encode:    encode,

		Passes:      passes,
		Weight:      weight,
		Simplest:    simplest(),
		Shortenings: 4,

		Faults:     r.faults,
		ProbeCount: game.SuiteCases,
		ProbeSize:  maxSize,
		Grammar:    game.Grammar[problem.Stacks]{Mutants: r.grammar, Draw: r.drawShort, Draws: 2000},

		Circumstances: r.circumstances,

		Play:    r.play,
		Narrate: r.narrate,
		Drawing: game.Drawing{Script: script, Styles: styles},
		Package: r.judgePackage,
	}
}

// A player returns the turn in which a game ends, or never if it outlasts limit turns.
type player func(c problem.Stacks, limit int) int

// endTurn is the optimized solver as a player.
func (r ruleSet) endTurn(c problem.Stacks, limit int) int {
	return optimized.EndTurn(c, r.bottomOnly, limit)
}

func (r ruleSet) solve(c problem.Stacks) int { return r.endTurn(c, problem.MaxTurns) }

func (r ruleSet) ends(c problem.Stacks) bool { return r.solve(c) != never }

func (r ruleSet) judgePackage() game.Package {
	return game.Package{
		Title:     r.title,
		Statement: strings.NewReplacer("<title>", r.title, "<who acts>", r.whoActs).Replace(statement),
		Validator: validator,
		Solution:  game.Baseline("stacks.cpp", r.macro),
	}
}

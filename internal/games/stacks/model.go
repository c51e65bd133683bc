package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// mistakes are the ways in which a model departs from the rules.
type mistakes struct {
	extraTurns    int // played past the limit; fewer if negative
	siblingsRules bool

	// In noticing the end.
	exactlyFour       bool
	looksAfterTurn    bool // only then, and at every cell
	looksAtAnyCell    bool // not just at the one landed on
	looksAfterStaying bool // at the cell of a piece that was blocked

	// In turning round.
	bounceIsWhite   bool
	blockedKeepsWay bool

	// In landing on red.
	redFlipsAll    bool // the joined stack as one
	redFlipsBelow  bool // also what was there
	redFlipsSource bool // also what is left behind

	// In who acts for the rest of a turn.
	carriedRest  bool
	landedOnRest bool
}

// A model plays by a rule set, but for its mistakes.
type model struct {
	rules ruleSet
	mistakes
	// slipOf, if not nil, is asked before each action.
	slipOf func(circumstances) slip
}

// Answer implements [game.Model].
func (m *model) Answer(c problem.Stacks, _ int) (int, bool) {
	return m.endTurn(c, problem.MaxTurns+m.extraTurns), true
}

// Play implements [game.Model].
func (m *model) Play(c problem.Stacks) (right, faulty []game.Step) {
	g := m.newGame(c)
	g.recording = true
	g.steps = []game.Step{firstStep(c)}
	g.run(problem.MaxTurns + m.extraTurns)
	return m.rules.play(c), g.steps
}

// endTurn is the model as a player.
func (m *model) endTurn(c problem.Stacks, limit int) int { return m.newGame(c).run(limit) }

// A modelGame is a model's game in progress. Unless it is recording, an action
// allocates nothing: searches play millions of these games.
type modelGame struct {
	*model
	board  [][]problem.Color
	pieces []problem.Piece
	piles  [maxSize][maxSize]pile

	// In this turn.
	resting    [problem.MaxPieces]bool
	timesMoved [problem.MaxPieces]int8

	recording bool
	steps     []game.Step
}

// A pile is the pieces on a cell, the bottom one first. Only the first height of them count.
type pile struct {
	height int8
	pieces [problem.MaxPieces]int8
}

func (m *model) newGame(c problem.Stacks) *modelGame {
	g := &modelGame{model: m, board: c.Board, pieces: slices.Clone(c.Pieces)}
	for i := range g.pieces {
		alone := g.pileOf(i)
		alone.height, alone.pieces[0] = 1, int8(i)
	}
	return g
}

func (g *modelGame) pileOf(i int) *pile { return &g.piles[g.pieces[i].Row][g.pieces[i].Col] }

func (g *modelGame) level(i int) int { return slices.Index(g.pileOf(i).pieces[:], int8(i)) }

func (g *modelGame) run(limit int) int {
	for turn := 1; turn <= limit; turn++ {
		clear(g.resting[:])
		clear(g.timesMoved[:])
		for i := range g.pieces {
			var a reference.Action
			g.call(i, &a)
			over := g.isOver(i, &a)
			if g.recording {
				g.record(game.Step{Turn: turn, Piece: i, Action: a, Over: over})
			}
			if over {
				return turn
			}
		}
	}
	return never
}

func (g *modelGame) record(step game.Step) {
	step.Pieces = slices.Clone(g.pieces)
	for i := range g.pieces {
		step.Levels = append(step.Levels, g.level(i))
	}
	g.steps = append(g.steps, step)
}

// call gives piece i its go, and notes in a what it does.
func (g *modelGame) call(i int, a *reference.Action) {
	bottomOnly := g.rules.bottomOnly != g.siblingsRules
	a.Waited = g.resting[i] || bottomOnly && g.level(i) > 0
	if a.Waited {
		return
	}
	slipped := noSlip
	if g.slipOf != nil {
		slipped = g.slipOf(g.circumstancesOf(i))
	}
	if slipped == skips {
		return
	}
	to, onto := g.aim(i, a)
	if !onto.blocks() {
		a.Reversed = onto == red
		if slipped == misreads {
			a.Reversed = !a.Reversed
		}
		g.carry(i, to, a)
	}
	if slipped == turnsBack {
		g.pieces[i] = turned(g.pieces[i])
	}
}

// aim turns piece i round if it must, and returns where it would step and what it
// takes to be there.
func (g *modelGame) aim(i int, a *reference.Action) (cell, ground) {
	p := g.pieces[i]
	to, onto := ahead(g.board, p)
	if !onto.blocks() {
		return to, onto
	}
	a.HitWall, a.HitBlue = onto == wall, onto == blue
	to, onto = ahead(g.board, turned(p))
	if !onto.blocks() || !g.blockedKeepsWay {
		g.pieces[i] = turned(p)
	}
	if onto == red && g.bounceIsWhite {
		onto = white
	}
	return to, onto
}

// carry moves piece i and those above it, reversed if a says so.
func (g *modelGame) carry(i int, to cell, a *reference.Action) {
	source, target := g.pileOf(i), &g.piles[to.row][to.col]
	level := g.level(i)
	leftBehind, carried := source.pieces[:level], source.pieces[level:source.height]
	below := target.pieces[:target.height]
	joined := target.pieces[:len(below)+len(carried)]
	copy(joined[len(below):], carried)
	source.height, target.height = int8(len(leftBehind)), int8(len(joined))
	a.Height = len(joined)

	for _, q := range below {
		g.resting[q] = g.resting[q] || g.landedOnRest
	}
	for _, q := range carried {
		g.pieces[q].Row, g.pieces[q].Col = to.row, to.col
		g.resting[q] = g.carriedRest
		g.timesMoved[q]++
		if g.recording {
			a.Moved = append(a.Moved, int(q))
		}
	}

	if !a.Reversed {
		return
	}
	if g.redFlipsAll {
		slices.Reverse(joined)
	} else {
		slices.Reverse(joined[len(below):])
	}
	if g.redFlipsBelow {
		slices.Reverse(below)
	}
	if g.redFlipsSource {
		slices.Reverse(leftBehind)
	}
}

// isOver reports whether the model takes the game to end with this action of piece i.
func (g *modelGame) isOver(i int, a *reference.Action) bool {
	switch {
	case g.looksAfterTurn:
		return i == len(g.pieces)-1 && g.anyIsTall()
	case a.Waited:
		return false
	case g.looksAtAnyCell:
		return g.anyIsTall()
	default:
		landed := a.Height > 0
		return (landed || g.looksAfterStaying) && g.isTall(i)
	}
}

// isTall reports whether the stack that piece i is in ends the game.
func (g *modelGame) isTall(i int) bool {
	height := g.pileOf(i).height
	return height == 4 || height > 4 && !g.exactlyFour
}

func (g *modelGame) anyIsTall() bool {
	for i := range g.pieces {
		if g.isTall(i) {
			return true
		}
	}
	return false
}

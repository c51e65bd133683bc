package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// mistakes are the ways in which a model departs from the rules.
type mistakes struct {
	extraTurns     int // played past the limit; fewer if negative
	siblingsRules  bool
	countsFromZero bool // in the answer

	// In finding the way.
	compass compass
	margins margins

	// In noticing the end.
	exactlyFour       bool
	looksAfterTurn    bool // only then, and at every cell
	looksAtAnyCell    bool // not just at the one landed on
	looksAfterStaying bool // at the cell of a piece that was blocked
	endsWhenStillUpTo int  // the last turn that ends the game if no piece moves in it

	// In turning round.
	bounceIsWhite   bool
	blockedKeepsWay bool
	turnsWholeStack bool // the pieces beneath as well as those above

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
	slipOf func(moment) slip
}

// Answer implements [game.Model].
func (m *model) Answer(c problem.Stacks, _ int) (int, bool) {
	turn := m.endTurn(c, problem.MaxTurns+m.extraTurns)
	if m.countsFromZero && turn != never {
		turn--
	}
	return turn, true
}

// Play implements [game.Model].
func (m *model) Play(c problem.Stacks) (right, faulty []game.Step) {
	g := m.newGame(c)
	g.recording = true
	g.steps = []game.Step{firstStep(c)}
	g.run(problem.MaxTurns + m.extraTurns)
	right = m.rules.play(c)
	if g.leftTheBoard { // such a game cannot be drawn
		return right, right
	}
	return right, g.steps
}

// endTurn is the model as a player.
func (m *model) endTurn(c problem.Stacks, limit int) int { return m.newGame(c).run(limit) }

// A modelGame is a model's game in progress. Unless it is recording, an action
// allocates nothing: searches play millions of these games.
type modelGame struct {
	*model
	board  [][]problem.Color
	pieces []problem.Piece
	// piles has a border of one cell, for a model whose walls are too far out.
	piles [maxSize + 2][maxSize + 2]pile

	// In this turn.
	resting    [problem.MaxPieces]bool
	timesMoved [problem.MaxPieces]int8

	recording    bool
	steps        []game.Step
	leftTheBoard bool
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

func (g *modelGame) pileAt(at cell) *pile { return &g.piles[at.row+1][at.col+1] }

func (g *modelGame) pileOf(i int) *pile { return g.pileAt(cellOf(g.pieces[i])) }

func (g *modelGame) level(i int) int { return slices.Index(g.pileOf(i).pieces[:], int8(i)) }

// run returns the turn in which the model takes the game to end, or never.
func (g *modelGame) run(limit int) int {
	var earlier snapshot
	for turn := 1; turn <= limit; turn++ {
		clear(g.resting[:])
		clear(g.timesMoved[:])
		for i := range g.pieces {
			var a reference.Action
			slipped := g.call(i, &a)
			seesEnd := slipped != missesEnd && g.isOver(i, &a)
			over := seesEnd || g.givesUp(turn, i)
			if g.recording {
				g.record(game.Step{Turn: turn, Piece: i, Action: a, Over: over})
			}
			if over {
				return turn
			}
		}
		if !g.recording && g.repeats(&earlier, turn) {
			break
		}
	}
	return never
}

// A snapshot is the position after some turn.
type snapshot struct {
	pieces [problem.MaxPieces]problem.Piece
	levels [problem.MaxPieces]int
}

// repeats reports whether the game is back at a snapshot, and so never ends. It renews
// the snapshot after turns 1, 2, 4 and so on, so that in time it lies on any cycle.
func (g *modelGame) repeats(earlier *snapshot, turn int) bool {
	same := true
	for i := 0; i < len(g.pieces) && same; i++ {
		same = g.pieces[i] == earlier.pieces[i] && g.level(i) == earlier.levels[i]
	}
	if isPowerOfTwo := turn&(turn-1) == 0; isPowerOfTwo {
		for i, p := range g.pieces {
			earlier.pieces[i], earlier.levels[i] = p, g.level(i)
		}
	}
	return same
}

func (g *modelGame) record(step game.Step) {
	step.Pieces = slices.Clone(g.pieces)
	for i := range g.pieces {
		step.Levels = append(step.Levels, g.level(i))
		g.leftTheBoard = g.leftTheBoard || !cellOf(g.pieces[i]).isOn(g.board)
	}
	g.steps = append(g.steps, step)
}

// call gives piece i its go, notes in a what it does, and returns the slip that it makes.
func (g *modelGame) call(i int, a *reference.Action) slip {
	bottomOnly := g.rules.bottomOnly
	if g.siblingsRules {
		bottomOnly = !bottomOnly
	}
	a.Waited = g.resting[i] || bottomOnly && g.level(i) > 0
	if a.Waited {
		return noSlip
	}
	slipped := noSlip
	if g.slipOf != nil {
		slipped = g.slipOf(g.momentOf(i))
	}
	if slipped == skips {
		a.Waited = true
		return slipped
	}
	to, onto := g.aim(i, a)
	if slipped == turnsLoad {
		g.turnLoad(i)
	}
	switch {
	case onto.blocks(): // on both sides, so it stays
	case slipped == stays:
		a.Waited = true
	default:
		a.Reversed = onto == red
		if slipped == misreads {
			a.Reversed = !a.Reversed
		}
		g.carry(i, to, a, slipped)
	}
	if slipped == turnsBack {
		g.pieces[i] = g.turned(g.pieces[i])
	}
	return slipped
}

// turnLoad turns round the pieces above piece i.
func (g *modelGame) turnLoad(i int) {
	stack, lowest := g.pileOf(i), g.level(i)
	if g.turnsWholeStack {
		lowest = 0
	}
	for _, q := range stack.pieces[lowest:stack.height] {
		if int(q) != i {
			g.pieces[q] = g.turned(g.pieces[q])
		}
	}
}

// aim turns piece i round if it must, and returns where it would step and what it
// takes to be there.
func (g *modelGame) aim(i int, a *reference.Action) (cell, ground) {
	p := g.pieces[i]
	to, onto := g.ahead(p)
	if !onto.blocks() {
		return to, onto
	}
	a.HitWall, a.HitBlue = onto == wall, onto == blue
	to, onto = g.ahead(g.turned(p))
	if !onto.blocks() || !g.blockedKeepsWay {
		g.pieces[i] = g.turned(p)
	}
	if onto == red && g.bounceIsWhite {
		onto = white
	}
	return to, onto
}

// carry moves piece i and those above it, reversed if a says so.
func (g *modelGame) carry(i int, to cell, a *reference.Action, slipped slip) {
	source, target := g.pileOf(i), g.pileAt(to)
	level := g.level(i)
	switch slipped {
	case takesAll:
		level = 0
	case goesAlone: // it climbs to the top, and leaves from there
		rotate(source.pieces[level:source.height], 1)
		level = int(source.height) - 1
	default:
	}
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

	if a.Reversed {
		g.reverse(leftBehind, below, joined)
	}
	if slipped == goesUnder {
		rotate(joined, len(below))
	}
}

// rotate puts so many of the lowest pieces on top.
func rotate(pieces []int8, lowest int) {
	slices.Reverse(pieces[:lowest])
	slices.Reverse(pieces[lowest:])
	slices.Reverse(pieces)
}

// reverse does what red does. The joined stack starts with the pieces below.
func (g *modelGame) reverse(leftBehind, below, joined []int8) {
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
		return g.isLast(i) && g.anyIsTall()
	case a.Waited:
		return false
	case g.looksAtAnyCell:
		return g.anyIsTall()
	default:
		landed := a.Height > 0
		return (landed || g.looksAfterStaying) && g.isTall(i)
	}
}

// givesUp reports whether the action of piece i completes a turn without a move, and
// the model takes that for the end.
func (g *modelGame) givesUp(turn, i int) bool {
	return turn <= g.endsWhenStillUpTo && g.isLast(i) && slices.Max(g.timesMoved[:]) == 0
}

func (g *modelGame) isLast(i int) bool { return i == len(g.pieces)-1 }

// isTall reports whether the stack that piece i is in ends the game.
func (g *modelGame) isTall(i int) bool {
	height := g.pileOf(i).height
	return height == endingHeight || height > endingHeight && !g.exactlyFour
}

func (g *modelGame) anyIsTall() bool {
	for i := range g.pieces {
		if g.isTall(i) {
			return true
		}
	}
	return false
}

package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// mistakes are the ways in which a model departs from the rules throughout a game. A mistake
// that it makes in single actions is a [Mutation].
type mistakes struct {
	extraTurns     int // played past the limit; fewer if negative
	siblingsRules  bool
	countsFromZero bool // in the answer

	// In finding the cell ahead.
	goes    table // where a piece steps
	turnsTo table // what it faces after turning round
	margins margins

	// In noticing the end.
	exactlyFour       bool
	looksAfterTurn    bool // only then, and at every cell
	looksAtAnyCell    bool // not just at the one landed on
	looksAfterStaying bool // at the cell of a piece that was blocked
	endsWhenStillUpTo int  // the last turn that ends the game if no piece moves in it

	// In turning round.
	turnsWholeStack bool // the pieces beneath as well as those above

	// In landing on red.
	redFlipsAll    bool // the joined stack as one
	redFlipsBelow  bool // also what was there
	redFlipsSource bool // also what is left behind

	// In which pieces skip the rest of a turn.
	carriedRest  bool // those that were carried
	landedOnRest bool // those that others landed on
}

// A Model is a faulty solver. It follows a rule set, except for its mistakes.
type Model struct {
	rules ruleSet
	mistakes
	// mutationAt, if not nil, is called before each action, and returns the mistake to make in it.
	mutationAt func(Moment) Mutation
}

// Answer implements [game.Model].
func (m *Model) Answer(c problem.Stacks, _ int) (int, bool) {
	turn := m.EndTurn(c, m.TurnLimit())
	if m.countsFromZero && turn != never {
		turn--
	}
	return turn, true
}

// Play implements [game.Model].
func (m *Model) Play(c problem.Stacks) (right, faulty []game.Step) {
	g := m.newGame(c)
	g.recording = true
	g.steps = []game.Step{firstStep(c)}
	g.run(m.TurnLimit())
	right = m.rules.play(c)
	if g.leftTheBoard { // such a game cannot be drawn
		return right, right
	}
	return right, g.steps
}

// TurnLimit returns the last turn that the model plays.
func (m *Model) TurnLimit() int { return problem.MaxTurns + m.extraTurns }

// EndTurn returns the turn in which the model takes a game to end, or -1 if that is past limit.
func (m *Model) EndTurn(c problem.Stacks, limit int) int { return m.newGame(c).run(limit) }

// A modelGame is a model's game in progress. Unless it is recording, an action
// allocates nothing: searches play millions of these games.
type modelGame struct {
	*Model
	board  [][]problem.Color
	pieces []problem.Piece
	// piles has a border of one cell, for a model whose walls are too far out.
	piles [maxSize + 2][maxSize + 2]pile

	// These two are cleared at the start of each turn.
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

func (m *Model) newGame(c problem.Stacks) *modelGame {
	g := &modelGame{Model: m, board: c.Board, pieces: slices.Clone(c.Pieces)}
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
			mutation := g.call(i, &a)
			seesEnd := mutation != missesEnd && g.isOver(i, &a)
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

// repeats reports whether the game is back at a snapshot, and so never ends. This is Brent's
// cycle detection: the snapshot is renewed after turns 1, 2, 4 and so on.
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

// call lets piece i act, records in a what it does, and returns the mutation that it makes.
func (g *modelGame) call(i int, a *reference.Action) Mutation {
	bottomOnly := g.rules.bottomOnly
	if g.siblingsRules {
		bottomOnly = !bottomOnly
	}
	a.Waited = g.resting[i] || bottomOnly && g.level(i) > 0
	if a.Waited {
		return NoMutation
	}
	mutation := NoMutation
	if g.mutationAt != nil {
		mutation = g.mutationAt(g.momentOf(i))
	}
	if mutation == Skips {
		a.Waited = true
		return mutation
	}
	to, onto := g.aim(i, a)
	if mutation == turnsLoad {
		g.turnLoad(i)
	}
	switch {
	case onto.Blocks(): // on both sides, so it stays
	case mutation == stays:
		a.Waited = true
	default:
		a.Reversed = onto == red
		if mutation == Misreads {
			a.Reversed = !a.Reversed
		}
		g.carry(i, to, a, mutation)
	}
	if mutation == TurnsBack {
		g.pieces[i] = g.turned(g.pieces[i])
	}
	return mutation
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
func (g *modelGame) aim(i int, a *reference.Action) (cell, Ground) {
	p := g.pieces[i]
	to, onto := g.ahead(p)
	if !onto.Blocks() {
		return to, onto
	}
	a.HitWall, a.HitBlue = onto == wall, onto == blue
	g.pieces[i] = g.turned(p)
	return g.ahead(g.pieces[i])
}

// carry moves piece i and those above it, reversed if a says so.
func (g *modelGame) carry(i int, to cell, a *reference.Action, mutation Mutation) {
	source, target := g.pileOf(i), g.pileAt(to)
	level := g.level(i)
	switch mutation {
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
	if mutation == goesUnder {
		rotate(joined, len(below))
	}
}

// rotate moves the given number of pieces from the bottom to the top.
func rotate(pieces []int8, lowest int) {
	slices.Reverse(pieces[:lowest])
	slices.Reverse(pieces[lowest:])
	slices.Reverse(pieces)
}

// reverse reorders the pieces after a step onto red. The joined stack starts with the pieces below.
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

package stacks

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

func possible(answer, _ int) error {
	if answer != never && (answer < 1 || answer > problem.MaxTurns) {
		return i18n.Errorf("no game has the answer %d (answers are turns from 1 to %d, or -1)",
			answer, problem.MaxTurns)
	}
	return nil
}

func (r ruleSet) withAnswer(rng *game.Random, answer int) (problem.Stacks, bool) {
	if answer != never {
		return FindEndingIn(rng, answer, r.endTurn)
	}
	draw := func() problem.Stacks { return withFewBlue(rng, anySize(rng), anyCount(rng)) }
	return game.Until(tries, draw, func(c problem.Stacks) bool { return !r.ends(c) })
}

// FindEndingIn searches for a game that a solver ends in a given turn.
func FindEndingIn(rng *game.Random, turn int, endTurn func(c problem.Stacks, limit int) int) (problem.Stacks, bool) {
	return endingIn(turn, turn, endTurn).search(rng)
}

// A goal is what a search looks for: a game that a player ends in a range of turns.
type goal struct {
	firstTurn, lastTurn  int
	minPieces, maxPieces int
	endTurn              player
}

// endingIn returns a goal with many pieces, since those are likelier to meet.
func endingIn(first, last int, endTurn player) goal {
	return goal{firstTurn: first, lastTurn: last, minPieces: 7, maxPieces: problem.MaxPieces, endTurn: endTurn}
}

// These limit the steps of a search.
const (
	searchStarts = 60
	walkSteps    = 12_000
	// A walk that is still far from its goal at this step had a poor start.
	reviewStep = 2000
	// A game that misses by fewer turns than this is also tried from another start.
	nearMiss = 80
)

// play follows a game far enough past the goal to see by how much it misses.
func (g goal) play(c problem.Stacks) int {
	const minOverrun, maxOverrun = 20, 300
	overrun := min(minOverrun+g.lastTurn, maxOverrun)
	return g.endTurn(c, g.lastTurn+overrun)
}

// distance is by how many turns a game misses the goal.
func (g goal) distance(turn int) int {
	const fartherThanAny = 1 << 20
	if turn == never {
		return fartherThanAny
	}
	return max(g.firstTurn-turn, turn-g.lastTurn, 0)
}

func (g goal) search(rng *game.Random) (problem.Stacks, bool) {
	const turnsPerLine = 25 // a long game needs room
	smallest := min(minSize+g.firstTurn/turnsPerLine, maxSize)
	for range searchStarts {
		start := randomGame(rng, shape{
			size:   rng.SizeIn(smallest, maxSize),
			pieces: rng.Between(g.minPieces, g.maxPieces),
			red:    rng.Between(20, 45),
			blue:   rng.Between(0, 5),
		})
		if c, found := g.walk(rng, start); found {
			return c, true
		}
	}
	return problem.Stacks{}, false
}

// walk is a local search toward the goal. It also accepts some changes for the worse,
// since one changed cell can move the end by hundreds of turns.
func (g goal) walk(rng *game.Random, c problem.Stacks) (problem.Stacks, bool) {
	// Both are in turns, and grow with the length of the game that is wanted.
	far, longestStepBack := g.firstTurn*2/3+10, g.firstTurn/6
	turn := g.play(c)
	for step := 0; step < walkSteps && g.distance(turn) > 0; step++ {
		next := perturb(rng, c)
		nextTurn := g.play(next)
		if nextTurn != never && nextTurn != turn {
			if shifted, found := g.shiftStart(next, nextTurn); found {
				return shifted, true
			}
		}
		stepBack := rng.Between(0, longestStepBack)
		if g.distance(nextTurn) <= g.distance(turn)+stepBack {
			c, turn = next, nextTurn
		}
		if step == reviewStep && g.distance(turn) > far {
			break
		}
	}
	return c, g.distance(turn) == 0
}

// shiftStart moves the pieces to where they are some turns later or earlier, so that a game which
// ends on the given turn ends on the goal's last. That works if no pieces meet in those turns.
func (g goal) shiftStart(c problem.Stacks, turn int) (problem.Stacks, bool) {
	late := turn - g.lastTurn
	if late <= -nearMiss || late >= nearMiss {
		return c, false
	}
	shifted := problem.Stacks{Board: c.Board, Pieces: make([]problem.Piece, len(c.Pieces))}
	for i, p := range c.Pieces {
		shifted.Pieces[i] = walkAlone(c.Board, p, late)
	}
	return shifted, shifted.Validate() == nil && g.play(shifted) == g.lastTurn
}

// walkAlone returns p the given number of turns later, or earlier if that is negative. A piece
// alone walks to and fro, so its past is its future with its direction reversed.
func walkAlone(board [][]problem.Color, p problem.Piece, turns int) problem.Piece {
	if turns < 0 {
		return turned(walkAlone(board, turned(p), -turns))
	}
	for range turns {
		to, found := ahead(board, p)
		if found.Blocks() {
			p = turned(p)
			to, found = ahead(board, p)
		}
		if !found.Blocks() {
			p.Row, p.Col = to.row, to.col
		}
	}
	return p
}

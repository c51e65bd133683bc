package tiles

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A path is a sequence of moves.
type path []problem.Direction

// first returns the first moves of the path, or all of it if it is shorter.
func (p path) first(moves int) path { return p[:min(len(p), moves)] }

func (p path) String() string {
	var names []string
	for _, d := range p {
		names = append(names, d.String())
	}
	return strings.Join(names, ", ")
}

// play returns the steps of a shortest best game.
func (p puzzle) play(t problem.Tiles) []game.Step {
	return record(t, bestPath(t, p.moves), reference.Slide)
}

// A slideFunc returns the board after one move.
type slideFunc func(problem.Tiles, problem.Direction) problem.Tiles

func record(t problem.Tiles, moves path, slide slideFunc) []game.Step {
	steps := []game.Step{{Tiles: t}}
	for _, d := range moves {
		t = slide(t, d)
		steps = append(steps, game.Step{Dir: d, Tiles: t})
	}
	return steps
}

func moved(b optimized.Board, d problem.Direction) optimized.Board {
	b.Move(d)
	return b
}

// movesNeeded returns the fewest moves that make a tile. It must be possible within maxMoves.
func movesNeeded(b optimized.Board, tile, maxMoves int) (needed int) {
	for needed < maxMoves && !b.Reaches(tile, needed) {
		needed++
	}
	return needed
}

// bestPath returns a shortest sequence that makes the largest tile.
func bestPath(t problem.Tiles, moves int) path {
	clockwise := []problem.Direction{problem.Left, problem.Up, problem.Right, problem.Down}
	b, best := optimized.Pack(t), optimized.BestTile(t, moves)
	return pathsTo(b, best, movesNeeded(b, best, moves), 1, clockwise)[0]
}

// ShortestPaths lists up to limit of the shortest sequences of moves that make a tile. It
// must be possible to make it within maxMoves.
func ShortestPaths(t problem.Tiles, tile, maxMoves, limit int) [][]problem.Direction {
	start := optimized.Pack(t)
	return pathsTo(start, tile, movesNeeded(start, tile, maxMoves), limit, directions)
}

// pathsTo lists up to limit sequences of exactly the given number of moves after which the
// board holds the tile. It tries the directions in the given order.
func pathsTo(start optimized.Board, tile, moves, limit int, order []problem.Direction) (found [][]problem.Direction) {
	var walk func(b optimized.Board, played path)
	walk = func(b optimized.Board, played path) {
		left := moves - len(played)
		if left == 0 {
			found = append(found, slices.Clone(played))
			return
		}
		for _, d := range order {
			if len(found) >= limit {
				return
			}
			if next := moved(b, d); next.Reaches(tile, left-1) {
				walk(next, append(played, d))
			}
		}
	}
	walk(start, make(path, 0, moves))
	return found
}

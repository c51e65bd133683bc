package tiles

import (
	"cmp"
	"fmt"
	"hash/crc32"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A bug in a kernel or a cut seldom decides a whole answer: some other sequence
// makes the same tile. So the searches are compared at every depth, and from the
// boards along the way too, where a single kernel or cut decides the result.
const (
	// An effort is how many cells the reference may move in a search that is shallower
	// than the whole answer. On 20×20 these allow three moves, one and none.
	effortAtStart  = 30_000
	effortOnTheWay = 1_600
	effortIfQuick  = 200
	// With so few tiles the reference is quick on a board of any size.
	quickTiles = 4
)

// How the best tile at some depth is known.
const (
	byReference = "by the reference"
	byOneMoveOn = "by the boards one move on"
)

// A comparison compares the optimized solver with a reference. Each of its methods
// says in one line what differs first, or returns "".
type comparison struct {
	puzzle
	slide    slideFunc
	bestTile func(t problem.Tiles, moves int) int
}

// memoryFiller is a full board on which no cut helps.
var memoryFiller = newBoard(maxSize, func(r, c int) int { return tileOf(1 + (r+2*c)%maxExponent) })

// newComparison first runs a fixed search, since each search reuses the memory of the last.
// So a kernel that reads stale memory fails on the same boards every time.
func (p puzzle) newComparison() comparison {
	const fillerMoves = 5
	optimized.BestTile(memoryFiller, fillerMoves)
	return comparison{puzzle: p, slide: reference.Slide, bestTile: reference.BestTile}
}

func (p puzzle) difference(t problem.Tiles) string { return p.newComparison().all(t) }

// quickDifference makes every comparison on some boards. On the others it makes those that cost
// the reference little: one game, deepSearches and, if there are few tiles, oneWay.
func (p puzzle) quickDifference(t problem.Tiles) string {
	const allOnOneIn = 24
	c, rng := p.newComparison(), randomFor(t)
	games := c.gamesFrom(rng)
	if rng.IntN(allOnOneIn) == 0 {
		return c.all(t)
	}
	packed := optimized.Pack(t)
	difference := cmp.Or(
		c.position(t, &packed, effortOnTheWay),
		c.game(t, games[rng.IntN(len(games))], effortIfQuick),
		c.deepSearches(t),
	)
	if fitInOneLine := countTiles(t) <= len(t); difference == "" && fitInOneLine {
		return c.oneWay(t)
	}
	return difference
}

// all makes the cheaper comparisons first.
func (c comparison) all(t problem.Tiles) string {
	for _, compare := range []func(problem.Tiles) string{c.start, c.games, c.deepSearches, c.oneWay, c.answers} {
		if difference := compare(t); difference != "" {
			return difference
		}
	}
	return ""
}

func differ[T comparable](what string, want, got T) string {
	if want == got {
		return ""
	}
	return fmt.Sprintf("%s is %v by the reference and %v by the optimized solver", what, want, got)
}

// depthWithin returns how many moves the reference can search with an effort.
func (c comparison) depthWithin(effort, n int) (moves int) {
	for cells := len(directions) * n * n; cells <= effort && moves < c.moves; cells *= len(directions) {
		moves++
	}
	return moves
}

func (c comparison) start(t problem.Tiles) string {
	packed := optimized.Pack(t)
	return c.position(t, &packed, effortAtStart)
}

// gamesFrom draws four games, one for each first move.
func (c comparison) gamesFrom(rng *game.Random) (games []path) {
	for _, first := range directions {
		moves := path{first}
		for len(moves) < c.moves {
			moves = append(moves, directions[rng.IntN(len(directions))])
		}
		games = append(games, moves)
	}
	return games
}

func (c comparison) games(t problem.Tiles) string {
	for _, moves := range c.gamesFrom(randomFor(t)) {
		if difference := c.game(t, moves, effortOnTheWay); difference != "" {
			return difference
		}
	}
	return ""
}

func (c comparison) game(t problem.Tiles, moves path, effort int) string {
	packed := optimized.Pack(t)
	for i, d := range moves {
		before := t
		t = c.slide(t, d)
		changed := packed.Move(d)
		difference := cmp.Or(
			c.position(t, &packed, effort),
			differ("whether the last move changed the board", !sameBoard(before, t), changed),
		)
		if difference != "" {
			return fmt.Sprintf("after %v, %s", moves[:i+1], difference)
		}
	}
	return ""
}

// position compares a board, what is known of it, and the searches from it.
func (c comparison) position(t problem.Tiles, packed *optimized.Board, effort int) string {
	difference := cmp.Or(
		cellDifference(t, packed.Tiles()),
		differ("the largest tile", largestTile(t), packed.Largest()),
		differ("the number of tiles", countTiles(t), packed.Count()),
	)
	if difference != "" {
		return difference
	}
	return c.shallowSearches(t, packed, c.depthWithin(effort, len(t)))
}

// shallowSearches also compares the search of a widened board with the reference's answers. So
// small boards, on which the reference is quick, try the kernels' far lanes.
func (c comparison) shallowSearches(t problem.Tiles, packed *optimized.Board, depth int) string {
	gap := gapFor(t)
	wide := widen(t, gap)
	packedWide := optimized.Pack(wide)
	for moves := 0; moves <= depth; moves++ {
		want := c.bestTile(t, moves)
		if difference := searchDifference(t, packed, moves, want, byReference); difference != "" {
			return difference
		}
		if difference := searchDifference(wide, &packedWide, moves, want, byReference); difference != "" {
			return fmt.Sprintf("with empty rows from row %d and columns from column %d put in to make %d×%d, %s",
				gap.Row+1, gap.Col+1, len(wide), len(wide), difference)
		}
	}
	return ""
}

// randomFor returns random numbers that depend on the board alone.
func randomFor(t problem.Tiles) *game.Random {
	return game.NewRandom(uint64(crc32.ChecksumIEEE(exponents(t))), 0, game.AnySize)
}

// gapFor says where to widen a board; about every other time, to the largest size.
func gapFor(t problem.Tiles) game.Cut {
	rng, room := randomFor(t), maxSize-len(t)
	return game.Cut{Row: rng.Between(0, len(t)), Col: rng.Between(0, len(t)), Count: min(rng.Between(0, 2*room), room)}
}

func cellDifference(want, got problem.Tiles) string {
	for r, row := range want {
		for c, tile := range row {
			if tile != got[r][c] {
				return differ(fmt.Sprintf("(%d,%d)", r+1, c+1), tile, got[r][c])
			}
		}
	}
	return ""
}

// searchDifference compares both of the optimized searches with the best tile in so
// many moves, which is want; source says how that is known. Reaches prunes by the tile that it
// is asked for, so it cuts where BestTile does not.
func searchDifference(t problem.Tiles, packed *optimized.Board, moves, want int, source string) string {
	var finding string
	switch got := optimized.BestTile(t, moves); {
	case got != want:
		finding = fmt.Sprintf("and %d by the optimized solver", got)
	case !packed.Reaches(want, moves):
		finding = "but the optimized solver cannot reach it"
	case packed.Reaches(2*want, moves):
		finding = fmt.Sprintf("but the optimized solver reaches %d", 2*want)
	case packed.Reaches(want+1, moves):
		finding = fmt.Sprintf("but the optimized solver reaches %d", want+1)
	default:
		return ""
	}
	return fmt.Sprintf("the best tile at depth %d is %d %s %s", moves, want, source, finding)
}

// deepSearches covers the depths that cost the reference too much, by two properties. The
// best tile is the best of those one move on; and turning the board keeps it, though
// the search then meets the boards in another order.
func (c comparison) deepSearches(t problem.Tiles) string {
	packed := optimized.Pack(t)
	var oneMoveOn []problem.Tiles
	for _, d := range directions {
		oneMoveOn = append(oneMoveOn, c.slide(t, d))
	}
	turned := image(game.MirrorColumns|game.MirrorRows|game.Transpose, t)

	for moves := c.depthWithin(effortAtStart, len(t)) + 1; moves <= c.moves; moves++ {
		best := 0
		for _, next := range oneMoveOn {
			best = max(best, optimized.BestTile(next, moves-1))
		}
		if difference := searchDifference(t, &packed, moves, best, byOneMoveOn); difference != "" {
			return difference
		}
		if got := optimized.BestTile(turned, moves); got != best {
			return fmt.Sprintf("the best tile at depth %d is %d by the optimized solver, but %d when turned over",
				moves, best, got)
		}
	}
	return ""
}

// oneWay compares the deepest search with what the reference makes by pushing one way
// throughout. A cut that is wrong at every great depth keeps both properties of deepSearches.
func (c comparison) oneWay(t problem.Tiles) string {
	best := c.solve(t)
	for _, d := range directions {
		pushed := t
		for range c.moves {
			pushed = c.slide(pushed, d)
		}
		if made := largestTile(pushed); made > best {
			return fmt.Sprintf("%d moves %v make %d by the reference, but the optimized solver's answer is %d",
				c.moves, d, made, best)
		}
	}
	return ""
}

// answers compares the whole answers, unless the reference would take seconds.
func (c comparison) answers(t problem.Tiles) string {
	if len(t) > c.quickSize && countTiles(t) > quickTiles {
		return ""
	}
	return differ("the answer", c.bestTile(t, c.moves), c.solve(t))
}

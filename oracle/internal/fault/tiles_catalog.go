package fault

import (
	"fmt"
	"math"
	"slices"

	"github.com/refute/refute/problem"
)

var allWays = []problem.Direction{problem.Left, problem.Right, problem.Up, problem.Down}

func waySet(ways ...problem.Direction) (set [5]bool) {
	for _, d := range ways {
		set[d] = true
	}
	return set
}

// orders lists every order of the given directions.
func orders(ways []problem.Direction) (all [][]problem.Direction) {
	if len(ways) == 1 {
		return [][]problem.Direction{ways}
	}
	for i, d := range ways {
		for _, rest := range orders(slices.Concat(ways[:i], ways[i+1:])) {
			all = append(all, slices.Concat([]problem.Direction{d}, rest))
		}
	}
	return all
}

// tileVariant is the right rules with one change.
func tileVariant(moves int, name string, change func(*tileRules)) Variant {
	r := &tileRules{moves: moves, depth: moves, order: allWays, explore: (*tileSearch).everything}
	change(r)
	return Variant{Model: r, Name: name}
}

func joining(moves int, name string, join joiner, ways ...problem.Direction) Variant {
	return tileVariant(moves, name, func(r *tileRules) { r.join, r.joinWays = join, waySet(ways...) })
}

// inEveryOrder repeats variants for each order in which the directions can be tried.
func inEveryOrder(variants ...Variant) (all []Variant) {
	for _, order := range orders(allWays) {
		for _, v := range variants {
			r := *v.Model.(*tileRules)
			r.order = order
			all = append(all, Variant{Model: &r, Name: fmt.Sprintf("%s, trying %v", v.Name, order)})
		}
	}
	return all
}

// withUsualCuts adds the variants that also prune, as ten moves make one do. The
// cuts are sound in a right search, but change what a faulty one gets to see.
func withUsualCuts(moves int, variants ...Variant) []Variant {
	for _, v := range slices.Clone(variants) {
		for _, cuts := range []struct {
			name        string
			bound, skip bool
		}{{"a bound", true, false}, {"idle moves skipped", false, true}, {"a bound and idle moves skipped", true, true}} {
			if r := *v.Model.(*tileRules); moves > 5 || !cuts.bound {
				r.bound, r.skipIdle = cuts.bound, cuts.skip
				variants = append(variants, Variant{Model: &r, Name: v.Name + ", with " + cuts.name})
			}
		}
	}
	return variants
}

func depths(moves int, list ...int) (variants []Variant) {
	for _, depth := range list {
		v := tileVariant(moves, fmt.Sprintf("%d moves", depth), func(r *tileRules) { r.depth, r.explore = depth, nil })
		v.Sibling = map[int]string{5: "12100", 10: "12094"}[depth]
		variants = append(variants, v)
	}
	return variants
}

// Tiles returns the known faults of 2048 with 5 or 10 moves.
func Tiles(moves int) []Fault {
	with := func(name string, change func(*tileRules)) Variant { return tileVariant(moves, name, change) }
	exploring := func(name string, explore func(*tileSearch, int), loses bool) Variant {
		return with(name, func(r *tileRules) { r.explore, r.onlyLoses = explore, loses })
	}
	capped := func(name string, most uint8, prints int) Variant {
		return with(name, func(r *tileRules) { r.explore, r.most, r.prints = nil, most, prints })
	}
	stuck := func(prints int) Variant {
		return with(fmt.Sprintf("prints %d", prints), func(r *tileRules) { r.explore, r.stuck, r.prints = nil, true, prints })
	}
	fewer, more := depths(moves, moves-1), depths(moves, moves+1)
	overflows := []Variant{capped("in the cells", 14, 16384), capped("in the answer", 14, math.MinInt16)}
	if moves == 5 {
		more = append(more, depths(moves, 10)...)
	} else {
		fewer = append(fewer, depths(moves, 5)...)
		overflows = append(overflows, capped("after it is scored", 15, 32768))
	}
	var missing, greedy []Variant
	for i, d := range allWays {
		missing = append(missing, with("never "+d.String(), func(r *tileRules) {
			r.order, r.onlyLoses = slices.Concat(allWays[:i], allWays[i+1:]), true
		}))
	}
	for _, skip := range []bool{false, true} {
		for _, by := range []struct {
			name  string
			score func([]uint8) int
		}{{"largest tile", largest}, {"fewest tiles", gaps}, {"game score", gameScore}} {
			name := by.name + map[bool]string{true: ", idle moves skipped"}[skip]
			greedy = append(greedy, with(name, func(r *tileRules) {
				r.explore, r.score, r.skipIdle, r.onlyLoses = (*tileSearch).greedy, by.score, skip, true
			}))
		}
	}

	return []Fault{
		{
			ID: "merge-twice", Symptom: "a merged tile merges again in the same move",
			Hint: "mark a tile when it is made, and let no other tile join it until the next move",
			Variants: []Variant{
				joining(moves, "with the next tile", joinAgain, allWays...),
				joining(moves, "with the tiles before it too", joinCascading, allWays...),
				joining(moves, "until nothing merges", joinUntilStill, allWays...),
			},
		},
		{
			ID: "merge-far-side", Symptom: "pairs merge from the wrong end of a line",
			Hint: "pair the tiles starting at the wall they slide to: 2 2 2 moved left is 4 2",
			Variants: []Variant{
				joining(moves, "in every direction", joinFromFarSide, allWays...),
				joining(moves, "right and down", joinFromFarSide, problem.Right, problem.Down),
				joining(moves, "left and up", joinFromFarSide, problem.Left, problem.Up),
			},
		},
		{
			ID: "no-merge-across-gap", Symptom: "equal tiles with a gap between them slide but do not merge",
			Hint:     "close the gaps first, then merge: 2 0 2 moved left is 4",
			Variants: []Variant{joining(moves, "merging before sliding", joinNeighbours, allWays...)},
		},
		{
			ID: "too-few-moves", Symptom: "the search stops before the last move",
			Hint: "check the depth limit, and score the board after the last move too", Variants: fewer,
		},
		{
			ID: "too-many-moves", Symptom: "the search makes more moves than are allowed",
			Hint: "check the depth limit: 5 moves in 12100, 10 in 12094", Variants: more,
		},
		{
			ID: "stuck-board", Symptom: "a board that cannot move is never scored",
			Hint:     "moves that change nothing may be skipped, but then score every board, the first one too",
			Variants: []Variant{stuck(0), stuck(-1), stuck(math.MinInt32)},
		},
		{
			ID: "visited-ignores-depth", Symptom: "a board seen deep in the search is skipped when it is met with more moves left",
			Hint: "remember the moves left with each board, or search breadth first",
			Variants: inEveryOrder(withUsualCuts(moves,
				exploring("every board marked", visited(true, true), true),
				exploring("last boards not marked", visited(true, false), true),
				exploring("first board not marked", visited(false, true), true))...),
		},
		{
			ID: "never-repeats-direction", Symptom: "the same direction is never played twice in a row",
			Hint:     "a second move the same way is not idle: it merges what the first one made",
			Variants: []Variant{with("at any depth", func(r *tileRules) { r.noRepeat, r.onlyLoses = true, true })},
		},
		{
			ID: "board-not-restored", Symptom: "the branches of the search share one board",
			Hint: "give each move its own deep copy of the board, local to the call",
			Variants: inEveryOrder(withUsualCuts(moves,
				exploring("no copy", shared(0), false),
				exploring("one backup for all depths", shared(1), false),
				exploring("one copy for all four moves", (*tileSearch).siblingsShare, false))...),
		},
		{
			ID: "missing-direction", Symptom: "one direction is never tried",
			Hint: "check the loop over directions, and that no two of its four moves do the same", Variants: missing,
		},
		{
			ID: "greedy", Symptom: "only the move that looks best now is followed",
			Hint: "try every sequence: a move that merges nothing can set up the best merge", Variants: inEveryOrder(greedy...),
		},
		{
			ID: "tile-cap", Symptom: "tiles are taken to stop at 1024 or 2048",
			Hint:     "1024 limits the input only; merged tiles keep doubling",
			Variants: []Variant{capped("at 1024", 10, 1024), capped("at 2048", 11, 2048)},
		},
		{
			ID: "int16-overflow", Symptom: "32768 does not fit in a 16-bit cell",
			Hint:     "use 32-bit integers for the cells and the answer",
			Variants: overflows,
		},
	}
}

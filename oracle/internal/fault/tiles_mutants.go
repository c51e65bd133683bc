package fault

import (
	"fmt"
	"slices"

	"github.com/refute/refute/problem"
)

// Mutants are mistakes that have no name. They steer the choice of a suite, so
// that every rule and every limit decides some answer.

// RuleMutants break a rule of 2048 in one direction only.
func RuleMutants(moves int) (all []Variant) {
	for _, d := range allWays {
		for i, join := range []joiner{joinAgain, joinCascading, joinFromFarSide, joinNeighbours, joinOnePair, joinNothing, joinAcrossTiles} {
			all = append(all, joining(moves, fmt.Sprint("rule ", i, " ", d), join, d))
		}
	}
	return all
}

// EdgeMutants leave the first or the last line of the largest board where it is.
func EdgeMutants(moves int) (all []Variant) {
	for _, d := range allWays {
		for _, line := range []int{0, problem.MaxTilesSize - 1} {
			all = append(all, tileVariant(moves, fmt.Sprint("line ", line, " ", d), func(r *tileRules) {
				r.frozen = func(way problem.Direction, l, n int) bool { return way == d && l == line && n == problem.MaxTilesSize }
			}))
		}
	}
	return all
}

// BufferMutants have room for one tile less than a line of the largest board holds.
func BufferMutants(moves int) (all []Variant) {
	short := func(line []uint8) []uint8 {
		line = joinNothing(line)
		return joinBelow(line[:min(len(line), problem.MaxTilesSize-1)], 0)
	}
	for _, ways := range append(slices.Collect(slices.Chunk(allWays, 1)), allWays) {
		all = append(all, tileVariant(moves, fmt.Sprint("buffer ", ways), func(r *tileRules) {
			r.join, r.joinWays, r.bound, r.skipIdle = short, waySet(ways...), true, true
		}))
	}
	return all
}

// ReachMutants merge no tiles that are more than half a line apart.
func ReachMutants(moves int) (all []Variant) {
	short := func(line []uint8) []uint8 {
		last := 0
		for i, tile := range line {
			if tile != 0 && i-last-1 > len(line)/2 && line[last] != 0 {
				near := joinBelow(line[:i], 0)
				return append(near, joinBelow(line[i:], 0)...)
			} else if tile != 0 {
				last = i
			}
		}
		return joinBelow(line, 0)
	}
	for _, ways := range append(slices.Collect(slices.Chunk(allWays, 1)), allWays) {
		all = append(all, joining(moves, fmt.Sprint("reach ", ways), short, ways...))
	}
	return all
}

// HastyMutants prune as usual, but stop after so many moves, to meet a time limit.
func HastyMutants(moves, most int) []Variant {
	return inEveryOrder(tileVariant(moves, "hasty", func(r *tileRules) { r.bound, r.skipIdle, r.onlyLoses, r.patience = true, true, true, most }))
}

// KeyMutants remember boards by a key that leaves something out.
func KeyMutants(moves int) (all []Variant) {
	keys := []func(board []uint8, n int) []uint8{
		func(board []uint8, _ int) []uint8 { return board[:min(len(board), 64)] },
		func(board []uint8, _ int) []uint8 { return board[max(len(board)-64, 0):] },
		func(board []uint8, _ int) []uint8 { return joinNothing(slices.Clone(board)) },
		func(board []uint8, n int) []uint8 {
			sums := make([]int, 2*n)
			for i, e := range board {
				sums[i/n], sums[n+i%n] = sums[i/n]+1<<e&^1, sums[n+i%n]+1<<e&^1
			}
			return fmt.Append(nil, sums)
		},
	}
	for i, key := range keys {
		all = append(all, tileVariant(moves, fmt.Sprint("key ", i), func(r *tileRules) { r.key, r.onlyLoses = key, true }))
	}
	return inEveryOrder(all...)
}

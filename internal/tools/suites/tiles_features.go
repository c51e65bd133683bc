package main

import (
	"fmt"

	"github.com/refute/refute/internal/games/tiles"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// features returns a function that names the moves that a small board needs, and the rule
// mutants that it catches.
func (p *tilesPlanner) features() func(*tilesEntry) []string {
	caught := p.caughtAmong(p.modelsOf(ruleMutants()))
	return func(e *tilesEntry) []string {
		if e.input.Size() > cheapBoard {
			return nil
		}
		features := forcedMoves(e, p.rules.Moves)
		for _, mutant := range caught(e) {
			features = append(features, fmt.Sprint("catches rule mutant ", mutant))
		}
		return features
	}
}

// forcedMoves names the length of a board's shortest best sequences, and the features
// that all of them have.
func forcedMoves(e *tilesEntry, maxMoves int) []string {
	const tooMany = 32 // this many sequences are taken to have nothing in common
	paths := tiles.ShortestPaths(e.input, e.answer, maxMoves, tooMany)
	features := []string{fmt.Sprintf("size %d needs %d moves", e.input.Size(), len(paths[0]))}
	if len(paths) == tooMany {
		return features
	}
	count := map[string]int{}
	for _, moves := range paths {
		for _, feature := range pathFeatures(optimized.Pack(e.input), moves) {
			count[feature]++
			if count[feature] == len(paths) {
				features = append(features, feature)
			}
		}
	}
	return features
}

// pathFeatures names each move of a sequence, each pair of moves and each run of moves
// that merge nothing, at its place. In a short sequence it also names each three moves.
func pathFeatures(b optimized.Board, moves []problem.Direction) (features []string) {
	const short = 5
	idle := 0
	for i, d := range moves {
		before := b.Count()
		b.Move(d)
		idle++
		if b.Count() < before {
			idle = 0
		}
		way := d.String()
		if i == len(moves)-1 { // the last merge works from either side
			way = fmt.Sprint("sideways: ", d == problem.Left || d == problem.Right)
		}

		features = append(features, fmt.Sprintf("move %d is %s", i, way), fmt.Sprintf("move %d leaves %d idle", i, idle))
		if i >= 1 {
			features = append(features, fmt.Sprintf("move %d is %s after %v", i, way, moves[i-1]))
		}
		if i >= 2 && len(moves) <= short {
			features = append(features, fmt.Sprintf("%s after %v", way, moves[i-2:i]))
		}
	}
	return features
}

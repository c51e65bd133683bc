package tiles

import (
	"fmt"

	"github.com/refute/refute/optimized"
)

// forcedMoves names what the shortest best sequences of a board have in common:
// their length, and whatever occurs in them as often as there are sequences.
func (p puzzle) forcedMoves(e *entry) []string {
	const tooMany = 32 // to have anything in common
	start := optimized.Pack(e.Case)
	needed := movesNeeded(start, e.Answer, p.moves)
	traits := []string{fmt.Sprintf("size %d needs %d moves", e.Case.Size(), needed)}
	paths := pathsTo(start, e.Answer, needed, tooMany)
	if len(paths) == tooMany {
		return traits
	}
	count := map[string]int{}
	for _, moves := range paths {
		for _, trait := range traitsOf(start, moves) {
			count[trait]++
			if count[trait] == len(paths) {
				traits = append(traits, trait)
			}
		}
	}
	return traits
}

// traitsOf names each move of a sequence, each pair of moves and each run of moves
// that merge nothing, at its place. In a short one it also names each three moves.
func traitsOf(b optimized.Board, moves path) (traits []string) {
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
			way = fmt.Sprint("sideways: ", isSideways(d))
		}

		traits = append(traits, fmt.Sprintf("move %d is %s", i, way), fmt.Sprintf("move %d leaves %d idle", i, idle))
		if i >= 1 {
			traits = append(traits, fmt.Sprintf("move %d is %s after %v", i, way, moves[i-1]))
		}
		if i >= 2 && len(moves) <= short {
			traits = append(traits, fmt.Sprintf("%s after %v", way, moves[i-2:i]))
		}
	}
	return traits
}

package tiles

import (
	"fmt"
	"slices"

	"github.com/refute/refute/problem"
)

// Mutants are mistakes that have no name. They steer the choice of a suite, so
// that every rule and every limit decides some answer.

// ruleMutants break a rule in one direction only.
func (p puzzle) ruleMutants() []variant {
	var all []solver
	for _, d := range directions {
		way := " moving " + d.String()
		all = append(all,
			p.joining("merges again"+way, joinAgain, d),
			p.joining("merges in a cascade"+way, joinCascading, d),
			p.joining("merges from the far side"+way, joinFromFarSide, d),
			p.joining("merges neighbours only"+way, joinNeighbours, d),
			p.joining("merges one pair"+way, joinOnePair, d),
			p.joining("merges nothing"+way, joinNothing, d),
			p.joining("merges across tiles"+way, joinAcrossTiles, d),
		)
	}
	return variants(all...)
}

// edgeMutants leave the first or the last line of the largest board where it is.
func (p puzzle) edgeMutants() []variant {
	var all []solver
	for _, way := range directions {
		for _, edge := range []int{0, maxSize - 1} {
			m := p.exploring(fmt.Sprintf("leaves line %d moving %v", edge+1, way), exploreAll)
			m.isFrozen = func(d problem.Direction, line, n int) bool {
				return d == way && line == edge && n == maxSize
			}
			all = append(all, m)
		}
	}
	return variants(all...)
}

// joiningEachWay uses a joiner in each direction alone, and in all of them.
func (p puzzle) joiningEachWay(name string, join joiner) (all []solver) {
	for _, d := range directions {
		all = append(all, p.joining(name+" moving "+d.String(), join, d))
	}
	return append(all, p.joining(name, join, directions...))
}

// bufferMutants lose the last tile of a full line of the largest board.
func (p puzzle) bufferMutants() []variant {
	all := p.joiningEachWay("has a short buffer", joinInShortBuffer)
	for i := range all {
		all[i].cuts = bothCuts
	}
	return variants(all...)
}

// reachMutants merge no tiles that are far apart.
func (p puzzle) reachMutants() []variant {
	return variants(p.joiningEachWay("has a short reach", joinWithinReach)...)
}

// hastyMutants prune as usual, but stop early to meet a time limit.
func (p puzzle) hastyMutants() []variant {
	m := p.missing("stops early", exploreAll)
	m.cuts = bothCuts
	m.patience = 1000 // moves
	return inEveryOrder([]solver{m})
}

// keyMutants remember boards by a key that leaves something out.
func (p puzzle) keyMutants() []variant {
	return inEveryOrder([]solver{
		p.remembering("the first cells", firstCells),
		p.remembering("the last cells", lastCells),
		p.remembering("the tiles without the gaps", tilesInOrder),
		p.rememberingSums(),
	})
}

func (p puzzle) remembering(what string, key func(board []uint8, n int) []uint8) solver {
	m := p.missing("remembers "+what, exploreAll)
	m.key = key
	return m
}

func (p puzzle) rememberingSums() solver { return p.remembering("the sums of the lines", lineSums) }

// cellsInKey is as many cells as an 8×8 board has.
const cellsInKey = 64

func firstCells(board []uint8, _ int) []uint8 { return board[:min(len(board), cellsInKey)] }

func lastCells(board []uint8, _ int) []uint8 { return board[max(len(board)-cellsInKey, 0):] }

func tilesInOrder(board []uint8, _ int) []uint8 { return joinNothing(slices.Clone(board)) }

func lineSums(board []uint8, n int) []uint8 {
	rows, cols := make([]int, n), make([]int, n)
	for i, exponent := range board {
		tile := tileOf(int(exponent))
		rows[i/n] += tile
		cols[i%n] += tile
	}
	return fmt.Append(nil, rows, cols)
}

package tiles

import (
	"fmt"
	"math"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

type variant = game.Variant[problem.Tiles]

func variants(solvers ...solver) (all []variant) {
	for _, m := range solvers {
		all = append(all, variant{Model: &m, Name: m.name})
	}
	return all
}

func (p puzzle) exploring(name string, explore explorer) solver {
	return solver{name: name, moves: p.moves, explore: explore, order: usualOrder}
}

// missing returns a solver that may miss sequences, but plays only legal ones.
func (p puzzle) missing(name string, explore explorer) solver {
	m := p.exploring(name, explore)
	m.onlyLoses = true
	return m
}

func (p puzzle) joining(name string, join Joiner, ways ...problem.Direction) solver {
	m := p.exploring(name, exploreAll)
	m.slider = slider{join: join, ways: ways}
	return m
}

func (p puzzle) neverRepeating() solver {
	m := p.missing("at any depth", exploreAll)
	m.neverRepeats = true
	return m
}

func (p puzzle) missingEachDirection() (all []solver) {
	for i, d := range usualOrder {
		m := p.missing("never "+d.String(), exploreAll)
		m.order = slices.Concat(usualOrder[:i], usualOrder[i+1:])
		all = append(all, m)
	}
	return all
}

func (p puzzle) greedy(name string, score func(board []uint8) int) solver {
	m := p.missing(name, exploreGreedily)
	m.score = score
	return m
}

func (m solver) pruning(suffix string, c cuts) solver {
	m.name += suffix
	m.cuts = c
	return m
}

func (m solver) skippingIdle() solver {
	return m.pruning(", idle moves skipped", cuts{bound: m.bound, skipIdle: true})
}

// withIdleSkipped adds the solvers that also skip moves that change nothing.
func withIdleSkipped(solvers ...solver) []solver {
	all := slices.Clone(solvers)
	for _, m := range solvers {
		all = append(all, m.skippingIdle())
	}
	return all
}

// withUsualCuts adds the solvers that also prune; only ten moves call for a bound.
// The cuts are sound in a right search, but change what a faulty one gets to see.
func (p puzzle) withUsualCuts(solvers ...solver) []solver {
	all := slices.Clone(solvers)
	for _, m := range solvers {
		bounded := m.pruning(", with a bound", cuts{bound: true})
		skipping := m.pruning(", with idle moves skipped", cuts{skipIdle: true})
		both := m.pruning(", with a bound and idle moves skipped", bothCuts)
		if p == hard {
			all = append(all, bounded, skipping, both)
		} else {
			all = append(all, skipping)
		}
	}
	return all
}

// inEveryOrder repeats solvers for each order in which the directions can be tried.
func inEveryOrder(solvers []solver) []variant {
	var all []solver
	for _, order := range game.Orders(usualOrder) {
		for _, m := range solvers {
			m.name = fmt.Sprintf("%s, trying %v", m.name, order)
			m.order = order
			all = append(all, m)
		}
	}
	return variants(all...)
}

func (p puzzle) tooFewMoves() []variant {
	all := []variant{p.making(p.moves - 1)}
	if p == hard {
		all = append(all, p.solvingInstead(easy))
	}
	return all
}

func (p puzzle) tooManyMoves() []variant {
	all := []variant{p.making(p.moves + 1)}
	if p == easy {
		all = append(all, p.solvingInstead(hard))
	}
	return all
}

func (p puzzle) making(moves int) variant {
	answer := func(t problem.Tiles, _ int) int { return optimized.BestTile(t, moves) }
	name := fmt.Sprintf("%d moves", moves)
	return variant{Name: name, Model: &formula{allowed: p.moves, made: moves, answer: answer}}
}

func (p puzzle) solvingInstead(sibling puzzle) variant {
	v := p.making(sibling.moves)
	v.Sibling = sibling.id
	return v
}

func (p puzzle) stuckBoard() []variant {
	var onAnyBoard, unlessOneCell []variant
	for _, printed := range []int{0, -1, math.MinInt32} {
		name := fmt.Sprintf("prints %d", printed)
		onAnyBoard = append(onAnyBoard, p.printingIfStuck(name, printed, problem.MinTilesSize))
		unlessOneCell = append(unlessOneCell, p.printingIfStuck(name+" unless N is 1", printed, problem.MinTilesSize+1))
	}
	return append(onAnyBoard, unlessOneCell...)
}

func (p puzzle) printingIfStuck(name string, printed, fromSize int) variant {
	answer := func(t problem.Tiles, right int) int {
		if t.Size() >= fromSize && isStuck(t) {
			return printed
		}
		return right
	}
	return variant{Name: name, Model: &formula{allowed: p.moves, made: p.moves, answer: answer}}
}

func isStuck(t problem.Tiles) bool {
	b := optimized.Pack(t)
	return !slices.ContainsFunc(directions, b.Move) // Move reports a change, and the first one ends the search
}

// stoppingAt is a solver in whose games tiles from one value up never merge, and
// whose answer follows from the right one.
func (p puzzle) stoppingAt(name string, tile int, printed func(t problem.Tiles, right int) int) variant {
	join := func(line []uint8) []uint8 { return joinAllBut(line, uint8(exponentOf(tile))) }
	return variant{Name: name, Model: &formula{
		slider:  slider{join: join, ways: directions},
		allowed: p.moves,
		made:    p.moves,
		answer:  printed,
	}}
}

func (p puzzle) cappedAt(name string, tile int) variant {
	return p.stoppingAt(name, tile, func(_ problem.Tiles, right int) int { return min(right, tile) })
}

// comparingObjects is a solver in a language that keeps one object for each small
// number, so that two tiles are the same object only below some value.
func (p puzzle) comparingObjects(name string, firstUnshared int) variant {
	return p.stoppingAt(name, firstUnshared, func(t problem.Tiles, right int) int {
		return max(largestTile(t), min(right, firstUnshared))
	})
}

func (p puzzle) overflowing() []variant {
	const largestThatFits = 16384
	cutTo16Bits := func(_ problem.Tiles, right int) int { return int(int16(right)) }
	all := []variant{
		p.cappedAt("in the cells", largestThatFits),
		{Name: "in the answer", Model: &formula{allowed: p.moves, made: p.moves, answer: cutTo16Bits}},
	}
	if p == hard { // five moves make nothing larger
		all = append(all, p.cappedAt("after it is scored", 2*largestThatFits))
	}
	return all
}

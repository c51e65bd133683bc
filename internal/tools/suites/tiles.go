package main

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/games/tiles"
	"github.com/refute/refute/internal/suite"
	"github.com/refute/refute/problem"
)

type tilesEntry = entry[problem.Tiles]

const (
	maxBoard = problem.MaxTilesSize
	// cheapBoard is the largest size on which the mutants are cheap to run.
	cheapBoard = 6
	// maxDepth is the most moves that any variant of a fault makes.
	maxDepth = 11
)

// A tilesPlanner draws the cases for a suite of 2048. Each draw from a family goes on where
// the one before stopped, so their order is part of the result.
type tilesPlanner struct {
	*builder[problem.Tiles]
	// isDeep is set for the problem with ten moves, whose mutants take far longer to run.
	isDeep bool

	// byDepth has, for each number of moves, boards that need them all. They show
	// any depth limit that is not the right one.
	byDepth [][]*tilesEntry
	// On these boards few sequences of moves lead to the best tile. smallDeep has 3×3
	// boards of every depth, and onePath has larger ones of the full depth.
	smallDeep, onePath []*tilesEntry
}

func planTiles(b *builder[problem.Tiles]) plan[problem.Tiles] {
	const easyMoves = 5
	p := &tilesPlanner{builder: b, isDeep: b.rules.Moves > easyMoves}
	first := p.entryOf("tiny", problem.Tiles{{2}})
	var smallByDepth [][]*tilesEntry
	for depth := 1; depth <= maxDepth; depth++ {
		const attempts, size = 6, 4
		p.byDepth = append(p.byDepth, p.needing(attempts, size, tiles.Need{Moves: depth}))

		const smallAttempts, smallSize = 30, 3
		fewPaths := tiles.Need{Moves: min(depth, b.rules.Moves+1), FewPaths: true}
		smallByDepth = append(smallByDepth, p.needing(smallAttempts, smallSize, fewPaths))
	}
	p.smallDeep = interleave(smallByDepth...)
	p.onePath = p.draw(300, "one-path", game.AnySize)

	pool := p.pool()
	return plan[problem.Tiles]{
		first:     first,
		pool:      pool,
		required:  slices.Concat(p.eachDepth(), p.eachLimit(), p.againstEdgeMutants(), p.againstOtherMutants()),
		varied:    slices.Concat(p.imagesOf(p.onePath[:120]...), pool[:300], p.smallDeep, p.draw(40, "tiny", 2)),
		features:  p.features(),
		cheapSize: cheapBoard,
	}
}

// needing makes count attempts at a board of a size.
func (p *tilesPlanner) needing(count, size int, need tiles.Need) (entries []*tilesEntry) {
	for range count {
		if t, found := need.Find(p.random("needing", game.AnySize), size); found {
			entries = append(entries, p.entryOf(fmt.Sprintf("needs-%d-moves", need.Moves), t))
		}
	}
	return entries
}

func (p *tilesPlanner) pool() []*tilesEntry {
	var stuckBySize [][]*tilesEntry
	for size := 1; size <= 5; size++ {
		stuckBySize = append(stuckBySize, p.draw(8, "stuck", size))
	}
	small := interleave(
		p.onePath,
		p.draw(300, "all-moves", game.AnySize),
		p.draw(60, "one-more-move", game.AnySize),
		interleave(p.byDepth...),
		p.draw(300, "tiny", game.AnySize),
		p.draw(300, "dense", 4),
		p.draw(200, "dense", 5),
		p.draw(100, "sparse", 5),
		interleave(stuckBySize...),
		p.smallDeep,
		p.drawAnswer(20, 4096, 3),
	)
	// Only larger boards make the tiles that overflow.
	return slices.Concat(
		small,
		p.drawAnswer(6, 32768, 6),
		p.drawAnswer(30, 32768, 7),
		p.drawAnswer(1, 65536, 8),
		p.drawAnswer(26, 65536, 9),
	)
}

// eachDepth has a board for each number of moves, up to two past the limit.
func (p *tilesPlanner) eachDepth() (entries []*tilesEntry) {
	for _, boards := range p.byDepth[:min(p.rules.Moves+2, maxDepth)] {
		entries = append(entries, boards[0])
	}
	return entries
}

// eachLimit has the smallest and the largest sizes and answers, and some between.
func (p *tilesPlanner) eachLimit() []*tilesEntry {
	return slices.Concat(
		p.drawAnswer(1, 2, 2),
		p.drawAnswer(1, problem.MaxTile, 1),
		p.draw(1, "stuck", 4),
		p.draw(2, "tiny", 2),
		p.draw(1, "uniform", 7),
		p.draw(1, "sparse", 9),
		p.draw(1, "dense", 11),
		p.draw(1, "largest-answer", 8),
		p.draw(1, "largest-answer", maxBoard),
		p.draw(1, "largest", game.AnySize),
		p.draw(1, "dense", maxBoard-1),
	)
}

func (p *tilesPlanner) modelsOf(mutants []tiles.Mutant) (models []game.Model[problem.Tiles]) {
	for _, m := range mutants {
		models = append(models, m.Model(p.rules.Moves))
	}
	return models
}

// catching adds candidates to the required cases until each mutant is caught, or there are limit cases in all.
func (p *tilesPlanner) catching(
	mutants []tiles.Mutant, limit int, candidates []*tilesEntry, required ...*tilesEntry,
) []*tilesEntry {
	goal := suite.Options[*tilesEntry]{Limit: limit, Required: required}
	return suite.Select(candidates, p.caughtAmong(p.modelsOf(mutants)), goal)
}

func (p *tilesPlanner) againstEdgeMutants() []*tilesEntry {
	const pairInCorner, aloneInCorner = 0, 4 // indexes of cases in the family
	const maxChosen = 7
	edges := p.draw(24, "edge", maxBoard)
	candidates := p.imagesOf(edges...)
	if !p.isDeep {
		candidates = append(candidates, p.imagesOf(p.draw(30, "one-path", maxBoard)...)...)
	}
	// The largest tile is alone in the last cell, or has its pair in the last row or column.
	corner := []*tilesEntry{edges[aloneInCorner]}
	for _, e := range p.imagesOf(edges[pairInCorner]) {
		if e.input[maxBoard-1][maxBoard-1] == problem.MaxTile {
			corner = append(corner, e)
		}
	}
	return p.catching(edgeMutants(), maxChosen, candidates, corner...)
}

func (p *tilesPlanner) againstOtherMutants() []*tilesEntry {
	crowdedCount, onePathCount := 80, 300
	if p.isDeep {
		crowdedCount, onePathCount = 20, 150
	}
	stretched := p.stretched()
	entries := slices.Concat(
		p.catching(shortBufferMutants(), 3, p.draw(crowdedCount, "crowded", maxBoard)),
		p.catching(keyMutants(), 8, slices.Concat(p.onePath[:onePathCount], stretched)),
	)
	if p.isDeep {
		return entries
	}
	return slices.Concat(
		entries,
		p.catching(shortRangeMutants(), 2, stretched),
		p.catching(lineSumMutants(), 4, p.withEqualSums()),
	)
}

// stretched returns boards with few best sequences, spread over more cells than a short key holds.
func (p *tilesPlanner) stretched() (wide []*tilesEntry) {
	const perSize = 8
	for size := 9; size <= 13; size++ {
		for _, e := range p.onePath[size*perSize:][:perSize] {
			t := tiles.Stretch(p.random("stretch", game.AnySize), e.input, size)
			wide = p.appendIfAffordable(wide, e.family, t)
		}
	}
	return wide
}

// withEqualSums returns crowded boards on which two positions that matter have the
// same sums in every row and column.
func (p *tilesPlanner) withEqualSums() []*tilesEntry {
	const drawn = 60_000
	bySums := tiles.Mutant{Key: lineSums}.Model(p.rules.Moves)
	return p.imagesOf(p.witnesses(bySums, drawn, p.draw(drawn, "dense", 4))...)
}

// imagesOf returns the rotations and reflections of boards.
func (p *tilesPlanner) imagesOf(entries ...*tilesEntry) (images []*tilesEntry) {
	for _, e := range entries {
		for y := range game.Symmetries {
			images = p.appendIfAffordable(images, e.family, p.rules.Generator.Image(y, e.input))
		}
	}
	return images
}

func (p *tilesPlanner) appendIfAffordable(entries []*tilesEntry, family string, t problem.Tiles) []*tilesEntry {
	if !tiles.IsAffordable(t, p.rules.Moves) {
		return entries
	}
	return append(entries, p.entryOf(family, t))
}

package tiles

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

type entry = game.Entry[problem.Tiles]

const (
	// cheapSize is the largest size on which the mutants are cheap to run.
	cheapSize = 6
	// deepest is the most moves that any variant makes.
	deepest = 11
)

// A planner draws the cases of a suite. Each draw from a family goes on where the
// one before stopped, so their order is part of the result.
type planner struct {
	puzzle
	*game.Builder[problem.Tiles]

	// byDepth has, for each number of moves, boards that need them all. They show
	// any depth limit that is not the right one.
	byDepth [][]*entry
	// smallDeep are 3×3 boards of every depth, and narrow are larger ones of the
	// full depth. Few sequences lead to their best tile.
	smallDeep, narrow []*entry
}

func (p puzzle) plan(builder *game.Builder[problem.Tiles]) game.Plan[problem.Tiles] {
	b := &planner{puzzle: p, Builder: builder}
	var smallByDepth [][]*entry
	for depth := 1; depth <= deepest; depth++ {
		const attempts, size = 6, 4
		b.byDepth = append(b.byDepth, b.needing(attempts, size, need{moves: depth}))

		const smallAttempts, smallSize = 30, 3
		narrowly := need{moves: min(depth, p.moves+1), fewPaths: true}
		smallByDepth = append(smallByDepth, b.needing(smallAttempts, smallSize, narrowly))
	}
	b.smallDeep = game.Interleave(smallByDepth...)
	b.narrow = b.Draw(300, "one-path", game.AnySize)

	pool := b.pool()
	required := slices.Concat(b.eachDepth(), b.eachLimit(), b.againstEdgeMutants(), b.againstOtherMutants())
	varied := slices.Concat(b.imagesOf(b.narrow[:120]), pool[:300], b.smallDeep, b.Draw(40, "tiny", 2))
	brokenRules := b.Catches(p.ruleMutants())
	return game.Plan[problem.Tiles]{
		First:     b.Entry("tiny", problem.Tiles{{2}}),
		Pool:      pool,
		Required:  required,
		Varied:    varied,
		CheapSize: cheapSize,
		Traits: func(e *entry) []string {
			if e.Case.Size() > cheapSize {
				return nil
			}
			return append(p.forcedMoves(e), brokenRules(e)...)
		},
	}
}

// needing makes count attempts at a board of a size.
func (b *planner) needing(count, size int, w need) (entries []*entry) {
	for range count {
		if t, found := w.find(b.Source("needing", game.AnySize), size); found {
			entries = append(entries, b.Entry(fmt.Sprintf("needs-%d-moves", w.moves), t))
		}
	}
	return entries
}

func (b *planner) pool() []*entry {
	var stuckBySize [][]*entry
	for size := 1; size <= 5; size++ {
		stuckBySize = append(stuckBySize, b.Draw(8, "stuck", size))
	}
	small := game.Interleave(
		b.narrow,
		b.Draw(300, "all-moves", game.AnySize),
		b.Draw(60, "one-more-move", game.AnySize),
		game.Interleave(b.byDepth...),
		b.Draw(300, "tiny", game.AnySize),
		b.Draw(300, "dense", 4),
		b.Draw(200, "dense", 5),
		b.Draw(100, "sparse", 5),
		game.Interleave(stuckBySize...),
		b.smallDeep,
		b.DrawAnswer(20, 4096, 3),
	)
	// Only larger boards make the tiles that overflow.
	return slices.Concat(
		small,
		b.DrawAnswer(6, 32768, 6),
		b.DrawAnswer(30, 32768, 7),
		b.DrawAnswer(1, 65536, 8),
		b.DrawAnswer(26, 65536, 9),
	)
}

// eachDepth goes up to two moves past the limit.
func (b *planner) eachDepth() (entries []*entry) {
	for _, boards := range b.byDepth[:min(b.moves+2, deepest)] {
		entries = append(entries, boards[0])
	}
	return entries
}

// eachLimit has the least and the most of sizes and answers, and some between.
func (b *planner) eachLimit() []*entry {
	return slices.Concat(
		b.DrawAnswer(1, 2, 2),
		b.DrawAnswer(1, problem.MaxTile, 1),
		b.Draw(1, "stuck", 4),
		b.Draw(2, "tiny", 2),
		b.Draw(1, "uniform", 7),
		b.Draw(1, "sparse", 9),
		b.Draw(1, "dense", 11),
		b.Draw(1, "largest-answer", 8),
		b.Draw(1, "largest-answer", maxSize),
		b.Draw(1, "largest", game.AnySize),
		b.Draw(1, "dense", maxSize-1),
	)
}

// catching adds candidates to the chosen cases until each mutant is caught, or there are limit cases in all.
func (b *planner) catching(mutants []variant, limit int, chosen, candidates []*entry) []*entry {
	goal := game.Coverage[problem.Tiles]{Traits: b.Catches(mutants), Times: 1, Limit: limit}
	return game.Cover(chosen, candidates, goal)
}

func (b *planner) againstEdgeMutants() []*entry {
	const pairInCorner, aloneInCorner = 0, 4 // cases of the family
	const maxChosen = 7
	edges := b.Draw(24, "edge", maxSize)
	candidates := b.imagesOf(edges)
	if b.puzzle == easy { // with more moves this search takes too long
		candidates = append(candidates, b.imagesOf(b.Draw(30, "one-path", maxSize))...)
	}
	// The corner alone, and pairs that reach it along the last row and the last column.
	corner := []*entry{edges[aloneInCorner]}
	for _, e := range b.imagesOf([]*entry{edges[pairInCorner]}) {
		if e.Case[maxSize-1][maxSize-1] == problem.MaxTile {
			corner = append(corner, e)
		}
	}
	return b.catching(b.edgeMutants(), maxChosen, corner, candidates)
}

func (b *planner) againstOtherMutants() []*entry {
	crowdedCount, narrowCount := 80, 300
	if b.puzzle == hard { // its mutants take much longer to run
		crowdedCount, narrowCount = 20, 150
	}
	middling := b.middling()
	entries := slices.Concat(
		b.catching(b.bufferMutants(), 3, nil, b.Draw(crowdedCount, "crowded", maxSize)),
		b.catching(b.keyMutants(), 8, nil, slices.Concat(b.narrow[:narrowCount], middling)),
	)
	if b.puzzle == hard {
		return entries
	}
	return slices.Concat(
		entries,
		b.catching(b.reachMutants(), 2, nil, middling),
		b.catching(b.hastyMutants(), 3, nil, b.Draw(300, "one-path", 8)),
		b.catching(b.keyMutants(), 4, nil, b.confusingSums()),
	)
}

// middling returns narrow boards, stretched to more cells than a short key holds.
func (b *planner) middling() (wide []*entry) {
	const perSize = 8
	for size := 9; size <= 13; size++ {
		for _, e := range b.narrow[size*perSize:][:perSize] {
			t := stretch(b.Source("stretch", game.AnySize), e.Case, size)
			wide = b.appendIfAffordable(wide, e, t)
		}
	}
	return wide
}

// confusingSums returns crowded boards on which two positions that matter have the
// same sums in every row and column.
func (b *planner) confusingSums() []*entry {
	var found []*entry
	bySums := b.rememberingSums()
	for _, e := range b.Draw(60_000, "dense", 4) {
		if game.Wrong(&bySums, e.Case, e.Answer) {
			found = append(found, e)
		}
	}
	return b.imagesOf(found)
}

func (b *planner) imagesOf(entries []*entry) (images []*entry) {
	for _, e := range entries {
		for y := range game.Symmetries {
			images = b.appendIfAffordable(images, e, image(y, e.Case))
		}
	}
	return images
}

// appendIfAffordable adds the board t, which is the same game as that of like.
func (b *planner) appendIfAffordable(entries []*entry, like *entry, t problem.Tiles) []*entry {
	if !b.isAffordable(t) {
		return entries
	}
	return append(entries, &entry{Family: like.Family, Case: t, Answer: like.Answer})
}

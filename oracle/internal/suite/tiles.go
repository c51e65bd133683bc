package suite

import (
	"fmt"
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
)

// Tiles plans for 2048 with so many moves.
func (b *Builder) Tiles(moves int) Plan {
	const full = problem.MaxTilesSize
	needing := func(count, size, moves int, narrow bool) (entries []*Entry) {
		for range count {
			if t := stress.Needing(b.source("needing", 0), size, moves, narrow); t != nil {
				entries = append(entries, b.entry(fmt.Sprintf("needs-%d-moves", moves), t))
			}
		}
		return entries
	}
	// A board for each depth shows any depth limit that is not the right one.
	var depths, smallDeep, stuck [][]*Entry
	for depth := 1; depth <= 11; depth++ {
		depths = append(depths, needing(6, 4, depth, false))
		smallDeep = append(smallDeep, needing(30, 3, min(depth, moves+1), true))
	}
	for size := 1; size <= 5; size++ {
		stuck = append(stuck, b.draw(8, "stuck", size, 0))
	}
	narrow := b.draw(300, "one-path", 0, 0)
	pool := interleave(narrow, b.draw(300, "all-moves", 0, 0), b.draw(60, "one-more-move", 0, 0), interleave(depths...),
		b.draw(300, "tiny", 0, 0), b.draw(300, "dense", 4, 0), b.draw(200, "dense", 5, 0), b.draw(100, "sparse", 5, 0),
		interleave(stuck...), interleave(smallDeep...), b.draw(20, "", 3, 4096))
	pool = slices.Concat(pool, b.draw(6, "", 6, 32768), b.draw(30, "", 7, 32768), b.draw(1, "", 8, 65536), b.draw(26, "", 9, 65536))

	var required []*Entry
	for _, list := range depths[:moves+2-moves/10] {
		required = append(required, list[0])
	}
	required = slices.Concat(required, b.draw(1, "", 2, 2), b.draw(1, "", 1, 1024), b.draw(1, "stuck", 4, 0), b.draw(2, "tiny", 2, 0),
		b.draw(1, "uniform", 7, 0), b.draw(1, "sparse", 9, 0), b.draw(1, "dense", 11, 0), b.draw(1, "largest-answer", 8, 0),
		b.draw(1, "largest-answer", full, 0), b.draw(1, "largest", 0, 0), b.draw(1, "dense", full-1, 0))
	edges := b.draw(24, "edge", full, 0)
	large := slices.Concat(b.imagesOf(edges), b.imagesOf(b.draw(max(60-6*moves, 0), "one-path", full, 0)))
	// The corner alone, and pairs that reach it along the last row and the last column.
	corner := []*Entry{edges[4]}
	for _, e := range b.imagesOf(edges[:1]) {
		if e.Case.(problem.Tiles)[full-1][full-1] == problem.MaxTile {
			corner = append(corner, e)
		}
	}
	var middling []*Entry
	for size := 9; size <= 13; size++ {
		middling = append(middling, b.stretched(narrow[size*8:size*8+8], size)...)
	}
	required = slices.Concat(required, cover(corner, large, b.catches(fault.EdgeMutants(moves)), 1, 7),
		cover(nil, b.draw(2000/moves/moves, "crowded", full, 0), b.catches(fault.BufferMutants(moves)), 1, 3),
		cover(nil, slices.Concat(narrow[:1500/moves], middling), b.catches(fault.KeyMutants(moves)), 1, 8))
	if moves <= 5 { // with more moves these searches take too long
		required = slices.Concat(required, cover(nil, middling, b.catches(fault.ReachMutants(moves)), 1, 2),
			cover(nil, b.draw(300, "one-path", 8, 0), b.catches(fault.HastyMutants(moves, 1000)), 1, 3),
			cover(nil, b.confusing(moves), b.catches(fault.KeyMutants(moves)), 1, 4))
	}
	rules := b.catches(fault.RuleMutants(moves))

	return Plan{
		first: b.entry("tiny", problem.Tiles{{2}}), pool: pool, required: required, cheap: 6,
		varied: slices.Concat(b.imagesOf(narrow[:120]), pool[:300], interleave(smallDeep...), b.draw(40, "tiny", 2, 0)),
		traits: func(e *Entry) []string {
			if e.Case.Size() > 6 {
				return nil
			}
			return append(forcedMoves(e, moves), rules(e)...)
		},
		extras: func(*fault.Fault, fault.Variant) []*Entry { return nil },
	}
}

func (b *Builder) imagesOf(entries []*Entry) (images []*Entry) {
	for _, e := range entries {
		for _, c := range b.Generator.Images(e.Case) {
			if b.Generator.IsAffordable(c) {
				images = append(images, &Entry{e.Family, c, e.Answer})
			}
		}
	}
	return images
}

// confusing returns crowded boards on which two positions that matter have the
// same sums in every row and column.
func (b *Builder) confusing(moves int) (found []*Entry) {
	bySums := fault.KeyMutants(moves)[3]
	for range 60_000 {
		if e := b.draw(1, "dense", 4, 0)[0]; fault.Wrong(bySums, e.Case, e.Answer) {
			found = append(found, e)
		}
	}
	return b.imagesOf(found)
}

func (b *Builder) stretched(entries []*Entry, size int) (wide []*Entry) {
	for _, e := range entries {
		if t := b.source("stretch", 0).Stretch(e.Case.(problem.Tiles), size); b.Generator.IsAffordable(t) {
			wide = append(wide, &Entry{e.Family, t, e.Answer})
		}
	}
	return wide
}

// forcedMoves names what all best sequences of a board have in common: their
// length, and a move, a pair of moves, or moves that merge nothing, each at its place.
func forcedMoves(e *Entry, moves int) (traits []string) {
	const many = 32
	t := e.Case.(problem.Tiles)
	moves = len(play.BestMoves(t, moves))
	sequences := stress.BestSequences(optimized.Pack(t), e.Answer, moves, many)
	traits = []string{fmt.Sprint("size ", len(t), " needs ", moves)}
	if len(sequences) == many {
		return traits
	}
	count := map[string]int{}
	for _, path := range sequences {
		b, idle := optimized.Pack(t), 0
		for i, d := range path {
			before := b.Count()
			if b.Move(d); b.Count() < before {
				idle = 0
			} else {
				idle++
			}
			way := d.String()
			if i == len(path)-1 { // the last merge works from either side
				way = fmt.Sprint("axis ", (d-1)/2)
			}
			names := []string{fmt.Sprint(i, " ", way), fmt.Sprint(i, " idle ", idle)}
			if i > 0 {
				names = append(names, fmt.Sprint(i, " ", path[i-1], " ", way))
			}
			if i > 1 && moves <= 5 {
				names = append(names, fmt.Sprint(path[i-2:i], " ", way))
			}
			for _, name := range names {
				if count[name]++; count[name] == len(sequences) {
					traits = append(traits, name)
				}
			}
		}
	}
	return traits
}

package tiles

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// full is the percent of cells that hold a tile on a board without a gap.
const full = 100

// A maker reports false if this attempt found nothing.
type maker = func(*game.Random) (problem.Tiles, bool)

func always(draw func(*game.Random) problem.Tiles) maker {
	return func(rng *game.Random) (problem.Tiles, bool) { return draw(rng), true }
}

func (p puzzle) generator() *game.Generator[problem.Tiles] {
	return &game.Generator[problem.Tiles]{
		Families:   p.families(),
		MinSize:    problem.MinTilesSize,
		MaxSize:    maxSize,
		Plain:      always(plain),
		Possible:   p.possible,
		WithAnswer: p.withAnswer,
		Perturb:    perturb,
		Image:      image,
	}
}

func (p puzzle) families() []game.Family[problem.Tiles] {
	searchedWeight, crowdedWeight := 4, 1
	if p == hard { // its searches take a hundred times as long
		searchedWeight, crowdedWeight = 1, 0
	}
	return []game.Family[problem.Tiles]{{
		Name: "tiny", Purpose: "boards of up to 3×3, small enough to play by hand",
		MinSize: 1, MaxSize: 3, Weight: 12, Make: p.affordable(always(tiny)),
	}, {
		Name: "uniform", Purpose: "any size, every cell drawn evenly",
		MinSize: 1, MaxSize: maxSize, Weight: 8, Make: p.affordable(always(uniform)),
	}, {
		Name: "sparse", Purpose: "mostly empty, so tiles slide far",
		MinSize: 1, MaxSize: maxSize, Weight: 8, Make: p.affordable(always(sparse)),
	}, {
		Name: "dense", Purpose: "full of a few kinds of tile, so most moves merge",
		MinSize: 1, MaxSize: maxSize, Weight: 12, Make: p.affordable(always(dense)),
	}, {
		Name: "largest", Purpose: "20×20 boards, for array bounds and time",
		MinSize: maxSize, MaxSize: maxSize, Weight: 2, Make: p.affordable(always(largest)),
	}, {
		Name: "crowded", Purpose: "large boards without a gap, whose best tile needs the last row or column",
		MinSize: 6, MaxSize: maxSize, Weight: crowdedWeight, Make: p.affordable(p.crowded),
	}, {
		Name: "stuck", Purpose: "boards on which no move changes anything",
		MinSize: 1, MaxSize: maxSize, Weight: 1, Make: p.affordable(always(stuck)),
	}, {
		Name: "edge", Purpose: "the last row, column or corner decides the answer",
		MinSize: minRoomySize, MaxSize: maxSize, Weight: 2, Make: p.affordable(p.edge),
	}, {
		Name: "largest-answer", Purpose: "the largest tiles that can be made",
		MinSize: 1, MaxSize: maxSize, Weight: 1, Make: p.affordable(p.largestAnswer),
	}, {
		Name: "all-moves", Purpose: "the best tile needs every move",
		MinSize: minRoomySize, MaxSize: maxSize, Weight: searchedWeight,
		Make: p.affordable(Need{Moves: p.moves}.make),
	}, {
		Name: "one-more-move", Purpose: "one move too many would make a larger tile",
		MinSize: minRoomySize, MaxSize: maxSize, Weight: searchedWeight,
		Make: p.affordable(Need{Moves: p.moves + 1}.make),
	}, {
		Name: "one-path", Purpose: "very few sequences of moves reach the best tile",
		MinSize: minRoomySize, MaxSize: maxSize, Weight: 2 * searchedWeight,
		Make: p.affordable(Need{Moves: p.moves, FewPaths: true}.make),
	}, {
		Name: "anti-pruning", Purpose: "boards that defeat the usual cuts; slow to solve",
		MinSize: 6, MaxSize: maxSize, Weight: 0, Make: always(antiPruning),
	}}
}

func plain(rng *game.Random) problem.Tiles {
	const maxKinds = 5
	percent := rng.Between(40, 100)
	return fillWithFew(rng, rng.Size, percent, maxKinds)
}

func tiny(rng *game.Random) problem.Tiles {
	const maxKinds = 4
	minSide := min(rng.Between(1, 8), 3) // mostly 3
	n := rng.SizeIn(minSide, 3)
	percent := rng.Between(50, 100)
	return fillWithFew(rng, n, percent, maxKinds)
}

func uniform(rng *game.Random) problem.Tiles {
	const percent = 91 // a gap is as likely as each of the ten tiles
	n := rng.SizeIn(1, maxSize)
	return fill(rng, n, percent, kinds{lo: 1, hi: maxExponent})
}

func sparse(rng *game.Random) problem.Tiles {
	const maxKinds = 8
	n := rng.SizeIn(3, maxSize)
	percent := rng.Between(4, 35)
	return fillWithFew(rng, n, percent, maxKinds)
}

func dense(rng *game.Random) problem.Tiles {
	const maxKinds = 5
	maxSide := rng.Between(4, maxSize) // favours small boards
	n := rng.SizeIn(3, maxSide)
	return fillWithFew(rng, n, full, maxKinds)
}

func largest(rng *game.Random) problem.Tiles {
	percent := rng.Between(20, 100)
	return fillWithFew(rng, maxSize, percent, maxExponent)
}

func (p puzzle) crowded(rng *game.Random) (problem.Tiles, bool) {
	n := rng.SizeIn(maxSize, maxSize)
	lo := rng.Between(1, 6)
	hi := lo + rng.Between(1, 4)
	t := fill(rng, n, full, kinds{lo: lo, hi: hi})
	// The cost is asked first, as it spares solving a costly board.
	return t, IsAffordable(t, p.moves) && p.needsLastLines(t)
}

// needsLastLines reports whether the answer falls without the last row and column.
func (p puzzle) needsLastLines(t problem.Tiles) bool {
	last := len(t) - 1
	inner := game.CutGrid(t, game.Cut{Row: last, Col: last, Count: 1})
	return p.solve(inner) < p.solve(t)
}

// stuck is full, with no equal neighbours.
func stuck(rng *game.Random) problem.Tiles {
	maxSide := rng.Between(2, maxSize) // favours small boards
	n := rng.SizeIn(1, maxSide)
	k := kinds{lo: 1, hi: rng.Between(3, maxExponent)} // two neighbours leave a third kind
	t := problem.NewTiles(n)
	hasEqualNeighbour := func(r, c int) bool {
		return c > 0 && t[r][c] == t[r][c-1] || r > 0 && t[r][c] == t[r-1][c]
	}
	for r, row := range t {
		for c := range row {
			for row[c] == 0 || hasEqualNeighbour(r, c) {
				row[c] = k.draw(rng)
			}
		}
	}
	return t
}

// edge alternates between a small game that is stretched to the corners and a
// full board with its largest tiles at the far edge.
func (p puzzle) edge(rng *game.Random) (problem.Tiles, bool) {
	n := rng.SizeIn(maxSize, maxSize)
	if rng.Index%2 == 1 {
		return Need{Moves: p.moves, FewPaths: true}.findStretched(rng, minRoomySize, n)
	}
	return largestAtEdge(rng, n, rng.Index/2), true
}

// largestAtEdge puts one or two of the largest tiles at the last row or column of
// a background board. The variant decides where, and how they lie.
func largestAtEdge(rng *game.Random, n, variant int) problem.Tiles {
	const (
		pairAlongEdge = iota
		pairAcrossEdge
		alone
		shapes
	)
	t := background(n, rng.IntN(backgroundKinds))
	last := n - 1
	cols := []int{last, 1, rng.Between(1, last)}
	col := cols[variant/shapes%len(cols)]
	t[last][col] = problem.MaxTile
	switch variant % shapes {
	case pairAlongEdge:
		t[last][col-1] = problem.MaxTile
	case pairAcrossEdge:
		t[last-1][col] = problem.MaxTile
	case alone:
	}
	if rng.IntN(2) == 1 {
		return image(game.Transpose, t)
	}
	return t
}

const backgroundKinds = maxExponent - 1

// background is a full board of all tiles but the largest, on which equal tiles are
// several moves apart.
func background(n, phase int) problem.Tiles {
	return newBoard(n, func(r, c int) int { return tileOf(1 + (4*r+2*c+phase)%backgroundKinds) })
}

// antiPruning has one tile that cannot be beaten, though a bound that only
// doubles the largest tile cannot tell, over small ones that keep merging.
func antiPruning(rng *game.Random) problem.Tiles {
	n := rng.SizeIn(maxSize, maxSize)
	percent := rng.Between(90, 100)
	small := kinds{lo: 1, hi: rng.Between(3, 6)}
	t := fill(rng, n, percent, small)
	*anyCell(rng, t) = problem.MaxTile
	return t
}

package stress

import (
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

const (
	maxBoard    = problem.MaxTilesSize
	maxExponent = 10 // of problem.MaxTile
)

// tiles makes boards for a game of so many moves.
type tiles struct{ moves int }

// Tiles returns the generator for 2048 with the given number of moves.
func Tiles(moves int) *Generator {
	g := tiles{moves}
	searched := 4
	if moves > 5 {
		searched = 1 // these searches take a hundred times as long
	}
	return &Generator{
		Families: []Family{
			{"tiny", "boards of up to 3×3, small enough to play by hand", 1, 3, 12, g.affordable(g.tiny)},
			{"uniform", "any size, every cell drawn evenly", 1, maxBoard, 8, g.affordable(g.uniform)},
			{"sparse", "mostly empty, so tiles slide far", 1, maxBoard, 8, g.affordable(g.sparse)},
			{"dense", "full of a few kinds of tile, so most moves merge", 1, maxBoard, 12, g.affordable(g.dense)},
			{"largest", "20×20 boards, for array bounds and time", maxBoard, maxBoard, 2, g.affordable(g.largest)},
			{"crowded", "large boards without a gap, whose best tile needs the last row or column", 6, maxBoard, searched / 4, g.affordable(g.crowded)},
			{"stuck", "boards on which no move changes anything", 1, maxBoard, 1, g.affordable(g.stuck)},
			{"edge", "the last row, column or corner decides the answer", 4, maxBoard, 2, g.affordable(g.edge)},
			{"largest-answer", "the largest tiles that can be made", 1, maxBoard, 1, g.affordable(g.largestAnswer)},
			{"all-moves", "the best tile needs every move", 4, maxBoard, searched, g.affordable(g.allMoves)},
			{"one-more-move", "one move too many would make a larger tile", 4, maxBoard, searched, g.affordable(g.oneMoreMove)},
			{"one-path", "very few sequences of moves reach the best tile", 4, maxBoard, 2 * searched, g.affordable(g.onePath)},
			{"anti-pruning", "boards that defeat the usual cuts; slow to solve", 6, maxBoard, 0, g.antiPruning},
		},
		Mutate:       func(s *Source, c problem.Case) problem.Case { return s.mutateTiles(c.(problem.Tiles)) },
		Images:       images(symmetry.tiles),
		IsAffordable: func(c problem.Case) bool { return g.isAffordable(c.(problem.Tiles)) },
		minSize:      problem.MinTilesSize, maxSize: maxBoard,
		solve:      func(c problem.Case) int { return optimized.BestTile(c.(problem.Tiles), moves) },
		plain:      func(s *Source) problem.Case { return s.fewKinds(s.size, s.between(40, 100), 5) },
		possible:   g.possible,
		withAnswer: g.withAnswer,
	}
}

// fill returns a board whose cells hold, with the given chance, a tile of an
// exponent from lo to hi.
func (s *Source) fill(n, percent, lo, hi int) problem.Tiles {
	t := problem.NewTiles(n)
	t[s.IntN(n)][s.IntN(n)] = 1 << s.between(lo, hi)
	for _, row := range t {
		for c := range row {
			if s.chance(percent) {
				row[c] = 1 << s.between(lo, hi)
			}
		}
	}
	return t
}

// fewKinds is fill with at most the given number of neighbouring exponents.
func (s *Source) fewKinds(n, percent, kinds int) problem.Tiles {
	kinds = s.between(1, kinds)
	lo := s.between(1, maxExponent+1-kinds)
	return s.fill(n, percent, lo, lo+kinds-1)
}

func (tiles) tiny(s *Source) problem.Tiles {
	return s.fewKinds(s.sizeIn(min(s.between(1, 8), 3), 3), s.between(50, 100), 4)
}

func (tiles) uniform(s *Source) problem.Tiles {
	return s.fill(s.sizeIn(1, maxBoard), 91, 1, maxExponent)
}

func (tiles) sparse(s *Source) problem.Tiles {
	return s.fewKinds(s.sizeIn(3, maxBoard), s.between(4, 35), 8)
}

func (tiles) dense(s *Source) problem.Tiles {
	return s.fewKinds(s.sizeIn(3, s.between(4, maxBoard)), 100, 5)
}

func (tiles) largest(s *Source) problem.Tiles {
	return s.fewKinds(maxBoard, s.between(20, 100), maxExponent)
}

// crowded keeps a board whose answer falls if its last row and column are cleared.
func (g tiles) crowded(s *Source) problem.Tiles {
	n, lo := s.sizeIn(maxBoard, maxBoard), s.between(1, 6)
	t := s.fill(n, 100, lo, lo+s.between(1, 4))
	cut := t.Clone()
	clear(cut[n-1])
	for _, row := range cut {
		row[n-1] = 0
	}
	if !g.isAffordable(t) || optimized.BestTile(cut, g.moves) >= optimized.BestTile(t, g.moves) {
		return nil
	}
	return t
}

func (tiles) stuck(s *Source) problem.Tiles {
	return s.stuckBoard(s.sizeIn(1, s.between(2, maxBoard)), s.between(3, maxExponent))
}

// stuckBoard is full of tiles up to the exponent hi, at least 3, with no equal neighbours.
func (s *Source) stuckBoard(n, hi int) problem.Tiles {
	t := problem.NewTiles(n)
	for r, row := range t {
		for c := range row {
			for row[c] == 0 || c > 0 && row[c] == row[c-1] || r > 0 && row[c] == t[r-1][c] {
				row[c] = 1 << s.between(1, hi)
			}
		}
	}
	return t
}

func (g tiles) edge(s *Source) problem.Tiles {
	n := s.sizeIn(maxBoard, maxBoard)
	if s.index%2 == 1 {
		return s.Stretch(g.needing(s, 4, g.moves, true), n)
	}
	// Only the largest tiles can merge, and they lie in the last row. Equal tiles
	// of the background are several moves apart.
	t, last, phase := problem.NewTiles(n), n-1, s.IntN(9)
	for r, row := range t {
		for c := range row {
			row[c] = 2 << ((4*r + 2*c + phase) % 9)
		}
	}
	col := []int{last, 1, s.between(1, last)}[s.index/6%3]
	t[last][col] = problem.MaxTile
	switch s.index / 2 % 3 {
	case 0:
		t[last][col-1] = problem.MaxTile
	case 1:
		t[last-1][col] = problem.MaxTile
	}
	return symmetry(4 * s.IntN(2)).tiles(t)
}

// Stretch spreads a board over a larger one, corner to corner. Empty rows and
// columns change no answer.
func (s *Source) Stretch(t problem.Tiles, n int) problem.Tiles {
	if t == nil || len(t) == n {
		return t
	}
	lines := func() []int {
		inner := s.Perm(n - 2)[:len(t)-2]
		slices.Sort(inner)
		return slices.Concat([]int{-1}, inner, []int{n - 2})
	}
	wide, rows, cols := problem.NewTiles(n), lines(), lines()
	for r, row := range t {
		for c, tile := range row {
			wide[rows[r]+1][cols[c]+1] = tile
		}
	}
	return wide
}

// antiPruning has one tile that cannot be beaten, though a bound that only
// doubles the largest tile cannot tell, over small ones that keep merging.
func (tiles) antiPruning(s *Source) problem.Case {
	n := s.sizeIn(maxBoard, maxBoard)
	t := s.fill(n, s.between(90, 100), 1, s.between(3, 6))
	t[s.IntN(n)][s.IntN(n)] = problem.MaxTile
	return t
}

func (s *Source) mutateTiles(t problem.Tiles) problem.Tiles {
	for {
		next, n := t.Clone(), len(t)
		a, b := &next[s.IntN(n)][s.IntN(n)], &next[s.IntN(n)][s.IntN(n)]
		switch s.IntN(7) {
		case 0, 1:
			*a, *b = *b, *a
		case 2:
			*a = 0
		case 3:
			*a = *b
		case 4:
			*a = min(max(2**b, 2), problem.MaxTile)
		case 5:
			*a = *b / 2 &^ 1
		default:
			*a = *b / 2 &^ 1
			*b = *a
		}
		if next.Validate() == nil {
			return next
		}
	}
}

// affordable redraws a board until a good contest solution finds it easy.
func (g tiles) affordable(draw func(*Source) problem.Tiles) func(*Source) problem.Case {
	return func(s *Source) problem.Case {
		for range 200 {
			if t := draw(s); t != nil && g.isAffordable(t) {
				return t
			}
		}
		return nil
	}
}

// isAffordable adds up the work of the usual solution: a depth-first search that
// skips moves that change nothing, and boards whose largest tile could not beat
// the best even if every move doubled it. It is allowed 180 ms of its one second,
// at prices in nanoseconds that were fitted to the C++ baseline at 2 GHz.
func (g tiles) isAffordable(t problem.Tiles) bool {
	const perMove, perTwoCells, perTile = 60, 5, 3
	allowed, price, best := 180_000_000, perMove+perTwoCells*len(t)*len(t)/2, 0
	if 4<<(2*g.moves)/3 <= allowed/(price+perTile*len(t)*len(t)) {
		return true
	}
	var search func(b *optimized.Board, left int)
	boards := make([]optimized.Board, g.moves+1)
	search = func(b *optimized.Board, left int) {
		best = max(best, b.Largest())
		if left == 0 || b.Largest()<<left <= best {
			return
		}
		if allowed -= 4 * (price + perTile*b.Count()); allowed < 0 {
			return
		}
		for _, d := range [...]problem.Direction{problem.Left, problem.Right, problem.Up, problem.Down} {
			next := &boards[left-1]
			if *next = *b; next.Move(d) {
				search(next, left-1)
			}
		}
	}
	boards[g.moves] = optimized.Pack(t)
	search(&boards[g.moves], g.moves)
	return allowed >= 0
}

package tiles

import (
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// The bytes of a case are its size, a layout, three for a palette, and what the
// layout reads. They aim at where the optimized solver's kernels can go wrong: a word
// holds 8 cells of a row, half a vector 16, and the last cell is the 20th.
var (
	sizes = []int{
		1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
		3, 4, 4, 4, 5, 8, 9, 16, 17, 20, 20, 20, // small boards are quick, and the others are limits
	}
	layouts = []func(*engine.Tape, int, palette) problem.Tiles{
		everyCell, withLongGaps, fewTiles, fewLines, fewLargeAmongSmall, ladder, framed,
	}
	// gapShares are the weights of an empty cell, where each kind of tile has the weight 1.
	gapShares = []int{1, 0, 0, 3, 10, 50}
)

func decode(tape *engine.Tape) problem.Tiles {
	n := oneOf(tape, sizes)
	layout := oneOf(tape, layouts)
	t := layout(tape, n, readPalette(tape))
	if countTiles(t) == 0 {
		t[0][0] = 2
	}
	return t
}

func encode(t problem.Tiles) []byte {
	size := byte(slices.Index(sizes, len(t)))
	everyCellAllKinds := []byte{0, 0, 0, 0}
	return slices.Concat([]byte{size}, everyCellAllKinds, exponents(t))
}

// layoutSeeds has each layout on the largest board with every kind of tile. The suite
// has nothing like some of them, and the fuzzer would take a while to get there. It also has many
// small framed boards, since only about one in a hundred makes two hashes clash where it matters.
func layoutSeeds() (seeds [][]byte) {
	for layout := range layouts {
		seeds = append(seeds, []byte{maxSize - 1, byte(layout), 0, 0, 0})
	}
	const framedBoards, framedSize = 250, 7
	framedLayout := byte(len(layouts) - 1)
	for i := range byte(framedBoards) {
		seeds = append(seeds, []byte{framedSize - 1, framedLayout, 0, 0, 0, i}) // the cells follow from the last byte
	}
	return seeds
}

func oneOf[T any](tape *engine.Tape, choices []T) T { return choices[tape.Between(0, len(choices)-1)] }

// A palette is what cells are drawn from. Few kinds make many merges.
type palette struct {
	kinds
	gapShare int
}

func readPalette(tape *engine.Tape) palette {
	count := oneOf(tape, []int{maxExponent, 1, 1, 2, 2, 3, 3, 4, 5, 7})
	const extraAtTheTop = 4 // the largest tiles are a limit, too
	hi := maxExponent - max(tape.Between(-extraAtTheTop, maxExponent-count), 0)
	return palette{kinds: kinds{lo: hi - count + 1, hi: hi}, gapShare: oneOf(tape, gapShares)}
}

func (k kinds) read(tape *engine.Tape) int { return tileOf(tape.Between(k.lo, k.hi)) }

func (p palette) readCell(tape *engine.Tape) int {
	exponent := tape.Between(p.lo-p.gapShare, p.hi)
	if exponent < p.lo {
		return 0
	}
	return tileOf(exponent)
}

// readLine picks a row or a column, often one of the last four or the first.
func readLine(tape *engine.Tape, n int) int {
	last := n - 1
	anywhere := tape.Between(0, last)
	nearTheEnd := last - anywhere%4
	return oneOf(tape, []int{anywhere, nearTheEnd, last, 0})
}

func everyCell(tape *engine.Tape, n int, p palette) problem.Tiles {
	return newBoard(n, func(_, _ int) int { return p.readCell(tape) })
}

// withLongGaps reads a board as everyCell does and widens it, so that one byte takes
// a seed's game to the far lanes.
func withLongGaps(tape *engine.Tape, n int, p palette) problem.Tiles {
	t := everyCell(tape, n, p)
	wide := max(n, oneOf(tape, sizes))
	gap := game.Cut{Row: tape.Between(0, n), Col: tape.Between(0, n), Count: wide - n}
	return widen(t, gap)
}

func fewTiles(tape *engine.Tape, n int, p palette) problem.Tiles {
	t := problem.NewTiles(n)
	scatter(tape, t, p.kinds)
	return t
}

// fewLines fills some rows and columns, and leaves the rest empty.
func fewLines(tape *engine.Tape, n int, p palette) problem.Tiles {
	t := problem.NewTiles(n)
	for range tape.Between(1, 3) {
		y := oneOf(tape, []game.Symmetry{0, game.Transpose})
		line := readLine(tape, n)
		for i := range n {
			r, c := y.Cell(line, i, n)
			t[r][c] = p.readCell(tape)
		}
	}
	return t
}

// fewLargeAmongSmall makes the answer depend on a few tiles, which the others keep
// apart and in the far lanes for many moves.
func fewLargeAmongSmall(tape *engine.Tape, n int, p palette) problem.Tiles {
	p.kinds = kinds{lo: 1, hi: min(p.hi-p.lo+1, maxExponent/2)}
	t := everyCell(tape, n, p)
	scatter(tape, t, kinds{lo: maxExponent - 1, hi: maxExponent})
	return t
}

// ladder lays 2 2 4 8 and so on along a line. Each move makes one merge, so the
// smallest tile is part of the best one after as many moves as there can be.
func ladder(tape *engine.Tape, n int, p palette) problem.Tiles {
	t := problem.NewTiles(n)
	line := readLine(tape, n)
	t[line][0] = tileOf(p.lo)
	for i := 1; i < n && p.lo+i-1 <= p.hi; i++ {
		t[line][i] = tileOf(p.lo + i - 1)
	}
	return image(game.Symmetry(tape.Between(0, int(game.Symmetries)-1)), t)
}

// framed has 2 4 2 4 along the first row and the first column, and large tiles elsewhere. That row
// stays as it is for many moves, so the search meets many boards that differ only further down.
func framed(tape *engine.Tape, n int, p palette) problem.Tiles {
	const maxKinds = 4
	count := min(p.hi-p.lo+1, maxKinds)
	p.kinds = kinds{lo: maxExponent - count + 1, hi: maxExponent}
	p.gapShare = min(p.gapShare, count)
	return newBoard(n, func(r, c int) int {
		if r == 0 || c == 0 {
			return tileOf(1 + (r+c)%2)
		}
		return p.readCell(tape)
	})
}

func scatter(tape *engine.Tape, t problem.Tiles, k kinds) {
	for range tape.Between(2, 9) {
		r := readLine(tape, len(t))
		c := readLine(tape, len(t))
		t[r][c] = k.read(tape)
	}
}

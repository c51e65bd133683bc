package fault

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/problem"
)

// The model keeps a board as one exponent a cell, row after row.

func exponents(t problem.Tiles) []uint8 {
	cells := make([]uint8, 0, len(t)*len(t))
	for _, row := range t {
		for _, tile := range row {
			cells = append(cells, uint8(bits.Len(uint(tile)>>1)))
		}
	}
	return cells
}

// A joiner slides a line toward its start, in place, and returns its tiles.
type joiner func(line []uint8) []uint8

// slide plays a move on an n×n board, using line as scratch space. dst may be src.
func (r *tileRules) slide(dst, src, line []uint8, d problem.Direction) (changed bool) {
	n := len(line)
	first, along, across := 0, 1, n
	if d == problem.Up || d == problem.Down {
		along, across = n, 1
	}
	if d == problem.Right || d == problem.Down {
		first, along = (n-1)*along, -along
	}
	for l := range n {
		start := first + l*across
		for i := range line {
			line[i] = src[start+i*along]
		}
		switch {
		case r.frozen != nil && r.frozen(d, l, n):
		case r.joinWays[d]:
			clear(line[len(r.join(line)):])
		default:
			clear(line[len(joinBelow(line, r.most)):])
		}
		for i, tile := range line {
			changed = changed || src[start+i*along] != tile
			dst[start+i*along] = tile
		}
	}
	return changed
}

func (r *tileRules) slideTiles(t problem.Tiles, d problem.Direction) problem.Tiles {
	n, cells := len(t), exponents(t)
	r.slide(cells, cells, make([]uint8, n), d)
	after := problem.NewTiles(n)
	for i, e := range cells {
		after[i/n][i%n] = 1 << e &^ 1
	}
	return after
}

// joinBelow is the right rule, but that tiles of the exponent most never merge.
func joinBelow(line []uint8, most uint8) []uint8 {
	out, open := line[:0], uint8(0)
	for _, tile := range line {
		switch {
		case tile == 0:
		case tile == open && tile != most:
			out[len(out)-1], open = tile+1, 0
		default:
			out, open = append(out, tile), tile
		}
	}
	return out
}

func joinNothing(line []uint8) []uint8 {
	return slices.DeleteFunc(line, func(tile uint8) bool { return tile == 0 })
}

// joinRepeatedly lets each arriving tile set off up to so many merges.
func joinRepeatedly(line []uint8, merges int) []uint8 {
	out := line[:0]
	for _, tile := range joinNothing(line) {
		for i := 0; i < merges && len(out) > 0 && out[len(out)-1] == tile; i++ {
			out, tile = out[:len(out)-1], tile+1
		}
		out = append(out, tile)
	}
	return out
}

func joinAgain(line []uint8) []uint8 { return joinRepeatedly(line, 1) }

func joinCascading(line []uint8) []uint8 { return joinRepeatedly(line, len(line)) }

func joinUntilStill(line []uint8) []uint8 {
	for before := len(line) + 1; len(line) < before; {
		before, line = len(line), joinBelow(line, 0)
	}
	return line
}

func joinFromFarSide(line []uint8) []uint8 {
	slices.Reverse(line)
	line = joinBelow(line, 0)
	slices.Reverse(line)
	return line
}

func joinNeighbours(line []uint8) []uint8 {
	for i := 1; i < len(line); i++ {
		if line[i] != 0 && line[i] == line[i-1] {
			line[i-1], line[i] = line[i]+1, 0
		}
	}
	return joinNothing(line)
}

func joinOnePair(line []uint8) []uint8 {
	line = joinNothing(line)
	for i := 1; i < len(line); i++ {
		if line[i] == line[i-1] {
			return slices.Replace(line, i-1, i+1, line[i]+1)
		}
	}
	return line
}

func joinAcrossTiles(line []uint8) []uint8 {
	for i, tile := range line {
		if j := slices.Index(line[i+1:], tile); tile != 0 && j >= 0 {
			line[i], line[i+1+j] = tile+1, 0
		}
	}
	return joinNothing(line)
}

package tiles

import (
	"math"
	"slices"

	"github.com/refute/refute/problem"
)

// A slider makes the moves of a faulty solver, on boards in the form that
// [exponents] gives. The zero slider follows the rules.
type slider struct {
	// join replaces the right rule in the directions listed in ways.
	join Joiner
	ways []problem.Direction
	// isFrozen, if not nil, says which lines of an n×n board a move leaves alone.
	isFrozen func(d problem.Direction, line, n int) bool
}

// slide plays a move on an n×n board, using the n cells of line as scratch space.
// dst may be src.
func (s *slider) slide(dst, src, line []uint8, d problem.Direction) (changed bool) {
	join := JoinRightly
	if slices.Contains(s.ways, d) {
		join = s.join
	}
	// Cell i of line l, counted from the wall, is at first + l*across + i*along.
	n := len(line)
	first, along, across := 0, n, 1
	if isSideways(d) {
		along, across = 1, n
	}
	if d == problem.Right || d == problem.Down {
		first, along = (n-1)*along, -along
	}

	for l := range n {
		start := first + l*across
		for i := range line {
			line[i] = src[start+i*along]
		}
		if s.isFrozen == nil || !s.isFrozen(d, l, n) {
			tiles := join(line)
			clear(line[len(tiles):])
		}
		for i, tile := range line {
			changed = changed || src[start+i*along] != tile
			dst[start+i*along] = tile
		}
	}
	return changed
}

func (s *slider) slideTiles(t problem.Tiles, d problem.Direction) problem.Tiles {
	n, cells := len(t), exponents(t)
	s.slide(cells, cells, make([]uint8, n), d)
	return newBoard(n, func(r, c int) int { return tileOf(int(cells[r*n+c])) })
}

// A Joiner slides a line of exponents toward its start, in place, and returns its tiles.
type Joiner = func(line []uint8) []uint8

// JoinRightly is the [Joiner] that follows the rules.
func JoinRightly(line []uint8) []uint8 { return joinAllBut(line, math.MaxUint8) }

// joinAllBut follows the rules, except that tiles from one exponent up never merge.
func joinAllBut(line []uint8, firstUnmerged uint8) []uint8 {
	tiles := line[:0]
	var open uint8 // the last tile, unless it was made in this move
	for _, tile := range line {
		switch {
		case tile == 0:
		case tile == open && tile < firstUnmerged:
			tiles[len(tiles)-1]++
			open = 0
		default:
			tiles = append(tiles, tile)
			open = tile
		}
	}
	return tiles
}

// JoinNothing closes the gaps, and merges nothing.
func JoinNothing(line []uint8) []uint8 {
	return slices.DeleteFunc(line, func(tile uint8) bool { return tile == 0 })
}

// joinRepeatedly lets each arriving tile merge up to the given number of times.
func joinRepeatedly(line []uint8, merges int) []uint8 {
	tiles := line[:0]
	for _, tile := range JoinNothing(line) {
		for i := 0; i < merges && len(tiles) > 0 && tiles[len(tiles)-1] == tile; i++ {
			tiles = tiles[:len(tiles)-1]
			tile++
		}
		tiles = append(tiles, tile)
	}
	return tiles
}

func joinAgain(line []uint8) []uint8 { return joinRepeatedly(line, 1) }

func joinCascading(line []uint8) []uint8 { return joinRepeatedly(line, len(line)) }

func joinUntilStill(line []uint8) []uint8 {
	for {
		tiles := JoinRightly(line)
		if len(tiles) == len(line) {
			return tiles
		}
		line = tiles
	}
}

func joinFromFarSide(line []uint8) []uint8 {
	slices.Reverse(line)
	tiles := JoinRightly(line)
	slices.Reverse(tiles)
	return tiles
}

// joinNeighbours merges before it closes the gaps.
func joinNeighbours(line []uint8) []uint8 {
	for i := 1; i < len(line); i++ {
		if line[i] != 0 && line[i] == line[i-1] {
			line[i-1]++
			line[i] = 0
		}
	}
	return JoinNothing(line)
}

func joinOnePair(line []uint8) []uint8 {
	tiles := JoinNothing(line)
	for i := 1; i < len(tiles); i++ {
		if tiles[i] == tiles[i-1] {
			return slices.Replace(tiles, i-1, i+1, tiles[i]+1)
		}
	}
	return tiles
}

// joinAcrossTiles merges equal tiles whatever stands between them.
func joinAcrossTiles(line []uint8) []uint8 {
	for i, tile := range line {
		behind := line[i+1:]
		if partner := slices.Index(behind, tile); tile != 0 && partner >= 0 {
			line[i]++
			behind[partner] = 0
		}
	}
	return JoinNothing(line)
}

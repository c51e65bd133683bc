package optimized

import "math/bits"

// The portable kernels work on eight cells in a word. They always compile, so
// that the assembly can be tested against them.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

func wordsIn(width int) int { return (width + 7) / 8 }

// zeroLanes is 0xFF in each byte of x that is 0. Bytes must be below 0x80.
func zeroLanes(x uint64) uint64 { return ((highs - x) & highs >> 7) * 0xFF }

// mergePortable copies src to dst, the last row first if backwards, with each
// pair that a move toward row 0 joins replaced by its sum. It keeps the order
// in each column but leaves gaps. It returns the largest exponent.
//
// Each column carries one open tile. The next tile either joins it or takes its
// place, and either way pushes it out, one row up:
//
//	src   2 . 2 2 4
//	open  2 2 . 2 4
//	dst   . 4 . 2 4
func mergePortable(dst, src *grid, height, width int, backwards bool) uint8 {
	first, step := 0, 1
	if backwards {
		first, step = height-1, -1
	}
	clear(dst[:height])
	var top uint64
	for w := range wordsIn(width) {
		open := src[first][w]
		for r := 1; r < height; r++ {
			x := src[first+r*step][w]
			empty, equal := zeroLanes(x), zeroLanes(x^open)
			out := (open + equal&ones) &^ empty
			open = open&empty | x&^equal
			dst[r-1][w], top = out, maxLanes(top, out)
		}
		dst[height-1][w], top = open, maxLanes(top, open)
	}
	top = maxLanes(top, top>>32)
	top = maxLanes(top, top>>16)
	return uint8(maxLanes(top, top>>8))
}

func maxLanes(a, b uint64) uint64 {
	keep := ((a | highs - b) & highs >> 7) * 0xFF
	return a&keep | b&^keep
}

// compactPortable closes the gaps in every column, toward row 0, and returns
// the new height.
//
// A tile must rise by the number of gaps above it. It rises by one bit of that
// number at a time, lowest first; tiles keep their order and never collide.
func compactPortable(g *grid, height, width int) int {
	for w := range wordsIn(width) {
		var rise [len(g)]uint64
		var gaps, needed uint64
		for r := range g[:height] {
			empty := zeroLanes(g[r][w])
			rise[r] = gaps &^ empty
			needed |= rise[r]
			gaps += empty & ones
		}
		for bit := 0; bit < 5; bit++ {
			if needed>>bit&ones == 0 {
				continue
			}
			for to, from := 0, 1<<bit; from < height; to, from = to+1, from+1 {
				moving := (rise[from] >> bit & ones) * 0xFF
				tiles, rises := g[from][w]&moving, rise[from]&moving
				g[from][w], rise[from] = g[from][w]^tiles, rise[from]^rises
				g[to][w], rise[to] = g[to][w]|tiles, rise[to]|rises
			}
		}
	}
	for height > 1 && g[height-1] == (row{}) {
		height--
	}
	return height
}

// transposePortable writes the columns of src as the rows of dst, in 8×8 blocks.
func transposePortable(dst, src *grid, height, width int) {
	clear(dst[:width])
	for down := range wordsIn(height) {
		for across := range wordsIn(width) {
			var b [8]uint64
			for i := range min(8, height-8*down) {
				b[i] = src[8*down+i][across]
			}
			for i := range 4 {
				b[i], b[i+4] = exchange(b[i], b[i+4], 32, 0x00000000FFFFFFFF)
			}
			for _, i := range [...]int{0, 1, 4, 5} {
				b[i], b[i+2] = exchange(b[i], b[i+2], 16, 0x0000FFFF0000FFFF)
			}
			for i := 0; i < 8; i += 2 {
				dst[8*across+i][down], dst[8*across+i+1][down] = exchange(b[i], b[i+1], 8, 0x00FF00FF00FF00FF)
			}
		}
	}
}

// exchange swaps the high parts of a with the low parts of b.
func exchange(a, b uint64, shift uint, low uint64) (uint64, uint64) {
	t := (a>>shift ^ b) & low
	return a ^ t<<shift, b ^ t
}

// weighPortable adds up the tiles whose exponent exceeds floor, in units of the
// smallest such tile. No exponent may exceed floor+8.
func weighPortable(g *grid, height, width int, floor uint8) int {
	sum, least := 0, uint64(floor+1)*ones
	for w := range wordsIn(width) {
		for r := range g[:height] {
			above := g[r][w] | highs - least
			weights := above & highs >> 7
			if weights == 0 {
				continue
			}
			// Shift each 1 left by the three low bits of its own byte.
			weights += weights & (above & ones)
			weights += (weights & ((above >> 1 & ones) * 0xFF)) * 3
			weights += (weights & ((above >> 2 & ones) * 0xFF)) * 15
			const even = 0x00FF00FF00FF00FF
			sum += int((weights&even + weights>>8&even) * 0x0001000100010001 >> 48)
		}
	}
	return sum
}

// pairedPortable reports whether two tiles of the given exponent stand in one
// row or column with nothing but gaps between them.
func pairedPortable(g *grid, height, width int, exponent uint8) bool {
	var above uint32 // columns whose last tile so far is such a tile
	for r := range g[:height] {
		var such, empty uint32
		for w := range wordsIn(width) {
			such |= zeroBits(g[r][w]^uint64(exponent)*ones) << (8 * w)
			empty |= zeroBits(g[r][w]) << (8 * w)
		}
		// Adding a bit just past each such tile carries through the gaps to the next tile.
		if such&(above|(such<<1+empty)) != 0 {
			return true
		}
		above = above&empty | such
	}
	return false
}

// zeroBits has bit i set if byte i of x is 0.
func zeroBits(x uint64) uint32 { return uint32(((highs - x) & highs) * 0x0002040810204081 >> 56) }

func hashRows(g *grid, height int) uint64 {
	var h uint64
	for r := range g[:height] {
		h = bits.RotateLeft64(h, 23) + (g[r][0]+bits.RotateLeft64(g[r][1], 5)*3+g[r][2]<<13)*0x9E3779B97F4A7C15
	}
	return h * 0x9E3779B97F4A7C15
}

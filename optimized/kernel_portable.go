package optimized

// The portable kernels work on eight cells in a word. They always compile, so
// that the assembly can be tested against them.

// A mask is a word with 0xFF in the lanes that it chooses and 0 in the others.
// A cell is below 0x80, so the high bit of its lane is free to take a borrow,
// and a subtraction compares eight cells at once:
//
//	x                  00 03 00 0B
//	highs - x          80 7D 80 75   the high bit stays where x is 0
//	& highs            80 00 80 00   zeroHighs
//	>> 7, times 0xFF   FF 00 FF 00   zeroLanes
const (
	ones      = 0x0101010101010101 // the low bit of each lane
	highs     = 0x8080808080808080 // the high bit of each lane
	highShift = laneBits - 1
	fullLane  = 0xFF

	// The even parts of a word that is cut into parts of 1, 2 or 4 lanes.
	evenLanes = 0x00FF00FF00FF00FF
	evenPairs = 0x0000FFFF0000FFFF
	lowHalf   = 0x00000000FFFFFFFF
)

func wordsIn(width int) int { return (width + lanes - 1) / lanes }

// zeroHighs has the high bit of each lane of x that is 0.
func zeroHighs(x uint64) uint64 { return (highs - x) & highs }

// zeroLanes is the mask of the lanes of x that are 0.
func zeroLanes(x uint64) uint64 {
	zero := (highs - x) & highs
	return (zero >> highShift) * fullLane
}

// lanesWithBit is the mask of the lanes of x that have the given bit.
func lanesWithBit(x uint64, bit int) uint64 { return ((x >> bit) & ones) * fullLane }

// zeroBits has bit i set if lane i of x is 0.
func zeroBits(x uint64) uint32 {
	// The product adds up eight copies of the word, each 7 bits further left.
	// Each copy brings the high bit of one lane to its place in the top lane.
	const gather = 1 | 1<<7 | 1<<14 | 1<<21 | 1<<28 | 1<<35 | 1<<42 | 1<<49
	return uint32((zeroHighs(x) * gather) >> (64 - laneBits))
}

// maxLanes has in each lane the larger of that lane of a and of b.
func maxLanes(a, b uint64) uint64 {
	atLeast := ((a | highs) - b) & highs // the high bit stays where a >= b
	keep := (atLeast >> highShift) * fullLane
	return a&keep | b&^keep
}

// sumLanes adds up the lanes of x, which may use all their eight bits.
func sumLanes(x uint64) int {
	pairs := x&evenLanes + (x>>laneBits)&evenLanes // four sums of 16 bits each
	// The product adds all four in its top 16 bits.
	const gather = 1 | 1<<16 | 1<<32 | 1<<48
	return int((pairs * gather) >> 48)
}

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
			next := src[first+r*step][w]
			empty := zeroLanes(next)
			equal := zeroLanes(next ^ open)
			out := (open + equal&ones) &^ empty // doubled by its equal; a gap pushes nothing out
			open = open&empty | next&^equal     // a gap keeps it; its equal leaves none open
			dst[r-1][w] = out
			top = maxLanes(top, out)
		}
		dst[height-1][w] = open
		top = maxLanes(top, open)
	}
	// Fold the eight lanes into the lowest.
	top = maxLanes(top, top>>(4*laneBits))
	top = maxLanes(top, top>>(2*laneBits))
	top = maxLanes(top, top>>laneBits)
	return uint8(top)
}

// compactPortable closes the gaps in every column, toward row 0, and returns
// the new height.
//
// A tile must rise by the number of gaps above it. It rises by one bit of that
// number at a time, lowest first; tiles keep their order and never collide:
//
//	column      . a . . b c    a must rise by 1, b and c by 3
//	after by 1  a . . b c .
//	after by 2  a b c . . .
func compactPortable(g *grid, height, width int) int {
	const riseBits = 5 // a tile rises by at most 19
	for w := range wordsIn(width) {
		var rise [len(g)]uint64 // of each tile; it moves with its tile
		var gaps uint64         // so far, in each column
		var needed uint64       // every bit that some rise has
		for r := range g[:height] {
			empty := zeroLanes(g[r][w])
			rise[r] = gaps &^ empty
			needed |= rise[r]
			gaps += empty & ones
		}
		for bit := 0; bit < riseBits; bit++ {
			if (needed>>bit)&ones == 0 {
				continue
			}
			for to, from := 0, 1<<bit; from < height; to, from = to+1, from+1 {
				moving := lanesWithBit(rise[from], bit)
				tiles, rises := g[from][w]&moving, rise[from]&moving
				g[from][w] ^= tiles
				rise[from] ^= rises
				g[to][w] |= tiles
				rise[to] |= rises
			}
		}
	}
	for height > 1 && g[height-1] == (row{}) {
		height--
	}
	return height
}

// transposePortable writes the columns of src as the rows of dst, in 8×8 blocks.
//
// A block is transposed by swapping two of its quarters, and then doing the
// same within each quarter: at sides of 4, 2 and 1.
//
//	A B      A C
//	C D  ->  B D
func transposePortable(dst, src *grid, height, width int) {
	clear(dst[:width])
	for down := range wordsIn(height) {
		for across := range wordsIn(width) {
			var b [lanes]uint64
			for i := range min(lanes, height-lanes*down) {
				b[i] = src[lanes*down+i][across]
			}
			for i := range 4 {
				b[i], b[i+4] = exchange(b[i], b[i+4], 4*laneBits, lowHalf)
			}
			for _, i := range [...]int{0, 1, 4, 5} { // the upper two rows of each half
				b[i], b[i+2] = exchange(b[i], b[i+2], 2*laneBits, evenPairs)
			}
			for i := 0; i < lanes; i += 2 {
				upper, lower := exchange(b[i], b[i+1], laneBits, evenLanes)
				dst[lanes*across+i][down] = upper
				dst[lanes*across+i+1][down] = lower
			}
		}
	}
}

// exchange cuts a and b into parts of shift bits, and swaps the odd parts of a
// with the even parts of b.
func exchange(a, b uint64, shift uint, even uint64) (uint64, uint64) {
	differ := ((a >> shift) ^ b) & even
	return a ^ (differ << shift), b ^ differ
}

// weighRange is how many sizes of tile weigh can tell apart: a weight is one bit of a lane.
const weighRange = laneBits

// weighPortable adds up the tiles whose exponent exceeds floor, in units of the
// smallest such tile. No exponent may exceed floor+weighRange.
func weighPortable(g *grid, height, width int, floor uint8) int {
	least := uint64(floor+1) * ones
	sum := 0
	for w := range wordsIn(width) {
		for r := range g[:height] {
			// The high bit stays where a tile counts. Below it is how often that tile doubles the least.
			doublings := (g[r][w] | highs) - least
			weights := (doublings & highs) >> highShift
			if weights == 0 {
				continue
			}
			// The three bits of doublings multiply a weight of 1 by 2, by 4 and by 16.
			weights += weights & doublings
			weights += (weights & lanesWithBit(doublings, 1)) * (4 - 1)
			weights += (weights & lanesWithBit(doublings, 2)) * (16 - 1)
			sum += sumLanes(weights)
		}
	}
	return sum
}

// pairedPortable reports whether two tiles of the given exponent stand in one
// row or column with nothing but gaps between them.
//
// A row becomes two sets of columns, a bit for each. Adding a bit just past each
// such tile to the gaps carries through them to the next tile:
//
//	row     8 . . 8 2 .    for the exponent of 8; the lowest bit is on the left
//	such    1 0 0 1 0 0
//	empty   0 1 1 0 0 1
//	beside  0 0 0 1 1 1
func pairedPortable(g *grid, height, width int, exponent uint8) bool {
	wanted := uint64(exponent) * ones
	var above uint32 // columns whose last tile so far is such a tile
	for r := range g[:height] {
		var such, empty uint32
		for w := range wordsIn(width) {
			such |= zeroBits(g[r][w]^wanted) << (lanes * w)
			empty |= zeroBits(g[r][w]) << (lanes * w)
		}
		beside := such<<1 + empty
		if such&(above|beside) != 0 {
			return true
		}
		above = above&empty | such
	}
	return false
}

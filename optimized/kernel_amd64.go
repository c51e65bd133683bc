//go:build !purego

package optimized

import "golang.org/x/sys/cpu"

// Each kernel is described at its portable twin. One vector holds a whole row.

var useAVX2 = cpu.X86.HasAVX2

//go:noescape
func mergeAVX2(dst, src *grid, height int, backwards bool) uint8

//go:noescape
func compactAVX2(cells *grid, height int) int

//go:noescape
func transposeAVX2(dst, src *grid, height, width int)

//go:noescape
func weighAVX2(cells *grid, height int, floor uint8) int

//go:noescape
func pairedAVX2(cells *grid, height int, exponent uint8) bool

func merge(dst, src *grid, height, width int, backwards bool) uint8 {
	if useAVX2 {
		return mergeAVX2(dst, src, height, backwards)
	}
	return mergePortable(dst, src, height, width, backwards)
}

func compact(g *grid, height, width int) int {
	if useAVX2 {
		return compactAVX2(g, height)
	}
	return compactPortable(g, height, width)
}

func transpose(dst, src *grid, height, width int) {
	if useAVX2 {
		transposeAVX2(dst, src, height, width)
	} else {
		transposePortable(dst, src, height, width)
	}
}

func weigh(g *grid, height, width int, floor uint8) int {
	if useAVX2 {
		return weighAVX2(g, height, floor)
	}
	return weighPortable(g, height, width, floor)
}

func paired(g *grid, height, width int, exponent uint8) bool {
	if useAVX2 {
		return pairedAVX2(g, height, exponent)
	}
	return pairedPortable(g, height, width, exponent)
}

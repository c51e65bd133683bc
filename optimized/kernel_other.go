//go:build !amd64 || purego

package optimized

func merge(dst, src *grid, height, width int, backwards bool) uint8 {
	return mergePortable(dst, src, height, width, backwards)
}

func compact(g *grid, height, width int) int { return compactPortable(g, height, width) }

func transpose(dst, src *grid, height, width int) { transposePortable(dst, src, height, width) }

func weigh(g *grid, height, width int, floor uint8) int {
	return weighPortable(g, height, width, floor)
}

func paired(g *grid, height, width int, exponent uint8) bool {
	return pairedPortable(g, height, width, exponent)
}

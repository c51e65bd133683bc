// A solution of 12100 with a planted fault, for trying refute on.
package main

import "fmt"

type board [20][20]int

var n int

func (b board) rotated() (out board) {
	for r := 0; r < n; r++ {
		for c := 0; c < n; c++ {
			out[c][n-1-r] = b[r][c]
		}
	}
	return out
}

func (b board) slidLeft() (out board) {
	for r := 0; r < n; r++ {
		count := 0
		for _, tile := range b[r][:n] {
			if tile == 0 {
				continue
			}
			if count > 0 && out[r][count-1] == tile {
				out[r][count-1] *= 2
			} else {
				out[r][count] = tile
				count++
			}
		}
	}
	return out
}

func search(b board, left int) (best int) {
	for r := 0; r < n; r++ {
		for _, tile := range b[r][:n] {
			best = max(best, tile)
		}
	}
	for i := 0; i < 4 && left > 0; i++ {
		b = b.rotated()
		best = max(best, search(b.slidLeft(), left-1))
	}
	return best
}

func main() {
	var b board
	fmt.Scan(&n)
	for i := 0; i < n*n; i++ {
		fmt.Scan(&b[i/n][i%n])
	}
	fmt.Println(search(b, 5))
}

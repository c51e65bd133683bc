package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k, r, c int
	var at, way [10]int
	var piles [196][]int
	var open, red [196]bool
	fmt.Fscan(in, &n, &k)
	for i := 0; i < n*n; i++ {
		fmt.Fscan(in, &c)
		cell := (i/n+1)*14 + i%n + 1
		open[cell], red[cell] = c != 2, c == 1
	}
	for p := 0; p < k; p++ {
		fmt.Fscan(in, &r, &c, &way[p])
		at[p], way[p] = r*14+c, []int{1, -1, -14, 14}[way[p]-1]
		piles[at[p]] = []int{p}
	}
	for turn := 1; turn <= 1000; turn++ {
		for p := 0; p < k; p++ {
			if !open[at[p]+way[p]] {
				way[p] = -way[p]
			}
			from, to, level := at[p], at[p]+way[p], 0
			if !open[to] {
				continue
			}
			for piles[from][level] != p {
				level++
			}
			moving := piles[from][level:]
			for i, q := range moving {
				if red[to] {
					q = moving[len(moving)-1-i]
				}
				piles[to], at[q] = append(piles[to], q), to
			}
			if piles[from] = piles[from][:level]; len(piles[to]) >= 4 {
				fmt.Println(turn)
				return
			}
		}
	}
	fmt.Println(-1)
}

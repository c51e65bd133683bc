// The largest sum of a run of numbers, by trying every run.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	a := make([]int, n)
	for i := range a {
		fmt.Fscan(in, &a[i])
	}
	best := a[0]
	for start := range a {
		sum := 0
		for _, x := range a[start:] {
			sum += x
			if sum > best {
				best = sum
			}
		}
	}
	fmt.Println(best)
}

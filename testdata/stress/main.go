// The largest sum of a run of numbers, with a planted fault: the run may not be empty.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, run, best int
	fmt.Fscan(in, &n)
	for ; n > 0; n-- {
		var x int
		fmt.Fscan(in, &x)
		if run < 0 {
			run = 0
		}
		run += x
		if run > best {
			best = run
		}
	}
	fmt.Println(best)
}

package problem_test

import (
	"fmt"
	"strings"

	"github.com/refute/refute/problem"
)

func ExampleReader() {
	r := problem.NewTilesReader("notes.txt", strings.NewReader("1\n2\n=> 2\n1\n6\n"))
	c, _ := r.Next()
	claim, _ := r.Claim()
	fmt.Println(c.Size(), claim)

	_, err := r.Next()
	fmt.Println(err)
	// Output:
	// 1 2
	// notes.txt:5: 6 is not a tile (0, or a power of two from 2 to 1024)
}

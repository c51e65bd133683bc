package describe

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

func TestSketches(t *testing.T) {
	for _, c := range []struct{ description, input, want string }{
		{"n k in 1..9; a[n] in 1..9", "2 1\n5 5\n", "{[n k a[] ] [] []}"},
		{"n in 2..9; n-1 lines: u v in 1..n tree, w in 1..9", "2\n2 1 7\n", "{[n u v w ] [{[1 2] [{2 1 7}] true false}] []}"},
		{"n m in 1..9; m lines: u v in 1..n", "3 1\n1 1\n", "{[n m u v ] [{[1 2 3] [{1 1 }] false false}] []}"},
		{"n m in 1..9; m lines: l r in 1..n", "3 1\n1 1\n", "{[n m l r ] [] []}"},
		{"n in 1..9; n lines: s in [.#]{n}", "2\n.#\n##\n", "{[n s s ] [] [[[. #] [# #]]]}"},
		{"n in 1..9", "10\n", "{[] [] []}"},
	} {
		in := testenv.Must(Parse("test", c.description, 0))
		if got := fmt.Sprint(in.Sketch(in.CaseOf("case", c.input))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.description, got, c.want)
		}
	}
}

func TestShapes(t *testing.T) {
	in := testenv.Must(Parse("test", "n in 2..9; a[n] in -5..5; n-1 lines: u v in 1..n tree", 0))
	shapes := in.Shapes(in.CaseOf("case", "4\n-5 0 0 1\n1 2\n1 3\n1 4\n"))
	for shape, want := range map[string]bool{
		"a is lowest": true, "a is zero": true, "a has duplicates": true, "u is a star": true,
		"a starts with its minimum": true, "a ends with its maximum": true, "v > u by one": true,
		"a ends with its minimum": false, "v < u": false, "u has an isolated vertex": false,
		"a is highest": false, "a is constant": false, "u is a path": false,
	} {
		if got := slices.ContainsFunc(shapes, func(s string) bool { return strings.HasPrefix(s, shape) }); got != want {
			t.Errorf("%s: got %v", shape, got)
		}
	}
}

func TestShapesOfSingleNumbersAndOfAGraphInParts(t *testing.T) {
	in := testenv.Must(Parse("test", "n m k in 1..99; m lines: u v in 1..n simple", 0))
	shapes := in.Shapes(in.CaseOf("case", "12 3 13\n1 2\n2 3\n1 3\n"))
	for shape, want := range map[string]bool{
		"m is 3": true, "n has digits: 2": true, "m < n by a whole factor": true, "k > n by one": true, "u has an isolated vertex": true,
		"k > m by a whole factor": false, "k > m by one": false, "n is 12": false,
	} {
		if got := slices.Contains(shapes, shape); got != want {
			t.Errorf("%s: got %v", shape, got)
		}
	}
}

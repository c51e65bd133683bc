package input_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/value"
)

// meet reports whether two segments have a point in common.
func meet(a, b, c, d input.Tuple) bool {
	isOn := func(p, from, to input.Tuple) bool {
		return input.Turn(from, to, p) == 0 && input.CompareTuples(from, p)*input.CompareTuples(p, to) >= 0
	}
	cross := input.Turn(a, b, c)*input.Turn(a, b, d) < 0 && input.Turn(c, d, a)*input.Turn(c, d, b) < 0
	return cross || isOn(c, a, b) || isOn(d, a, b) || isOn(a, c, d) || isOn(b, c, d)
}

func isSimpleByAllPairs(corners []input.Tuple) bool {
	n := len(corners)
	at := func(i int) input.Tuple { return corners[i%n] }
	for i := range n {
		if doublesBack := meet(at(i), at(i+1), at(i+2), at(i+2)) || meet(at(i), at(i), at(i+1), at(i+2)); doublesBack {
			return false
		}
		for j := i + 2; j < i+n-1; j++ {
			if meet(at(i), at(i+1), at(j), at(j+1)) {
				return false
			}
		}
	}
	return true
}

func TestTheSweepAgreesWithTryingAllPairsOfSides(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) input.Tuple {
		return input.Tuple{value.Int(rapid.IntRange(0, 4).Draw(t, "x")), value.Int(rapid.IntRange(0, 4).Draw(t, "y"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		// Random outlines are seldom simple, so each point is kept only if it leaves one that is.
		corners := []input.Tuple{point.Draw(t, "first"), point.Draw(t, "second")}
		for _, next := range rapid.SliceOfN(point, 60, 60).Draw(t, "others") {
			longer := slices.Concat(corners, []input.Tuple{next})
			want := isSimpleByAllPairs(longer)
			if input.IsSimple(longer) != want {
				t.Fatalf("%v is simple: %v", longer, want)
			}
			if want {
				corners = slices.Concat(longer[1:], longer[:1])
			}
		}
	})
}

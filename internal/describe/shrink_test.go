package describe_test

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// No deletion keeps this failure, so only a new, smaller start can lose the long array.
func TestShrinkingTriesNewSmallCases(t *testing.T) {
	inputs := parse(t, "n in 1..99; a[n] in 0..9")
	long := read(t, inputs, "60\n"+strings.Repeat("0 ", 60))
	fails := func(c problem.Case) bool {
		numbers := numbersOf(c)
		return numbers[0] == 60 || numbers[0] <= 3 && numbers[1] > 0
	}
	if got := inputs.Shrink(engine.NewShrinker(t.Context(), fails), long); got.String() != "1\n1\n" {
		t.Errorf("it ends as %q", got)
	}
}

func TestShrinkingTriesTheLeastValuesFromBelow(t *testing.T) {
	inputs := parse(t, "n in 1..10000")
	fails := func(c problem.Case) bool { return numbersOf(c)[0]%36 == 35 }
	if got := inputs.Shrink(engine.NewShrinker(t.Context(), fails), read(t, inputs, "8063")).String(); got != "35\n" {
		t.Errorf("got %q", got)
	}
}

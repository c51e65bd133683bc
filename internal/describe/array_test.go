package describe_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/testenv"
)

// An excluded value that is out of range changes nothing, but that the array is read the general way.
func TestAPlainArrayIsReadAsAnyOther(t *testing.T) {
	const description = "n in 3; a[n] in -2e18..2e18"
	plain, general := parse(t, description), parse(t, description+" not 3e18")
	for _, token := range []string{
		"0", "-5", "-0", "007", "5x", "1.0", "-", "--5", "+5", "", " 5", "\n5", "5\n", "5 5",
		"999999999999999999", "2000000000000000000", "2000000000000000001", "18446744073709551617",
	} {
		for _, text := range []string{"3\n1 " + token + " 12\n", "3\n1 12 " + token} {
			got, want := read(t, plain, text).(*input.Case), read(t, general, text).(*input.Case)
			gotFault, _, _ := strings.Cut(fmt.Sprint(got.Validate()), "(allowed")
			wantFault, _, _ := strings.Cut(fmt.Sprint(want.Validate()), "(allowed")
			if gotFault != wantFault || got.String() != want.String() || got.Digits() != want.Digits() {
				t.Errorf("%q is %q of %d digits (%s), want %q of %d (%s)",
					text, got, got.Digits(), gotFault, want, want.Digits(), wantFault)
			}
		}
	}
	if err := read(t, parse(t, "a[3] in 1..9"), "1 2 10").Validate(); err == nil {
		t.Error("a value above the range is let through")
	}
}

func TestLongArraysHaveManyValuesOrFew(t *testing.T) {
	const length = 10_000
	inputs := parse(t, fmt.Sprintf("a[%d] in -1e9..1e9", length))
	var kinds []int // how many different values each case has
	for i := range 60 {
		c := testenv.Must(inputs.Generate(1, i))
		if err := read(t, inputs, c.String()).Validate(); err != nil {
			t.Fatal(err)
		}
		values := strings.Fields(c.String())
		slices.Sort(values)
		kinds = append(kinds, len(slices.Compact(values)))
	}
	if slices.Min(kinds) > 3 || slices.Max(kinds) < length*9/10 {
		t.Errorf("from %d to %d different values", slices.Min(kinds), slices.Max(kinds))
	}
}

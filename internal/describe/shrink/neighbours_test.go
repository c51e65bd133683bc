package shrink_test

import (
	"fmt"
	"testing"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/describe/syntax"
)

func TestEachRowAlone(t *testing.T) {
	for _, row := range []struct{ why, description, text, want string }{
		{"the count follows", "t in 1..9; t times: x in 1..9", "2\n5\n6\n", `["1\n5\n" "1\n6\n"]`},
		{"the last line stays", `until "0": x in 1..9`, "5\n6\n0\n", `["5\n0\n" "6\n0\n"]`},
		{"one row is alone already", "t in 1..9; t times: x in 1..9", "1\n5\n", "[]"},
		{"one row may not be allowed", "t in 2..9; t times: x in 1..9", "2\n5\n6\n", "[]"},
		{"an array is one line", "n in 1..9; a[n] in 1..9", "2\n5 6\n", "[]"},
	} {
		d := parse(row.description)
		if got := fmt.Sprintf("%q", shrink.EachAlone(d, read(t, d, row.text))); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}

func TestTheCasesOnBothSidesOfALengthOrAValue(t *testing.T) {
	for _, row := range []struct {
		why               string
		find              func(*syntax.Description, *input.Case) []shrink.Threshold
		description, text string
		want              string
	}{
		{
			"a text loses its end, or its start", shrink.Lengths, "s in [a-z]{1..99}", "abcdefghij",
			`len(s) 10 9 ["abcdefghi\n" "bcdefghij\n"] []`,
		},
		{
			"a size falls by its step", shrink.Lengths, "n in 2..98 step 2, s in [a-z]{n}", "10 abcdefghij",
			`n 10 8 ["8 abcdefgh\n" "8 cdefghij\n"] []`,
		},
		{"a short text shows no limit", shrink.Lengths, "s in [a-z]{1..99}", "abcdefghi", ""},
		{"a value goes both ways", shrink.Values, "a[2] in 0..999", "5 128", `a[2] 128 127 ["5 127\n" "5 126\n"] ["5 129\n"]`},
		{"below is toward zero", shrink.Values, "x in -128..0", "-128", `x -128 -127 ["-127\n" "-126\n"] []`},
		{"an index shows no limit", shrink.Values, "n in 200; k in 1..n", "200\n128", ""},
	} {
		d, got := parse(row.description), ""
		for _, threshold := range row.find(d, read(t, d, row.text)) {
			got += fmt.Sprintf("%s %v %v %q %q", threshold.Name, threshold.At, threshold.Before, threshold.Below, threshold.Above)
		}
		if got != row.want {
			t.Errorf("%s:\n got %s\nwant %s", row.why, got, row.want)
		}
	}
}

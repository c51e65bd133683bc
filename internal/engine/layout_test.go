package engine

import (
	"fmt"
	"testing"
)

func TestLayouts(t *testing.T) {
	const answer = "1 2\n 3\n"
	for _, row := range []struct {
		why, output string
		strictest   Layout // that still accepts it
	}{
		{"the same bytes", answer, SameBytes},
		{"no last newline", "1 2\n 3", SameLines},
		{"empty lines at the end", "1 2\n 3\n\n", SameLines},
		{"spaces at the ends of lines, and CRLF", "1 2  \r\n 3 \r\n", SameLines},
		{"a line break for a space", "1\n2\n 3\n", SpacesOrLines},
		{"two spaces", "1  2\n 3\n", AnyLayout},
		{"no indentation", "1 2\n3\n", AnyLayout},
		{"an empty line first", "\n1 2\n 3\n", AnyLayout},
		{"an empty line between", "1 2\n\n 3\n", AnyLayout},
	} {
		for layout := AnyLayout; layout <= SameBytes; layout++ {
			check := WithLayout(ByTokens(SameText), layout)
			mismatch, _ := check(t.Context(), TestCase{}.WithAnswer(answer, Stated), row.output)
			if isAccepted := mismatch == nil; isAccepted != (layout <= row.strictest) {
				t.Errorf("%s, layout %d: got %+v", row.why, layout, mismatch)
			}
		}
	}
}

func TestAPassNotesTheFirstOtherLayout(t *testing.T) {
	for format, want := range map[string]string{
		"%d \n\n": "",
		"  %d\n":  `generated/1, line 1, token 1: the white space before it is "  ", and in the answer ""`,
	} {
		solver := fake(func(n int, _ Mode) Outcome { return Outcome{Output: fmt.Sprintf(format, 2*n)} })
		if got := wantPass(t, NewSession(doubling(), NewWorkers(1), Options{Count: 3}), solver).OtherLayout; got.String() != want {
			t.Errorf("%q: got %q, want %q", format, got, want)
		}
	}
}

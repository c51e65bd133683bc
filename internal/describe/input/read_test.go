package input_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

func parse(t *testing.T, description string) *syntax.Description {
	t.Helper()
	d, err := syntax.Parse("x", description)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// read returns a case that may not be valid.
func read(d *syntax.Description, text string) *input.Case {
	return input.Parse(d, "case.in", testenv.Must(input.ReadText("case.in", strings.NewReader(text))))
}

// The meaning of a description is stored with it, so these rows may never change.
func TestWhatFitsAndWhatDoesNot(t *testing.T) {
	for _, row := range []struct{ description, valid, invalid, complaint string }{
		{"n in 1..3; a[n] in -5..5", "2\n-5 5", "2\n1 6", "case.in:2: "},
		{"n in 1..3; a[n] in 0..5", "1\n0", "2\n1", "case.in:2: "},
		{"n in 1..3", "3", "3 3", "case.in:1: "},
		{"n in 1..3", "3", "3\n3", "case.in:2: "},
		{"n in 0..9", "0", "07", "07"},
		{"n in 7/2..-7/2+8", "3", "5", "3"}, // a quotient is rounded down
		{"n in 1..10^9+7", "1000000007", "1000000008", "1000000007"},
		{"n in 1..9 step 2", "9", "4", "4"},
		{"x in 0..1 step 1e-2", "0.25", "0.255", "0.255"},
		{"n in -1|5..7 not 6", "-1", "6", "6"},
		{"a<b in 1..5", "1 2", "2 2", "case.in:1: "},
		{"a<=b in 1..5", "2 2", "3 2", "case.in:1: "},
		{"a!=b in 1..5", "3 2", "2 2", "case.in:1: "},
		{"2 lines: x y in 0..9 distinct", "1 2\n2 1", "1 2\n1 2", "case.in:2: "},
		{"a[3] in 1..9 sorted", "1 1 2", "2 1 3", "not in order"},
		{"a[3] in 1..9 increasing", "1 2 4", "1 1 2", "case.in:1: "},
		{"a[3] in 1..i", "1 2 1", "1 3 1", "3"},
		{"3 lines: u v in 1..4 tree", "1 2\n3 2\n4 1", "1 2\n2 3\n3 1", "tree"},
		{"2 lines: u v in 1..3 simple", "1 2\n2 3", "1 2\n2 1", "simple"},
		{"2 lines: u v in 1..3 connected", "1 2\n2 3", "1 2\n1 2", "do not connect"},
		{"2 lines: u v in 1..3 dag", "1 2\n1 2", "1 2\n2 1", "cycle"},
		{"s in [()]{1..9} balanced", "(())()", "())(", "balanced"},
		{"3 lines: g in [.#]{3} border(#)", "###\n#.#\n###", "###\n#..\n###", "border"},
		{"2 lines: g in [.SE]{2} once(S E)", "S.\n.E", "S.\nSE", "S"},
		{"s in [a-z ]{1..9}", "a b", "a B", "case.in:1: "},
		{"2 lines: 1, x in 0..9\n  or \"pop\"", "pop\n1 5", "pop\n2 5", "case.in:2: "},
		{"until \"0\": n in 1..9", "1\n2\n0", "1\n2", "case.in:"},
		{"t in 1..9; t times: n in 1..9; where sum(n) <= 9", "2\n4\n5", "2\n5\n5", "sum(n) <= 9"},
		{"a[2] in 1..9; k in a[1]..a[2]", "3 5\n4", "3 5\n6", "case.in:2: "},
		{"p in 1..99 where prime(p)", "97", "91", "prime(p)"},
	} {
		d := parse(t, row.description)
		if err := read(d, row.valid).Validate(); err != nil {
			t.Errorf("%s: %v", row.description, err)
		}
		if err := read(d, row.invalid).Validate(); err == nil || !strings.Contains(err.Error(), row.complaint) {
			t.Errorf("%s: on %q it says %v; want %q", row.description, row.invalid, err, row.complaint)
		}
	}
}

func TestProgramsGetTheCleanForm(t *testing.T) {
	d := parse(t, "n in 1..3; a[n] in 0..9")
	for _, text := range []string{
		"2\r\n1 2\r\n", "\ufeff2\n1 2\n", "  2 \n1\t 2  \n\n\n", "2\n1 2", "2\n1\u00a02\n",
		"\xff\xfe2\x00\r\x00\n\x001\x00 \x002\x00",
	} {
		if c := read(d, text); c.Validate() != nil || c.String() != "2\n1 2\n" {
			t.Errorf("%q is read as %q (%v)", text, c, c.Validate())
		}
	}
}

func TestTooMuchIsRefusedWithAPlace(t *testing.T) {
	d := parse(t, "until EOF: n in 0..1e9999")
	err := read(d, "1\n"+strings.Repeat("9", 10_001)).Validate()
	if err == nil || !strings.Contains(err.Error(), "case.in:2: ") || len(err.Error()) > 300 {
		t.Errorf("a number of 10,001 digits: %.400v", err)
	}
	_, err = input.ReadText("big.in", endless{})
	if _, hasPlace := errors.AsType[*problem.Error](err); !hasPlace || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("an endless text: %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = "1\n"[i%2]
	}
	return len(p), nil
}

// An excluded value that is out of range changes nothing, but that the array is read the general way.
func TestAPlainArrayIsReadAsAnyOther(t *testing.T) {
	const description = "n in 3; a[n] in -2e18..2e18"
	plain, general := parse(t, description), parse(t, description+" not 3e18")
	for _, token := range []string{
		"0", "-5", "-0", "007", "5x", "1.0", "-", "--5", "+5", "", " 5", "\n5", "5\n", "5 5",
		"999999999999999999", "2000000000000000000", "2000000000000000001", "18446744073709551617",
	} {
		for _, text := range []string{"3\n1 " + token + " 12\n", "3\n1 12 " + token} {
			got, want := read(plain, text), read(general, text)
			gotError, _, _ := strings.Cut(fmt.Sprint(got.Validate()), "(allowed")
			wantError, _, _ := strings.Cut(fmt.Sprint(want.Validate()), "(allowed")
			if gotError != wantError || got.String() != want.String() || got.Digits() != want.Digits() {
				t.Errorf("%q is %q of %d digits (%s), want %q of %d (%s)",
					text, got, got.Digits(), gotError, want, want.Digits(), wantError)
			}
		}
	}
	if err := read(parse(t, "a[3] in 1..9"), "1 2 10").Validate(); err == nil {
		t.Error("a value above the range is let through")
	}
}

func TestAValidationErrorSaysWhereAndWhatIsAllowed(t *testing.T) {
	const array = "n in 1..3; a[n] in -5..5"
	for _, row := range []struct{ why, description, text, want string }{
		{"a value of an array has an index", array, "2\n1 6\n", "2: a[2] is 6 (allowed: -5..5)"},
		{"a short line", array, "2\n1\n2\n", "2: the line ends before a[2] (allowed: -5..5)"},
		{"a short text ends on its last line", array, "2\n", "1: the text ends before a[1] (allowed: -5..5)"},
		{"a long line", array, "1\n1 2\n", `2: found "2" where the line should end`},
		{"a long text", array, "1\n1\n\n7\n", `4: "7" is left over after the case`},
		{"a word for a number", array, "x\n", `1: n is "x" (allowed: 1..3)`},
		{"a leading zero", array, "01\n", "1: n is 01, and a number has no leading zero or minus zero (allowed: 1..3)"},
		{"names are worked out", "n in 1..9, k in -1|1..n not 2", "4 2\n", "1: k is 2 (allowed: -1|1..4 not 2)"},
		{"an empty range", "n in 1..9, k in 5..n", "1 1\n", "1: k is 1 (allowed: nothing, as its range is empty)"},
		{"a pattern", `s in [a-z]{2..5}"%"<1..3>`, "ab\n", `1: s is "ab", of 2 characters (allowed: [a-z]{2..5}"%"(1..3))`},
		{"a trait blames its row", "3 lines: x in 1..9 distinct", "1\n1\n2\n", "2: 1 comes twice, so x is not distinct"},
		{"the form that got furthest", "1 lines: 1, x in 1..3\n or 2, y in 4..6", "2 7\n", "1: y is 7 (allowed: 4..6)"},
		{"a condition blames its line", "n in 1..9 where n > 5; k in 1..9", "1\n1\n", "1: the condition n > 5 does not hold"},
		{"an index past the end", "a[2] in 1..9; k in 1..a[3]", "1 1\n1\n", "2: a has no element 3 (it has 2)"},
		{"an empty list", "a[0] in 1..9; k in 1..max(a)", "\n1\n", "2: max is asked of an empty list"},
	} {
		if got := fmt.Sprint(read(parse(t, row.description), row.text).Validate()); got != "case.in:"+row.want {
			t.Errorf("%s:\n got %s\nwant case.in:%s", row.why, got, row.want)
		}
	}
}

func TestAValidationErrorIsTranslatedWithAllItsParts(t *testing.T) {
	for _, row := range []struct{ why, description, text, want string }{
		{"what ended", "a[2] in 1..9", "1", "a[2] 값이 나오기 전에 줄이 끝났습니다 (허용: 1..9)"},
		{"an empty range in a pattern", "n in 1..9, s in a<5..n>", "1 a", `s 값이 "a"이고 길이는 1입니다 (허용: "a"(범위가 비어 있어 없음))`},
		{"a cause", "n in 0..9 where 9/n > 0", "0", "9/n > 0 조건을 확인할 수 없습니다: 수를 0으로 나눕니다"},
		{"a trait", "1 lines: u v in 1..3 simple", "1 1", "간선 1 1의 양 끝이 같은 정점입니다"},
	} {
		placed, isPlaced := errors.AsType[*problem.Error](read(parse(t, row.description), row.text).Validate())
		if !isPlaced {
			t.Errorf("%s: there is no error with a place", row.why)
		} else if got := i18n.Korean.SayError(placed.Err); got != row.want {
			t.Errorf("%s:\n got %s\nwant %s", row.why, got, row.want)
		}
	}
}

func TestTheSizeAndTheDigitsOfACase(t *testing.T) {
	for _, row := range []struct {
		why, description, text string
		size, digits           int
	}{
		{"a minus is no digit", "a[3] in -999..999", "1 -250 7", 3, 3},
		{"a size has no digits", "n in 1..99; s in [ab]{n}", "12\nabababababab", 12, 0},
		{"decimals do not count", "x in 0..99 step 0.001", "12.345", 1, 2},
	} {
		if c := read(parse(t, row.description), row.text); c.Size() != row.size || c.Digits() != row.digits {
			t.Errorf("%s: got %d and %d, want %d and %d", row.why, c.Size(), c.Digits(), row.size, row.digits)
		}
	}
}

func TestCasesThatFollowOneAnother(t *testing.T) {
	var got []string
	for c, line := range input.ParseAll(parse(t, "n in 1..3; a[n] in 1..9"), "all.in", "1\n5\n\n2\n6  7\n1\n0\n1\n8\n") {
		got = append(got, fmt.Sprintf("%d %q %v", line, c, c.Validate()))
	}
	want := []string{
		`1 "1\n5\n" <nil>`,
		`4 "2\n6 7\n" <nil>`,
		`6 "" all.in:7: a case is complete before line 6, and what follows is no further case: a[1] is 0 (allowed: 1..9)`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWhatAPatternMatches(t *testing.T) {
	for _, row := range []struct{ why, pattern, matches, differs string }{
		{"a class gives characters back", `[ab]{1..9}"ab"`, "abab", "ab"},
		{"a length counts characters", "[가-힣]{2}", "가나", "가"},
		{"a count above that of package regexp", "(ab){1001}", strings.Repeat("ab", 1001), strings.Repeat("ab", 1000)},
		{"a range of numbers", `<0..23>":"[0-5][0-9]`, "23:59", "24:00"},
		{"such a number has no leading zero", `"x"<0..23>`, "x7", "x07"},
		{"choices of different lengths", `("a"|"ab"){2}"c"`, "abac", "abc"},
		{"a part that may be missing", `"-"{0..1}[a-z]`, "x", "--x"},
	} {
		d := parse(t, "s in "+row.pattern)
		if err := read(d, row.matches).Validate(); err != nil {
			t.Errorf("%s: %v", row.why, err)
		}
		if read(d, row.differs).Validate() == nil {
			t.Errorf("%s: %.20q matches", row.why, row.differs)
		}
	}
}

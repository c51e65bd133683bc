package syntax_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/i18n"
)

// errorOf returns why a description is refused.
func errorOf(t *testing.T, description string) *syntax.Error {
	t.Helper()
	_, err := syntax.Parse("x", description)
	refusal, isRefused := errors.AsType[*syntax.Error](err)
	if !isRefused {
		t.Fatalf("%.60q: got %v, want a *syntax.Error", description, err)
	}
	return refusal
}

func TestAnErrorHasAPlaceAndAReason(t *testing.T) {
	for _, row := range []struct{ why, description, want string }{
		{"nothing to read", "", "1:1: the description has no value in it (start with a line such as: n in 1..100)"},
		{"an unknown name", "n in 1..9\na[m] in 0..9", "2:3: m is not the name of an earlier value (there are: n)"},
		{"no name at all", "a[m] in 0..9", "1:3: m is not the name of an earlier value (there is none yet)"},
		{"a column counts characters", "수 in 1..9, k in 1..m", "1:20: m is not the name of an earlier value (there are: 수)"},
		{"a name twice", "n in 1..9\nn in 1..9", "2:1: n is the name of a value already, on line 1 (give this one another)"},
		{"a line that ends early", "n in 1..(3", `1:11: found the end of the line (allowed here: an operator or ")")`},
		{"a missing sign", "a[3 in 1..9", `1:5: found "in" (allowed here: "]")`},
		{"an unclosed class", "s in [a-z", `1:6: this class has no closing "]"`},
		{"an unclosed text", `s in "ab`, `1:6: this text has no closing "`},
		{"an unknown comparison of outputs", "output close", `1:8: found "close" (allowed here: float 1e-6, nocase or any)`},
		{"no time", "limits 0s", "1:8: the time limit is 0s (allowed: 1ms to 3600s)"},
		{"too much memory", "limits 1s 65GB", "1:11: the memory limit is 65GB (allowed: 1MB to 64GB)"},
		{"an empty range", "n in 9..1", "1:6: no input satisfies this: the range 9..1 is empty (the low end comes first)"},
		{"a constant that fails", "n in 1..1/0", "1:9: a number is divided by 0"},
		{"an index from 0", "a[3] in 1..9; k in 1..a[0]", "1:25: the index is 0, but indexes count from 1"},
		{"decimals alone", "x in 0.5..1", "1:6: a range of decimals needs its step behind it, such as: step 0.01"},
		{"a long number", "n in 1..1e10001", "1:9: a number has more than 10000 digits"},
		{"a tower of powers", "n in 1..9^9^9", "1:9: a number has more than 10000 digits"},
		{"a long text", "n in 1..9 //" + strings.Repeat("\r\n", 33_000), "1:1: the description is longer than 64 KiB"},
		{"deep blocks", strings.Repeat("1 times: ", 33) + "n in 1..9", "1:298: the description is nested deeper than 32"},
		{"deep brackets", "n in 1.." + strings.Repeat("(", 40), "1:41: the description is nested deeper than 32"},
		{"another encoding", "n in \xff", "1:1: the description is not UTF-8 text"},
	} {
		if got := errorOf(t, row.description).Error(); got != "x:"+row.want {
			t.Errorf("%s:\n got %s\nwant x:%s", row.why, got, row.want)
		}
	}
}

func TestAMisusedFormIsRefusedWhereItStands(t *testing.T) {
	for _, row := range []struct{ why, description, place, reason string }{
		{"an unknown trait", "n in 1..9 shuffled", "1:11", "or a trait: distinct, sorted"},
		{"an edge with one end", "n in 1..9\nn lines: u in 1..n tree", "2:20", "tree takes two names"},
		{"vertices that vary", "3 lines: u v in 1..i tree", "1:10", "the same in every row"},
		{"a trait with no rows", "n in 1..9 distinct", "1:11", "this line has none"},
		{"a negated class", "s in [^a]{3}", "1:6", "does not turn it round"},
		{"a regular expression's plus", "s in [a-z]+", "1:11", "give the length in braces"},
		{"a regular expression's class", `s in [\d]`, "1:8", "list the characters"},
		{"letters without brackets", "s in a-z", "1:6", "[a-z]{1..100}"},
		{"a list as a bound", "a[3] in 1..9; k in 1..a", "1:23", "a is a list here"},
		{"unrelated lists", "a[3] in 1..9; b[3] in 1..9 where a < b", "1:38", "do not pair up"},
		{"a value after a whole line", "s in [a ]{2}, n in 1..9", "1:13", "nothing can follow"},
		{"a subscript for a length", "n in 1..9; a[i] in 1..9", "1:12", "for n values write a[n]"},
		{"grouped digits", "n in 1..100,000", "1:9", "without commas, as 100000"},
		{"a block with no line", "3 times:", "1:1", "no line of input"},
		{"a box that nothing fills", "n in 1..9; x from bx", "1:19", "bx is not the name of an earlier value"},
		{"a single value as a box", "n in 1..9; x from n", "1:19", "n is a single value"},
		{"a list as a domain", "a[3] in 1..9; x in a", "1:20", "write: x from a"},
		{"a box as a number", "a[3] in 1..9 into b; x in 1..b", "1:30", "b is a box"},
		{"a polygon of single numbers", "a[3] in 1..9 convex", "1:14", "takes the two coordinates"},
		{"a symmetric line", "a[3] in 1..9 symmetric", "1:14", "takes a square grid"},
		{"an indent with no block", "n in 1..9\n  m in 1..9", "2:3", "indented unlike"},
	} {
		got := errorOf(t, row.description).Error()
		if !strings.HasPrefix(got, "x:"+row.place+": ") || !strings.Contains(got, row.reason) {
			t.Errorf("%s: got %s; want %q at %s", row.why, got, row.reason, row.place)
		}
	}
}

func TestAnErrorSuggestsTheSpellingThatWorks(t *testing.T) {
	for _, row := range []struct{ why, typed, want string }{
		{"two inequalities", "1 <= n <= 100", "n in 1..100"},
		{"typeset signs and grouped digits", "1 ≤ N ≤ 100,000", "N in 1..100000"},
		{"several names", "1 ≤ N, M ≤ 10^5", "N M in 1..10^5"},
		{"a strict high end", "1 <= n < 100", "n in 1..100-1"},
		{"strict inequalities", "0 < n < 10", "n in 0+1..10-1"},
		{"an ordered pair", "1 <= l <= r <= 100", "l<=r in 1..100"},
		{"a colon", "n: 1..8", "n in 1..8"},
		{"a dash", "n in 1-100", "n in 1..100"},
		{"an interval", "n in [1, 100]", "n in 1..100"},
		{"an interval with no space", "n in [1,100]", "n in 1..100"},
		{"a spelling that would fail too is not given", "1 <= k <= n", ""},
		{"a comma between names", "n, m in 1..9", "n m in 1..9"},
		{"a typeset product", "n in 1..2·10^5", "n in 1..2*10^5"},
		{"Python's power", "n in 1..10**5", "n in 1..10^5"},
		{"a subscript", "n in 1..9; 1 <= a_i <= 100", "a[n] in 1..100"},
		{"no spelling works for three names", "a<=b<=c in 1..9", ""},
		{"letters are no range of numbers", "s in a-z", ""},
	} {
		if _, got, _ := strings.Cut(errorOf(t, row.typed).Error(), "; write: "); got != row.want {
			t.Errorf("%s: got %q, want %q", row.why, got, row.want)
		}
	}
}

func TestAnErrorIsTranslatedWithAllItsParts(t *testing.T) {
	for _, row := range []struct{ why, description, want string }{
		{"what is allowed", "n in 1..(3", `x:1:11: 줄이 너무 일찍 끝났습니다 (이어서 올 것: 연산자 또는 ")")`},
		{"the known names", "a[m] in 0..9", "x:1:3: 앞에 나온 값 중에 m 이름은 없습니다 (아직 나온 이름이 없습니다)"},
		{"an error of arithmetic", "n in 1..1/0", "x:1:9: 수를 0으로 나눕니다"},
		{"a suggestion", "n in 1-9", "x:1:6: 1-9 꼴의 범위는 쓸 수 없습니다 (허용: 1..100처럼 점 두 개로 쓴 범위). 이렇게 쓰세요: n in 1..9"},
		{
			"one word with and without quotes", "n in 1..9; k in n",
			`x:1:17: 여기에는 n만 쓸 수 없습니다 (허용: 1..n 같은 범위, [a-z]{1..10} 같은 패턴, 따옴표로 감싼 "n")`,
		},
	} {
		if got := i18n.Korean.SayError(errorOf(t, row.description)); got != row.want {
			t.Errorf("%s:\n got %s\nwant %s", row.why, got, row.want)
		}
	}
}

func TestWhatIsSeldomMeantGetsAWarning(t *testing.T) {
	for _, row := range []struct{ why, line, want string }{
		{"n*n values cannot differ in 1..n", "n lines: a[n] in 1..n distinct", "x:2:23: distinct holds across all the lines"},
		{"they can in 1..n*n", "n lines: a[n] in 1..n*n distinct", ""},
		{"a subscript is a growing length", "n times: a[i] in 1..9", "x:2:10: a[i] has one value the first time"},
		{"a range of subscripts is a free length", "a[1..n] in 1..9", "x:2:1: the length of a can be anything"},
		{"an element is a pattern", "a[n] in 1..9; k in 1..n, x in a[k]", "x:2:31: this is a pattern"},
		{"a constant range is meant as one", "a[1..5] in 1..9", ""},
	} {
		got := ""
		for _, warning := range parse(t, "n in 1..9\n"+row.line).Warnings {
			got += warning.Error()
		}
		if !strings.HasPrefix(got, row.want) || row.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", row.why, got, row.want)
		}
	}
}

package describe_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// everyForm has each part of the language at least once.
var everyForm = []string{
	"n in 1..2e5; a[n] in -1e9..1e9",
	"t in 1..1e4; t times: n in 1..2e5; a[n] in 1..n distinct; where sum(n) <= 2e5",
	"n q in 1..2e5\nn-1 lines: u v in 1..n tree, w in 1..100\nq lines: 1, p in 1..n, x in 0..1e9\n  or 2, l<=r in 1..n",
	"n m in 3..10; n lines: g in [.#ORB]{m} border(#) once(O R B)",
	"n in 2..1000, m in n-1..2000; m lines: u v in 1..n simple connected",
	"n in 2..100, m in 0..300; m lines: u v in 0..n-1 dag",
	"n in 1..100; a[n] in 0..1000 sorted; b[n] in 1..1000 increasing",
	"n in 2..100 step 2; s in [()]{n} balanced",
	"n in 1..50; n lines: x y in -1..1 step 1e-3 distinct",
	"n in 2..1000; p[n-1] in 1..i",
	"until \"0 0\": a b in 1..1e100",
	"until EOF: line in [a-z ]{1..80}",
	"n in 1..20; n lines: k in 1..5, k of (x in 0..9, c in [LR])",
	"q in 1..100; q lines: \"push\", x in 1..100 not 13\n  or \"pop\"",
	"time in <0..23>\":\"[0-5][0-9]; blank; name in [A-Z][a-z]{0..9}",
	"n in 1..100, k in 0..n; a[n] in 0..1 where count(a, 1) = k",
	"n in 1..30, total in n..1000; a[n] in 1..total where sum(a) = total",
	"n m in 2..20; n lines: g[m] in 0..1; where g[1][1] = 0, g[n][m] = 0",
	"n in 1..100; n lines: s in [ab]{1..1000}; where sum(len(s)) <= 1000",
	"p in 2..1e9 where prime(p); a != b in 0..p-1",
	"k in 0..12; a[2^k] in 0..10^9+6",
	"s in [a-c]{1..100}; t in [a-c]{len(s)}; a[1..10] in 1..9",
	"a b in -100..100 where abs(a-b) <= 3 or a = 0, min(a, b) < max(a, 50)",
}

func parse(t testing.TB, text string) *describe.Inputs {
	t.Helper()
	inputs, err := describe.Parse("test", text, 0)
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

// read returns a case that may not be valid.
func read(t testing.TB, inputs *describe.Inputs, text string) problem.Case {
	t.Helper()
	for entry, err := range inputs.Read("case.in", strings.NewReader(text)) {
		if err != nil {
			t.Fatal(err)
		}
		return entry.Case
	}
	return nil
}

func contents(path string) string { return string(testenv.Must(os.ReadFile(path))) }

// publicDescriptions skips the test if there are none beside the checkout.
func publicDescriptions(t *testing.T) []string {
	paths := testenv.Must(filepath.Glob("../../../shared/described/*/*.refute"))
	if len(paths) == 0 {
		t.Skip("there are no public descriptions beside the checkout")
	}
	return paths
}

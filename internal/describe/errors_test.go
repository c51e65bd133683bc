package describe_test

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
)

func TestErrorsTeachTheSpellingThatWorks(t *testing.T) {
	for typed, spelling := range map[string]string{
		"1 <= n <= 100":              "n in 1..100",
		"1 ≤ N ≤ 100,000":            "N in 1..100000",
		"1 ≤ N, M ≤ 10^5":            "N M in 1..10^5",
		"0 < n < 10":                 "n in 0+1..10-1",
		"1 <= l <= r <= 100":         "l<=r in 1..100",
		"n: 1..8":                    "n in 1..8",
		"n in 1-100":                 "n in 1..100",
		"n in [1, 100]":              "n in 1..100",
		"n, m in 1..9":               "n m in 1..9",
		"s in a-z":                   "[a-z]{1..100}",
		"n in 1..2·10^5":             "write: n in 1..2*10^5",
		"n in 1..10**5":              "write: n in 1..10^5",
		"n in 1..100,000":            "100000",
		"n in 1..9; a[i] in 1..9":    "a[n]",
		"n in 1..9; 1 <= a_i <= 100": "a[n] in 1..100",
	} {
		if _, err := describe.Parse("x", typed, 0); err == nil || !strings.Contains(err.Error(), spelling) {
			t.Errorf("%s: it says %v; want %q", typed, err, spelling)
		}
	}
}

func TestFaultsAreRefusedWithAPlaceAndAReason(t *testing.T) {
	for _, row := range []struct{ description, place, reason string }{
		{"", "1:1", "no value"},
		{"n in 1..9\na[m] in 0..9", "2:3", "m"},
		{"n in 1..9 shuffled", "1:11", "distinct"},
		{"n in 1..9\nn lines: u in 1..n tree", "2:", "two names"},
		{"s in [^a]{3}", "1:6", "does not turn it round"},
		{"s in [a-z", "1:", "]"},
		{"n in 1..9; output close", "1:19", "float"},
		{"n in 1..9; limits fast", "1:19", "1s"},
		// Limits.
		{"n in 1..9 //" + strings.Repeat("\r\n", 33_000), "1:1", "64 KiB"},
		{strings.Repeat("1 times: ", 33) + "n in 1..9", "1:", "deeper than 32"},
		{"n in 1.." + strings.Repeat("(", 40) + "9" + strings.Repeat(")", 40), "1:", "deeper than 32"},
		{"n in 1..1e10001", "1:9", "digits"},
		{"n in 1..9^9^9", "1:", "digits"},
		{"n in 1e9..1e9; a[n] in 0..1", "1:", "64 MiB"},
		// Nothing satisfies these.
		{"n in 9..1", "1:", "empty"},
		{"a[5] in 1..4 distinct", "1:", "too few"},
		{"n in 1..9 where n > 9", "1:", "n > 9"},
		{"n in 1..2e5; a[n] in 1..1e9; where sum(a) < n", "1:", "sum(a) < n"},
		{"n in 3..9; n lines: u v in 1..n tree", "1:", "tree"},
		{"n in 1..1/0", "1:", "0"},
	} {
		_, err := describe.Parse("x", row.description, 0)
		if err == nil || !strings.HasPrefix(err.Error(), "x:"+row.place) || !strings.Contains(err.Error(), row.reason) {
			t.Errorf("%.60s: it says %v; want %q at %s", row.description, err, row.reason, row.place)
		}
	}
}

func TestAnErrorTeachesNoSpellingThatFails(t *testing.T) {
	for _, typed := range []string{"a<=b<=c in 1..9", "s in a-z"} {
		if _, err := describe.Parse("x", typed, 0); err == nil || strings.Contains(err.Error(), "write:") {
			t.Errorf("%s: %v", typed, err)
		}
	}
}

func TestATraitThatIsMeantForEachLineGetsAWarning(t *testing.T) {
	for description, warnings := range map[string]int{
		"n lines: a[n] in 1..n distinct":   1,
		"n lines: a[n] in 1..n*n distinct": 0,
	} {
		if got := parse(t, "n in 1..9; "+description).Description.Warnings; len(got) != warnings {
			t.Errorf("%s: %v", description, got)
		}
	}
}

// FuzzDescription claims that any text is refused with a place, or is a description that
// makes valid cases and reads any text without a panic.
func FuzzDescription(f *testing.F) {
	for _, description := range everyForm {
		f.Add(description, "2\n1 2\n")
	}
	f.Fuzz(func(t *testing.T, description, text string) {
		const maxSize = 8
		inputs, err := describe.Parse("x", description, maxSize)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "x:") || strings.HasPrefix(err.Error(), "x:0") {
				t.Fatalf("refused without a place: %v", err)
			}
			return
		}
		if c := read(t, inputs, text); c.Validate() == nil {
			readsBackTheSame(t, inputs, c)
		}
		readsBackTheSame(t, inputs, inputs.Draw(tapeOf(text), describe.Bounds{Step: 3, Digits: 2}))
	})
}

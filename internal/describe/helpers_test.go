package describe_test

import (
	"os"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// everyForm has each part of the language at least once. An empty line ends a description.
var everyForm = strings.Split(string(testenv.Must(os.ReadFile("testdata/every-form.txt"))), "\n\n")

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

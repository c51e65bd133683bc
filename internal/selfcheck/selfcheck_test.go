package selfcheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

type text string

func (c text) String() string { return string(c) }
func (c text) Size() int      { return len(c) }
func (text) Validate() error  { return nil }

func printing(output func(input string) string) engine.SolverFunc {
	return func(_ context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
		return engine.Outcome{Output: output(c.String())}, nil
	}
}

func TestAnOutputThatChangesIsAFailureWithACondition(t *testing.T) {
	runs := 0
	counting := printing(func(string) string { runs++; return fmt.Sprint(runs) })
	if o, _ := Repeated(counting)(t.Context(), text("1"), engine.Quick); o.Ending != engine.Disproved || o.Condition.IsZero() {
		t.Errorf("a changing output: %+v", o)
	}
	if o, _ := Repeated(printing(strings.ToUpper))(t.Context(), text("a"), engine.Quick); !o.Answered() || o.Output != "A" {
		t.Errorf("a steady output: %+v", o)
	}
}

type byWords struct{}

func (byWords) Split(c problem.Case) (parts []problem.Case) {
	for word := range strings.FieldsSeq(c.String()) {
		parts = append(parts, text(word))
	}
	return parts
}

func (byWords) WithFirst(c problem.Case, index int) problem.Case {
	words := strings.Fields(c.String())
	words[0], words[index] = words[index], words[0]
	return text(strings.Join(words, " "))
}

func TestRowsWhoseOutputsDependOnLaterOnesAreNoTestCases(t *testing.T) {
	isLeast := printing(func(input string) (output string) {
		words := strings.Fields(input)
		for _, word := range words {
			output += fmt.Sprintln(word == slices.Min(words))
		}
		return output
	})
	if o, _ := Separated(isLeast, byWords{})(t.Context(), text("a b"), engine.Quick); !o.Answered() {
		t.Errorf("%+v", o)
	}
}

func TestStateThatIsLeftOverIsFound(t *testing.T) {
	repeatsTheFirst := printing(func(input string) string { return strings.Repeat(input[:1]+" ", len(strings.Fields(input))) })
	for input, want := range map[text]engine.Ending{"a a": engine.Finished, "a b": engine.Disproved} {
		if o, _ := Separated(repeatsTheFirst, byWords{})(t.Context(), input, engine.Quick); o.Ending != want {
			t.Errorf("%q: %+v", input, o)
		}
	}
}

func TestWhichTestCaseDiffers(t *testing.T) {
	const none, noComparison = -1, 0
	for _, c := range []struct {
		why, whole string
		alone      []string
		want       int
	}{
		{"the same", "5 3", []string{"5", "3"}, none},
		{"a maximum is left over", "5 5", []string{"5", "3"}, 1},
		{"a sum is left over, and looks like the test's number", "1 2", []string{"1", "1"}, 1},
		{"a list is left over", "7 7 8", []string{"7", "8"}, 1},
		{"numbered", "Case #1: 1\nCase #2: 1\nCase #3: 9", []string{"Case #1: 1", "Case #1: 1", "Case #1: 9"}, none},
		{"numbered without a sign", "1 7\n2 8", []string{"1 7", "1 8"}, none},
		{"numbered from 0", "#0 7\n#1 8", []string{"#0 7", "#0 8"}, none},
		{"numbered, and wrong too", "#1 1\n#2 2", []string{"#1 1", "#1 1"}, 1},
		{"a rule between them", "5\n---\n3", []string{"5", "3"}, none},
		{"one total", "8", []string{"5", "3"}, noComparison},
		{"one maximum", "5", []string{"5", "3"}, noComparison},
		{"a last line", "5 3 END", []string{"5 END", "3 END"}, noComparison},
	} {
		if got := firstThatDiffers(c.whole, c.alone); got != c.want {
			t.Errorf("%s: got %d, want %d", c.why, got, c.want)
		}
	}
}

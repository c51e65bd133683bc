package describe_test

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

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

func tapeOf(data string) engine.Choices { return engine.NewTape([]byte(data)) }

func readsBackTheSame(t testing.TB, inputs *describe.Inputs, c problem.Case) {
	t.Helper()
	if again := read(t, inputs, c.String()); again.Validate() != nil || again.String() != c.String() {
		t.Fatalf("%.500s\nreads back as\n%.500s\n(%v)", c, again, again.Validate())
	}
}

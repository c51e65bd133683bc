package describe

import (
	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// Draw makes a small case of a fuzzer's or rapid's choices, within some bounds.
func (in *Inputs) Draw(choices engine.Choices, b Bounds) problem.Case {
	step := choices.Between(0, min(b.Step, generate.SmallSteps-1))
	return in.generator.Make(choices, levelAt(choices, step, anyDigits(choices, b.Digits)))
}

// Bounds limit how large a case is. Step is an index into [generate.SizeBounds], and Digits one
// into [generate.DigitBounds].
type Bounds struct{ Step, Digits int }

var topDigits = len(generate.DigitBounds) - 1

// anyDigits favours the most digits, as overflows need them.
func anyDigits(choices engine.Choices, limit int) int {
	if choices.Between(1, 5) > 3 {
		return limit
	}
	return choices.Between(0, limit)
}

func levelAt(choices engine.Choices, step, digits int) generate.Level {
	manyTests := choices.Between(1, 5) == 5
	level := generate.Level{SizeBound: generate.SizeBounds[step], Digits: generate.DigitBounds[digits], ManyTests: manyTests}
	const extremePercent = 8
	if choices.Between(1, 100) > 100-extremePercent {
		level.Fill = generate.Fill(choices.Between(int(generate.AllHighest), int(generate.EachAtAnEnd)))
	}
	return level
}

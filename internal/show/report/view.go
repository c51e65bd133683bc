package report

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// A View is a counterexample cut down to what fits a screen, and safe for a terminal.
type View struct {
	Input, Expected, Got string
	// Original is the input before shrinking, if only that is known to be legal.
	Original string
	// Where, if not nil, says where the outputs first differ.
	Where *i18n.Message
	// IsClipped is set if a part of an input or of an output is left out, or folded.
	IsClipped bool
}

// What is shown of a text.
const (
	inputLines  = 30
	outputLines = 8
	lineBytes   = 160
	// Before the first difference.
	linesBefore = 2
	bytesBefore = 40
)

// ViewOf shows long outputs at their first difference.
func ViewOf(c *submission.Counterexample) (v View) {
	v.Input, v.IsClipped = window(c.Case.String(), engine.Token{}, inputLines)
	if !c.IsLegal && c.Original.Origin.IsFromOutside() && c.Original.Case.String() != c.Case.String() {
		var isClipped bool
		v.Original, isClipped = window(c.Original.Case.String(), engine.Token{}, inputLines)
		v.IsClipped = v.IsClipped || isClipped
	}

	var at engine.Difference
	hasSeveralTokens := strings.ContainsAny(c.Answer, " \n")
	if c.Mismatch != nil && c.Mismatch.At != nil && hasSeveralTokens {
		at = *c.Mismatch.At
		v.Where = new(where(at))
	}
	expected, isClipped := window(c.Answer, at.Want, outputLines)
	v.Expected, v.IsClipped = expected, v.IsClipped || isClipped
	got, isClipped := window(c.Actual, at.Got, outputLines)
	v.Got, v.IsClipped = got, v.IsClipped || isClipped && c.OutputPath == "" && c.Mismatch != nil
	return v
}

func where(d engine.Difference) i18n.Message {
	const longestToken = 40
	quoted := func(t engine.Token) string { return term.Line(term.Clip(t.Text, 1, longestToken)) }
	place := d.Place()
	switch {
	case d.Got.Text == "":
		return i18n.M("The output ends early: %s is missing at line %d, token %d.", quoted(d.Want), place.Line, place.Number)
	case d.Want.Text == "":
		return i18n.M("The output is too long: %s is extra at line %d, token %d.", quoted(d.Got), place.Line, place.Number)
	}
	return i18n.M("The first difference is at line %d, token %d: expected %s, got %s.",
		place.Line, place.Number, quoted(d.Want), quoted(d.Got))
}

// WholeOf says where the whole of a clipped counterexample is.
func WholeOf(c *submission.Counterexample) i18n.Message {
	switch {
	case c.Path != "" && c.IsLegal:
		return i18n.M("the whole is in %s, and the right answer beside it", term.Line(c.Path))
	case c.Origin.IsFromOutside() && isCaseFile(c.Name):
		return i18n.M("the whole is in %s", term.Line(c.Name))
	}
	return i18n.M("--html keeps all of it, and --json prints the whole input and answer")
}

func isCaseFile(name string) bool {
	_, err := os.Stat(name)
	isSource := lang.OfFile(name) != nil // a generator's cases have its name
	return err == nil && filepath.Ext(name) != "" && !isSource
}

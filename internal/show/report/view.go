package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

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
	// IsClipped is set if a part of an input or of the right answer is left out.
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
	v.Got, _ = window(c.Actual, at.Got, outputLines)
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

// window returns so many lines of a text, round a token or else from the start. Lines
// are numbered if the first is left out.
func window(text string, at engine.Token, height int) (shown string, isClipped bool) {
	text = strings.TrimRight(text, "\n")
	first := 1
	if at.Line > height {
		first = at.Line - linesBefore
	}
	var lines []string
	number, offset := 0, 0 // of the line, and of its first byte
	for line := range strings.SplitSeq(text, "\n") {
		number++
		column := 0
		if number == at.Line {
			column = at.Offset - offset
		}
		offset += len(line) + 1
		if number < first {
			continue
		}
		if number == first+height {
			lines, isClipped = append(lines, "..."), true
			break
		}
		part := partOf(strings.TrimSuffix(line, "\r"), column)
		isClipped = isClipped || first > 1 || len(line) > lineBytes
		if first > 1 {
			part = fmt.Sprintf("%d| %s", number, part)
		}
		lines = append(lines, part)
	}
	return term.Block(strings.Join(lines, "\n")), isClipped
}

// partOf cuts a long line down to what is round a column.
func partOf(line string, column int) string {
	if len(line) > lineBytes && column > lineBytes/2 {
		start := min(column, len(line)) - bytesBefore
		for start < len(line) && !utf8.RuneStart(line[start]) {
			start++
		}
		line = "..." + line[start:]
	}
	return term.Clip(line, 1, lineBytes)
}

// WholeOf says where the whole of a clipped counterexample is.
func WholeOf(c *submission.Counterexample) i18n.Message {
	switch {
	case c.Path != "" && c.IsLegal:
		return i18n.M("the whole is in %s, and the right answer beside it", term.Line(c.Path))
	case c.Origin.IsFromOutside() && isCaseFile(c.Name):
		return i18n.M("the whole is in %s", term.Line(c.Name))
	}
	return i18n.M("--json prints the whole")
}

func isCaseFile(name string) bool {
	_, err := os.Stat(name)
	isSource := lang.OfFile(name) != nil // a generator's cases have its name
	return err == nil && filepath.Ext(name) != "" && !isSource
}

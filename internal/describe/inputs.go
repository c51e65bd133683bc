// Package describe makes a problem of a description. From that one text come a reader,
// a generator and a shrinker, in the packages below this one.
package describe

import (
	"context"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/infer"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/plaintext"
	"github.com/refute/refute/problem"
)

// Inputs are the valid cases of a description. They implement [engine.Inputs].
type Inputs struct {
	// Description is nil if there is none. Any text is then a case, none can be generated,
	// and shrinking takes [ShrinkLike].
	Description *syntax.Description
	text        string

	generator *generate.Generator
	maxSize   int
}

// Parse reads a description that errors call name, and makes sure that some input
// satisfies it. No size goes above maxSize, if that is not 0.
func Parse(name, text string, maxSize int) (*Inputs, error) {
	d, err := syntax.Parse(name, text)
	if err != nil {
		return nil, err
	}
	generator, err := generate.New(d, maxSize)
	if err != nil {
		return nil, err
	}
	for _, place := range generator.MissingForms() {
		reason := i18n.M("no generated row takes this form: its condition never holds, or an earlier form fits the same lines " +
			"(for rows that depend on earlier ones, use a box)")
		d.Warnings = append(d.Warnings, &syntax.Error{Name: name, Place: place, Reason: reason})
	}
	return &Inputs{Description: d, text: text, generator: generator, maxSize: maxSize}, nil
}

// Text returns the description as it was written, or "".
func (in *Inputs) Text() string { return in.text }

// Extension is that of a description's file.
const Extension = ".refute"

// ParseFile is [Parse] for a file in any usual encoding.
func ParseFile(path string, maxSize int) (*Inputs, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// Parse refuses what is longer than the limit, and so needs only a little more.
	text, err := io.ReadAll(io.LimitReader(plaintext.AsUTF8(f), syntax.MaxBytes+utf8.UTFMax))
	if err != nil {
		return nil, err
	}
	return Parse(path, string(text), maxSize)
}

// DefaultOutputBytes is as much as testcase.ac allows, since some right outputs need nearly that.
const DefaultOutputBytes = 80 << 20

// Limits returns those that the description states, or else the defaults.
func (in *Inputs) Limits() engine.Limits {
	limits := engine.Limits{Time: syntax.DefaultTimeLimit, MemoryMB: syntax.DefaultMemoryMB, OutputBytes: DefaultOutputBytes}
	if d := in.Description; d != nil {
		limits.Time, limits.MemoryMB = d.TimeLimit, d.MemoryMB
	}
	return limits
}

// Validate implements [engine.Inputs]. It has nothing to check: a generated or a shrunk case
// fits the description, and one from the user is run even if it does not.
func (in *Inputs) Validate(context.Context, engine.TestCase) error { return nil }

// Caveat implements [engine.Inputs].
func (in *Inputs) Caveat(tc engine.TestCase) i18n.Message {
	switch {
	case tc.Case.Validate() != nil && tc.Trust != engine.Stated:
		return i18n.M("This input does not fit the description. Check that the statement allows it.")
	case tc.Origin.IsFromOutside() || in.Promises() == "":
		return i18n.Message{}
	}
	var promises []i18n.Message
	for _, promise := range in.Description.Promises {
		if promise == infer.DraftPromise.String() {
			promises = append(promises, infer.DraftPromise)
		} else {
			promises = append(promises, i18n.Verbatim(promise))
		}
	}
	advice := i18n.M("Only a validator can tell.")
	if slices.Contains(in.Description.Promises, infer.DraftPromise.String()) {
		advice = i18n.M("The description is a draft: check it against the statement, and then delete that promise from it.")
	}
	return i18n.M("Check that this input keeps the promise: %v. If it does not, it shows nothing. %v",
		i18n.Join("; ", promises...), advice)
}

// Split returns each test case of an input as an input of its own. It returns nil if there
// are not several, or if the description allows any output.
func (in *Inputs) Split(c problem.Case) (parts []problem.Case) {
	whole := c.(*input.Case)
	if !whole.HasTree() || in.Description.Output.Any || !in.Description.HasTestCases() {
		return nil
	}
	for _, part := range shrink.EachAlone(in.Description, whole) {
		parts = append(parts, part)
	}
	return parts
}

// WithFirst returns an input that has been split, with one of its test cases moved to the front, or nil.
func (in *Inputs) WithFirst(c problem.Case, index int) problem.Case {
	if moved := shrink.WithFirst(in.Description, c.(*input.Case), index); moved != nil {
		return moved
	}
	return nil
}

// Promises returns the description's, on one line.
func (in *Inputs) Promises() string {
	if in.Description == nil {
		return ""
	}
	return strings.Join(in.Description.Promises, "; ")
}

// Read takes all of a text for one case, which may not fit the description.
func (in *Inputs) Read(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		text, err := input.ReadRaw(name, r)
		if err != nil {
			yield(engine.Entry{}, err)
			return
		}
		yield(engine.Entry{Case: in.CaseOf(name, text), Line: 1}, nil)
	}
}

// CaseOf is [Inputs.Read] for a text.
func (in *Inputs) CaseOf(name, text string) problem.Case {
	if in.Description != nil {
		text = input.NormalizeSpaces(text)
	}
	return input.Parse(in.Description, name, text)
}

// ReadAll reads valid cases that follow one another.
func (in *Inputs) ReadAll(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	if in.Description == nil {
		return in.Read(name, r)
	}
	return func(yield func(engine.Entry, error) bool) {
		text, err := input.ReadText(name, r)
		if err != nil {
			yield(engine.Entry{}, err)
			return
		}
		for c, line := range input.ParseAll(in.Description, name, text) {
			if !yield(engine.Entry{Case: c, Line: line}, c.Validate()) {
				return
			}
		}
	}
}

// Package infer guesses a description from inputs. First it searches for their layout:
// which lines there are, and what counts them. Then it narrows each value down, and keeps
// a guess if the reader still takes every input.
package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/i18n"
)

// A Sample is an input, and what errors call it.
type Sample struct{ Name, Text string }

// A Purpose says what the description is for, and so which guesses it keeps.
type Purpose int

// The purposes.
const (
	// Narrow keeps all that held in every sample, but lets sizes go down to 1.
	Narrow Purpose = iota
	// Wide keeps only the layout. It is for problems whose validator rejects what goes too far.
	Wide
	// Draft is for a person to finish: round bounds, few traits, and comments.
	Draft
)

var errNoLayout = i18n.Errorf("the layout was lost here: no count or shape of line fits all the samples from this line on")

// Describe returns a description that every sample fits, as a text and parsed. If no layout fits,
// the error is a [*problem.Error] with the line at which the best one stopped.
func Describe(samples []Sample, purpose Purpose) (string, *syntax.Description, error) {
	// The short samples go first, since they are the quickest to reject a wrong guess.
	samples = slices.Clone(samples)
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(len(a.Text), len(b.Text)) })
	layouts, noLayout := search(samples)
	for _, l := range layouts {
		g := newGuess(l, samples, purpose)
		if g.read() != nil {
			g.narrow()
			return g.text(), g.read(), nil
		}
	}
	return "", nil, noLayout
}

// read returns the guess as it stands, if every sample fits it.
func (g *guess) read() *syntax.Description {
	d, err := syntax.Parse("the inferred description", g.text())
	if err != nil {
		return nil
	}
	for _, sample := range g.samples {
		if input.Parse(d, sample.Name, sample.Text).Validate() != nil {
			return nil
		}
	}
	return d
}

// A line is a line of a sample, in tokens.
type line []string

func linesOf(text string) (lines []line) {
	for l := range strings.Lines(strings.TrimRight(text, " \n")) {
		lines = append(lines, strings.Fields(l))
	}
	return lines
}

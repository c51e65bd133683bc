package page

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/problem"
)

// A text is an input or an output, whole.
type text struct {
	Text string `json:"text"`
	// Bytes is there if the text is not UTF-8, which JSON would alter.
	Bytes []byte `json:"bytes,omitempty"`
}

// A viewer shows a text with its line numbers, to be copied or saved under a name.
type viewer struct {
	Label string `json:"label"`
	File  string `json:"file"`
	Text  int    `json:"text"` // an index of the page's texts
	// Names has those of the values on each line.
	Names []string `json:"names,omitempty"`
	// IsCompared is set for the two outputs, whose differing lines are marked.
	IsCompared bool `json:"compared,omitempty"`
}

// viewerOf keeps one copy of a text that several entries share.
func (p *Page) viewerOf(label, file, whole string) viewer {
	if _, isKnown := p.textIndexes[whole]; !isKnown {
		t := text{Text: whole}
		if !utf8.ValidString(whole) {
			t.Bytes = []byte(whole)
		}
		p.textIndexes[whole], p.Texts = len(p.Texts), append(p.Texts, t)
	}
	return viewer{Label: strings.TrimSuffix(label, ":"), File: file, Text: p.textIndexes[whole]}
}

// described is the [engine.Inputs] of a user's problem.
type described interface {
	Text() string
	Sketch(problem.Case) describe.Sketch
}

func (p *Page) addCounterexample(e *entry, c *submission.Counterexample) {
	l := p.locale
	input := p.viewerOf(l.T("Input"), "case.in", c.Case.String())
	if inputs, isDescribed := p.problem.Inputs.(described); isDescribed {
		e.Sketch = inputs.Sketch(c.Case)
		input.Names, e.Sketch.Names = e.Sketch.Names, nil
	}
	e.Viewers = append(e.Viewers, input)
	if c.Conversation == nil || c.Mismatch != nil {
		p.addOutputs(e, c)
	}
	if c.Conversation != nil {
		e.Conversation = p.conversationOf(*c.Conversation)
	}
	if strings.TrimSpace(c.Stderr) != "" {
		e.Viewers = append(e.Viewers, p.viewerOf(l.T("What the program wrote to stderr:"), "stderr.txt", c.Stderr))
	}
	view := report.ViewOf(c)
	if view.Original != "" {
		label := l.T("It was shrunk from this input, which is legal:")
		e.Viewers = append(e.Viewers, p.viewerOf(label, "original.in", c.Original.Case.String()))
	}
	if view.Where != nil {
		e.Notes = append(e.Notes, l.Say(*view.Where))
	}
}

func (p *Page) addOutputs(e *entry, c *submission.Counterexample) {
	l, isCompared := p.locale, c.HasAnswer() && c.Mismatch != nil
	if c.HasAnswer() {
		expected := p.viewerOf(l.T("Expected:"), "case.ans", withLineBreak(c.Answer))
		expected.IsCompared = isCompared
		e.Viewers = append(e.Viewers, expected)
	}
	got := p.viewerOf(l.T("Got:"), "case.got", withLineBreak(c.Actual))
	got.IsCompared = isCompared
	e.Viewers = append(e.Viewers, got)
	if isCompared {
		e.Differing = differingLines(c.Answer, c.Actual, c.Mismatch.SameToken)
		e.Differences = l.T("Lines that differ: %d", len(e.Differing))
	}
}

func withLineBreak(output string) string {
	if output == "" {
		return ""
	}
	return output + "\n"
}

// differingLines returns the numbers of the lines whose tokens differ or, if there are none, whose
// white space does. same may be nil.
func differingLines(want, got string, same func(want, got string) bool) (numbers []int) {
	if same == nil {
		same = engine.SameText
	}
	wantLines, gotLines := slices.Collect(strings.Lines(want)), slices.Collect(strings.Lines(got))
	var inLayout []int
	for i := range max(len(wantLines), len(gotLines)) {
		switch isMissing := i >= min(len(wantLines), len(gotLines)); {
		case isMissing || engine.FirstDifference(wantLines[i], gotLines[i], same) != nil:
			numbers = append(numbers, i+1)
		case engine.TrimEnd(wantLines[i]) != engine.TrimEnd(gotLines[i]):
			inLayout = append(inLayout, i+1)
		}
	}
	if numbers == nil {
		return inLayout
	}
	return numbers
}

// A said is a line of a conversation. Its kind is a class in page.css.
type said struct {
	Who  string `json:"who"`
	Kind string `json:"kind"`
	Text string `json:"text"`
}

func (p *Page) conversationOf(c engine.Conversation) (lines []said) {
	for i, line := range c.Lines {
		if c.Omitted > 0 && i == c.OmittedAfter {
			lines = append(lines, said{Kind: "omission", Text: p.locale.Say(report.Omission(c))})
		}
		who := report.Speaker(line)
		lines = append(lines, said{Who: p.locale.Say(who), Kind: who.String(), Text: line.Text})
	}
	return lines
}

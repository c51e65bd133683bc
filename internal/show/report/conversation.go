package report

import (
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

// Speaker names who said a line.
func Speaker(line engine.Line) i18n.Message {
	if line.IsProgram {
		return i18n.M("program")
	}
	return i18n.M("interactor")
}

// Omission stands in place of the middle of a long conversation.
func Omission(c engine.Conversation) i18n.Message { return i18n.M("(lines left out: %d)", c.Omitted) }

func (w *Writer) conversation(whole engine.Conversation) string {
	const linesFromEachEnd = 12
	c := whole.Clipped(linesFromEachEnd)
	var rows [][]string
	for i, line := range c.Lines {
		if c.Omitted > 0 && i == c.OmittedAfter {
			rows = append(rows, []string{"...", w.Say(Omission(c))})
		}
		text := term.Line(term.Clip(strings.TrimSuffix(line.Text, "\r"), 1, lineBytes))
		rows = append(rows, []string{w.Paint(term.Faint, w.Say(Speaker(line))+":"), text})
	}
	if rows == nil {
		return w.T("Neither side said anything.") + "\n"
	}
	return w.Paint(term.Bold, w.T("Conversation:")) + "\n" + term.Indent(term.Table(rows))
}

type lineJSON struct {
	// From is "program" or "interactor". In place of a long conversation's middle, there is only Omitted.
	From    string `json:"from,omitempty"`
	Text    string `json:"text"`
	Omitted int    `json:"omitted,omitempty"`
}

func conversationJSON(c *engine.Conversation) (lines []lineJSON) {
	if c == nil {
		return nil
	}
	for i, line := range c.Lines {
		if c.Omitted > 0 && i == c.OmittedAfter {
			lines = append(lines, lineJSON{Omitted: c.Omitted})
		}
		lines = append(lines, lineJSON{From: Speaker(line).String(), Text: line.Text})
	}
	return lines
}

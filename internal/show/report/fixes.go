package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// FixTitle says what is known of a report's fix with an index. It claims no more than was run.
func FixTitle(r *submission.Report, index int) i18n.Message {
	cases := r.Repair.Fixes[index].Cases
	switch {
	case index > 0 && r.HidesEdits:
		return i18n.M("So does one here:")
	case index > 0:
		return i18n.M("So does this one:")
	case r.HidesEdits:
		return i18n.M("A small edit here makes it pass all %d cases tried:", cases)
	}
	return i18n.M("This edit makes it pass all %d cases tried:", cases)
}

// FixNote is what follows the fixes, or stands in their place. It may be the zero message.
func FixNote(r *submission.Report) i18n.Message {
	switch repair := r.Repair; {
	case repair.Fixes != nil && !r.IsConfirmed():
		return i18n.M("The counterexample is not confirmed, so the program may be right as it is.")
	case slices.ContainsFunc(repair.Fixes, func(f engine.Fix) bool { return f.SkipsLargest }):
		return i18n.M("There was no time to try the largest cases, and it may be too slow for them (--fix-budget gives more time).")
	case repair.Fixes != nil:
		return i18n.Message{}
	case repair.Failure != "":
		return i18n.M("The search for an edit ended early, by a fault in refute: %s", term.Line(repair.Failure))
	case repair.HasTooFewCases:
		return i18n.M("No edit is suggested, since there are too few cases with an answer to check one.")
	case repair.HasTriedAll:
		return i18n.M("No small edit makes it pass (%d were tried).", repair.Tried)
	default:
		return i18n.M("No small edit was found that makes it pass (%d were tried; --fix-budget gives more time).", repair.Tried)
	}
}

// PlaceOf names a fix's file and lines, as in main.cpp:14.
func PlaceOf(r *submission.Report, f engine.Fix) string {
	var numbers []string
	for _, line := range f.Lines {
		numbers = append(numbers, strconv.Itoa(line))
	}
	return term.Line(filepath.Base(r.Path)) + ":" + strings.Join(numbers, ",")
}

// LinesOf returns the lines to show of a fix, safe for a terminal. If edits are hidden, the lines
// that it changes count as removed, and none is added.
func LinesOf(r *submission.Report, f engine.Fix) (lines []engine.DiffLine) {
	const maxBytes, tab = 400, "    "
	for _, line := range f.Diff {
		if r.HidesEdits {
			line.IsRemoved = slices.Contains(f.Lines, line.Number)
		}
		line.Text = term.Line(term.Clip(strings.ReplaceAll(line.Text, "\t", tab), 1, maxBytes))
		if !r.HidesEdits || !line.IsAdded() {
			lines = append(lines, line)
		}
	}
	return lines
}

func (w *Writer) fixes(r *submission.Report) (text string) {
	if r.Repair == nil {
		return ""
	}
	for i, f := range r.Repair.Fixes {
		body := PlaceOf(r, f) + "\n" + w.diffOf(r, f)
		text += section(w.Style, w.Say(FixTitle(r, i)), "\n"+term.Indent(body))
	}
	if note := FixNote(r); !note.IsZero() {
		text += "\n" + w.Say(note) + "\n"
	}
	return text
}

func (w *Writer) diffOf(r *submission.Report, f engine.Fix) string {
	var lines []string
	for _, line := range LinesOf(r, f) {
		switch {
		case line.IsRemoved && r.HidesEdits:
			lines = append(lines, fmt.Sprintf("%d| %s", line.Number, line.Text))
		case line.IsRemoved:
			lines = append(lines, w.Paint(term.Red, "- "+line.Text))
		case line.IsAdded():
			lines = append(lines, w.Paint(term.Green, "+ "+line.Text))
		case slices.Contains(f.Lines, line.Number): // a line is put beside it
			lines = append(lines, "  "+line.Text)
		}
	}
	return strings.Join(lines, "\n")
}

package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// A Column is one of the table of a class.
type Column struct {
	// Kind is its English name.
	Kind  string
	Title i18n.Message
	// Cells has a text for each submission, safe for a terminal.
	Cells []string
}

// none fills a cell that has nothing to say.
const none = "-"

// The columns in their order. Each cell is "" if it has nothing to say.
var columns = []struct {
	kind   string
	title  i18n.Message
	cellOf func(*submission.Report) string
}{
	{"name", i18n.M("submission"), func(r *submission.Report) string { return r.Name }},
	{"outcome", i18n.M("verdict"), func(r *submission.Report) string { return cmp.Or(string(r.Verdict), notJudged) }},
	{"score", i18n.M("passed"), scoreOf},
	{"group", i18n.M("group"), groupOf},
	{"faults", i18n.M("likely fault"), FaultIDs},
	{"time", i18n.M("time"), ifRun(func(r *submission.Report) string { return fmt.Sprint(r.CPU.Milliseconds(), " ms") })},
	{"memory", i18n.M("memory"), ifRun(func(r *submission.Report) string { return fmt.Sprint(megabytes(r.MemoryKB), " MB") })},
	{"counterexample", i18n.M("counterexample"), counterexampleOf},
}

// Columns returns the table of a class, without the columns that would be empty.
func Columns(reports []*submission.Report) (table []Column) {
	for _, c := range columns {
		column, isEmpty := Column{Kind: c.kind, Title: c.title}, true
		for _, r := range reports {
			cell := term.Line(c.cellOf(r))
			column.Cells, isEmpty = append(column.Cells, cmp.Or(cell, none)), isEmpty && cell == ""
		}
		if !isEmpty {
			table = append(table, column)
		}
	}
	return table
}

func ifRun(cellOf func(*submission.Report) string) func(*submission.Report) string {
	return func(r *submission.Report) string {
		if !hasRun(r) {
			return ""
		}
		return cellOf(r)
	}
}

func scoreOf(r *submission.Report) string {
	if r.Score == nil {
		return ""
	}
	return fmt.Sprintf("%d/%d", r.Score.Passed, r.Score.Total)
}

func groupOf(r *submission.Report) string {
	if r.Group == 0 {
		return ""
	}
	return strconv.Itoa(r.Group)
}

func counterexampleOf(r *submission.Report) string {
	if r.Counterexample == nil {
		return ""
	}
	return pathOrInput(r.Counterexample)
}

func hasRun(r *submission.Report) bool { return r.Verdict != "" && r.Verdict != engine.CE }

// FaultIDs lists the known faults that a report names.
func FaultIDs(r *submission.Report) string {
	var ids []string
	if r.Diagnosis != nil {
		for _, f := range r.Diagnosis.Faults {
			ids = append(ids, f.ID)
		}
	}
	return strings.Join(ids, ", ")
}

// pathOrInput is where a counterexample is saved, or else the start of its input, on one line.
func pathOrInput(c *submission.Counterexample) string {
	const longest = 60
	if c.Path != "" {
		return c.Path
	}
	oneLine := strings.ReplaceAll(strings.TrimSpace(c.Case.String()), "\n", " / ")
	return term.Clip(oneLine, 1, longest)
}

// shortMessage keeps the last line too, where Python names the error.
func shortMessage(message string) string {
	const firstLines, longest = 3, 200
	const maxLines = firstLines + 2 // with the dots and the last
	lines := strings.Split(strings.TrimSpace(message), "\n")
	if len(lines) > maxLines {
		lines = slices.Concat(lines[:firstLines], []string{"..."}, lines[len(lines)-1:])
	}
	for i, line := range lines {
		lines[i] = term.Clip(line, 1, longest)
	}
	return strings.Join(lines, "\n")
}

// Tally counts the submissions that passed, among those that have a verdict.
func Tally(reports []*submission.Report) i18n.Message {
	passed, unjudged := 0, 0
	for _, r := range reports {
		switch r.Verdict {
		case engine.AC:
			passed++
		case "":
			unjudged++
		}
	}
	if unjudged > 0 {
		return i18n.M("%d of %d submissions passed; %d more could not be judged.", passed, len(reports)-unjudged, unjudged)
	}
	return i18n.M("%d of %d submissions passed.", passed, len(reports))
}

// Table is the report on a class: a row for each submission, and under the table
// what a row cannot hold.
func (w *Writer) Table(reports []*submission.Report) string {
	rows := make([][]string, 1+len(reports))
	for _, column := range Columns(reports) {
		rows[0] = append(rows[0], w.Say(column.Title))
		for i, cell := range column.Cells {
			if column.Kind == "outcome" {
				cell = w.verdict(reports[i])
			}
			rows[1+i] = append(rows[1+i], cell)
		}
	}
	var details string
	common := commonNotes(reports)
	for _, r := range reports {
		var more string
		if r.Err != nil {
			more = term.Indent(term.Block(w.SayError(r.Err))) + w.passedSoFar(r)
		} else if !r.Message.IsZero() {
			more = term.Indent(term.Block(shortMessage(w.Say(r.Message))))
		}
		if !r.Condition.IsZero() || r.IsUnchecked {
			more += term.Indent(term.Line(w.Say(Meaning(r))))
		}
		more += w.notes(slices.DeleteFunc(slices.Clone(r.Notes), func(note i18n.Message) bool { return hasNote(common, note) }))
		if fixes := w.fixes(r); fixes != "" {
			more += term.Indent(strings.TrimSpace(fixes))
		}
		if more != "" {
			details += section(w.Style, term.Line(r.Name), more)
		}
	}
	if common != nil {
		details += section(w.Style, w.T("Notes on all of them:"), w.notes(common))
	}
	tally := w.Say(Tally(reports))
	if w.PassedOver > 0 {
		tally += " " + w.T("Files that were passed over: %d. With --class, each entry of a folder gets a row.", w.PassedOver)
	}
	return term.Table(rows) + details + "\n" + tally + "\n"
}

// commonNotes returns those that every submission which has run has, if there are several.
func commonNotes(reports []*submission.Report) []i18n.Message {
	run := slices.DeleteFunc(slices.Clone(reports), func(r *submission.Report) bool { return !hasRun(r) })
	if len(run) < 2 {
		return nil
	}
	var common []i18n.Message
	for _, note := range run[0].Notes {
		if !slices.ContainsFunc(run, func(r *submission.Report) bool { return !hasNote(r.Notes, note) }) {
			common = append(common, note)
		}
	}
	return common
}

func hasNote(notes []i18n.Message, note i18n.Message) bool {
	return slices.ContainsFunc(notes, func(other i18n.Message) bool { return other.String() == note.String() })
}

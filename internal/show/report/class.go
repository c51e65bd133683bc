package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// A Row is a submission's line in the table of a class, safe for a terminal.
type Row struct{ Name, Verdict, Faults, Time, Memory, Counterexample, Passed string }

// Cells lists the row from left to right.
func (r Row) Cells() []string {
	if r.Passed == "" {
		return []string{r.Name, r.Verdict, r.Faults, r.Time, r.Memory, r.Counterexample}
	}
	return []string{r.Name, r.Verdict, r.Passed, r.Faults, r.Time, r.Memory, r.Counterexample}
}

// Rows returns the table of a class. It has the column Passed only if some report has a score.
func Rows(l i18n.Locale, reports []*submission.Report) (headings Row, rows []Row) {
	isScored := slices.ContainsFunc(reports, func(r *submission.Report) bool { return r.Score != nil })
	headings = headingsIn(l)
	if isScored {
		headings.Passed = l.T("passed")
	}
	for _, r := range reports {
		row := rowOf(r)
		if isScored {
			row.Passed = cmp.Or(row.Passed, none)
		}
		rows = append(rows, row)
	}
	return headings, rows
}

// none fills a cell that has nothing to say.
const none = "-"

func headingsIn(l i18n.Locale) Row {
	return Row{
		Name:           l.T("submission"),
		Verdict:        l.T("verdict"),
		Faults:         l.T("likely fault"),
		Time:           l.T("time"),
		Memory:         l.T("memory"),
		Counterexample: l.T("counterexample"),
	}
}

func rowOf(r *submission.Report) Row {
	row := Row{Name: term.Line(r.Name), Time: none, Memory: none, Counterexample: none}
	row.Verdict = cmp.Or(string(r.Verdict), notJudged)
	row.Faults = cmp.Or(faultIDs(r), none)
	if hasRun(r) {
		row.Time = fmt.Sprint(r.CPU.Milliseconds(), " ms")
		row.Memory = fmt.Sprint(megabytes(r.MemoryKB), " MB")
	}
	if c := r.Counterexample; c != nil {
		row.Counterexample = term.Line(pathOrInput(c))
	}
	if r.Score != nil {
		row.Passed = fmt.Sprintf("%d/%d", r.Score.Passed, r.Score.Total)
	}
	return row
}

func hasRun(r *submission.Report) bool { return r.Verdict != "" && r.Verdict != engine.CE }

func faultIDs(r *submission.Report) string {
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
	headings, all := Rows(w.Locale, reports)
	rows := [][]string{headings.Cells()}
	var details string
	for i, r := range reports {
		row := all[i]
		row.Verdict = w.verdict(r)
		rows = append(rows, row.Cells())

		var more string
		if r.Err != nil {
			more = term.Indent(term.Block(w.SayError(r.Err))) + w.passedSoFar(r)
		} else if !r.Message.IsZero() {
			more = term.Indent(term.Block(shortMessage(w.Say(r.Message))))
		}
		more += w.notes(r)
		if fixes := w.fixes(r); fixes != "" {
			more += term.Indent(strings.TrimSpace(fixes))
		}
		if more != "" {
			details += section(w.Style, row.Name, more)
		}
	}
	tally := w.Say(Tally(reports))
	if w.PassedOver > 0 {
		tally += " " + w.T("Files that were passed over: %d. With --class, each entry of a folder gets a row.", w.PassedOver)
	}
	return term.Table(rows) + details + "\n" + tally + "\n"
}

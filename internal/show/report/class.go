package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// A Row is a submission's line in the table of a class, safe for a terminal.
type Row struct{ Name, Verdict, Faults, Time, Memory, Counterexample string }

// Cells lists the row from left to right.
func (r Row) Cells() []string {
	return []string{r.Name, r.Verdict, r.Faults, r.Time, r.Memory, r.Counterexample}
}

// Headings is the first row of the table.
func Headings(l i18n.Locale) Row {
	return Row{
		Name:           l.T("submission"),
		Verdict:        l.T("verdict"),
		Faults:         l.T("likely fault"),
		Time:           l.T("time"),
		Memory:         l.T("memory"),
		Counterexample: l.T("counterexample"),
	}
}

// RowOf is the row of a report.
func RowOf(r *submission.Report) Row {
	const none = "-"
	row := Row{Name: term.Line(r.Name), Faults: none, Time: none, Memory: none, Counterexample: none}
	row.Verdict = cmp.Or(string(r.Verdict), notJudged)
	if r.Diagnosis != nil {
		var ids []string
		for _, f := range r.Diagnosis.Faults {
			ids = append(ids, f.ID)
		}
		row.Faults = strings.Join(ids, ", ")
	}
	if hasRun := r.Verdict != "" && r.Verdict != engine.CE; hasRun {
		row.Time = fmt.Sprint(r.CPU.Milliseconds(), " ms")
		row.Memory = fmt.Sprint(megabytes(r.MemoryKB), " MB")
	}
	if c := r.Counterexample; c != nil {
		const longest = 60
		onOneLine := strings.ReplaceAll(strings.TrimSpace(c.Case.String()), "\n", " / ")
		onOneLine = term.Clip(onOneLine, 1, longest)
		row.Counterexample = term.Line(cmp.Or(c.Path, onOneLine))
	}
	return row
}

// Tally counts the submissions that passed.
func Tally(reports []*submission.Report) i18n.Message {
	passed := 0
	for _, r := range reports {
		if r.Verdict == engine.AC {
			passed++
		}
	}
	return i18n.M("%d of %d submissions passed.", passed, len(reports))
}

// Table is the report on a class: a row for each submission, and under the table
// what a row cannot hold.
func (w *Writer) Table(reports []*submission.Report) string {
	rows := [][]string{Headings(w.Locale).Cells()}
	var details string
	for _, r := range reports {
		row := RowOf(r)
		row.Verdict = w.verdict(r)
		rows = append(rows, row.Cells())

		var more string
		if r.Err != nil {
			more = term.Indent(term.Block(w.SayError(r.Err.Error()))) + w.passedSoFar(r)
		} else if r.Message != "" {
			more = term.Indent(term.Block(term.Clip(w.SayEnding(r.Message), 4, 400)))
		}
		more += w.notes(r)
		if more != "" {
			details += section(w.Style, row.Name, more)
		}
	}
	return term.Table(rows) + details + "\n" + w.Say(Tally(reports)) + "\n"
}

// Package report writes what the command has found, for people and as JSON.
package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/internal/replay"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/internal/verify"
	"github.com/refute/refute/oracle"
)

// A Writer formats the reports of one run of verify.
type Writer struct {
	term.Style
	Problem *oracle.Problem
	Seed    uint64
	// Repeat returns the command line that repeats a failure.
	Repeat func(*verify.Report) []string
}

// Meaning spells out a verdict.
func Meaning(v judge.Verdict) i18n.Message {
	switch v {
	case judge.AC:
		return i18n.M("no wrong answer found")
	case judge.WA:
		return i18n.M("wrong answer")
	case judge.TLE:
		return i18n.M("time limit exceeded")
	case judge.MLE:
		return i18n.M("memory limit exceeded")
	case judge.RE:
		return i18n.M("runtime error")
	case judge.OLE:
		return i18n.M("output limit exceeded")
	case judge.CE:
		return i18n.M("compile error")
	}
	return i18n.M("not judged")
}

func (w *Writer) verdict(r *verify.Report) string {
	switch r.Verdict {
	case "":
		return w.Paint(term.Yellow, "--")
	case judge.AC:
		return w.Paint(term.Green, "AC")
	}
	return w.Paint(term.Red, string(r.Verdict))
}

func megabytes(kb int64) int64 { return (kb + 1023) >> 10 }

// Text is the full report on one submission.
func (w *Writer) Text(r *verify.Report) string {
	var b strings.Builder
	section := func(title, body string) { fmt.Fprintf(&b, "\n%s\n%s", w.Paint(term.Bold, title), body) }
	fmt.Fprintf(&b, "%s  %s: %s\n", w.verdict(r), term.Line(r.Name), w.Say(Meaning(r.Verdict)))
	switch {
	case r.Err != nil:
		b.WriteString(w.passedSoFar(r))
	case r.Verdict == judge.AC:
		b.WriteString(term.Indent(w.T("It passed %d cases of problem %s (seed %d). That is evidence, not a proof.", r.Cases, w.Problem.ID, w.Seed) + "\n" +
			w.T("Slowest case: %d ms (%s). Peak memory: %d MB.", r.CPU.Milliseconds(), term.Line(r.Slowest), megabytes(r.MemoryKB))))
	}
	if r.Message != "" {
		b.WriteString("\n" + term.Indent(term.Block(term.Clip(r.Message, 40, 6000))))
	}
	c := r.Counterexample
	if c != nil {
		section(w.T("Input (failed at case %d):", r.Cases), c.Case.String()+"\n")
		actual := term.Block(term.Clip(c.Actual, 8, 400))
		if strings.Contains(actual, "\n") {
			actual = "\n" + strings.TrimRight(term.Indent(actual), "\n")
		}
		b.WriteString(term.Table([][]string{
			{w.T("Expected:"), w.Paint(term.Green, strconv.Itoa(c.Answer))},
			{w.T("Got:"), w.Paint(term.Red, cmp.Or(actual, w.T("(no output)")))},
		}))
	}
	if d := r.Diagnosis; d != nil {
		for _, f := range d.Faults {
			section(w.T("Likely fault: %s", f.ID), term.Indent(w.Style.Text(f.Symptom)+"\n"+w.T("Hint: %s", w.Style.Text(f.Hint))))
		}
		b.WriteString(term.Indent(w.Say(Support(d))))
	}
	if len(r.Notes) > 0 {
		section(w.T("Notes:"), w.notes(r))
	}
	if c == nil {
		return b.String()
	}
	story := replay.New(w.Problem, c.Case, r.Diagnosis)
	if r.Verdict == judge.WA {
		section(w.T("Why %d:", c.Answer), term.Indent(story.Brief(w.Style)))
	}
	if story.Faulty != nil {
		b.WriteString("\n" + story.WhereTheyPart(w.Style))
	}
	var rows [][]string
	if c.Path != "" {
		rows = append(rows, []string{w.T("Saved:"), term.Line(c.Path)})
	}
	return b.String() + "\n" + term.Table(append(rows, []string{w.T("Repeat:"), term.Command(w.Repeat(r))}))
}

// Support says how much evidence a diagnosis has.
func Support(d *oracle.Diagnosis) i18n.Message {
	return i18n.M("The program answers as this predicts on all %d cases compared, %d of them wrongly.", d.Cases, d.Wrong)
}

func (w *Writer) passedSoFar(r *verify.Report) string {
	if r.Cases == 0 {
		return ""
	}
	return term.Indent(w.T("It had passed %d cases.", r.Cases))
}

func (w *Writer) notes(r *verify.Report) (text string) {
	for _, note := range r.Notes {
		text += "  - " + term.Line(w.Say(note)) + "\n"
	}
	return text
}

// Columns are the headings of [Row].
func Columns(l i18n.Locale) []string {
	return []string{l.T("submission"), l.T("verdict"), l.T("likely fault"), l.T("time"), l.T("memory"), l.T("counterexample")}
}

// Row is a submission's line in the table of a class, safe for a terminal.
func Row(r *verify.Report) []string {
	row := []string{term.Line(r.Name), cmp.Or(string(r.Verdict), "--"), "-", "-", "-", "-"}
	if r.Diagnosis != nil {
		var ids []string
		for _, f := range r.Diagnosis.Faults {
			ids = append(ids, f.ID)
		}
		row[2] = strings.Join(ids, ", ")
	}
	if r.Verdict != "" && r.Verdict != judge.CE {
		row[3], row[4] = fmt.Sprint(r.CPU.Milliseconds(), " ms"), fmt.Sprint(megabytes(r.MemoryKB), " MB")
	}
	if c := r.Counterexample; c != nil {
		row[5] = term.Line(cmp.Or(c.Path, strings.Join(strings.Fields(c.Case.String()), " ")))
	}
	return row
}

// Tally counts the submissions that passed.
func Tally(reports []*verify.Report) i18n.Message {
	passed := 0
	for _, r := range reports {
		if r.Verdict == judge.AC {
			passed++
		}
	}
	return i18n.M("%d of %d submissions passed.", passed, len(reports))
}

// Table is the report on a class: a row for each submission, and under the table
// what a row cannot hold.
func (w *Writer) Table(reports []*verify.Report) string {
	rows, details := [][]string{Columns(w.Locale)}, ""
	for _, r := range reports {
		row := Row(r)
		row[1] = w.verdict(r)
		rows = append(rows, row)
		more := w.notes(r)
		if r.Err != nil {
			more = term.Indent(term.Block(r.Err.Error())) + w.passedSoFar(r) + more
		} else if r.Message != "" {
			more = term.Indent(term.Block(term.Clip(r.Message, 4, 400))) + more
		}
		if more != "" {
			details += "\n" + w.Paint(term.Bold, row[0]) + "\n" + more
		}
	}
	return term.Table(rows) + details + "\n" + w.Say(Tally(reports)) + "\n"
}

// Package report writes what the command has found, for people and as JSON.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// A Writer formats the reports of one run of verify.
type Writer struct {
	term.Style
	Problem *engine.Problem
	// HasPublicID is set if people know the problem by its id.
	HasPublicID bool
	// Stories, if not nil, tells the story of a counterexample.
	Stories game.Storyteller
	Seed    uint64
	// PassedOver counts the files of a class that were not run.
	PassedOver int
	// Repeat returns the command line that repeats a failure.
	Repeat func(*submission.Report) []string
}

// Meaning spells out the verdict of a report.
func Meaning(r *submission.Report) i18n.Message {
	meaning := meaningOf(r.Verdict)
	switch isUncheckedPass := r.Verdict == engine.AC && r.IsUnchecked; {
	case isUncheckedPass && r.Compared == 0:
		meaning = i18n.M("no fault found, but its answers were not checked")
	case isUncheckedPass:
		meaning = i18n.M("no fault found, but its answers were checked on only %d of the cases, the samples", r.Compared)
	}
	return i18n.Join(", ", meaning, r.Condition)
}

func meaningOf(v engine.Verdict) i18n.Message {
	switch v {
	case engine.AC:
		return i18n.M("no wrong answer found")
	case engine.WA:
		return i18n.M("wrong answer")
	case engine.TLE:
		return i18n.M("time limit exceeded")
	case engine.MLE:
		return i18n.M("memory limit exceeded")
	case engine.RE:
		return i18n.M("runtime error")
	case engine.OLE:
		return i18n.M("output limit exceeded")
	case engine.CE:
		return i18n.M("compile error")
	}
	return i18n.M("not judged")
}

// notJudged stands in place of a verdict.
const notJudged = "--"

func (w *Writer) verdict(r *submission.Report) string { return w.painted(r.Verdict) }

func (w *Writer) painted(v engine.Verdict) string {
	switch v {
	case "":
		return w.Paint(term.Yellow, notJudged)
	case engine.AC:
		return w.Paint(term.Green, "AC")
	}
	return w.Paint(term.Red, string(v))
}

// megabytes rounds up.
func megabytes(kb int64) int64 {
	const kbPerMB = 1024
	return (kb + kbPerMB - 1) / kbPerMB
}

// Message is what a compiler or a crash said of a submission, clipped and safe for a terminal.
func Message(l i18n.Locale, r *submission.Report) string {
	const maxLines, maxBytes = 40, 6000
	return term.Block(term.Clip(l.Say(r.Message), maxLines, maxBytes))
}

// section sets a body under a bold title, a blank line below what came before.
func section(style term.Style, title, body string) string {
	return "\n" + style.Paint(term.Bold, title) + "\n" + body
}

// Text is the full report on one submission.
func (w *Writer) Text(r *submission.Report) string { return w.Head(r) + w.Tail(r) }

// Head is the part of the report that is known before the search for an edit.
func (w *Writer) Head(r *submission.Report) string {
	text := fmt.Sprintf("%s  %s: %s\n", w.verdict(r), term.Line(r.Name), w.Say(Meaning(r)))
	switch {
	case r.Err != nil:
		text += w.passedSoFar(r)
	case r.Verdict == engine.AC:
		text += w.pass(r)
	}
	if r.Score != nil {
		text += term.Indent(w.T("It passed %d of the %d stored cases.", r.Score.Passed, r.Score.Total)) + w.results(r.Score.Cases)
	}
	if !r.Message.IsZero() {
		text += "\n" + term.Indent(Message(w.Locale, r))
	}
	if r.Counterexample != nil {
		text += w.counterexample(r)
	}
	if r.Diagnosis != nil {
		text += w.diagnosis(r.Diagnosis)
	}
	return text
}

// Tail is the rest of the report.
func (w *Writer) Tail(r *submission.Report) string {
	text := w.fixes(r)
	if len(r.Notes) > 0 {
		text += section(w.Style, w.T("Notes:"), w.notes(r.Notes))
	}
	if r.Counterexample != nil {
		text += w.stderr(r) + w.story(r) + "\n" + w.whereToFindIt(r)
	}
	return text
}

func (w *Writer) pass(r *submission.Report) string {
	cases := w.T("It passed %d cases of problem %s (seed %d). That is evidence, not a proof.", r.Cases, w.Problem.ID, w.Seed)
	if !w.HasPublicID {
		cases = w.T("It passed %d cases (seed %d). That is evidence, not a proof.", r.Cases, w.Seed)
	}
	cost := w.T("Slowest case: %d ms (%s). Peak memory: %d MB.",
		r.CPU.Milliseconds(), term.Line(r.Slowest), megabytes(r.MemoryKB))
	return term.Indent(cases + "\n" + cost)
}

// results has a row for each stored case.
func (w *Writer) results(results []submission.Result) string {
	var rows [][]string
	for _, r := range results {
		row := []string{w.painted(r.Verdict), term.Line(r.Name)}
		if r.Verdict != "" {
			row = append(row, fmt.Sprint(r.CPU.Milliseconds(), " ms"), fmt.Sprint(megabytes(r.MemoryKB), " MB"))
		}
		if !r.Reason.IsZero() {
			row = append(row, term.Line(term.Clip(w.Say(r.Reason), 1, lineBytes)))
		}
		rows = append(rows, row)
	}
	if rows == nil {
		return ""
	}
	return "\n" + term.Indent(term.Table(rows))
}

func (w *Writer) counterexample(r *submission.Report) string {
	c := r.Counterexample
	view := ViewOf(c)
	title := w.T("Input (case %d):", r.Cases)
	if c.Case.String() != c.Original.Case.String() {
		title = w.T("Input (shrunk from case %d):", r.Cases)
	}
	text := section(w.Style, title, view.Input+"\n\n")
	if view.Where != nil {
		text += w.Say(*view.Where) + "\n"
	}
	if c.Conversation != nil {
		text += w.conversation(*c.Conversation)
	}
	if c.Conversation == nil || c.Mismatch != nil {
		text += w.answers(c, view)
	}
	if view.Original != "" {
		text += section(w.Style, w.T("It was shrunk from this input, which is legal:"), view.Original+"\n")
	}
	return text
}

// answers sets outputs of one line beside their labels, and longer ones below.
func (w *Writer) answers(c *submission.Counterexample, view View) string {
	var rows [][]string
	if c.HasAnswer() {
		rows = append(rows, []string{w.T("Expected:"), w.Paint(term.Green, cmp.Or(view.Expected, w.T("(no output)")))})
	}
	rows = append(rows, []string{w.T("Got:"), w.Paint(term.Red, cmp.Or(view.Got, w.T("(no output)")))})
	if !strings.Contains(view.Expected+view.Got, "\n") {
		return term.Table(rows)
	}
	text := ""
	for _, row := range rows {
		label, output := row[0], row[1]
		text += label + "\n" + term.Indent(output)
	}
	return text
}

func (w *Writer) diagnosis(d *engine.Diagnosis) (text string) {
	for _, f := range d.Faults {
		body := w.Style.Text(f.Symptom) + "\n" + w.T("Hint: %s", w.Style.Text(f.Hint))
		text += section(w.Style, w.T("Likely fault: %s", f.ID), term.Indent(body))
	}
	return text + term.Indent(w.Say(Support(d)))
}

// stderr goes next to the right play, so that a student can print their state and compare.
func (w *Writer) stderr(r *submission.Report) string {
	const maxLines, maxBytes = 30, 2000
	printed := strings.TrimSpace(r.Counterexample.Stderr)
	if r.Verdict != engine.WA || printed == "" {
		return "" // a crash's message has it
	}
	shown := term.Block(term.Clip(printed, maxLines, maxBytes))
	return section(w.Style, w.T("What the program wrote to stderr:"), term.Indent(shown))
}

func (w *Writer) story(r *submission.Report) string {
	if r.Verdict != engine.WA || w.Stories == nil {
		return ""
	}
	story := w.Stories.Story(r.Counterexample.Case, r.Diagnosis)
	// Without a file, explain reads the input when it is pasted.
	explain := []string{"refute", "explain", w.Problem.ID}
	if path := r.Counterexample.Path; path != "" {
		explain = append(explain, path)
	}
	text := why(w.Style, story, explain)
	if story.Faulty != nil {
		text += whereTheyPart(w.Style, story)
	}
	return text
}

func (w *Writer) whereToFindIt(r *submission.Report) string {
	var rows [][]string
	c := r.Counterexample
	switch {
	case c.Path != "" && c.IsLegal:
		rows = append(rows, []string{w.T("Saved:"), term.Line(c.Path)})
	case c.Path != "":
		rows = append(rows, []string{w.T("Saved, before shrinking:"), term.Line(c.Path)})
	}
	if c.OutputPath != "" {
		rows = append(rows, []string{w.T("Its output:"), term.Line(c.OutputPath)})
	}
	if view := ViewOf(c); view.IsClipped {
		rows = append(rows, []string{w.T("Clipped:"), w.Say(WholeOf(c))})
	}
	rows = append(rows, []string{w.T("Repeat:"), term.Command(w.Repeat(r))})
	if command := debugCommand(c); command != "" {
		rows = append(rows, []string{w.T("Debug:"), command})
	}
	return term.Table(rows)
}

// debugCommand returns "" if the case is in no file.
func debugCommand(c *submission.Counterexample) string {
	path := c.Path
	if path == "" && c.Origin.IsFromOutside() && isCaseFile(c.Name) {
		path = c.Name
	}
	if path == "" || c.DebugRun == nil {
		return ""
	}
	run := term.Command(c.DebugRun) + " < " + term.Command([]string{path})
	if c.DebugBuild == nil {
		return run
	}
	return term.Command(c.DebugBuild) + " && " + run
}

// Support says how much evidence a diagnosis has.
func Support(d *engine.Diagnosis) i18n.Message {
	return i18n.M("The program answers as this predicts on all %d cases compared, %d of them wrongly.", d.Cases, d.Wrong)
}

func (w *Writer) passedSoFar(r *submission.Report) string {
	if r.Compared == 0 || r.Counterexample != nil {
		return ""
	}
	return term.Indent(w.T("It had passed %d cases.", r.Cases))
}

func (w *Writer) notes(notes []i18n.Message) (text string) {
	for _, note := range notes {
		text += "  - " + term.Line(w.Say(note)) + "\n"
	}
	return text
}

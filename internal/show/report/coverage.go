package report

import (
	"strconv"
	"strings"

	"github.com/refute/refute/internal/audit"
	"github.com/refute/refute/internal/cover"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// ChoiceText says what an exported test set catches, and what it could not reach.
func ChoiceText(style term.Style, c *cover.Choice) (text string) {
	if c.Mutants > 0 {
		text = style.T("They catch %d of the %d wrong mutants of the reference that were found.", c.MutantsCaught, c.Mutants) + "\n"
	}
	text += programsText(style, c.Programs, func(number int) string { return style.T("test %d", number) })
	for _, note := range c.Notes {
		text += term.Line(style.Say(note)) + "\n"
	}
	return text
}

// programsText has a row for each wrong program. nameOf names a test by its number.
func programsText(style term.Style, programs []cover.Verdict, nameOf func(number int) string) string {
	var rows [][]string
	for _, p := range programs {
		var result string
		switch {
		case p.Err != nil:
			result = style.Paint(term.Yellow, style.T("could not be run: %v", i18n.MessageOf(p.Err).FirstLines(1).Rewritten(term.Line)))
		case p.Test == 0:
			result = style.Paint(term.Red, style.T("passes every test"))
		default:
			result = style.T("fails %s with %s", nameOf(p.Test), string(p.Verdict))
		}
		rows = append(rows, []string{term.Line(p.Name), result})
	}
	if rows == nil {
		return ""
	}
	return section(style, style.T("Wrong programs:"), term.Indent(term.Table(rows)))
}

func ownAuditText(style term.Style, r *audit.Result) string {
	w := &Writer{Style: style}
	var text string
	for _, e := range r.Own.Escapes {
		body := ""
		if e.Edit != nil {
			body = w.diffOf(&submission.Report{}, *e.Edit) + "\n\n"
		}
		c := &submission.Counterexample{TestCase: e.TestCase, Actual: engine.Trim(e.Output), Mismatch: e.Mismatch, IsLegal: true}
		view := ViewOf(c)
		body += style.T("It gets %s on this input:", string(e.Verdict)) + "\n" + view.Input + "\n" + w.answers(c, view)
		text += section(style, style.T("%s passes every test, and is wrong:", term.Line(placeOfEscape(e))), term.Indent(body))
	}
	text += programsText(style, r.Own.Programs, func(number int) string { return term.Line(r.Names[number-1]) })
	text += faultyFiles(style, r) + "\n"
	if r.Own.Mutants == 0 {
		text += style.T("No wrong mutant of the reference was found, so this says little about the %d cases.", r.Cases) + "\n"
	} else {
		text += style.T("%d cases catch %d of the %d wrong mutants of the reference that were found.",
			r.Cases, r.Own.MutantsCaught, r.Own.Mutants) + "\n"
	}
	if r.Own.Undecided > 0 {
		text += style.T("Mutants that there was no time to run on every test: %d. Give a longer --budget for those.", r.Own.Undecided) + "\n"
	}
	return strings.TrimPrefix(text, "\n")
}

// placeOfEscape is the path of a wrong program, or the reference's with the line of a mutant's edit.
func placeOfEscape(e cover.Escape) string {
	if e.Edit == nil {
		return e.Name
	}
	return e.Name + ":" + strconv.Itoa(e.Edit.Lines[0])
}

type escapeJSON struct {
	Program  string `json:"program"`
	Lines    []int  `json:"lines,omitempty"`
	Patch    string `json:"patch,omitempty"`
	Verdict  string `json:"verdict"`
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

func (j *auditJSON) addOwn(own *cover.Audit) {
	j.Escapes = []escapeJSON{}
	for _, p := range own.Programs {
		if p.Test > 0 {
			j.Caught = append(j.Caught, p.Name)
		}
	}
	for _, e := range own.Escapes {
		escape := escapeJSON{Program: e.Name, Verdict: string(e.Verdict), Input: e.Case.String(), Expected: e.Answer}
		escape.Actual = clippedForJSON(engine.Trim(e.Output))
		if e.Edit != nil {
			escape.Lines, escape.Patch = e.Edit.Lines, e.Edit.Patch
		}
		j.Missed, j.Escapes = append(j.Missed, placeOfEscape(e)), append(j.Escapes, escape)
	}
}

package report

import (
	"github.com/refute/refute/internal/audit"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/term"
)

// These field names are a contract: add to them, never change them.
type auditJSON struct {
	Problem      string     `json:"problem"`
	Caught       []string   `json:"caught"`
	Missed       []string   `json:"missed"`
	Cases        int        `json:"cases"`
	Invalid      []fileJSON `json:"invalid"`
	WrongAnswers []fileJSON `json:"wrong_answers"`
	// Escapes is for a user's problem only.
	Escapes []escapeJSON `json:"escapes,omitzero"`
}

type fileJSON struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// AuditJSON is one line.
func AuditJSON(r *audit.Result) string {
	j := auditJSON{
		Problem:      r.ProblemID,
		Caught:       []string{},
		Missed:       []string{},
		Cases:        r.Cases,
		Invalid:      filesJSON(r.Invalid),
		WrongAnswers: filesJSON(r.WrongAnswers),
	}
	for _, f := range r.Faults {
		if _, missed := r.Missed[f.ID]; missed {
			j.Missed = append(j.Missed, f.ID)
		} else {
			j.Caught = append(j.Caught, f.ID)
		}
	}
	if r.Own != nil {
		j.addOwn(r.Own)
	}
	return jsonLine(j)
}

func filesJSON(files []*store.FileError) []fileJSON {
	list := []fileJSON{}
	for _, f := range files {
		list = append(list, fileJSON{Path: f.Path, Error: f.Error()})
	}
	return list
}

// AuditText is the audit for people.
func AuditText(style term.Style, r *audit.Result) string {
	if r.Own != nil {
		return ownAuditText(style, r)
	}
	var rows [][]string
	for _, f := range r.Faults {
		if variant, missed := r.Missed[f.ID]; missed {
			how := style.Text(f.Symptom)
			if style.Locale != i18n.Korean { // variants have English names only
				how += " (" + variant + ")"
			}
			rows = append(rows, []string{style.Paint(term.Red, style.T("MISSED")), f.ID, how})
		} else {
			rows = append(rows, []string{style.Paint(term.Green, style.T("caught")), f.ID})
		}
	}
	text := term.Table(rows) + faultyFiles(style, r)
	caught := len(r.Faults) - len(r.Missed)
	text += "\n" + style.T("%d cases catch %d of the %d known faults.", r.Cases, caught, len(r.Faults)) + "\n"
	if len(r.Missed) > 0 {
		text += style.T("This writes tests that catch them all: refute export %s --out suite", r.ProblemID) + "\n"
	}
	return text
}

func faultyFiles(style term.Style, r *audit.Result) string {
	return fileList(style, style.T("Invalid files:"), r.Invalid) + fileList(style, style.T("Wrong answers:"), r.WrongAnswers)
}

func fileList(style term.Style, title string, files []*store.FileError) string {
	if len(files) == 0 {
		return ""
	}
	var lines string
	for _, f := range files {
		lines += term.Indent(term.Line(style.SayError(f)))
	}
	return section(style, title, lines)
}

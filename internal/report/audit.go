package report

import (
	"fmt"

	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/oracle"
)

// An Audit is what a test set catches and what is wrong with its files. The JSON
// names are a contract.
type Audit struct {
	Problem      string     `json:"problem"`
	Caught       []string   `json:"caught"`
	Missed       []string   `json:"missed"`
	Cases        int        `json:"cases"`
	Invalid      []fileJSON `json:"invalid"`
	WrongAnswers []fileJSON `json:"wrong_answers"`

	faults   []oracle.Fault
	escaping map[string]string
}

type fileJSON struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// NewAudit examines the test set in a file or a folder tree.
func NewAudit(p *oracle.Problem, path string) (*Audit, error) {
	cases, faulty, err := p.Load(path)
	if err != nil {
		return nil, err
	}
	if len(cases)+len(faulty) == 0 {
		return nil, fmt.Errorf("%s: found no case (files are called NAME.in)", path)
	}
	a := &Audit{p.ID, []string{}, []string{}, len(cases), []fileJSON{}, []fileJSON{}, p.Faults(), p.Missed(cases)}
	for _, f := range a.faults {
		if _, missed := a.escaping[f.ID]; missed {
			a.Missed = append(a.Missed, f.ID)
		} else {
			a.Caught = append(a.Caught, f.ID)
		}
	}
	for _, f := range faulty {
		if f.WrongAnswer {
			a.WrongAnswers = append(a.WrongAnswers, fileJSON{f.Path, f.Error()})
		} else {
			a.Invalid = append(a.Invalid, fileJSON{f.Path, f.Error()})
		}
	}
	return a, nil
}

// Passed reports whether the set misses no fault and has no faulty file.
func (a *Audit) Passed() bool { return len(a.Missed)+len(a.Invalid)+len(a.WrongAnswers) == 0 }

// JSON is one line.
func (a *Audit) JSON() string { return jsonLine(a) }

// Text is the audit for people.
func (a *Audit) Text(style term.Style) string {
	var rows [][]string
	for _, f := range a.faults {
		row := []string{style.Paint(term.Green, style.T("caught")), f.ID}
		if variant, missed := a.escaping[f.ID]; missed {
			row = []string{style.Paint(term.Red, style.T("MISSED")), f.ID, style.Text(f.Symptom) + " (" + variant + ")"}
		}
		rows = append(rows, row)
	}
	text := term.Table(rows)
	list := func(title string, files []fileJSON) {
		for i, f := range files {
			if i == 0 {
				text += "\n" + style.Paint(term.Bold, title) + "\n"
			}
			text += term.Indent(term.Line(f.Error))
		}
	}
	list(style.T("Invalid files:"), a.Invalid)
	list(style.T("Wrong answers:"), a.WrongAnswers)
	text += "\n" + style.T("%d cases catch %d of the %d known faults.", a.Cases, len(a.Caught), len(a.faults)) + "\n"
	if len(a.Missed) > 0 {
		text += style.T("`refute export %s --out DIR` writes tests that catch them all.", a.Problem) + "\n"
	}
	return text
}

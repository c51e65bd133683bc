package page

import (
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/submission"
)

// A fix is an edit, in the source around it.
type fix struct {
	Title string    `json:"title"`
	Place string    `json:"place"`
	Lines []fixLine `json:"lines"`
}

type fixLine struct {
	Number int    `json:"number,omitempty"` // none for a line that is added
	Text   string `json:"text"`
	// Kind is a class in page.css, or "" for a line that stays as it is.
	Kind string `json:"kind,omitempty"`
}

func (p *Page) addFixes(e *entry, r *submission.Report) {
	if r.Repair == nil {
		return
	}
	for i, f := range r.Repair.Fixes {
		shown := fix{Title: p.locale.Say(report.FixTitle(r, i)), Place: report.PlaceOf(r, f)}
		for _, line := range report.LinesOf(r, f) {
			kind := ""
			switch {
			case line.IsRemoved && r.HidesEdits:
				kind = "marked"
			case line.IsRemoved:
				kind = "removed"
			case line.IsAdded():
				kind = "added"
			}
			shown.Lines = append(shown.Lines, fixLine{Number: line.Number, Text: line.Text, Kind: kind})
		}
		e.Fixes = append(e.Fixes, shown)
	}
	if note := report.FixNote(r); !note.IsZero() {
		e.Notes = append(e.Notes, p.locale.Say(note))
	}
}

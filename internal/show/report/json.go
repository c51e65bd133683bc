package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// These field names are a contract: add to them, never change them.
type submissionJSON struct {
	Problem        string              `json:"problem"`
	Submission     string              `json:"submission"`
	Verdict        string              `json:"verdict,omitempty"`
	Error          string              `json:"error,omitempty"`
	Cases          int                 `json:"cases"`
	Compared       int                 `json:"compared"`
	Passed         *int                `json:"passed,omitempty"`
	Total          *int                `json:"total,omitempty"`
	Results        []resultJSON        `json:"results,omitempty"`
	Group          int                 `json:"group,omitempty"`
	Seed           uint64              `json:"seed"`
	TimeMS         int64               `json:"time_ms"`
	MemoryMB       int64               `json:"memory_mb"`
	Message        string              `json:"message,omitempty"`
	Counterexample *counterexampleJSON `json:"counterexample,omitempty"`
	Diagnosis      []faultJSON         `json:"diagnosis"`
	Notes          []string            `json:"notes"`
	Fixes          []fixJSON           `json:"fixes"`
}

type counterexampleJSON struct {
	Input        string     `json:"input"`
	Confirmed    bool       `json:"confirmed"`
	Original     string     `json:"original"`
	Difference   string     `json:"difference,omitempty"`
	Expected     string     `json:"expected"`
	Actual       string     `json:"actual"`
	Stderr       string     `json:"stderr,omitempty"`
	Path         string     `json:"path,omitempty"`
	OutputPath   string     `json:"output_path,omitempty"`
	Conversation []lineJSON `json:"conversation,omitempty"`
}

type resultJSON struct {
	Name    string `json:"name"`
	Verdict string `json:"verdict,omitempty"`
	TimeMS  int64  `json:"time_ms"`
}

type faultJSON struct {
	Fault   string `json:"fault"`
	Summary string `json:"summary"`
	Hint    string `json:"hint"`
	Cases   int    `json:"cases"`
}

type fixJSON struct {
	Lines []int  `json:"lines"`
	Cases int    `json:"cases"`
	Patch string `json:"patch,omitempty"`
}

func fixesOf(r *submission.Report) []fixJSON {
	fixes := []fixJSON{}
	if r.Repair == nil {
		return fixes
	}
	for _, f := range r.Repair.Fixes {
		if r.HidesEdits {
			f.Patch = ""
		}
		fixes = append(fixes, fixJSON{Lines: f.Lines, Cases: f.Cases, Patch: f.Patch})
	}
	return fixes
}

// JSON is one line. It is in English whatever the locale, for scripts to match.
func (w *Writer) JSON(r *submission.Report) string {
	j := submissionJSON{
		Problem:    w.Problem.ID,
		Submission: r.Name,
		Verdict:    string(r.Verdict),
		Cases:      r.Cases,
		Compared:   r.Compared,
		Group:      r.Group,
		Seed:       w.Seed,
		TimeMS:     r.CPU.Milliseconds(),
		MemoryMB:   megabytes(r.MemoryKB),
		Message:    r.Message.String(),
		Diagnosis:  []faultJSON{},
		Notes:      []string{},
		Fixes:      fixesOf(r),
	}
	if r.Err != nil {
		j.Error = r.Err.Error()
	}
	if r.Score != nil {
		j.Passed, j.Total = &r.Score.Passed, &r.Score.Total
		for _, c := range r.Score.Cases {
			j.Results = append(j.Results, resultJSON{Name: c.Name, Verdict: string(c.Verdict), TimeMS: c.CPU.Milliseconds()})
		}
	}
	if c := r.Counterexample; c != nil {
		j.Counterexample = &counterexampleJSON{
			Input:        c.Case.String(),
			Confirmed:    r.IsConfirmed(),
			Original:     c.Original.Case.String(),
			Expected:     c.Answer,
			Actual:       clippedForJSON(c.Actual),
			Stderr:       clippedForJSON(c.Stderr),
			Path:         c.Path,
			OutputPath:   c.OutputPath,
			Conversation: conversationJSON(c.Conversation),
		}
		if c.Mismatch != nil {
			j.Counterexample.Difference = c.Mismatch.Reason.String()
		}
	}
	if d := r.Diagnosis; d != nil {
		for _, f := range d.Faults {
			j.Diagnosis = append(j.Diagnosis, faultJSON{Fault: f.ID, Summary: f.Symptom, Hint: f.Hint, Cases: d.Cases})
		}
	}
	for _, note := range r.Notes {
		j.Notes = append(j.Notes, note.String())
	}
	return jsonLine(j)
}

// clippedForJSON is the start of what a program printed.
func clippedForJSON(printed string) string {
	const maxLines, maxBytes = 200, 4000
	return term.Clip(printed, maxLines, maxBytes)
}

// jsonLine also escapes the control characters that JSON allows as they are.
func jsonLine(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // the types here hold only strings and numbers
	}
	var b strings.Builder
	for _, r := range string(text) {
		if !term.IsControl(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String() + "\n"
}

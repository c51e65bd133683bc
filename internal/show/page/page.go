// Package page writes the offline HTML replay. All text reaches the page as JSON
// and is put in place as text, never as markup.
package page

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

var (
	//go:embed assets/page.html
	layout string
	//go:embed assets/page.css
	styles string
	//go:embed assets/page.js
	script string
)

// A Page is a list of entries, each perhaps with a replay.
type Page struct {
	problem *engine.Problem
	game    game.Problem
	locale  i18n.Locale
	byKey   map[string]int

	Tally   string            `json:"tally"`
	Columns []string          `json:"columns"`
	Entries []entry           `json:"entries"`
	Stories []story           `json:"stories"`
	Words   map[string]string `json:"words"`
}

type entry struct {
	Row     []string `json:"row"`
	Verdict string   `json:"verdict"`
	Meaning string   `json:"meaning"`
	Facts   []fact   `json:"facts"`
	Faults  []fault  `json:"faults"`
	Notes   []string `json:"notes"`
	Story   int      `json:"story"` // noStory, or an index of Stories
}

const noStory = -1

// A fact is a label and preformatted text.
type fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

type fault struct {
	Name    string `json:"name"`
	Symptom string `json:"symptom"`
	Hint    string `json:"hint"`
}

// New returns an empty page. It has replays if the problem's game is not nil.
func New(problem *engine.Problem, g game.Problem, l i18n.Locale) *Page {
	return &Page{problem: problem, game: g, locale: l, byKey: map[string]int{}, Words: map[string]string{
		"first":   l.T("First step"),
		"back":    l.T("Previous step"),
		"play":    l.T("Play"),
		"pause":   l.T("Pause"),
		"next":    l.T("Next step"),
		"last":    l.T("Last step"),
		"part":    l.T("Jump to where they part"),
		"step":    l.T("Step"),
		"right":   l.T("right play"),
		"faulty":  l.T("faulty play"),
		"keys":    l.T("Arrow keys step, Space plays, Home and End jump."),
		"best":    l.T("Show the best play"),
		"compare": l.T("Compare with the fault"),
	}}
}

// AddCase adds the replay of a case.
func (p *Page) AddCase(name string, s *game.Story) {
	l, answer := p.locale, strconv.Itoa(s.Answer)
	p.Columns = []string{l.T("case"), l.T("answer")}
	p.Entries = append(p.Entries, entry{
		Row:   []string{term.Line(name), answer},
		Facts: []fact{{l.T("Input"), s.Case.String()}, {l.T("answer"), answer}},
		Story: p.addStory(s.Case.String(), func() *game.Story { return s }),
	})
}

// AddReports adds a row for each submission, and the replays of their counterexamples.
func (p *Page) AddReports(reports []*submission.Report) {
	p.Columns = report.Headings(p.locale).Cells()
	p.Tally = p.locale.Say(report.Tally(reports))
	for _, r := range reports {
		p.Entries = append(p.Entries, p.entryOf(r))
	}
}

func (p *Page) entryOf(r *submission.Report) entry {
	l, row := p.locale, report.RowOf(r)
	e := entry{Row: row.Cells(), Verdict: row.Verdict, Meaning: l.Say(report.Meaning(r)), Story: noStory}
	if c := r.Counterexample; c != nil {
		p.addCounterexample(&e, c)
		if p.game != nil {
			key := fmt.Sprint(c.Case, row.Faults, c.Actual)
			e.Story = p.addStory(key, func() *game.Story { return p.game.Story(c.Case, r.Diagnosis) })
		}
	} else if r.Cases > 0 {
		e.Notes = append(e.Notes, l.T("It had passed %d cases.", r.Cases))
	}
	if r.Err != nil {
		e.Facts = append(e.Facts, fact{l.T("Message"), term.Block(l.SayError(r.Err.Error()))})
	} else if r.Message != "" {
		e.Facts = append(e.Facts, fact{l.T("Message"), term.Block(term.Clip(l.SayEnding(r.Message), 40, 6000))})
	}
	if d := r.Diagnosis; d != nil {
		for _, f := range d.Faults {
			e.Faults = append(e.Faults, fault{
				Name:    l.T("Likely fault: %s", f.ID),
				Symptom: l.Text(f.Symptom),
				Hint:    l.T("Hint: %s", l.Text(f.Hint)),
			})
		}
		e.Notes = append(e.Notes, l.Say(report.Support(d)))
	}
	for _, note := range r.Notes {
		e.Notes = append(e.Notes, term.Line(l.Say(note)))
	}
	return e
}

func (p *Page) addCounterexample(e *entry, c *submission.Counterexample) {
	l, view := p.locale, report.ViewOf(p.problem, c)
	e.Facts = append(e.Facts, fact{l.T("Input"), view.Input + "\n"})
	if c.Trust != engine.Unanswered {
		e.Facts = append(e.Facts, fact{l.T("Expected:"), cmp.Or(view.Expected, l.T("(no output)"))})
	}
	e.Facts = append(e.Facts, fact{l.T("Got:"), cmp.Or(view.Got, l.T("(no output)"))})
	if view.Original != "" {
		e.Facts = append(e.Facts, fact{l.T("It was shrunk from this input, which is legal:"), view.Original + "\n"})
	}
	if view.Where != nil {
		e.Notes = append(e.Notes, l.Say(*view.Where))
	}
	if view.IsClipped {
		e.Notes = append(e.Notes, l.T("Clipped:")+" "+l.Say(report.WholeOf(c)))
	}
}

// addStory keeps one copy of a replay that several submissions share.
func (p *Page) addStory(key string, play func() *game.Story) int {
	if _, known := p.byKey[key]; !known {
		p.byKey[key] = len(p.Stories)
		p.Stories = append(p.Stories, encodeStory(play(), p.locale))
	}
	return p.byKey[key]
}

// CheckTarget refuses a path at which a page would replace something that is no
// page, as `--html main.cpp` would. An empty path passes.
func CheckTarget(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // nothing is there to lose; Write reports any other trouble
	}
	if ext := strings.ToLower(filepath.Ext(path)); info.IsDir() || info.Size() > 0 && ext != ".html" && ext != ".htm" {
		return fmt.Errorf("%s exists and is not an HTML file (give --html a name that ends in .html)", path)
	}
	return nil
}

// Write writes the page as one file that loads nothing else.
func (p *Page) Write(path string) error {
	var drawing game.Drawing
	if p.game != nil {
		drawing = p.game.Drawing()
	}
	wholeScript := `"use strict";` + "\n" + drawing.Script + script
	hash := sha256.Sum256([]byte(wholeScript))
	var b bytes.Buffer
	err := template.Must(template.New("page").Parse(layout)).Execute(&b, map[string]any{
		"Lang":       cmp.Or(p.locale, i18n.English),
		"Title":      strings.TrimSpace(p.problem.ID + " " + p.problem.Name),
		"Data":       p,
		"Styles":     template.CSS(styles + drawing.Styles),
		"Script":     template.HTML("<script>" + wholeScript + "</script>"),
		"ScriptHash": base64.StdEncoding.EncodeToString(hash[:]),
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(path, b.Bytes())
}

// Package page writes the offline HTML page. All text reaches the page as JSON
// and is put in place as text, never as markup.
package page

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/describe"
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
	//go:embed assets/*.js
	scripts embed.FS
)

// scriptOrder puts page.js last, as it starts what the others define.
var scriptOrder = []string{"dom.js", "pane.js", "player.js", "clipboard.js", "viewer.js", "drawing.js", "details.js", "table.js", "page.js"}

// A Page is a list of entries, each perhaps with a replay.
type Page struct {
	problem *engine.Problem
	stories game.Storyteller
	locale  i18n.Locale
	// storyIndexes has the place in Stories of each replay, by a text that tells it from the others.
	storyIndexes map[string]int
	textIndexes  map[string]int

	// Title starts as the problem's id and name.
	Title string `json:"-"`
	// Description is that of a user's problem, or "".
	Description string            `json:"description"`
	Texts       []text            `json:"texts"`
	Tally       string            `json:"tally"`
	Columns     []column          `json:"columns"`
	Entries     []entry           `json:"entries"`
	Stories     []story           `json:"stories"`
	Words       map[string]string `json:"words"`
}

// A column is a heading of the table. Its kind, if it has one, is a class in page.css.
type column struct {
	Title string `json:"title"`
	Kind  string `json:"kind"`
}

type entry struct {
	Row     []string `json:"row"`
	Verdict string   `json:"verdict"` // empty if there is none
	Meaning string   `json:"meaning"`
	Score   string   `json:"score"`
	Group   int      `json:"group"`
	Viewers []viewer `json:"viewers"`
	// Differing has the numbers of the lines in which the two outputs differ, and Differences counts them in words.
	Differing    []int           `json:"differing"`
	Differences  string          `json:"differences"`
	Sketch       describe.Sketch `json:"sketch"`
	Conversation []said          `json:"conversation"`
	Facts        []fact          `json:"facts"`
	Faults       []fault         `json:"faults"`
	Fixes        []fix           `json:"fixes"`
	Notes        []string        `json:"notes"`
	Story        int             `json:"story"` // noStory, or an index of Stories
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

// New returns an empty page. It has replays if stories is not nil.
func New(problem *engine.Problem, stories game.Storyteller, l i18n.Locale) *Page {
	p := &Page{problem: problem, stories: stories, locale: l, storyIndexes: map[string]int{}, textIndexes: map[string]int{}}
	p.Title, p.Words = strings.TrimSpace(problem.ID+" "+problem.Name), wordsIn(l)
	if inputs, isDescribed := problem.Inputs.(described); isDescribed {
		p.Description = term.Block(inputs.Text())
	}
	return p
}

// AddCase adds the replay of a case.
func (p *Page) AddCase(name string, s *game.Story) {
	l, answer := p.locale, strconv.Itoa(s.Answer)
	input := s.Case.String()
	p.Columns = []column{{Title: l.T("case"), Kind: "name"}, {Title: l.T("answer")}}
	p.Entries = append(p.Entries, entry{
		Row:     []string{term.Line(name), answer},
		Viewers: []viewer{p.viewerOf(l.T("Input"), "case.in", input)},
		Facts:   []fact{{Label: l.T("answer"), Text: answer}},
		Story:   p.addStory(input, func() story { return encodeStory(s, false, l) }),
	})
}

// AddReports adds a row for each submission, and the replays of their counterexamples.
// One that was not judged has neither passed nor failed, so the tally leaves it out.
func (p *Page) AddReports(reports []*submission.Report) {
	rows := make([][]string, len(reports))
	for _, c := range report.Columns(reports) {
		p.Columns = append(p.Columns, column{Title: p.locale.Say(c.Title), Kind: c.Kind})
		for i, cell := range c.Cells {
			rows[i] = append(rows[i], cell)
		}
	}
	p.Tally = p.locale.Say(report.Tally(reports))
	for i, r := range reports {
		p.Entries = append(p.Entries, p.entryOf(r, rows[i]))
	}
}

func (p *Page) entryOf(r *submission.Report, row []string) entry {
	l := p.locale
	e := entry{Row: row, Group: r.Group, Verdict: string(r.Verdict), Meaning: l.Say(report.Meaning(r)), Story: noStory}
	if r.Score != nil {
		e.Score = l.T("It passed %d of the %d stored cases.", r.Score.Passed, r.Score.Total)
	}
	if c := r.Counterexample; c != nil {
		p.addCounterexample(&e, c)
		if p.stories != nil {
			key := fmt.Sprint(c.Case, report.FaultIDs(r), c.Actual)
			e.Story = p.addStory(key, func() story {
				return encodeStory(p.stories.Story(c.Case, r.Diagnosis), r.Diagnosis != nil, l)
			})
		}
	} else if r.Cases > 0 {
		e.Notes = append(e.Notes, l.T("It had passed %d cases.", r.Cases))
	}
	if r.Err != nil {
		e.Facts = append(e.Facts, fact{Label: l.T("Message"), Text: term.Block(l.SayError(r.Err))})
	}
	if !r.Message.IsZero() {
		e.Facts = append(e.Facts, fact{Label: l.T("Message"), Text: report.Message(l, r)})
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
	p.addFixes(&e, r)
	for _, note := range r.Notes {
		e.Notes = append(e.Notes, term.Line(l.Say(note)))
	}
	return e
}

// addStory keeps one copy of a replay that several submissions share.
func (p *Page) addStory(key string, encode func() story) int {
	if _, known := p.storyIndexes[key]; !known {
		p.storyIndexes[key] = len(p.Stories)
		p.Stories = append(p.Stories, encode())
	}
	return p.storyIndexes[key]
}

// CheckTarget refuses a path at which a page would replace something that is no
// page, as `--html main.cpp` would. An empty path passes.
func CheckTarget(path string) error {
	if report.HoldsSomethingElse(path, ".html", ".htm") {
		return i18n.Errorf("%s exists and is not an HTML file (give --html a name that ends in .html)", path)
	}
	return nil
}

// Write writes the page as one file that loads nothing else.
func (p *Page) Write(path string) error {
	var drawing game.Drawing
	if p.stories != nil {
		drawing = p.stories.Drawing()
	}
	wholeScript := `"use strict";` + "\n" + drawing.Script
	for _, name := range scriptOrder {
		script, err := scripts.ReadFile("assets/" + name)
		if err != nil {
			return err
		}
		wholeScript += string(script)
	}
	hash := sha256.Sum256([]byte(wholeScript))
	var b bytes.Buffer
	err := template.Must(template.New("page").Parse(layout)).Execute(&b, map[string]any{
		"Lang":       cmp.Or(p.locale, i18n.English),
		"Title":      p.Title,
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

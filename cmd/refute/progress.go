package main

import (
	"fmt"
	"os"
	"sync/atomic"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

// A progress is the line on stderr that says what is under way. It shows on a
// terminal only.
type progress struct {
	line     *term.Status // nil if there is no terminal
	style    term.Style
	total    int
	finished atomic.Int64
}

func newProgress(style term.Style) *progress {
	p := &progress{style: style, total: 1}
	if term.IsTerminal(os.Stderr) {
		p.line = term.NewStatus(os.Stderr)
	}
	return p
}

func (p *progress) show(name string, doing i18n.Message) {
	if p.line == nil {
		return
	}
	p.line.Show(doing.Kind(), func() string {
		return fmt.Sprintf("[%d/%d] %s: %s", p.finished.Load(), p.total, name, p.style.Say(doing))
	})
}

// finishOne counts a submission, and keeps the line erased while then runs.
func (p *progress) finishOne(then func()) {
	p.finished.Add(1)
	p.line.Clear(then)
}

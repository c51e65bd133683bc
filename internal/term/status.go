package term

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	eraseLine   = "\r\x1b[K"
	redrawEvery = 100 * time.Millisecond
	// A terminal that claims fewer than minColumns is taken to have usualColumns.
	minColumns, usualColumns = 10, 80
)

// A Status is one line on a terminal that is written over and over.
type Status struct {
	out   *os.File
	mu    sync.Mutex
	drawn time.Time
	kind  string // of the text that was drawn then
}

// NewStatus returns a status line on f, which is a terminal.
func NewStatus(f *os.File) *Status { return &Status{out: f} }

// Show replaces the line. Texts of the same kind are drawn ten times a second at most.
func (s *Status) Show(kind string, text func() string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if kind == s.kind && time.Since(s.drawn) < redrawEvery {
		return
	}
	s.drawn, s.kind = time.Now(), kind
	columns, _, err := term.GetSize(int(s.out.Fd()))
	if err != nil || columns < minColumns {
		columns = usualColumns
	}
	fmt.Fprint(s.out, eraseLine, widths.Truncate(Line(text()), columns-1, "..."))
}

// Clear erases the line, and keeps it so while then runs. A nil Status only calls then.
func (s *Status) Clear(then func()) {
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		fmt.Fprint(s.out, eraseLine)
	}
	then()
}

package run

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// A Sanitizer is a source built with AddressSanitizer and UBSan. Only its reports
// count, never its speed or its answers. It must be closed.
type Sanitizer struct {
	*Runner
	path   string
	report *regexp.Regexp
}

// NewSanitizer takes a build with sanitizers and the limits of the plain build, which it widens.
// Its findings start with path.
func NewSanitizer(path string, program *lang.Program, limits Limits) *Sanitizer {
	const shadowKB = 1 << 20 // for AddressSanitizer's own records
	limits.CPU = max(5*limits.CPU, 5*time.Second)
	limits.MemoryKB += shadowKB
	limits.IsUnjudged = true
	return &Sanitizer{Runner: New(program, limits), path: path, report: reportPattern(filepath.Base(program.Name))}
}

// reportPattern matches a report on a source file. Its groups are what was found, and the first line of
// that file that the report names.
func reportPattern(fileName string) *regexp.Regexp {
	const (
		undefined = `runtime error: (?P<what>.*)`
		address   = `ERROR: AddressSanitizer: (?P<what>[\w-]+)`
		assertion = `Assertion '(?P<what>.*)' failed`
	)
	line := `(?:^|[^\w./-])` + regexp.QuoteMeta(fileName) + `:(?P<line>\d+)`
	atLine := line + `:\d+: ` + undefined
	withStack := `(?:` + assertion + `|` + address + `|` + undefined + `)(?s:.*?)` + line
	return regexp.MustCompile(atLine + `|` + withStack + `|` + address)
}

// Find returns what the sanitizers find on a case, as "a.c:7: what", or the zero message.
func (s *Sanitizer) Find(ctx context.Context, c problem.Case) (i18n.Message, error) {
	o, err := s.Solve(ctx, c, engine.Quick)
	return s.findingOf(o), err
}

func (s *Sanitizer) findingOf(o engine.Outcome) i18n.Message {
	if o.Ending != engine.Crashed {
		return i18n.Message{}
	}
	return s.parseReport(o.Stderr)
}

func (s *Sanitizer) parseReport(stderr string) i18n.Message {
	groups := map[string]string{}
	for i, text := range s.report.FindStringSubmatch(stderr) {
		groups[s.report.SubexpNames()[i]] += text // of the groups with one name, all but one are empty
	}
	what := i18n.Verbatim(groups["what"])
	switch {
	case groups["what"] == "ABRT":
		return i18n.Message{} // the program's own abort, which the verdict reports
	case strings.Contains(groups["what"], "size()"):
		what = i18n.M("index out of bounds of a container")
	}
	if groups["line"] == "" {
		return what
	}
	return i18n.M("%s:%s: %v", s.path, groups["line"], what)
}

// Behind returns a solver that runs the plain build, and then this one. It reports a finding of
// the sanitizers as a crash.
func (s *Sanitizer) Behind(plain engine.Solver) engine.SolverFunc {
	// A write past an array can spoil a counter or a lock, so that the plain build never ends. Once
	// that has happened, this build goes first, or each step of shrinking would take the time limit.
	var goesFirst atomic.Bool
	return func(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
		if goesFirst.Load() {
			if found, err := s.FindSoon(ctx, c); err != nil || !found.IsZero() {
				return engine.Outcome{Ending: engine.Crashed, Message: found}, err
			}
		}
		o, err := plain.Solve(ctx, c, mode)
		var found i18n.Message
		switch {
		case err != nil:
		case o.Answered() || o.Ending == engine.Disproved:
			found, err = s.Find(ctx, c)
		case o.Ending.Verdict() == engine.TLE && o.Conversation == nil:
			found, err = s.FindSoon(ctx, c)
			goesFirst.CompareAndSwap(false, !found.IsZero())
		}
		if !found.IsZero() {
			o.Ending, o.Message, o.Condition = engine.Crashed, found, i18n.Message{}
		}
		return o, err
	}
}

// FindSoon is Find for a case on which the program may never end. It gives up after a short time.
func (s *Sanitizer) FindSoon(ctx context.Context, c problem.Case) (i18n.Message, error) {
	const timeToOverrun = 2 * time.Second
	o, err := s.Run(ctx, Call{Stdin: c.String(), CPU: timeToOverrun}, engine.Fresh)
	return s.findingOf(o), err
}

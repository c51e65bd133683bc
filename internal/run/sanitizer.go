package run

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"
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
	if err != nil || o.Ending != engine.Crashed {
		return i18n.Message{}, err
	}
	return s.parseReport(o.Stderr), nil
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

// Behind returns a solver that runs the plain build and, if that ends normally, this one too.
// It reports a finding of the sanitizers as a crash.
func (s *Sanitizer) Behind(plain engine.Solver) engine.SolverFunc {
	return func(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
		o, err := plain.Solve(ctx, c, mode)
		if err != nil || !o.Answered() {
			return o, err
		}
		found, err := s.Find(ctx, c)
		if !found.IsZero() {
			o.Ending, o.Message = engine.Crashed, found
		}
		return o, err
	}
}

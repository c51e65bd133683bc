package run

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"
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
	path string
}

// NewSanitizer gives a build with sanitizers wider limits than the plain one has.
func NewSanitizer(path string, program *lang.Program, limits Limits) *Sanitizer {
	const shadowKB = 1 << 20
	limits.CPU = max(5*limits.CPU, 5*time.Second)
	limits.MemoryKB += shadowKB
	limits.IsLoose = true
	return &Sanitizer{Runner: New(program, limits), path: path}
}

var sanitizerReport = sync.OnceValue(func() *regexp.Regexp {
	const (
		line      = `\bmain\.c(?:pp)?:(?P<line>\d+)`
		undefined = `runtime error: (?P<what>.*)`
		address   = `ERROR: AddressSanitizer: (?P<what>[\w-]+)`
		assertion = `Assertion '(?P<what>.*)' failed`

		atLine    = line + `:\d+: ` + undefined
		withStack = `(?:` + assertion + `|` + address + `|` + undefined + `)(?s:.*?)` + line
	)
	return regexp.MustCompile(atLine + `|` + withStack + `|` + address)
})

// Find returns what the sanitizers find on a case, as "main.c:7: what", or "".
func (s *Sanitizer) Find(ctx context.Context, c problem.Case) (string, error) {
	o, err := s.Solve(ctx, c, engine.Quick)
	if err != nil || o.Ending != engine.Crashed {
		return "", err
	}
	pattern, parts := sanitizerReport(), map[string]string{}
	for i, text := range pattern.FindStringSubmatch(o.Stderr) {
		parts[pattern.SubexpNames()[i]] += text
	}
	what := parts["what"]
	switch {
	case what == "ABRT":
		return "", nil // the program's own abort, which the verdict reports
	case strings.Contains(what, "size()"):
		what = "index out of bounds of a container"
	}
	if parts["line"] == "" {
		return what, nil
	}
	return fmt.Sprintf("%s:%s: %s", s.path, parts["line"], what), nil
}

// Behind returns a solver that crashes wherever the plain build finishes and the
// sanitizers find something.
func (s *Sanitizer) Behind(plain engine.Solver) engine.SolverFunc {
	return func(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
		o, err := plain.Solve(ctx, c, mode)
		if err != nil || !o.Answered() {
			return o, err
		}
		found, err := s.Find(ctx, c)
		if found != "" {
			o.Ending, o.Message = engine.Crashed, i18n.Verbatim(found)
		}
		return o, err
	}
}

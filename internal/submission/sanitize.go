package submission

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// A sanitizer is a source built with AddressSanitizer and UBSan. Only its reports
// count, never its speed or its answers. It must be closed.
type sanitizer struct {
	*run.Runner
	path string
}

// newSanitizer gives a build with sanitizers wider limits than the plain one has.
func newSanitizer(path string, program *lang.Program, limits run.Limits) *sanitizer {
	const shadowKB = 1 << 20
	limits.CPU = max(5*limits.CPU, 5*time.Second)
	limits.MemoryKB += shadowKB
	return &sanitizer{Runner: run.New(program, limits), path: path}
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

// find returns what the sanitizers find on a case, as "main.c:7: what", or "".
func (s *sanitizer) find(ctx context.Context, c problem.Case) (string, error) {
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

// behind returns a solver that crashes wherever the plain build finishes and the
// sanitizers find something.
func (s *sanitizer) behind(plain engine.Solver) engine.SolverFunc {
	return func(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
		o, err := plain.Solve(ctx, c, mode)
		if err != nil || !o.Answered() {
			return o, err
		}
		found, err := s.find(ctx, c)
		if found != "" {
			o.Ending, o.Message = engine.Crashed, found
		}
		return o, err
	}
}

func (a *attempt) canSanitize() bool {
	return a.report.Command == nil && a.program.Language.CanSanitize()
}

func (a *attempt) startSanitizer(ctx context.Context) error {
	program, err := a.build(ctx, a.report.Path, a.buildOptions(true))
	if compile, ok := errors.AsType[*lang.CompileError](err); ok {
		return fmt.Errorf("the build with sanitizers failed: %s", compile.Message)
	} else if err != nil {
		return err
	}
	program.Files = a.program.Files
	a.sanitizer = newSanitizer(a.report.Path, program, a.limits())
	return nil
}

// pointAtLine looks for undefined behaviour behind a failure that no known fault
// explains. It is a help and no verdict, so what goes wrong here is passed over.
func (a *attempt) pointAtLine(ctx context.Context, f *engine.Finding) {
	if !a.canSanitize() || !f.Verdict.IsMistake() {
		return
	}
	a.progress(i18n.M("building with sanitizers"))
	if a.sanitizer == nil && a.startSanitizer(ctx) != nil {
		return
	}
	var found string
	_ = a.engine.Workers.Do(ctx, func() (err error) {
		found, err = a.sanitizer.find(ctx, f.Case)
		if found == "" {
			found, err = a.sanitizer.find(ctx, f.Original.Case)
		}
		return err
	})
	if found != "" && found != a.report.Message {
		a.note(i18n.M("A build with AddressSanitizer and UBSan points at %s", found))
	}
}

package verify

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/internal/lang"
	"github.com/refute/refute/oracle"
)

func (t *trial) canSanitize() bool {
	return t.report.Command == nil && t.program.Language.CanSanitize()
}

// startSanitizer gives its build wide limits: only its reports count, never its
// speed or its answers.
func (t *trial) startSanitizer(ctx context.Context) error {
	program, err := t.build(ctx, true)
	if compile, ok := errors.AsType[*lang.CompileError](err); ok {
		return fmt.Errorf("the build with sanitizers failed: %s", compile.Message)
	} else if err != nil {
		return err
	}
	limits := t.limits()
	program.Files = t.program.Files
	t.sanitizer = judge.New(program, judge.Limits{CPU: max(5*limits.CPU, 5*time.Second), MemoryKB: limits.MemoryKB + 1<<20}, t.machine)
	return nil
}

var sanitizerReport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bmain\.c(?:pp)?:(?P<line>\d+):\d+: runtime error: (?P<what>.*)` +
		`|(?:Assertion '(?P<what>.*)' failed|ERROR: AddressSanitizer: (?P<what>[\w-]+)|runtime error: (?P<what>.*))(?s:.*?)\bmain\.c(?:pp)?:(?P<line>\d+)` +
		`|ERROR: AddressSanitizer: (?P<what>[\w-]+)`)
})

// sanitize returns what the sanitizers find on a case, as "line 7: what", or "".
func (t *trial) sanitize(ctx context.Context, e oracle.Example) (string, error) {
	o, err := t.sanitizer.Run(ctx, e.Case.String(), "", judge.Quick)
	if err != nil || o.Verdict != judge.RE {
		return "", err
	}
	re, parts := sanitizerReport(), map[string]string{}
	for i, text := range re.FindStringSubmatch(o.Stderr) {
		parts[re.SubexpNames()[i]] += text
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
	return fmt.Sprintf("%s:%s: %s", t.report.Path, parts["line"], what), nil
}

// pointAtLine looks for undefined behaviour behind a failure that no known fault
// explains. It is a help and no verdict, so what goes wrong here is passed over.
func (t *trial) pointAtLine(ctx context.Context, runs ...run) {
	if verdict := runs[0].Verdict; !t.canSanitize() || verdict != judge.WA && verdict != judge.RE {
		return
	}
	t.progress(i18n.M("building with sanitizers"))
	if t.sanitizer == nil && t.startSanitizer(ctx) != nil {
		return
	}
	for _, r := range runs {
		if found, _ := t.sanitize(ctx, r.Example); found != "" {
			if found != t.report.Message {
				t.note(i18n.M("A build with AddressSanitizer and UBSan points at %s", found))
			}
			return
		}
	}
}

package custom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

// The jury's programs are not held to the problem's limits, but to these.
const (
	memoryMB    = 2048
	minTime     = 10 * time.Second
	hurriedTime = time.Second
)

// A pace is how much time a run gets.
type pace int

const (
	patient pace = iota
	hurried
)

// A member is one of the jury's programs. It is built when it is first needed.
type member struct {
	Program
	role  string
	built func() (*build, error)
}

type build struct {
	program *lang.Program
	limits  run.Limits
	runners map[pace]*run.Runner
}

func (j *Jury) newMember(role string, source Program) *member {
	m := &member{Program: source, role: role}
	m.built = sync.OnceValues(func() (*build, error) {
		// testlib takes twice as long to build with optimizations.
		doesLittleWork := source.IsFound && (role == "validator" || role == "generator")
		program, err := j.workshop.build(source, lang.Options{Unoptimized: doesLittleWork})
		if err != nil {
			return nil, m.notBuilt(err)
		}
		return j.start(program), nil
	})
	return m
}

func (j *Jury) start(program *lang.Program) *build {
	limits := run.Limits{MemoryKB: memoryMB << 10, OutputBytes: j.Problem.OutputBytes, IsUnjudged: true}
	limits.CPU = max(minTime, 2*program.Language.Allowance.Time(j.Problem.TimeLimit))
	short := limits
	short.CPU = hurriedTime
	b := &build{program: program, limits: limits}
	b.runners = map[pace]*run.Runner{patient: run.New(program, limits), hurried: run.New(program, short)}
	for _, runner := range b.runners {
		j.workshop.closeLater(runner)
	}
	return b
}

// lacksTestlib is in the words of GCC or of Clang.
var lacksTestlib = regexp.MustCompile(`testlib\.h: No such file|'testlib\.h' file not found`)

// notBuilt does not wrap a compile error, which would pass for the submission's.
func (m *member) notBuilt(err error) error {
	compile, isCompileError := errors.AsType[*lang.CompileError](err)
	switch {
	case !isCompileError:
		return i18n.Errorf("the %s: %w", m.role, err)
	case lacksTestlib.MatchString(compile.Error()):
		return i18n.Errorf("%v needs testlib.h, which is neither beside it nor in a folder above it", m)
	}
	return i18n.Errorf("%v does not build:\n%s", m, engine.Excerpt(compile.Error()))
}

func (m *member) String() string { return "the " + m.role + " " + m.Path }

func (m *member) ready() error {
	_, err := m.built()
	return err
}

// source returns "" for a program that is not built.
func (m *member) source() string {
	b, err := m.built()
	if err != nil {
		return ""
	}
	return b.program.Source
}

func (m *member) run(ctx context.Context, call run.Call, p pace, mode engine.Mode) (engine.Outcome, error) {
	b, err := m.built()
	if err != nil {
		return engine.Outcome{}, err
	}
	call.Args = slices.Concat(call.Args, m.Args)
	return b.runners[p].Run(ctx, call, mode)
}

// hasExited reports whether a run ended by itself, with whatever status.
func hasExited(o engine.Outcome) bool {
	return o.Answered() || o.Ending == engine.Crashed && o.Exit > 0
}

// said is what a checker or a validator gave as its reason, on one line.
func said(o engine.Outcome) string {
	const longest = 300
	text := cmp.Or(engine.Trim(o.Stderr), engine.Trim(o.Output), o.Message.String(), fmt.Sprint("exit status ", o.Exit))
	if isTraceback := strings.HasPrefix(text, "Traceback"); isTraceback {
		text = text[strings.LastIndex(text, "\n")+1:]
	}
	text = strings.Join(strings.Fields(text[:min(len(text), longest)]), " ")
	return strings.ToValidUTF8(text, "")
}

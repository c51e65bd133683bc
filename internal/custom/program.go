package custom

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// A loader builds a program.
type loader func(Program, lang.Options) (*executable, error)

// An executable is a program that has been built.
type executable struct {
	// subject is its build.
	subject mutant.Subject
	// runner gives it its full time.
	runner *run.Runner
	run    func(context.Context, run.Call, engine.Effort, engine.Mode) (engine.Outcome, error)
	// sanitizer builds the program with sanitizers, once. It returns nil if that cannot be done.
	sanitizer func() sanitizer
}

// A sanitizer returns the undefined behaviour that a program has on a case, or the zero message.
type sanitizer func(context.Context, problem.Case) (i18n.Message, error)

// A program is one of the problem's own. It is built when it is first needed.
type program struct {
	Program
	name  i18n.Message // such as "the checker check.cpp"
	built func() (*executable, error)
	warm  engine.WarmGuard
}

func newProgram(spec Program, name i18n.Message, load loader, o lang.Options) *program {
	p := &program{Program: spec, name: name}
	p.built = sync.OnceValues(func() (*executable, error) {
		built, err := load(spec, o)
		if err != nil {
			return nil, p.whyNotBuilt(err)
		}
		return built, nil
	})
	return p
}

// quickToBuild is for a folder's validators and generators. They do little work, and testlib
// takes twice as long to build with optimizations.
func quickToBuild(spec Program) lang.Options { return lang.Options{Unoptimized: spec.IsFound} }

// whyNotBuilt does not wrap a compile error, which would pass for the submission's.
func (p *program) whyNotBuilt(err error) error {
	compile, isCompileError := errors.AsType[*lang.CompileError](err)
	switch {
	case !isCompileError:
		return i18n.Errorf("%v: %w", p.name, err)
	case compile.Library == "testlib.h":
		return i18n.Errorf("%v needs testlib.h, which is neither beside it nor in a folder above it", p.name)
	case compile.Library != "":
		return i18n.Errorf("%v needs %s, which was not found", p.name, compile.Library)
	}
	return i18n.Errorf("%v does not build:\n%v", p.name, compile.Message.Rewritten(engine.Excerpt))
}

func (p *program) build() error {
	_, err := p.built()
	return err
}

// buildOrNote turns the error of a folder's program into a note.
func (p *program) buildOrNote(n *notes) error {
	err := p.build()
	if err != nil && p.IsFound {
		n.addUnused(err)
		return nil
	}
	return err
}

// run runs the program warm, as far as the rule lets such runs be trusted.
func (p *program) run(ctx context.Context, call run.Call, effort engine.Effort, rule engine.WarmRule) (engine.Outcome, error) {
	runAs := func(mode engine.Mode) (engine.Outcome, error) { return p.runAs(ctx, call, effort, mode) }
	return p.warm.Run(engine.Quick, runAs, rule)
}

func (p *program) runAs(ctx context.Context, call run.Call, effort engine.Effort, mode engine.Mode) (engine.Outcome, error) {
	built, err := p.built()
	if err != nil {
		return engine.Outcome{}, err
	}
	return built.run(ctx, call, effort, mode)
}

// hasExited reports whether a run ended by itself, with whatever status.
func hasExited(o engine.Outcome) bool {
	return o.Answered() || o.Ending == engine.Crashed && o.Exit > 0
}

func endAlike(a, b engine.Outcome) bool { return hasExited(a) == hasExited(b) && a.Exit == b.Exit }

// reasonOf is what a checker or a validator gave as its reason, on one line.
func reasonOf(o engine.Outcome) i18n.Message {
	const maxBytes = 300
	text := cmp.Or(engine.Trim(o.Stderr), engine.Trim(o.Output))
	switch {
	case text == "" && o.Message.IsZero():
		return i18n.M("exit status %d", o.Exit)
	case text == "":
		return o.Message
	case strings.HasPrefix(text, "Traceback"):
		text = text[strings.LastIndex(text, "\n")+1:]
	}
	text = strings.Join(strings.Fields(text[:min(len(text), maxBytes)]), " ")
	return i18n.Verbatim(strings.ToValidUTF8(text, ""))
}

func howItEnded(o engine.Outcome) i18n.Message {
	switch {
	case !o.Message.IsZero():
		return o.Message
	case hasExited(o):
		return i18n.Join("\n", i18n.M("exit status %d", o.Exit), reasonOf(o))
	}
	return o.Ending.Verdict().Translatable()
}

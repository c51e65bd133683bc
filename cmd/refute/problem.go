package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/submission"
)

// anyProblem is what every problem can do. A built-in one also has the small interfaces of
// package game, which a command asks for with [feature].
type anyProblem interface {
	Engine() *engine.Problem
	// Build builds the problem's own programs. Only Engine and HasPrograms may be called before.
	Build() error
	HasPrograms() bool
	HasOracle() bool
	// ReadAll reads legal cases that follow one another.
	ReadAll(name string, r io.Reader) iter.Seq2[engine.Entry, error]
	LoadTests(context.Context, *engine.Session) (store.Loaded, error)
	Notes() []i18n.Message
	Limitations() []engine.Limitation
	// KnowsLayout reports whether it is known how far the judge minds white space.
	KnowsLayout() bool
	// Interactor returns nil unless the problem is interactive.
	Interactor() run.Interactor
	Close()
}

// builtIn is a game as an [anyProblem]. It has no programs.
type builtIn struct {
	game.Game
	engine *engine.Problem
}

func newBuiltIn(g game.Game, isStrict bool) builtIn {
	p := *g.Engine()
	if isStrict {
		p.Checker = engine.WithLayout(p.Checker, engine.SameLines)
	}
	return builtIn{Game: g, engine: &p}
}

func (b builtIn) Engine() *engine.Problem        { return b.engine }
func (builtIn) Limitations() []engine.Limitation { return nil }
func (builtIn) KnowsLayout() bool                { return false }
func (builtIn) Build() error                     { return nil }
func (builtIn) HasPrograms() bool                { return false }
func (builtIn) HasOracle() bool                  { return true }
func (builtIn) Notes() []i18n.Message            { return nil }
func (builtIn) Interactor() run.Interactor       { return nil }
func (builtIn) Close()                           {}

func (b builtIn) ReadAll(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	return b.Engine().Inputs.Read(name, r)
}

// defaults are the settings that differ between built-in problems and users' own.
type defaults struct {
	budget, maxSlowShrink time.Duration
	// exportCount is how many generated cases are exported, and exportsSaved adds the saved ones.
	exportCount  int
	exportsSaved bool

	hasPublicID, answerIsOneNumber bool
}

var (
	builtInDefaults = defaults{budget: 3 * time.Second, hasPublicID: true, answerIsOneNumber: true}
	customDefaults  = defaults{budget: 10 * time.Second, maxSlowShrink: 12 * time.Second, exportCount: 30, exportsSaved: true}
)

// An openedProblem is the problem that a command works on. It must be closed.
type openedProblem struct {
	anyProblem
	defaults
	// own is nil for a built-in problem.
	own *custom.Problem
	// owner tells a user's problem from others with its id. It is nil for a built-in one.
	owner *store.Owner
	// folder says how submissions are built. It is zero for a built-in problem.
	folder folder.Folder

	progress *progress
	// cache opens the build cache when it is first needed.
	cache      func() (*lang.Cache, error)
	closeCache func()
	// scratch is the folder that a zip was unpacked into, or "".
	scratch string
}

// openProblem opens what a PROBLEM argument names, with the parts that the flags replace. If the
// argument is "", the flags give all the parts.
func (f *problemFlags) openProblem(argument string) (_ *openedProblem, err error) {
	p := &openedProblem{progress: newProgress(styleOf(f.cmd)), closeCache: func() {}}
	p.cache = sync.OnceValues(func() (*lang.Cache, error) {
		if f.cache != nil {
			return f.cache, nil
		}
		needsTimeToCleanUp.Store(true)
		cache, err := lang.OpenCache()
		if err == nil {
			cache.Background, p.closeCache = f.cmd.Context(), cache.Close
		}
		return cache, err
	})

	g, notBuiltIn := games.Lookup(argument)
	switch {
	case notBuiltIn == nil:
		p.anyProblem, p.defaults = newBuiltIn(g, f.isStrict()), builtInDefaults
		return p, f.refuseParts(argument)
	case argument != "" && !isPath(argument):
		return nil, notBuiltIn
	}
	if folder.IsZip(argument) {
		needsTimeToCleanUp.Store(true)
		if p.scratch, err = os.MkdirTemp("", "refute-problem-"); err != nil {
			return nil, err
		}
	}
	found, err := f.partsOf(argument, p.scratch)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(p.scratch))
	}
	jobs, hasNoFlag := f.cmd.Flags().GetInt("jobs")
	if hasNoFlag != nil {
		jobs = runtime.GOMAXPROCS(0)
	}
	options := custom.Options{Cache: p.cache, Jobs: jobs, Progress: p.progress.show}
	p.own = custom.New(f.cmd.Context(), found.Spec, f.use(), options)
	p.anyProblem, p.defaults = p.own, customDefaults
	p.owner = &store.Owner{Path: cmp.Or(argument, found.Description), Promises: found.Inputs.Promises()}
	p.folder = found
	return p, nil
}

func isPath(argument string) bool {
	_, err := os.Stat(argument)
	return err == nil || strings.HasSuffix(argument, describe.Extension) || strings.ContainsAny(argument, `/\`)
}

// onceBuilt does the work of a command that runs no submission, and then prints the problem's notes.
func (p *openedProblem) onceBuilt(work func() error) error {
	err := p.Build()
	p.progress.line.Clear(func() {})
	if err == nil {
		err = work()
	}
	p.progress.line.Clear(func() { warn(p.Notes()...) })
	return err
}

func (p *openedProblem) savedUnder(dir string) store.Saved {
	return store.Saved{Dir: dir, ID: p.Engine().ID, Owner: p.owner}
}

// newSession is for a command that runs no submission.
func (p *openedProblem) newSession(o engine.Options) *engine.Session {
	return engine.NewSession(p.Engine(), engine.NewWorkers(1), o)
}

func (p *openedProblem) Close() {
	p.anyProblem.Close()
	p.progress.line.Clear(p.closeCache)
	_ = os.RemoveAll(p.scratch) // it is in the temporary folder
}

// title is what people call the problem. The id of one that has no file is a hash.
func (p *openedProblem) title() string {
	if p.owner != nil && p.owner.Path == "" {
		return p.progress.style.T("your problem")
	}
	return strings.TrimSpace(p.Engine().ID + " " + p.Engine().Name)
}

// solutionAt returns a program in the problem's own folder, which may have several files
// and settings of its own.
func (p *openedProblem) solutionAt(path string) (s submission.Submission, isKnown bool) {
	own, isKnown := p.folder.Solutions.At(path)
	switch {
	case !isKnown:
		return s, false
	case own.Err != nil:
		return submission.Submission{Name: path, Path: path, Err: i18n.Errorf("%s: %w", path, own.Err)}, true
	}
	s = submission.Submission{Path: own.Path, Flags: own.Flags, Extra: own.Extra, Constants: own.Constants}
	if own.Language != lang.OfFile(own.Path) {
		s.Language = own.Language
	}
	return s, true
}

// feature returns a problem as one of package game's interfaces. The error says what needs it.
func feature[T any](p *openedProblem, what any) (T, error) {
	has, hasIt := p.anyProblem.(T)
	if !hasIt {
		return has, i18n.Errorf("%v needs a built-in problem (`refute problems` lists them)", what)
	}
	return has, nil
}

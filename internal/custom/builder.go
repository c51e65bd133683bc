package custom

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

// Options say how to build.
type Options struct {
	// Cache is called only if there is a program to build.
	Cache func() (*lang.Cache, error)
	Jobs  int
	// Progress, if not nil, is told what is being built, from several goroutines.
	Progress func(path string, doing i18n.Message)
}

// A problem's own programs are not held to its limits, but to these.
const (
	memoryMB    = 2048
	minFullTime = 10 * time.Second
	shortTime   = time.Second
)

// A builder builds programs side by side, and knows all that must be closed. Its
// builds take none of the engine's workers, since a run that holds one may wait for them.
type builder struct {
	Options
	limits      engine.Limits
	checkerTime time.Duration
	ctx         context.Context
	cancel      context.CancelFunc
	free        *semaphore.Weighted
	background  sync.WaitGroup

	mu     sync.Mutex
	opened []interface{ Close() }
}

func newBuilder(ctx context.Context, o Options, limits engine.Limits, checkerTime time.Duration) *builder {
	b := &builder{Options: o, limits: limits, checkerTime: checkerTime, free: semaphore.NewWeighted(int64(o.Jobs))}
	b.ctx, b.cancel = context.WithCancel(ctx)
	return b
}

// load is a [loader].
func (b *builder) load(p Program, o lang.Options) (*executable, error) {
	o = p.buildOptions(o)
	built, err := b.build(p, o)
	if err != nil {
		return nil, err
	}
	cache, _ := b.Cache() // building has opened it
	full := run.Limits{MemoryKB: memoryMB << 10, OutputBytes: max(b.limits.OutputBytes, describe.DefaultOutputBytes), IsUnjudged: true}
	full.CPU = max(minFullTime, b.checkerTime, 2*built.Language.Allowance.Time(b.limits.Time))
	full.Interactor = p.interactor
	short := full
	short.CPU = shortTime
	runners := map[engine.Effort]*run.Runner{engine.FullEffort: run.New(built, full), engine.ShortEffort: run.New(built, short)}
	for _, runner := range runners {
		b.closeLater(runner)
	}
	return &executable{
		subject: mutant.Subject{Cache: cache, Program: built, Build: o, Limits: full},
		runner:  runners[engine.FullEffort],
		run: func(ctx context.Context, call run.Call, effort engine.Effort, mode engine.Mode) (engine.Outcome, error) {
			return runners[effort].Run(ctx, call, mode)
		},
		sanitizer: sync.OnceValue(func() sanitizer { return b.loadSanitizer(p, built.Language, full) }),
	}, nil
}

// loadSanitizer returns nil if the language or the compiler has no sanitizers.
func (b *builder) loadSanitizer(p Program, language *lang.Language, limits run.Limits) sanitizer {
	if !language.IsCOrCpp() {
		return nil
	}
	built, err := b.build(p, p.buildOptions(lang.Options{Sanitize: true}))
	if err != nil {
		return nil
	}
	s := run.NewSanitizer(p.Path, built, limits)
	b.closeLater(s)
	return s.Find
}

func (b *builder) build(p Program, o lang.Options) (*lang.Program, error) {
	cache, err := b.Cache()
	if err != nil {
		return nil, err
	}
	if err := b.free.Acquire(b.ctx, 1); err != nil {
		return nil, err
	}
	defer b.free.Release(1)
	if b.Progress != nil && !o.Sanitize {
		b.Progress(p.Path, i18n.M("building"))
	}
	return cache.BuildFile(b.ctx, p.Path, o)
}

// buildOptions adds what the program itself says of its build.
func (p Program) buildOptions(o lang.Options) lang.Options {
	o.IsJudgeProgram, o.MemoryMB = true, memoryMB
	o.Language, o.Flags, o.Extra, o.Constants = p.Language, p.Flags, p.Extra, p.Constants
	return o
}

// Files returns all that the program is built from, by names in one folder.
func (p Program) Files() (lang.ExtraFiles, error) {
	return lang.FilesOf(p.Path, p.buildOptions(lang.Options{}))
}

func (b *builder) closeLater(opened interface{ Close() }) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.opened = append(b.opened, opened)
}

func (b *builder) close() {
	b.cancel()
	b.background.Wait()
	for _, opened := range b.opened {
		opened.Close()
	}
}

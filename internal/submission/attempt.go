package submission

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/selfcheck"
)

// An attempt is the verification of one submission in one language.
type attempt struct {
	*Session
	report    *Report
	program   *lang.Program
	limit     time.Duration // with the language's allowance
	runner    *run.Runner
	sanitizer *run.Sanitizer
	campaign  *engine.Campaign
	// finding is the failure that the submission is blamed for, if any.
	finding      *engine.Finding
	isDeadlocked bool // so no time limit would have made a difference
	behaviour    behaviour
}

func (s *Session) newAttempt(submission Submission) *attempt {
	report := &Report{Submission: submission, Name: cmp.Or(submission.Name, submission.Path), Notes: slices.Clone(s.notes)}
	if submission.Command != nil {
		report.Name = strings.Join(submission.Command, " ")
	}
	return &attempt{Session: s, report: report}
}

func (a *attempt) close() {
	if a.runner != nil {
		a.runner.Close()
	}
	if a.sanitizer != nil {
		a.sanitizer.Close()
	}
}

func (a *attempt) note(notes ...i18n.Message) { a.report.Notes = append(a.report.Notes, notes...) }

func (a *attempt) progress(doing i18n.Message) {
	if a.Progress != nil {
		a.Progress(a.report.Name, doing)
	}
}

// build builds a source file when a worker is free.
func (s *Session) build(ctx context.Context, path string, o lang.Options) (program *lang.Program, err error) {
	err = s.engine.Workers.Do(ctx, func() (err error) {
		program, err = s.Cache.BuildFile(ctx, path, o)
		return err
	})
	return program, err
}

func (a *attempt) buildOptions(sanitize bool) lang.Options {
	o := a.report.buildOptions(a.Build)
	o.Sanitize = sanitize
	return o
}

func (a *attempt) limits() run.Limits {
	memoryMB := a.program.Language.Allowance.MemoryMB(a.Build.MemoryMB)
	limits := run.Limits{CPU: a.limit, MemoryKB: int64(memoryMB) << 10, OutputBytes: a.outputBytes, Interactor: a.Interactor}
	if !a.Build.Strict {
		limits.CPU *= 2 // machines differ
	}
	return limits
}

// search builds the submission and returns its first failure, if any.
func (a *attempt) search(ctx context.Context) (*engine.Run, error) {
	solver, err := a.prepare(ctx)
	if err != nil {
		return nil, err
	}
	failure, err := a.explore(ctx, solver)
	for failure != nil && a.report.Cases == 1 && a.supplyFile(*failure) {
		failure, err = a.explore(ctx, solver)
	}
	return failure, err
}

func (a *attempt) prepare(ctx context.Context) (solver engine.Solver, err error) {
	a.progress(i18n.M("building"))
	if a.report.Command != nil {
		a.program, err = a.Cache.Command(a.report.Command, a.report.Language, a.Build.Strict)
	} else {
		a.program, err = a.build(ctx, a.report.Path, a.buildOptions(false))
	}
	if err != nil {
		return nil, err
	}
	a.note(a.program.Notes...)
	a.limit = a.program.Language.Allowance.Time(a.TimeLimit)
	if a.Problem.Limits.HasNoAllowance && a.Build.Strict {
		a.limit = a.TimeLimit
	}
	if err := a.decideOnFiles(ctx); err != nil {
		return nil, err
	}
	a.runner = run.New(a.program, a.limits())

	solver = a.runner
	if a.lacksAnswers() {
		solver = a.withSelfChecks(solver)
	}
	return a.withSanitizers(ctx, solver)
}

// lacksAnswers reports whether generated cases are run although nothing can check their outputs.
func (s *Session) lacksAnswers() bool {
	return s.Problem.Oracle.Kind() == engine.Missing && s.canGenerate
}

func (a *attempt) withSelfChecks(solver engine.Solver) engine.Solver {
	solver = selfcheck.Repeated(solver)
	if inputs, canSplit := a.Problem.Inputs.(selfcheck.Splitter); canSplit {
		solver = selfcheck.Separated(solver, inputs)
	}
	return solver
}

func (a *attempt) explore(ctx context.Context, solver engine.Solver) (*engine.Run, error) {
	guide := a.Problem.Inputs.NewGuide(engine.GuideOptions{Seed: a.Seed, Source: a.program.Source, Stored: a.engine.Stored})
	a.campaign = a.engine.NewCampaign(solver, guide)
	a.campaign.Watch = a.progress
	failure, err := a.campaign.Explore(ctx)
	a.report.Cases, a.report.Compared = a.campaign.Cases, a.campaign.Compared.Cases
	a.report.MemoryKB = a.campaign.MemoryKB
	for _, name := range a.campaign.WarmOnly {
		a.note(i18n.M("One run in a reused process failed on %s, and no fresh process did. "+
			"If the program uses randomness or the clock, it may be wrong now and then.", name))
	}
	return failure, err
}

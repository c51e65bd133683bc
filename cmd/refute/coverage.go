package main

import (
	"context"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/cover"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// coverageFlags say what the tests of a user's problem are to catch, for export and audit.
type coverageFlags struct {
	cmd    *cobra.Command
	kill   []string
	budget time.Duration
}

func addCoverageFlags(cmd *cobra.Command) *coverageFlags {
	const defaultBudget = 30 * time.Second
	f := &coverageFlags{cmd: cmd}
	cmd.Flags().StringArrayVar(&f.kill, "kill", nil, "a wrong program that some test should fail, or a folder of them, at `PATH`")
	cmd.Flags().DurationVar(&f.budget, "budget", defaultBudget, "time for making cases and trying mutants, for a problem of your own")
	return f
}

func (f *coverageFlags) check(p *openedProblem) error {
	for _, name := range []string{"kill", "budget"} {
		if p.own == nil && f.cmd.Flags().Changed(name) {
			return errBuiltIn(name, p.Engine().ID)
		}
	}
	return atLeast(f.cmd, "budget", f.budget, 0)
}

// options are for a user's problem that has been built.
func (f *coverageFlags) options(p *openedProblem, session *engine.Session) (cover.Options, error) {
	o := p.coverage(session, f.budget)
	paths := expanded(f.kill)
	for _, solution := range p.folder.Solutions {
		if solution.IsWrong {
			paths = append(paths, solution.Root)
		}
	}
	wrong, skipped, err := submission.Collect(paths, nil, p.solutionAt)
	for _, path := range skipped {
		warn(i18n.M("%s was skipped: its extension names no language", term.Line(path)))
	}
	for _, s := range wrong {
		open := func(ctx context.Context) (engine.Solver, func(), error) { return p.solverOf(ctx, session, s) }
		o.Wrong = append(o.Wrong, cover.Program{Name: s.Path, Open: open})
	}
	return o, err
}

func (p *openedProblem) coverage(session *engine.Session, budget time.Duration) cover.Options {
	report := func(doing i18n.Message) { p.progress.show(p.title(), doing) }
	return cover.Options{Session: session, Budget: budget, Reference: p.own.Reference(), Report: report}
}

func (p *openedProblem) solverOf(ctx context.Context, session *engine.Session, s submission.Submission) (engine.Solver, func(), error) {
	cache, err := p.cache()
	if err != nil {
		return nil, nil, err
	}
	limits := p.Engine().Limits
	o := submission.Options{Problem: p.Engine(), Cache: cache, Interactor: p.Interactor(), TimeLimit: limits.Time}
	o.Build = lang.Options{MemoryMB: limits.MemoryMB, Included: p.folder.Included, AllowsAnyClass: p.folder.AllowsAnyClass}
	return submission.NewSolver(ctx, o, session, s)
}

// newParallelSession is for a command that runs programs side by side, and has no --jobs.
func (p *openedProblem) newParallelSession(o engine.Options) *engine.Session {
	return engine.NewSession(p.Engine(), engine.NewWorkers(runtime.GOMAXPROCS(0)), o)
}

// testsToScore adds chosen tests to those of a problem that has too few to score a class on.
func (v *verifyFlags) testsToScore(ctx context.Context, session *engine.Session) (more []engine.TestCase, err error) {
	p, packaged := v.problem, session.WithoutEnd()
	for _, tc := range session.Stored {
		if tc.Origin == engine.Packaged && tc.Trust == engine.Stated {
			packaged.Stored = append(packaged.Stored, tc)
		}
	}
	own := len(packaged.Stored)
	if own >= p.exportCount || p.Engine().Oracle.Kind() == engine.Missing {
		return nil, nil
	}
	choice, err := cover.Choose(ctx, p.coverage(packaged, v.options.Budget), p.exportCount-own)
	if err != nil {
		return nil, err
	}
	p.progress.line.Clear(func() { warn(choice.Notes...) })
	for i, tc := range choice.Tests[own:] {
		tc.Name = "chosen/" + strconv.Itoa(i+1)
		more = append(more, tc)
	}
	return more, nil
}

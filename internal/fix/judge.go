package fix

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// newJudging returns a session whose stored cases are the failure, before and after shrinking, and the problem's.
func newJudging(session *engine.Session, f *engine.Finding) *engine.Session {
	judging := session.WithoutEnd()
	failures := []engine.TestCase{f.TestCase}
	if f.Original.Case.String() != f.Case.String() {
		failures = append(failures, f.Original.TestCase)
	}
	judging.Stored = slices.Concat(failures, session.Stored)
	return judging
}

// judge returns nil unless an edit passes as a submission would.
func (s *search) judge(ctx context.Context, c *candidate) *found {
	s.report(i18n.M("checking an edit of line %d", c.lines[0]))
	var (
		plain, sanitized *lang.Program
		work             sync.WaitGroup
	)
	// The build with sanitizers is wasted if the edit fails before it is needed, but most pass.
	buildCtx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		work.Wait()
		discard(plain, sanitized)
	}()
	hasSanitizers := s.Program.Language.IsCOrCpp()
	if hasSanitizers {
		work.Go(func() { sanitized = s.buildOnAWorker(buildCtx, c, true) })
	}
	program := c.batch.Program
	if c.batch.Bundle != nil {
		plain = s.buildOnAWorker(ctx, c, false)
		program = plain
	}
	if program == nil {
		return nil
	}
	s.pool.complete(ctx)
	fix := s.runAllCases(ctx, program)
	if fix == nil || !s.hasEnoughCases() {
		return nil
	}
	fix.candidate = c
	work.Wait()
	// A machine may lack the sanitizers, and then no submission is checked with them.
	if isClean := sanitized == nil || s.isClean(ctx, c, sanitized); !isClean || ctx.Err() != nil {
		return nil
	}
	return fix
}

func discard(programs ...*lang.Program) {
	for _, p := range programs {
		if p != nil {
			p.Discard()
		}
	}
}

// buildOnAWorker returns nil if an edit cannot be built.
func (s *search) buildOnAWorker(ctx context.Context, c *candidate, sanitize bool) (program *lang.Program) {
	_ = s.session.Workers.Do(ctx, func() (err error) {
		program, err = s.BuildAlone(ctx, c.Edit, sanitize)
		return err
	})
	return program
}

// runAllCases returns nil if an edited program fails a case. A slow program may not get through
// the pool in its share of the time. It is then judged on the cheaper cases, if those are many.
func (s *search) runAllCases(ctx context.Context, program *lang.Program) *found {
	const shareOfBudget, shareOfTimeLeft, minShareOfCases, ampleCases = 0.4, 0.8, 0.6, 150
	const ampleConversations = 40 // each starts two processes
	runner := run.New(program, s.Limits)
	defer runner.Close()
	limit := min(shareOfBudget*float64(s.budget), shareOfTimeLeft*float64(s.budget-time.Since(s.started)))
	inTime, cancel := context.WithTimeout(ctx, time.Duration(limit))
	defer cancel()
	campaign := s.judging.NewCampaign(s.withShortLimit(runner), s.pool.cheapestFirst())
	failure, err := campaign.Explore(inTime)
	if failure != nil && ctx.Err() == nil {
		s.screen.add(ctx, s.control(), failure.TestCase, s.shortLimit(failure.Case))
	}
	isCutShort := err != nil && inTime.Err() != nil
	enough := max(min(int(minShareOfCases*float64(len(s.pool.cases))), ampleCases), minCases)
	if s.Limits.Interactor != nil {
		enough = min(enough, ampleConversations)
	}
	hasPassedEnough := campaign.Cases-len(s.judging.Stored) >= enough
	if failure != nil || err != nil && (!isCutShort || !hasPassedEnough) {
		return nil
	}
	return &found{cases: campaign.Cases, isCutShort: isCutShort}
}

// shortLimit is ample time for a case, if the program is about as fast on it as on the screen's.
func (s *search) shortLimit(c problem.Case) time.Duration {
	const minTime = 500 * time.Millisecond
	slowest := slices.MaxFunc(s.screen.inOrder(), func(a, b *probe) int { return cmp.Compare(a.limit, b.limit) })
	return min(minTime+slowest.limit+2*timePerByte*time.Duration(len(c.String())), s.Limits.CPU)
}

// withShortLimit does not wait for the judge's limit where an edit has made a loop endless. That
// is taken to be so if the unedited program is quick on the case.
func (s *search) withShortLimit(edited *run.Runner) engine.SolverFunc {
	return func(ctx context.Context, c problem.Case, mode engine.Mode) (engine.Outcome, error) {
		limit := s.shortLimit(c)
		o, err := edited.Run(ctx, run.Call{Stdin: c.String(), CPU: limit}, mode)
		if err != nil || o.Ending != engine.OutOfTime || limit == s.Limits.CPU || s.finding.Verdict == engine.TLE {
			return o, err
		}
		unedited, err := s.unedited.Runner.Run(ctx, run.Call{Stdin: c.String(), CPU: limit / slowdown}, engine.Fresh)
		if err != nil || unedited.Answered() {
			return o, err
		}
		return edited.Solve(ctx, c, mode)
	}
}

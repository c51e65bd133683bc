// Package fix searches for a small edit that makes a wrong program pass every case.
//
// Package edit lists the edits, the likeliest first. They are then tested in stages:
//
//  1. Many edits are built at once, as a batch (batch.go).
//  2. Each is screened on the counterexample and a few cheap cases. Nearly all fail here (screen.go).
//  3. One that survives is built by itself, and judged as a submission is, on the stored cases and
//     a pool of generated ones (judge.go, pool.go). A case that it fails joins the screen.
package fix

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run/lang"
)

const (
	maxFixes = 3
	// minCases is the fewest cases on which a pass means anything, unless the problem has no more.
	minCases = 20
)

// Analyzer searches for at most so long, and sets the finding's Repair. It is for a failure that [AppliesTo] allows.
func Analyzer(session *engine.Session, subject mutant.Subject, budget time.Duration) engine.Analyzer {
	return engine.Analyzer{Analyze: func(ctx context.Context, f *engine.Finding, runner engine.Runner) {
		// The verdict must not depend on the search, which takes apart whatever source a user has.
		defer func() {
			if fault := recover(); fault != nil {
				f.Repair = &engine.Repair{Failure: fmt.Sprint(fault)}
			}
		}()
		editor, err := mutant.NewEditor(subject, len(f.Answer))
		if err != nil {
			return // the file has gone since it was built
		}
		limited, cancel := runner.WithTimeout(ctx, budget)
		defer cancel()
		s := newSearch(session, editor, f, budget, runner.Report)
		defer s.close()
		if repair := s.run(limited); repair.Fixes != nil || ctx.Err() == nil {
			f.Repair = repair
		}
	}}
}

// AppliesTo reports whether a small edit might mend a failure. A program that is slow or takes too
// much memory on a large case needs a better method.
func AppliesTo(program *lang.Program, f *engine.Finding) bool {
	const maxSmallBytes = 2000
	isHang := f.Verdict == engine.TLE && !f.IsDeadlock() && len(f.Case.String()) <= maxSmallBytes
	isMistake := f.Verdict.IsMistake() || f.Verdict == engine.OLE || isHang
	// A single run of an edit cannot show that it agrees with itself.
	contradictsItself := f.Ending == engine.Disproved && f.Conversation == nil
	return isMistake && !contradictsItself && mutant.CanBeEdited(program)
}

// A search is the state of one analysis.
type search struct {
	*mutant.Editor
	session *engine.Session
	finding *engine.Finding
	report  func(doing i18n.Message)
	started time.Time
	budget  time.Duration

	pool   *pool
	screen *screen
	// judging has the cases that an edit must pass before the pool's.
	judging *engine.Session
	// unedited runs the program as it is.
	unedited *mutant.Batch

	queue *queue
	// ready are built and not yet screened, and batches are the builds that are open.
	ready   []*candidate
	batches []*mutant.Batch
	fixes   []found
}

// A found is an edit that has passed so many cases.
type found struct {
	*candidate
	cases int
	// isCutShort is set if there was no time for the largest cases.
	isCutShort bool
}

func newSearch(session *engine.Session, e *mutant.Editor, f *engine.Finding, budget time.Duration, report func(i18n.Message)) *search {
	s := &search{Editor: e, session: session, finding: f, report: report, started: time.Now(), budget: budget}
	s.pool = newPool(session, e.Program.Source, budget)
	s.judging = newJudging(session, f)
	s.screen = &screen{session: session}
	s.unedited = e.BatchOf(e.Program)
	return s
}

func (s *search) close() {
	s.closeBatches()
	s.unedited.Runner.Close()
}

func (s *search) run(ctx context.Context) *engine.Repair {
	s.report(i18n.M("looking for an edit: %d tried", 0))
	s.pool.start(ctx)
	if s.pool.isComplete && !s.hasEnoughCases() {
		return &engine.Repair{HasTooFewCases: true}
	}
	s.queue = newQueue(s.Source, s.Program.Language, s.editsToTry())

	for hasMore := true; hasMore && len(s.fixes) == 0 && ctx.Err() == nil; {
		hasMore = s.step(ctx)
	}
	// Another line may be the one that the author would rather change.
	const minExtraTime, shareOfTime = 150 * time.Millisecond, 4
	deadline := time.Now().Add(max(time.Since(s.started)/shareOfTime, minExtraTime))
	for len(s.fixes) > 0 && len(s.fixes) < maxFixes && len(s.ready) > 0 && time.Now().Before(deadline) && ctx.Err() == nil {
		soon, cancel := context.WithDeadline(ctx, deadline)
		survivors := s.screenReady(soon)
		cancel()
		s.judgeAll(ctx, survivors)
	}
	return s.repair(ctx.Err() == nil)
}

func (s *search) editsToTry() []edit.Edit {
	hints := edit.Hints{Input: s.finding.Case.String(), Expected: s.finding.Answer, Got: s.finding.Output}
	for _, tc := range s.pool.cases {
		hints.Answers = append(hints.Answers, tc.Answer)
	}
	return s.Edits(hints)
}

// step screens edits until one survives, and judges it. It returns false if there is nothing left to do.
func (s *search) step(ctx context.Context) bool {
	if len(s.ready) == 0 {
		s.closeBatches()
		edits := s.queue.next(s.Program.Language.BundlesAtOnce(s.session.Workers.Count()))
		if edits == nil {
			return false
		}
		s.buildAll(ctx, edits)
		return true
	}
	s.judgeAll(ctx, s.screenReady(ctx))
	return !s.pool.isComplete || s.hasEnoughCases()
}

func (s *search) judgeAll(ctx context.Context, survivors []*candidate) {
	for _, survivor := range survivors {
		// The screen may have gained a case since, from judging another edit.
		if len(s.fixes) == maxFixes || s.isOnAFixedLine(survivor) || !s.passesScreen(ctx, survivor) {
			continue
		}
		if fix := s.judge(ctx, survivor); fix != nil {
			s.fixes = append(s.fixes, *fix)
		}
	}
}

func (s *search) isOnAFixedLine(c *candidate) bool {
	return slices.ContainsFunc(s.fixes, func(f found) bool {
		return slices.ContainsFunc(c.lines, func(line int) bool { return slices.Contains(f.lines, line) })
	})
}

// hasEnoughCases reports whether passing the cases would mean anything.
func (s *search) hasEnoughCases() bool {
	return s.pool.hasAllInputs || s.pool.answered+len(s.session.Stored) >= minCases
}

func (s *search) repair(isInTime bool) *engine.Repair {
	r := &engine.Repair{Tried: s.queue.tried(), HasTriedAll: isInTime, HasTooFewCases: s.pool.isComplete && !s.hasEnoughCases()}
	slices.SortStableFunc(s.fixes, func(a, b found) int { return cmp.Compare(a.Cost, b.Cost) })
	for _, f := range s.fixes {
		described := s.Describe(f.Edit)
		described.Cases, described.SkipsLargest = f.cases, f.isCutShort
		r.Fixes = append(r.Fixes, described)
	}
	return r
}

// Package submission verifies source files and commands with the engine. It adds what only
// those need: building, files that a program opens, PyPy, sanitizers and advice.
package submission

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/problem"
)

// Options hold for every submission of a run.
type Options struct {
	engine.Options
	Problem *engine.Problem
	Jobs    int
	Cache   *lang.Cache
	// Interactor is nil unless the problem is interactive.
	Interactor run.Interactor
	// Tests are the paths that the user has named, and LoadTests loads the problem's own.
	Tests     []string
	LoadTests func(context.Context, *engine.Session) (store.Loaded, error)
	Saved     store.Saved
	// Limitations are the parts of the problem that are not obeyed.
	Limitations []engine.Limitation
	// KnowsLayout is set if the checker minds white space just as the problem's judge does.
	KnowsLayout bool
	// AnswerIsOneNumber allows more exact advice about an output.
	AnswerIsOneNumber bool
	// ScoresAll runs every stored case, also after a failure.
	ScoresAll bool
	// First, if not nil, is a case to run before all others, as from an earlier version of the problem.
	First problem.Case
	// MoreToScore, if not nil, returns further cases to store, given a session that has the others.
	MoreToScore func(context.Context, *engine.Session) ([]engine.TestCase, error)
	// Suggest, if not nil, returns the user's command line for another problem or language.
	Suggest func(s Submission, problemID string) string
	// ProblemNotes, if not nil, returns what every report should say of the problem by now.
	ProblemNotes func() []i18n.Message

	// FixBudget is the time for the search for an edit. There is no search if it is 0.
	FixBudget time.Duration
	// HidesEdits is for a user who wants to be told only which line to change.
	HidesEdits bool
	// BeforeFixing, if not nil, gets a report that is complete but for its Repair, before that is searched for.
	BeforeFixing func(*Report)

	TimeLimit time.Duration // before the language's allowance
	Build     lang.Options

	// Progress, if not nil, is told what is happening to a submission. It is
	// called from several goroutines.
	Progress func(submission string, doing i18n.Message)
}

// A Submission is a source file or a command.
type Submission struct {
	Path     string
	Language *lang.Language // nil goes by the extension or the command
	Command  []string
	// These are as in [lang.Options]. A problem's folder has them for its own programs.
	Flags     *string
	Constants *strings.Replacer
	Linked    []string
	Extra     lang.ExtraFiles

	// Name, if not "", is what the report calls it. Err is why there is nothing to run.
	Name string
	Err  error
	// A student may have other programs to try if it fails.
	others         []Submission
	isOneOfSeveral bool
}

// buildOptions adds what is the submission's own to the options of the command line.
func (s Submission) buildOptions(o lang.Options) lang.Options {
	o.Language, o.Flags = cmp.Or(s.Language, lang.OfFile(s.Path)), cmp.Or(o.Flags, s.Flags)
	o.Constants, o.Linked, o.Extra = s.Constants, s.Linked, s.Extra
	return o
}

// A Session verifies submissions.
type Session struct {
	Options
	engine *engine.Session
	notes  []i18n.Message // for every report
	// scorable returns the stored cases that earn points.
	scorable func() ([]engine.TestCase, error)
	// commonCases returns those on which submissions are compared with one another.
	commonCases func() []engine.TestCase
	// outputBytes is the problem's limit, or more if a stored answer needs that.
	outputBytes int64
	canGenerate bool
	// groups is nil unless there are several submissions.
	groups *groups
}

func (s *Session) suggest(submission Submission, problemID string) string {
	if s.Suggest == nil {
		return "refute verify " + problemID
	}
	return s.Suggest(submission, problemID)
}

// BuildAhead puts a build of a submission in the cache, so that it need not wait for the
// problem's own programs or for a failure. What goes wrong is reported when it is verified.
func BuildAhead(ctx context.Context, cache *lang.Cache, s Submission, o lang.Options, sanitize bool) {
	o = s.buildOptions(o)
	o.Sanitize = sanitize
	if s.Command == nil && o.Language != nil && (!sanitize || o.Language.IsCOrCpp()) {
		_, _ = cache.BuildFile(ctx, s.Path, o)
	}
}

// VerifyAll calls done with each submission's report, in order. Several are
// verified at once if there are jobs to spare. When ctx is done, each report says
// what is known.
func (s *Session) VerifyAll(ctx context.Context, submissions []Submission, done func(*Report)) {
	var (
		group     errgroup.Group
		mu        sync.Mutex
		reports   = make([]*Report, len(submissions))
		delivered int
	)
	if len(submissions) > 1 {
		s.engine.ShareAnswers()
		s.groups = &groups{}
	}
	group.SetLimit(s.Jobs)
	for i, submission := range submissions {
		group.Go(func() error {
			report := s.verifyBest(ctx, submission)
			mu.Lock()
			defer mu.Unlock()
			reports[i] = report
			for delivered < len(reports) && reports[delivered] != nil {
				s.groups.add(ctx, reports[delivered])
				done(reports[delivered])
				delivered++
			}
			return nil
		})
	}
	_ = group.Wait() // errors are in the reports
}

// verifyBest passes a student who has several programs if any one of them passes.
func (s *Session) verifyBest(ctx context.Context, submission Submission) *Report {
	best := s.verify(ctx, submission)
	for _, other := range submission.others {
		if best.Verdict == engine.AC {
			break
		}
		if report := s.verify(ctx, other); report.Verdict == engine.AC {
			best = report
		}
	}
	if submission.Err != nil && best.Err == nil {
		best.Notes = append(best.Notes, i18n.M("Another file could not be used: %v", submission.Err))
	}
	if best.isOneOfSeveral {
		note := i18n.M("There are several programs. This is the verdict on %s.", filepath.Base(best.Path))
		best.Notes = append(best.Notes, note)
	}
	return best
}

func (s *Session) verify(ctx context.Context, submission Submission) *Report {
	if submission.Err != nil {
		return &Report{Submission: submission, Name: submission.Name, Err: submission.Err}
	}
	a := s.newAttempt(submission)
	defer a.close()
	failure, err := a.search(ctx)
	timedOut := failure != nil && failure.Verdict == engine.TLE && !failure.IsDeadlock()
	if timedOut && a.program.Language.Faster != "" && submission.Command == nil {
		if report := s.retryFaster(ctx, a); report != nil {
			return report
		}
	}
	return a.conclude(ctx, failure, err)
}

// retryFaster verifies a slow program again under another implementation of its
// language, as its author could have chosen on a judge. It returns nil if the
// first verdict stands.
func (s *Session) retryFaster(ctx context.Context, slow *attempt) *Report {
	faster, _ := lang.Named(slow.program.Language.Faster) // the table names its own rows
	again := slow.report.Submission
	again.Language = faster
	_, missing := faster.Tool("")
	if missing != nil || s.Build.Strict || s.Build.Compiler != "" {
		command := s.suggest(again, s.Problem.ID)
		slow.note(i18n.M("%s is often several times faster. With it installed, try: %s", faster.Name, command))
		return nil
	}
	a := s.newAttempt(again)
	defer a.close()
	failure, err := a.search(ctx)
	if err != nil || failure != nil && failure.Verdict != engine.WA {
		slow.note(i18n.M("It does not pass under %s either.", faster.Name))
		return nil
	}
	a.note(i18n.M("It is too slow under %s, so this is the verdict under %s.", slow.program.Language.Name, faster.Name))
	return a.conclude(ctx, failure, nil)
}

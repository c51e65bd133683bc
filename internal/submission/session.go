// Package submission puts source files and commands before the engine. It adds what
// only those need: building, file habits, PyPy, sanitizers and advice.
package submission

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// Options hold for every submission of a run.
type Options struct {
	engine.Options
	Problem *engine.Problem
	Jobs    int
	Tests   []string
	Cache   *lang.Cache
	// ScoresAll runs every stored case, also after a failure.
	ScoresAll bool
	// Suggest, if not nil, returns the user's command line for another problem or language.
	Suggest func(s Submission, problemID string) string
	// ProblemNotes, if not nil, returns what every report should say of the problem by now.
	ProblemNotes func() []i18n.Message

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

	// Name, if not "", is what the report calls it. Err is why there is nothing to run.
	Name string
	Err  error
	// A student may have further sources of the program, and other programs to try if it fails.
	linked         []string
	others         []Submission
	isOneOfSeveral bool
}

// A Session verifies submissions.
type Session struct {
	Options
	engine *engine.Session
	notes  []i18n.Message // for every report
	saved  []string       // the paths of the counterexamples that are run
}

// NewSession reads the stored cases, once: what one submission saves does not
// change another's report.
func NewSession(ctx context.Context, o Options) (s *Session, err error) {
	s = &Session{Options: o, engine: engine.NewSession(o.Problem, engine.NewWorkers(o.Jobs), o.Options)}
	saved, faulty, err := s.engine.LoadSaved(ctx)
	if err != nil {
		s.notes = append(s.notes, i18n.M("The saved counterexamples could not be read: %v", err))
	}
	for _, e := range saved {
		s.saved = append(s.saved, e.Name)
	}
	// A user's samples test the reference, and the saved cases rest on that.
	testsComeFirst := o.Problem.IsUsers()
	if !testsComeFirst {
		s.store(saved, faulty)
	}
	for _, path := range o.Tests {
		if err := s.loadTests(ctx, path); err != nil {
			return nil, err
		}
	}
	if passedOver := s.engine.PassedOver; passedOver != nil {
		s.notes = append(s.notes, testset.PassedOverNote(passedOver))
	}
	own, unusable, err := s.engine.LoadTests(ctx)
	if err != nil {
		return nil, err
	}
	if testsComeFirst {
		s.store(saved, faulty)
	}
	s.store(own, unusable)
	s.noteMisfits(own)
	if o.Problem.IsUsers() && o.Problem.NewGuide == nil && len(s.engine.Stored) == 0 {
		return nil, i18n.Errorf("there is no case to run: the problem has no test, no generator and no description " +
			"(give --tests, --generator or --input)")
	}
	s.engine.AddSuite()
	s.engine.PutCostlyLast()
	return s, nil
}

// loadTests is strict about invalid files, since the user has asked for these.
func (s *Session) loadTests(ctx context.Context, path string) error {
	cases, faulty, err := s.engine.Load(ctx, path)
	if err != nil {
		return err
	}
	for _, f := range faulty {
		if !f.WrongAnswer {
			return f
		}
	}
	if len(cases) == 0 {
		return i18n.Errorf("%s: found no case (files are called NAME.in)", path)
	}
	s.store(cases, faulty)
	s.noteMisfits(cases)
	return nil
}

func (s *Session) noteMisfits(cases []engine.TestCase) {
	const maxNotes = 3
	misfits := 0
	for _, e := range cases {
		if err := e.Case.Validate(); err != nil {
			misfits++
			if misfits <= maxNotes {
				s.notes = append(s.notes, i18n.M("This does not fit the description, and was run all the same: %v", err))
			}
		}
	}
	if misfits > maxNotes {
		s.notes = append(s.notes, i18n.M("%d more cases do not fit the description.", misfits-maxNotes))
	}
}

func (s *Session) store(cases []engine.TestCase, faulty []*engine.FileError) {
	s.engine.Stored = append(s.engine.Stored, cases...)
	for _, f := range faulty {
		s.notes = append(s.notes, i18n.M("Not used: %v", f))
	}
}

func (s *Session) suggest(submission Submission, problemID string) string {
	if s.Suggest == nil {
		return "refute verify " + problemID
	}
	return s.Suggest(submission, problemID)
}

// BuildAhead puts a submission's builds in the cache, so that they need not wait for the
// problem's own programs or for a failure. What goes wrong is reported when it is verified.
func BuildAhead(ctx context.Context, cache *lang.Cache, s Submission, o lang.Options) {
	o.Language = cmp.Or(s.Language, lang.OfFile(s.Path))
	if s.Command != nil || o.Language == nil {
		return
	}
	plain, sanitized := o, o
	plain.Sanitize, sanitized.Sanitize = false, true
	var builds sync.WaitGroup
	builds.Go(func() { _, _ = cache.BuildFile(ctx, s.Path, plain) })
	if o.Language.IsCOrCpp() {
		builds.Go(func() { _, _ = cache.BuildFile(ctx, s.Path, sanitized) })
	}
	builds.Wait()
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
	}
	group.SetLimit(s.Jobs)
	for i, submission := range submissions {
		group.Go(func() error {
			report := s.verifyBest(ctx, submission)
			mu.Lock()
			defer mu.Unlock()
			reports[i] = report
			for delivered < len(reports) && reports[delivered] != nil {
				done(reports[delivered])
				delivered++
			}
			return nil
		})
	}
	_ = group.Wait() // errors are in the reports
}

// verifyBest gives a student who has several programs the benefit of the doubt.
func (s *Session) verifyBest(ctx context.Context, submission Submission) *Report {
	if submission.Err != nil {
		return &Report{Submission: submission, Name: submission.Name, Err: submission.Err}
	}
	best := s.verify(ctx, submission)
	for _, other := range submission.others {
		if best.Verdict == engine.AC {
			break
		}
		if report := s.verify(ctx, other); report.Verdict == engine.AC {
			best = report
		}
	}
	if submission.isOneOfSeveral {
		note := i18n.M("There are several programs. This is the verdict on %s.", filepath.Base(best.Path))
		best.Notes = append(best.Notes, note)
	}
	return best
}

func (s *Session) verify(ctx context.Context, submission Submission) *Report {
	a := s.newAttempt(submission)
	defer a.close()
	failure, err := a.search(ctx)
	timedOut := failure != nil && failure.Verdict == engine.TLE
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

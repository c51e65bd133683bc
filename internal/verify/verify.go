// Package verify looks for a case that a submission fails, and makes the most of
// it: confirms it, names the fault, shrinks it and saves it.
package verify

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/internal/lang"
	"github.com/refute/refute/oracle"
)

// Options hold for every submission of a run.
type Options struct {
	Problem *oracle.Problem
	Seed    uint64
	Budget  time.Duration // for generated cases, if Count is negative
	Count   int
	Jobs    int
	Tests   []string
	SaveDir string // empty saves nothing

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
}

// A Report is all that was found out about a submission.
type Report struct {
	Submission
	Name string
	// Err is why there is no verdict.
	Err     error
	Verdict judge.Verdict
	Message string // from the compiler or the crash
	Cases   int
	// CPU and MemoryKB are those of the counterexample, or else the highest.
	CPU            time.Duration
	MemoryKB       int64
	Slowest        string // the name of the slowest case
	Counterexample *Counterexample
	Diagnosis      *oracle.Diagnosis
	Notes          []i18n.Message
}

// A Counterexample is a case that a fresh process failed.
type Counterexample struct {
	oracle.Example
	Actual string
	Path   string // where it was saved, if it was
}

// A Session verifies submissions. It must be closed.
type Session struct {
	Options
	cache   *lang.Cache
	machine *judge.Machine
	stored  []oracle.Example // run before the generated cases
	notes   []i18n.Message
}

// NewSession reads the stored cases, once: what one submission saves does not
// change another's report.
func NewSession(o Options) (*Session, error) {
	s := &Session{Options: o, machine: judge.NewMachine(o.Jobs)}
	if o.SaveDir != "" {
		err := s.load(filepath.Join(o.SaveDir, o.Problem.ID), false)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			s.notes = append(s.notes, i18n.M("The saved counterexamples could not be read: %v", err))
		}
	}
	for _, path := range o.Tests {
		if err := s.load(path, true); err != nil {
			return nil, err
		}
	}
	for _, e := range o.Problem.Suite() {
		e.Name = "suite/" + e.Name
		s.stored = append(s.stored, e)
	}
	var err error
	s.cache, err = lang.OpenCache()
	return s, err
}

func (s *Session) load(path string, required bool) error {
	cases, faulty, err := s.Problem.Load(path)
	for _, f := range faulty {
		if required && !f.WrongAnswer {
			return f
		}
		s.notes = append(s.notes, i18n.M("Not used: %v", f))
	}
	if err == nil && required && len(cases) == 0 {
		return errors.New(path + ": found no case (files are called NAME.in)")
	}
	s.stored = append(s.stored, cases...)
	return err
}

// Close releases the build cache.
func (s *Session) Close() { s.cache.Close() }

// VerifyAll calls done with each submission's report, in order. Several are
// verified at once if there are jobs to spare. When ctx is done, each report says
// what is known.
func (s *Session) VerifyAll(ctx context.Context, submissions []Submission, done func(*Report)) {
	var (
		group   errgroup.Group
		mu      sync.Mutex
		reports = make([]*Report, len(submissions))
		next    int
	)
	group.SetLimit(s.Jobs)
	for i, submission := range submissions {
		group.Go(func() error {
			report := s.verify(ctx, submission)
			mu.Lock()
			defer mu.Unlock()
			for reports[i] = report; next < len(reports) && reports[next] != nil; next++ {
				done(reports[next])
			}
			return nil
		})
	}
	_ = group.Wait() // errors are in the reports
}

func (s *Session) verify(ctx context.Context, submission Submission) *Report {
	t := s.newTrial(submission)
	defer t.close()
	failed, err := t.search(ctx)
	if failed != nil && failed.Verdict == judge.TLE && t.program.Language.Faster != "" && submission.Command == nil {
		if report := s.retryFaster(ctx, t); report != nil {
			return report
		}
	}
	return t.conclude(ctx, failed, err)
}

// retryFaster verifies a slow program again under another implementation of its
// language, as its author could have chosen on a judge. It returns nil if the
// first verdict stands.
func (s *Session) retryFaster(ctx context.Context, slow *trial) *Report {
	submission, first := slow.report.Submission, slow.program.Language
	submission.Language, _ = lang.Named(first.Faster)
	if _, err := submission.Language.Tool(""); err != nil || s.Build.Strict || s.Build.Compiler != "" {
		slow.note(i18n.M("%s is often several times faster; with it installed, try --lang %s.", submission.Language.Name, submission.Language.ID))
		return nil
	}
	t := s.newTrial(submission)
	defer t.close()
	failed, err := t.search(ctx)
	if err != nil || failed != nil && failed.Verdict != judge.WA {
		slow.note(i18n.M("It does not pass under %s either.", submission.Language.Name))
		return nil
	}
	t.note(i18n.M("It is too slow under %s, so this is the verdict under %s.", first.Name, submission.Language.Name))
	return t.conclude(ctx, failed, nil)
}

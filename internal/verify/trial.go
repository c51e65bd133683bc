package verify

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/internal/lang"
	"github.com/refute/refute/oracle"
)

// ErrInterrupted is the error of a submission that was not judged to the end.
var ErrInterrupted = errors.New("interrupted before a verdict")

// A trial is the verification of one submission in one language.
type trial struct {
	*Session
	report    *Report
	program   *lang.Program
	limit     time.Duration // with the language's allowance
	judge     *judge.Judge
	sanitizer *judge.Judge
	unsteady  bool // it has given two answers to one input

	mu      sync.Mutex
	known   map[string]judge.Outcome // of the stored cases, by input
	slowest [2]run                   // of the fresh runs, and of the warm ones
}

// A run is a case and how it went.
type run struct {
	oracle.Example
	judge.Outcome
}

func (s *Session) newTrial(submission Submission) *trial {
	report := &Report{Submission: submission, Name: submission.Path, Notes: slices.Clone(s.notes)}
	if submission.Command != nil {
		report.Name = strings.Join(submission.Command, " ")
	}
	return &trial{Session: s, report: report, known: map[string]judge.Outcome{}}
}

func (t *trial) close() {
	for _, j := range []*judge.Judge{t.judge, t.sanitizer} {
		if j != nil {
			j.Close()
		}
	}
}

func (t *trial) note(notes ...i18n.Message) { t.report.Notes = append(t.report.Notes, notes...) }

func (t *trial) progress(doing i18n.Message) {
	if t.Progress != nil {
		t.Progress(t.report.Name, doing)
	}
}

func (t *trial) build(ctx context.Context, sanitize bool) (program *lang.Program, err error) {
	if t.report.Command != nil {
		return t.cache.Command(t.report.Command, t.report.Language, t.Build.Strict)
	}
	options := t.Build
	options.Language, options.Sanitize = t.report.Language, sanitize
	_, err = t.machine.Do(ctx, false, func() (err error) {
		program, err = t.cache.Build(ctx, t.report.Path, options)
		return err
	})
	return program, err
}

func (t *trial) limits() judge.Limits {
	limits := judge.Limits{CPU: t.limit, MemoryKB: int64(t.program.Language.Allowance.MemoryMB(t.Build.MemoryMB)) << 10}
	if !t.Build.Strict {
		limits.CPU *= 2 // machines differ
	}
	return limits
}

// search builds the submission and returns its first failure, if any.
func (t *trial) search(ctx context.Context) (failed *run, err error) {
	t.progress(i18n.M("building"))
	if t.program, err = t.build(ctx, false); err != nil {
		return nil, err
	}
	t.note(t.program.Notes...)
	t.limit = t.program.Language.Allowance.Time(t.TimeLimit)
	if err := t.settleFiles(ctx); err != nil {
		return nil, err
	}
	t.judge = judge.New(t.program, t.limits(), t.machine)
	if t.Build.Sanitize && !t.canSanitize() {
		t.note(i18n.M("--sanitize works on C and C++ source only, and was ignored."))
	} else if t.Build.Sanitize {
		if err := t.startSanitizer(ctx); err != nil {
			return nil, err
		}
	}
	return t.explore(ctx)
}

func (t *trial) run(ctx context.Context, e oracle.Example, mode judge.Mode) (run, error) {
	o, err := t.judge.Run(ctx, e.Case.String(), strconv.Itoa(e.Answer), mode)
	if err == nil && o.Verdict == judge.AC && t.Build.Sanitize && t.sanitizer != nil {
		var found string
		if found, err = t.sanitize(ctx, e); found != "" {
			o.Verdict, o.Message = judge.RE, found
		}
	}
	return run{e, o}, err
}

// conclude turns the result of search into the report.
func (t *trial) conclude(ctx context.Context, failed *run, err error) *Report {
	r := t.report
	if compile, ok := errors.AsType[*lang.CompileError](err); ok {
		r.Verdict, r.Message = judge.CE, compile.Message
		return r
	}
	switch {
	case failed != nil:
		err = t.refute(ctx, *failed)
	case err == nil:
		err = t.accept(ctx)
	}
	if err != nil {
		r.Verdict, r.Counterexample, r.Err = "", nil, err
		if ctx.Err() != nil {
			r.Err = ErrInterrupted
		}
		return r
	}
	t.noteContainment()
	return r
}

// accept reports the slowest case by a fresh run, alone if its time matters.
func (t *trial) accept(ctx context.Context) error {
	slowest := t.slowest[0]
	for i, candidate := range t.slowest {
		if candidate.Case == nil || candidate.Fresh && candidate.CPU < t.limit/2 {
			continue
		}
		again, err := t.run(ctx, candidate.Example, judge.Alone)
		if err != nil {
			return err
		}
		if again.Verdict != judge.AC {
			return t.refute(ctx, again)
		}
		if i == 0 || again.CPU > slowest.CPU {
			slowest = again
		}
	}
	t.report.Verdict, t.report.CPU, t.report.Slowest = judge.AC, slowest.CPU, slowest.Name
	if slowest.CPU > t.limit {
		t.note(i18n.M("The slowest case took %d ms, over the limit of %d ms. Machines differ, so it passes here; a judge may say TLE.",
			slowest.CPU.Milliseconds(), t.limit.Milliseconds()))
	}
	return nil
}

func (t *trial) noteContainment() {
	c := t.judge.Capabilities()
	if c == nil {
		return
	}
	if !c.Writes {
		t.note(i18n.M("On this machine the program was not kept from writing outside its scratch folder."))
	}
	if !c.Network {
		t.note(i18n.M("On this machine the program was not kept from using the network."))
	}
	if !c.Processes {
		t.note(i18n.M("On this machine a child process that detaches itself can outlive the run."))
	}
}

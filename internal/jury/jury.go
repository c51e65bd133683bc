// Package jury makes a problem of a user's own programs: references, a validator and a
// checker. They are built, cached and confined as submissions are, and trusted no
// further than need be: a fault of theirs never becomes a submission's verdict.
package jury

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A Spec says what a problem is made of. Any of its programs may be missing.
type Spec struct {
	// ID is also the folder that its counterexamples are saved in.
	ID, Name string
	Inputs   *describe.Inputs

	References []Source
	Validators []Source
	Checker    *Source
}

// A Source is a program's source file.
type Source struct{ Path string }

// A Jury is a problem whose programs are built. It must be closed.
type Jury struct {
	Problem *engine.Problem
	// Notes are for every report on the problem.
	Notes []i18n.Message

	spec       Spec
	references []*reference
	validators []*member
	checker    *member

	workshop *workshop
}

// Options say how to build.
type Options struct {
	Cache *lang.Cache
	Jobs  int
	// Progress, if not nil, is told what is being built, from several goroutines.
	Progress func(path string, doing i18n.Message)
}

// A workshop builds programs side by side, and knows all that must be closed. Its
// builds take none of the engine's workers, since a run that holds one may wait for them.
type workshop struct {
	Options
	ctx        context.Context
	cancel     context.CancelFunc
	free       *semaphore.Weighted
	background sync.WaitGroup

	mu     sync.Mutex
	opened []interface{ Close() }
}

// Open builds the programs of a problem.
func Open(ctx context.Context, spec Spec, o Options) (*Jury, error) {
	w := &workshop{Options: o, free: semaphore.NewWeighted(int64(o.Jobs))}
	w.ctx, w.cancel = context.WithCancel(ctx)
	j := &Jury{Problem: spec.Inputs.Problem(spec.ID), spec: spec, workshop: w}
	j.Problem.Name = spec.Name
	if err := j.build(); err != nil {
		j.Close()
		return nil, err
	}
	j.seat()
	return j, nil
}

func (j *Jury) build() error {
	var builds errgroup.Group
	for _, source := range j.spec.References {
		r := j.newReference(source)
		j.references = append(j.references, r)
		builds.Go(r.ready)
	}
	for _, source := range j.spec.Validators {
		v := j.newMember("validator", source)
		j.validators = append(j.validators, v)
		builds.Go(v.ready)
	}
	if j.spec.Checker != nil {
		j.checker = j.newMember("checker", *j.spec.Checker)
		builds.Go(j.checker.ready)
	}
	return builds.Wait()
}

// slowAnswer is from when a reference's time for a case is too long to spend on many.
const slowAnswer = 150 * time.Millisecond

// seat gives each program its part in the problem.
func (j *Jury) seat() {
	p := j.Problem
	if j.checker != nil {
		p.Checker, p.SameToken = j.newChecker(), nil
	}
	if p.Checker == nil {
		p.Checker = acceptAll // answers are still wanted, to print or to export
	}
	if j.validators != nil {
		p.Admit, p.Caveat = j.admit, nil
	}
	if j.references != nil {
		p.ReferenceName = j.references[0].Path
		p.Reference, p.Hurried, p.Vet = j.answers(patient), j.answers(hurried), j.vet
	}
	d := j.spec.Inputs.Description
	if d == nil {
		return
	}
	for _, warning := range d.Warnings {
		j.Notes = append(j.Notes, i18n.M("About the description: %v", warning))
	}
	p.NewGuide = func(seed uint64, source string, given []engine.Example) engine.Guide {
		sources := []string{source}
		for _, r := range j.references {
			sources = append(sources, r.source())
		}
		return j.spec.Inputs.NewGuide(describe.GuideOptions{Seed: seed, Sources: sources, Given: given, Slow: slowAnswer})
	}
}

// PrepareToJudge says what the problem lacks to judge submissions, and otherwise gets
// ready for their failures.
func (j *Jury) PrepareToJudge() error {
	if j.Problem.SameToken == nil && j.checker == nil {
		return errors.New("the description says `output any`, so outputs can be judged only with a --checker")
	}
	if j.workshop.Jobs > 1 && j.references != nil {
		j.workshop.background.Go(func() { j.references[0].sanitizer() })
	}
	return nil
}

// Inputs are the problem's.
func (j *Jury) Inputs() *describe.Inputs { return j.spec.Inputs }

// Close ends the programs. No run may be under way.
func (j *Jury) Close() {
	w := j.workshop
	w.cancel()
	w.background.Wait()
	for _, opened := range w.opened {
		opened.Close()
	}
}

func (w *workshop) build(source Source, doing i18n.Message, o lang.Options) (*lang.Program, error) {
	if err := w.free.Acquire(w.ctx, 1); err != nil {
		return nil, err
	}
	defer w.free.Release(1)
	if w.Progress != nil && !o.Sanitize {
		w.Progress(source.Path, doing)
	}
	o.OfJury, o.MemoryMB = true, memoryMB
	return w.Cache.Build(w.ctx, source.Path, o)
}

func (w *workshop) closeLater(opened interface{ Close() }) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.opened = append(w.opened, opened)
}

// Package jury makes a problem of a user's own programs: references, generators,
// validators and a checker. They are built, cached and confined as submissions are, and trusted no
// further than need be: a fault of theirs never becomes a submission's verdict.
package custom

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// A Spec says what a problem is made of. Any of its programs may be missing.
type Spec struct {
	// ID is also the folder that its counterexamples are saved in.
	ID, Name string
	Inputs   *describe.Inputs
	// The limits replace the description's if they are not zero, and the tolerance its default.
	TimeLimit time.Duration
	MemoryMB  int
	Tolerance *describe.Tolerance

	// References all answer every case. If there is none, the first of the Candidates
	// that builds does, and the next is asked before a wrong answer counts.
	References, Candidates []Program
	Generators, Validators []Program
	Checker                *Program
	// HasUnusedValidator is set if the Validators do not check all that must hold, and
	// LacksChecker if there are several right outputs and nothing to tell them by.
	HasUnusedValidator, LacksChecker bool

	Tests []Test
	// Notes say what of a folder cannot be used.
	Notes []i18n.Message
}

// A Program is a program's source file.
type Program struct {
	Path string
	// IsFound is set for a program that the user did not name, but a folder has. What it
	// gets wrong is passed over with a note, if the rest can do without it.
	IsFound bool
	// IsKattis is set for a checker that follows Kattis's convention and not testlib's.
	IsKattis bool
	Args     []string
	// Linked and Constants are as in [lang.Options].
	Linked    []string
	Constants *strings.Replacer
}

// A Test is a file, or a program that prints one case, or else the empty input.
type Test struct {
	Path       string
	Maker      *Program
	AnswerPath string
}

// A Jury is a problem whose programs are built. It must be closed.
type Jury struct {
	Problem *engine.Problem

	spec       Spec
	references []*reference
	// spare returns another reference, or nil.
	spare      func() *reference
	generators []*generator
	validators []*validator
	checker    *member
	workshop   *workshop
	// hasPrinted is set once a reference has given an answer that is not empty.
	hasPrinted atomic.Bool

	mu    sync.Mutex
	notes []i18n.Message
	// made are the first cases of the generators, and the tests that programs print.
	made []problem.Case
}

// Options say how to build.
type Options struct {
	Cache *lang.Cache
	Jobs  int
	// Progress, if not nil, is told what is being built, from several goroutines.
	Progress func(path string, doing i18n.Message)
}

// Open builds the programs of a problem, side by side. A folder's validators are built
// only when they are needed.
func Open(ctx context.Context, spec Spec, o Options) (*Jury, error) {
	j := &Jury{Problem: spec.Problem(), spec: spec, workshop: newWorkshop(ctx, o), notes: slices.Clone(spec.Notes)}
	if err := j.build(); err != nil {
		j.Close()
		return nil, err
	}
	j.seat()
	return j, nil
}

// Problem returns what is known of the problem before any program is built.
func (spec Spec) Problem() *engine.Problem {
	p := spec.Inputs.Problem(spec.ID)
	p.Name, p.TimeLimit, p.MemoryMB = spec.Name, cmp.Or(spec.TimeLimit, p.TimeLimit), cmp.Or(spec.MemoryMB, p.MemoryMB)
	d := spec.Inputs.Description
	if saysHowToCompare := d != nil && d.Output != (syntax.Output{}); spec.Tolerance != nil && !saysHowToCompare {
		p.SameToken, p.Checker = spec.Tolerance.SameToken, engine.ByTokens(spec.Tolerance.SameToken)
	}
	return p
}

func (j *Jury) build() error {
	var builds errgroup.Group
	for _, source := range j.spec.Generators {
		g := &generator{member: j.newMember("generator", source)}
		j.generators = append(j.generators, g)
		builds.Go(func() error { return j.unlessFound(g.member, g.ready()) })
	}
	for _, source := range j.spec.References {
		r := j.newReference(source)
		j.references = append(j.references, r)
		builds.Go(r.ready)
	}
	j.spare = func() *reference { return nil }
	if j.references == nil && j.spec.Candidates != nil {
		builds.Go(j.chooseReference)
	}
	if j.spec.Checker != nil {
		j.checker = j.newMember("checker", *j.spec.Checker)
		builds.Go(j.checker.ready)
	}
	for _, source := range j.spec.Validators {
		v := j.newValidator(source)
		j.validators = append(j.validators, v)
		if checksEveryCase := !source.IsFound || j.spec.Inputs.Description != nil; checksEveryCase {
			builds.Go(func() error { return j.unlessFound(v.member, v.ready()) })
		}
	}
	err := builds.Wait()
	if err == nil {
		j.generators = slices.DeleteFunc(j.generators, func(g *generator) bool { return g.ready() != nil })
	}
	return cmp.Or(err, j.workshop.ctx.Err())
}

// unlessFound turns the error of a folder's program into a note.
func (j *Jury) unlessFound(m *member, err error) error {
	if err == nil || !m.IsFound {
		return err
	}
	j.noteUnused(err)
	return nil
}

func (j *Jury) noteUnused(why error) {
	const maxLines = 2
	lines := strings.SplitN(why.Error(), "\n", maxLines+1)
	note := i18n.M("Not used: %v", strings.Join(lines[:min(len(lines), maxLines)], " "))
	j.mu.Lock()
	defer j.mu.Unlock()
	if !slices.ContainsFunc(j.notes, func(known i18n.Message) bool { return known.String() == note.String() }) {
		j.notes = append(j.notes, note)
	}
}

// Notes returns what every report should say of the problem, as far as it is known by now.
func (j *Jury) Notes() []i18n.Message {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.notes)
}

// seat gives each program its part in the problem.
func (j *Jury) seat() {
	p := j.Problem
	p.Inputs, p.Tests, p.Vet, p.Caveat = inputs{j.spec.Inputs, j}, j.tests(), j.vet, j.caveat(p.Caveat)
	if j.checker != nil {
		p.Checker, p.SameToken = j.newChecker(), nil
	}
	if p.Checker == nil {
		p.Checker = acceptAll // answers are still wanted, to print or to export
	}
	if j.validators != nil {
		p.Admit = j.admit
	}
	if j.references != nil {
		p.ReferenceName, p.Reference, p.Hurried = j.references[0].Path, j.answers(patient), j.answers(hurried)
	}
	if j.CanGenerate() && j.references != nil {
		p.NewGuide = j.newGuide
	}
	if d := j.spec.Inputs.Description; d != nil {
		for _, warning := range d.Warnings {
			j.notes = append(j.notes, i18n.M("About the description: %v", warning))
		}
	}
}

// CanGenerate reports whether the problem has a description or a generator.
func (j *Jury) CanGenerate() bool { return j.spec.Inputs.Description != nil || len(j.generators) > 0 }

// PrepareToJudge says what the problem lacks to judge submissions, and otherwise gets
// ready for their failures.
func (j *Jury) PrepareToJudge() error {
	hasAnswer := func(t Test) bool { return t.AnswerPath != "" }
	switch {
	case j.Problem.SameToken == nil && j.checker == nil:
		return i18n.Errorf("the description says `output any`, so outputs can be judged only with a --checker")
	case j.references == nil && !slices.ContainsFunc(j.spec.Tests, hasAnswer):
		return ErrNoReference
	case j.references == nil:
		j.notes = append(j.notes, i18n.M("There is no reference to run, so only the stored tests were used, as they are."))
	case j.workshop.Jobs > 1 && !j.references[0].IsFound:
		j.workshop.background.Go(func() { j.references[0].sanitizer() })
	}
	return nil
}

// ErrNoReference is a problem that has no way to its answers.
var ErrNoReference = i18n.Errorf("the answers must come from somewhere: give --reference PROGRAM")

// Inputs are the problem's.
func (j *Jury) Inputs() *describe.Inputs { return j.spec.Inputs }

// Close ends the programs. No run may be under way.
func (j *Jury) Close() { j.workshop.close() }

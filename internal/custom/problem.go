package custom

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/problem"
)

// A Problem is a user's problem. It must be built before it is used, and closed after.
type Problem struct {
	spec Spec
	use  Use

	engine   *engine.Problem
	builder  *builder
	notes    *notes
	inputs   *inputs
	oracle   *oracle
	comparer *comparer
}

// New returns a problem whose programs are not built yet. Builds end when ctx is done.
func New(ctx context.Context, spec Spec, use Use, o Options) *Problem {
	return newProblem(ctx, spec, use, o, nil)
}

// newProblem builds programs with load, if that is not nil. Tests give it fakes.
func newProblem(ctx context.Context, spec Spec, use Use, o Options, load loader) *Problem {
	spec = spec.narrowedTo(use)
	if spec.Groups == nil {
		spec.Groups = []*Group{{}}
	}
	limits := spec.limits()
	p := &Problem{spec: spec, use: use, builder: newBuilder(ctx, o, limits, spec.CheckerTime), notes: newNotes(spec)}
	if load == nil {
		load = p.builder.load
	}

	p.comparer = newComparer(spec, load, p.notes)
	p.inputs = newInputs(p.builder.ctx, spec, load, p.notes)
	p.oracle = newOracle(spec, load, p.notes, p.inputs, p.comparer)
	p.inputs.oracle = p.oracle
	p.engine = &engine.Problem{
		ID:        spec.ID,
		Name:      spec.Name,
		Limits:    limits,
		Inputs:    p.inputs,
		Oracle:    p.oracle,
		Checker:   p.comparer.check,
		Analyzers: []engine.Analyzer{describe.Clues},
	}
	if use == ToJudge && !p.comparer.canCompare() {
		p.engine.Checker = nil
	}
	return p
}

// Engine returns the problem as the engine takes it. Its limits hold before it is built too.
func (p *Problem) Engine() *engine.Problem { return p.engine }

// Build builds the programs side by side, and says what the problem lacks for its use. A
// folder's validators are left until they are needed, unless there is a description.
func (p *Problem) Build() error {
	var builds errgroup.Group
	p.inputs.startBuilds(&builds)
	p.oracle.startBuilds(&builds)
	if p.use == ToJudge || p.use == ToExport {
		for _, maker := range p.inputs.makers {
			p.builder.background.Go(func() { _ = maker.build() }) // loading its test reports an error
		}
	}
	if p.comparer.checker != nil {
		builds.Go(p.comparer.checker.build)
	}
	if err := cmp.Or(builds.Wait(), p.builder.ctx.Err()); err != nil {
		return err
	}
	p.inputs.dropUnbuiltGenerators()
	p.comparer.noteWideTolerances(p.notes)
	if d := p.spec.Inputs.Description; d != nil {
		for _, warning := range d.Warnings {
			p.notes.add(i18n.M("About the description: %v", warning))
		}
	}
	return p.checkUse()
}

func (p *Problem) checkUse() error {
	hasReference := p.HasOracle()
	switch p.use {
	case ToValidate:
		if p.spec.Inputs.Description == nil && p.spec.Validators == nil {
			return i18n.Errorf("the problem has no description, and no validator that can be run (give --input or --validator)")
		}
	case ToSolve:
		if p.spec.Interactor != nil {
			return i18n.Errorf("the problem is interactive, so a case has no answer to print")
		} else if !hasReference {
			return ErrNoReference
		}
	case ToJudge:
		return p.prepareToJudge()
	}
	return nil
}

func (p *Problem) prepareToJudge() error {
	hasAnswer := func(t Test) bool { return t.AnswerPath != "" || t.Embedded != nil && t.Embedded.Answers != nil }
	lacksReference := func(l engine.Limitation) bool { return l.LiftedBy == "reference" }
	hasUnusableReference := p.spec.Candidates != nil || slices.ContainsFunc(p.spec.Limitations, lacksReference)
	switch references := p.oracle.references; {
	case p.spec.Interactor != nil:
	case references != nil && !p.comparer.canCompare():
		return i18n.Errorf("the description says `output any`, so outputs can be judged only with a --checker")
	case references == nil && hasUnusableReference && !slices.ContainsFunc(p.spec.Tests, hasAnswer):
		return ErrNoReference
	case references == nil && !p.inputs.canGenerate():
		p.notes.add(i18n.M("There is no reference to run, so only the stored tests were used, as they are."))
	case references == nil:
	case p.builder.Jobs > 1 && !references[0].IsFound:
		// A wrong answer is likely, and confirming it takes this build.
		p.builder.background.Go(func() { references[0].sanitizer() })
	}
	return nil
}

// ErrNoReference is a problem that has no way to its answers.
var ErrNoReference = i18n.Errorf("the answers must come from somewhere: give --reference PROGRAM")

// HasOracle reports whether there is a reference to ask.
func (p *Problem) HasOracle() bool { return p.oracle.Kind().HasAnswers() }

// Reference returns the build of the first reference, or nil if there is none.
func (p *Problem) Reference() *mutant.Subject {
	if p.oracle.references == nil {
		return nil
	}
	built, _ := p.oracle.references[0].built() // Build has reported an error
	return &built.subject
}

// Parts returns the problem's spec, whose References are those that are in use.
func (p *Problem) Parts() Spec {
	spec := p.spec
	spec.Limits, spec.References, spec.Candidates = p.engine.Limits, nil, nil
	for _, r := range p.oracle.references {
		spec.References = append(spec.References, r.Program)
	}
	return spec
}

// ReadAll reads cases that follow one another in a text. One that is not legal comes with an error.
func (p *Problem) ReadAll(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		for entry, err := range p.spec.Inputs.ReadAll(name, r) {
			if err == nil {
				err = p.inputs.Validate(p.builder.ctx, engine.TestCase{Case: entry.Case})
			}
			if invalid, isIllegal := errors.AsType[*engine.ValidationError](err); isIllegal {
				err = &problem.Error{File: name, Line: entry.Line, Err: invalid}
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// HasPrograms reports whether Build has anything to do.
func (p *Problem) HasPrograms() bool {
	spec := p.spec
	hasAJudge := spec.Checker != nil || spec.Interactor != nil
	return hasAJudge || len(slices.Concat(spec.References, spec.Candidates, spec.Generators, spec.Validators)) > 0
}

// LoadTests loads the tests of the problem's folder.
func (p *Problem) LoadTests(ctx context.Context, s *engine.Session) (store.Loaded, error) {
	loaded, err := store.LoadPackaged(ctx, s, p.inputs.tests)
	if p.oracle.interactor != nil {
		for _, tc := range loaded.Cases {
			p.oracle.interactor.addTest(tc)
		}
	}
	return loaded, err
}

// Interactor returns nil unless the problem is interactive.
func (p *Problem) Interactor() run.Interactor {
	if p.oracle.interactor == nil {
		return nil
	}
	return p.oracle.interactor
}

// Notes returns what every report should say of the problem, as far as it is known by now.
func (p *Problem) Notes() []i18n.Message { return p.notes.list() }

// Limitations returns the parts of the problem's folder that are not obeyed.
func (p *Problem) Limitations() []engine.Limitation { return p.spec.Limitations }

// KnowsLayout reports whether it is known how far the problem's judge minds white space.
func (p *Problem) KnowsLayout() bool {
	return p.spec.StatesLayout || p.spec.Checker != nil || p.spec.Interactor != nil
}

// Close ends the programs. No run may be under way.
func (p *Problem) Close() { p.builder.close() }

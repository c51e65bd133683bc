package custom

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// An oracle answers with the user's references, of which there may be none. It implements
// [engine.Oracle].
type oracle struct {
	references []*reference
	// candidates are a folder's references that have not been tried.
	candidates []*reference
	// spare returns one more reference to ask before a wrong answer counts, or nil.
	spare func() *reference

	comparer   *comparer
	interactor *interactor // nil if there is none
	inputs     engine.Inputs
	notes      *notes
	// hasPrinted is set once a reference has given an answer that is not empty.
	hasPrinted atomic.Bool
}

func newOracle(spec Spec, load loader, n *notes, in engine.Inputs, c *comparer) *oracle {
	o := &oracle{comparer: c, inputs: in, notes: n}
	if spec.Interactor != nil {
		o.interactor = newInteractor(spec, load)
	}
	o.references = o.newReferences(spec.References, load)
	if o.references == nil {
		o.candidates = o.newReferences(spec.Candidates, load)
	}
	o.spare = sync.OnceValue(func() *reference { return o.nextCandidate(func(error) {}) })
	return o
}

func (o *oracle) startBuilds(builds *errgroup.Group) {
	for _, r := range o.references {
		builds.Go(r.build)
	}
	if o.interactor != nil {
		builds.Go(o.interactor.build)
	}
	builds.Go(func() error {
		if first := o.nextCandidate(o.notes.addUnused); first != nil {
			o.references = []*reference{first}
		}
		return nil
	})
}

// nextCandidate returns the first of the candidates that builds, or nil.
func (o *oracle) nextCandidate(doesNotBuild func(error)) *reference {
	for len(o.candidates) > 0 {
		r := o.candidates[0]
		o.candidates = o.candidates[1:]
		err := r.build()
		if err == nil {
			return r
		}
		doesNotBuild(err)
	}
	return nil
}

// Kind implements [engine.Oracle].
func (o *oracle) Kind() engine.OracleKind {
	switch checker := o.comparer.checker; {
	case o.interactor != nil && checker == nil:
		return engine.Unneeded
	case o.references != nil:
		return engine.Fallible
	case o.interactor != nil, checker != nil && !checker.needsAnswers():
		return engine.Unneeded
	}
	return engine.Missing
}

// Answer implements [engine.Oracle]. All the references are asked, and those that answer must agree.
func (o *oracle) Answer(ctx context.Context, c problem.Case, effort engine.Effort) (answer engine.Answer, err error) {
	failure := &engine.NoAnswerError{Case: c, Outcome: engine.Outcome{Ending: engine.Crashed, Message: i18n.M("there is none")}}
	var answered *reference
	for i, r := range o.references {
		outcome, err := r.answer(ctx, c, effort)
		answer.Took += outcome.CPU
		switch {
		case err != nil:
		case !outcome.Answered() && i == 0:
			failure.Name, failure.Outcome = r.Path, outcome
		case !outcome.Answered():
		case answered == nil:
			answered, answer.Text, answer.By = r, outcome.Output, r.Path
		default:
			err = o.mustAgree(ctx, engine.TestCase{Case: c}.WithAnswer(answer.Text, engine.Computed), outcome.Output, differ(answered, r))
		}
		if err != nil {
			return answer, err
		}
	}
	if answered == nil {
		return answer, failure
	}
	if engine.Trim(answer.Text) != "" {
		o.hasPrinted.Store(true)
	}
	return answer, nil
}

// mustAgree returns an [*engine.InconclusiveError] that says what if another answer is not right too.
func (o *oracle) mustAgree(ctx context.Context, tc engine.TestCase, other string, what i18n.Message) error {
	if other == tc.AnswerText() {
		return nil
	}
	mismatch, err := o.comparer.check(ctx, tc, other)
	if mismatch == nil {
		return err
	}
	how := mismatch.Reason
	if at := mismatch.At; at != nil {
		how = i18n.M("%.40q and %.40q on line %d", at.Want.Text, at.Got.Text, at.Place().Line)
	}
	return inconclusive(tc, i18n.M("%v: %v", what, how))
}

func differ(a, b *reference) i18n.Message {
	return i18n.M("the references %s and %s differ", a.Path, b.Path)
}

func (o *oracle) sources() (texts []string) {
	for _, r := range o.references {
		if built, err := r.built(); err == nil {
			texts = append(texts, built.subject.Program.Source)
		}
	}
	return texts
}

// A reference is a program whose answers are taken to be right.
type reference struct{ *program }

func (o *oracle) newReferences(specs []Program, load loader) (references []*reference) {
	for _, spec := range specs {
		if o.interactor != nil {
			spec.interactor = o.interactor
		}
		references = append(references, &reference{newProgram(spec, i18n.M("the reference %s", spec.Path), load, lang.Options{})})
	}
	return references
}

var referenceRule = engine.WarmRule{
	Agree: func(warm, fresh engine.Outcome) bool {
		bothFail := !warm.Answered() && !fresh.Answered()
		return bothFail || warm.Ending == fresh.Ending && engine.SameTokens(warm.Output, fresh.Output)
	},
	IsSuspicious: func(warm engine.Outcome) bool { return !warm.Answered() },
}

func (r *reference) answer(ctx context.Context, c problem.Case, effort engine.Effort) (engine.Outcome, error) {
	const largeBytes = 100_000
	call := run.Call{Stdin: c.String()}
	if len(call.Stdin) >= largeBytes { // a warm run would save little, and a slow one would have to be repeated
		return r.runAs(ctx, call, effort, engine.Fresh)
	}
	return r.run(ctx, call, effort, referenceRule)
}

// sanitizer returns nil if the reference cannot be built with sanitizers.
func (r *reference) sanitizer() sanitizer {
	built, err := r.built()
	if err != nil {
		return nil
	}
	return built.sanitizer()
}

package custom

import (
	"context"
	"os"
	"sync"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

// A validator is a program that reads a case, and says by its exit status whether it is legal.
type validator struct {
	*program
	// works is false of a folder's validator that does not build, or accepts none of its cases.
	works func() bool
}

func (in *inputs) newValidator(spec Program, load loader) *validator {
	v := &validator{program: newProgram(spec, i18n.M("the validator %s", spec.Path), load, quickToBuild(spec))}
	v.works = sync.OnceValue(func() bool {
		if !v.IsFound {
			return true
		}
		err := v.acceptsOneOf(in.ctx, in.legalSamples())
		if err != nil {
			in.notes.addUnused(err)
		}
		return err == nil
	})
	return v
}

// legalSamples returns a few of a folder's cases, which ought to be legal.
func (in *inputs) legalSamples() (cases []problem.Case) {
	const fewOfEach = 4
	for _, path := range in.testFiles[:min(len(in.testFiles), fewOfEach)] {
		if f, err := os.Open(path); err == nil {
			text, _ := input.ReadRaw(path, f) // loading the tests has reported what is wrong
			cases = append(cases, in.CaseOf(path, text))
			f.Close()
		}
	}
	generated := in.generatedSoFar()
	return append(cases, generated[:min(len(generated), fewOfEach)]...)
}

func (v *validator) acceptsOneOf(ctx context.Context, cases []problem.Case) error {
	if err := v.build(); err != nil || cases == nil {
		return err
	}
	var rejection error
	for _, c := range cases {
		if rejection = v.validate(ctx, c); !engine.IsDiscarded(rejection) {
			return rejection
		}
	}
	return i18n.Errorf("on the folder's own cases, %v", rejection)
}

// validate lets a validator say no in any way, even by a failed assertion, but not by running
// out of time or memory.
func (v *validator) validate(ctx context.Context, c problem.Case) error {
	o, err := v.run(ctx, run.Call{Stdin: c.String()}, engine.FullEffort, engine.WarmRule{Agree: endAlike})
	switch {
	case err != nil || o.Answered() || hasExited(o) && o.Exit == kattis.right:
		return err
	case o.Ending == engine.Crashed:
		return &engine.ValidationError{Reason: i18n.M("%v rejects it: %v", v.name, reasonOf(o))}
	}
	return i18n.Errorf("%v failed: %v\nThe case:\n%s", v.name, howItEnded(o), engine.Excerpt(c.String()))
}

// Validate implements [engine.Inputs].
func (in *inputs) Validate(ctx context.Context, c problem.Case) error {
	for _, v := range in.validators {
		if !v.works() {
			continue
		}
		if err := v.validate(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// areAllValidated reports whether a case that Validate accepts is known to be legal.
func (in *inputs) areAllValidated() bool {
	for _, v := range in.validators {
		if !v.works() {
			return false
		}
	}
	return in.validators != nil && !in.hasUnusedValidator
}

// Caveat implements [engine.Inputs].
func (in *inputs) Caveat(tc engine.TestCase) i18n.Message {
	isOwn := !tc.Origin.IsFromOutside()
	switch {
	case !isOwn && in.validators != nil, isOwn && in.areAllValidated():
		return i18n.Message{}
	case isOwn && in.Description == nil:
		return i18n.M("The input was shrunk within a layout that was guessed from other cases. " +
			"Check that the statement allows it; an --input or a --validator would tell.")
	}
	return in.Inputs.Caveat(tc)
}

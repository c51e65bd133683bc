package custom

import (
	"cmp"
	"context"
	"os"
	"slices"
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
		err := in.tryOnLegalSamples(v)
		if err != nil {
			in.notes.addUnused(err)
		}
		return err == nil
	})
	return v
}

// legalSamples returns a few of a folder's cases, which ought to be legal.
func (in *inputs) legalSamples() (cases []engine.TestCase) {
	const fewOfEach = 4
	for _, test := range in.testFiles[:min(len(in.testFiles), fewOfEach)] {
		if f, err := os.Open(test.Path); err == nil {
			text, _ := input.ReadRaw(test.Path, f) // loading the tests has reported what is wrong
			cases = append(cases, engine.TestCase{Case: in.CaseOf(test.Path, text), Group: test.Group})
			f.Close()
		}
	}
	generated := in.generatedSoFar()
	for _, c := range generated[:min(len(generated), fewOfEach)] {
		cases = append(cases, engine.TestCase{Case: c})
	}
	return cases
}

func (in *inputs) tryOnLegalSamples(v *validator) error {
	cases := in.legalSamples()
	if err := v.build(); err != nil || cases == nil {
		return err
	}
	var rejection error
	for _, tc := range cases {
		if rejection = in.validateWith(in.ctx, tc, v); !engine.IsDiscarded(rejection) {
			return rejection
		}
	}
	return i18n.Errorf("on the folder's own cases, %v", rejection)
}

// validate lets a validator say no in any way, even by a failed assertion, but not by running
// out of time or memory.
func (v *validator) validate(ctx context.Context, c problem.Case, g *Group) error {
	call := run.Call{Stdin: c.String(), Args: g.ValidatorArgs[v.Path]}
	o, err := v.run(ctx, call, engine.FullEffort, engine.WarmRule{Agree: endAlike})
	switch {
	case err != nil || hasExited(o) && o.Exit == kattisRight || o.Answered() && !v.IsKattis:
		return err
	case o.Answered() || o.Ending == engine.Crashed:
		return &engine.ValidationError{Reason: i18n.M("%v rejects it: %v", v.name, reasonOf(o))}
	}
	return i18n.Errorf("%v failed: %v\nThe case:\n%s", v.name, howItEnded(o), engine.Excerpt(c.String()))
}

// Validate implements [engine.Inputs].
func (in *inputs) Validate(ctx context.Context, tc engine.TestCase) error {
	working := slices.DeleteFunc(slices.Clone(in.validators), func(v *validator) bool { return !v.works() })
	return in.validateWith(ctx, tc, working...)
}

// validateWith accepts a case if all the validators do, with the arguments of one of its groups.
func (in *inputs) validateWith(ctx context.Context, tc engine.TestCase, validators ...*validator) (rejection error) {
	for _, g := range in.groups.of(tc) {
		var err error
		for i := 0; i < len(validators) && err == nil; i++ {
			err = validators[i].validate(ctx, tc.Case, g)
		}
		if !engine.IsDiscarded(err) {
			return err
		}
		rejection = cmp.Or(rejection, err)
	}
	return rejection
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
	case tc.Origin == engine.Saved && in.Description == nil:
		return i18n.M("This case was saved earlier, and nothing shows that it belongs to this problem. "+
			"Check that the statement allows it, or else delete %s.", tc.Name)
	case isOwn && in.Description == nil:
		return i18n.M("The input was shrunk within a layout that was guessed from other cases. " +
			"Check that the statement allows it; an --input or a --validator would tell.")
	}
	return in.Inputs.Caveat(tc)
}

package custom

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

type validator struct {
	*member
	// works is false of a folder's validator that does not build, or takes none of its cases.
	works func() bool
}

func (j *Jury) newValidator(source Program) *validator {
	v := &validator{member: j.newMember("validator", source)}
	v.works = sync.OnceValue(func() bool {
		if !v.IsFound {
			return true
		}
		err := v.takesOneOf(j.workshop.ctx, j.foldersCases())
		if err != nil {
			j.noteUnused(err)
		}
		return err == nil
	})
	return v
}

// foldersCases returns a few cases that ought to be legal.
func (j *Jury) foldersCases() (texts []string) {
	const fewOfEach = 4
	for _, test := range j.spec.Tests[:min(len(j.spec.Tests), fewOfEach)] {
		if f, err := os.Open(test.Path); err == nil {
			text, _ := input.ReadRaw(test.Path, f) // loading the tests has reported what is wrong
			texts = append(texts, j.spec.Inputs.CaseOf(test.Path, text).String())
			f.Close()
		}
	}
	made := j.madeSoFar()
	for _, c := range made[:min(len(made), fewOfEach)] {
		texts = append(texts, c.String())
	}
	return texts
}

func (v *validator) takesOneOf(ctx context.Context, texts []string) error {
	reason, err := "", v.ready()
	for i := 0; i < len(texts) && err == nil; i++ {
		if reason, err = v.check(ctx, texts[i]); reason == "" {
			return err
		}
	}
	if reason != "" {
		return i18n.Errorf("on the folder's own cases, %s", reason)
	}
	return err
}

// check says why a case is not legal. A validator may say no in any way, even by a
// failed assertion, but not by running out of time or memory.
func (v *validator) check(ctx context.Context, text string) (reason string, err error) {
	o, err := v.run(ctx, run.Call{Stdin: text}, patient, engine.Quick)
	switch {
	case err != nil || o.Answered() || hasExited(o) && o.Exit == kattis.right:
		return "", err
	case o.Ending == engine.Crashed:
		return fmt.Sprintf("%v rejects it: %s", v, said(o)), nil
	}
	return "", i18n.Errorf("%v failed: %s\nThe case:\n%s", v, howItEnded(o), engine.Excerpt(text))
}

func (j *Jury) admit(ctx context.Context, c problem.Case) (reason string, err error) {
	for _, v := range j.validators {
		if !v.works() {
			continue
		}
		if reason, err := v.check(ctx, c.String()); reason != "" || err != nil {
			return reason, err
		}
	}
	return "", nil
}

// isValidated reports whether a case that is admitted is known to be legal.
func (j *Jury) isValidated() bool {
	for _, v := range j.validators {
		if !v.works() {
			return false
		}
	}
	return j.validators != nil && !j.spec.HasUnusedValidator
}

// caveat stands in for the description's own, which may be nil.
func (j *Jury) caveat(promised func() *i18n.Message) func() *i18n.Message {
	return func() *i18n.Message {
		switch {
		case j.isValidated():
			return nil
		case promised != nil:
			return promised()
		case j.spec.Inputs.Description == nil:
			return new(i18n.M("The input was shrunk within a layout that was guessed from other cases. " +
				"Check that the statement allows it; an --input or a --validator would tell."))
		}
		return nil
	}
}

package custom

import (
	"cmp"
	"context"
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
)

// Confirm implements [engine.Oracle]. It looks for a fault in the interactor, the checker and the references.
func (o *oracle) Confirm(ctx context.Context, tc engine.TestCase) error {
	if o.interactor != nil {
		if err := o.checkInteractor(ctx, tc); err != nil || o.comparer.checker == nil {
			return err
		}
	}
	if !tc.HasAnswer() {
		return o.checkOutputsServeAsAnswers(ctx, tc)
	}
	if err := o.checkChecker(ctx, tc); err != nil || tc.Trust == engine.Stated {
		return err
	}
	if tc.Answer == "" && o.neverPrints(ctx) {
		return inconclusive(tc, i18n.M("%v prints nothing, whatever the input", o.references[0].name))
	}
	agreeing, err := o.answerAgain(ctx, tc)
	if err != nil || len(agreeing) > 1 {
		return err
	}
	// Brute forces overflow, and overrun their arrays. So may a right program, as in a hash, but
	// only a second reference can show that.
	return agreeing[0].checkWithSanitizers(ctx, tc)
}

func inconclusive(tc engine.TestCase, reason i18n.Message) error {
	return &engine.InconclusiveError{Case: tc.Case, Reason: reason}
}

// checkInteractor has a reference pass the case too, if there is one.
func (o *oracle) checkInteractor(ctx context.Context, tc engine.TestCase) error {
	if o.references == nil && o.interactor.mayMissAnswer(tc) {
		return inconclusive(tc, i18n.M("%v may need an answer file, and this case has none", o.interactor.name))
	} else if o.references == nil {
		return nil
	}
	reference := o.references[0]
	outcome, err := reference.answer(ctx, tc.Case, engine.FullEffort)
	if err == nil && !outcome.Answered() {
		return inconclusive(tc, i18n.M("%v does not pass with the interactor either: %v", reference.name, howItEnded(outcome)))
	}
	return err
}

// checkChecker has the checker accept the reference's own output. A stored answer need not
// have the form of an output, so it cannot stand in for that.
func (o *oracle) checkChecker(ctx context.Context, tc engine.TestCase) error {
	k := o.comparer.checker
	if k == nil || o.references == nil {
		return nil
	}
	own := tc.AnswerText()
	if tc.Trust == engine.Stated {
		outcome, err := o.references[0].answer(ctx, tc.Case, engine.ShortEffort)
		if err != nil || !outcome.Answered() {
			return err
		}
		own = outcome.Output
	} else if err := o.checkOutputsServeAsAnswers(ctx, tc); err != nil {
		return err
	}
	mismatch, err := k.judge(ctx, tc, o.comparer.groups.of(tc)[0], own)
	if mismatch != nil {
		return inconclusive(tc, i18n.M("%v refuses the reference's own output: %v", k.name, mismatch.Reason))
	}
	return err
}

// checkOutputsServeAsAnswers is for a checker that has no reference, and for a Kattis package. Answer
// files may hold hints in any form, so an output can take their place only if such a file is a right output too.
func (o *oracle) checkOutputsServeAsAnswers(ctx context.Context, tc engine.TestCase) error {
	k := o.comparer.checker
	if k == nil {
		return nil
	}
	stated := k.stated.Load()
	if stated == nil || !k.IsKattis && tc.HasAnswer() {
		return nil
	}
	if mismatch, err := k.judge(ctx, *stated, o.comparer.groups.of(*stated)[0], stated.AnswerText()); mismatch != nil || err != nil {
		return cmp.Or(ctx.Err(), inconclusive(tc, i18n.M("the answer of %s is not an output, so no program can make one", stated.Name)))
	}
	return nil
}

// neverPrints tries some more cases, since nothing may be the right answer to a small one.
func (o *oracle) neverPrints(ctx context.Context) bool {
	const cases, unusualSeed = 30, 1002
	for tc := range engine.Sample(o.inputs, unusualSeed, cases) {
		if o.hasPrinted.Load() {
			break
		}
		_, _ = o.Answer(ctx, tc.Case, engine.ShortEffort) // which notes any output
	}
	return !o.hasPrinted.Load()
}

// answerAgain returns the references that give the answer in a fresh process. None may
// give another.
func (o *oracle) answerAgain(ctx context.Context, tc engine.TestCase) (agreeing []*reference, err error) {
	all := o.references
	if spare := o.spare(); spare != nil {
		all = append(slices.Clip(all), spare)
	}
	for _, r := range all {
		effort, disagreement := engine.FullEffort, i18n.M("%v gave two answers to one input", r.name)
		if agreeing != nil {
			effort, disagreement = engine.ShortEffort, differ(agreeing[0], r)
		}
		again, err := r.runAs(ctx, run.Call{Stdin: tc.Case.String()}, effort, engine.Fresh)
		if err == nil && again.Answered() {
			agreeing = append(agreeing, r)
			err = o.mustAgree(ctx, tc, again.Output, disagreement)
		}
		if err != nil {
			return nil, err
		}
	}
	if agreeing == nil {
		return nil, inconclusive(tc, i18n.M("%v answered an input once, and not again", all[0].name))
	}
	return agreeing, nil
}

func (r *reference) checkWithSanitizers(ctx context.Context, tc engine.TestCase) error {
	find := r.sanitizer()
	if find == nil {
		return nil
	}
	found, err := find(ctx, tc.Case)
	if !found.IsZero() {
		return inconclusive(tc, i18n.M("%v is at fault: %v", r.name, found))
	}
	return err
}

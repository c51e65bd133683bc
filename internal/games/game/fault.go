package game

import (
	"context"
	"slices"
	"strconv"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// A Model is a faulty solver. It must be a pointer, as it is used as a map key.
type Model[C any] interface {
	// Answer returns what the solver prints for a case whose right answer is given,
	// or false if finding out would take too many steps.
	Answer(c C, right int) (answer int, known bool)
	// Play returns a right and a faulty game that show the mistake.
	Play(c C) (right, faulty []Step)
}

// A Variant is one way to make a mistake.
type Variant[C any] struct {
	Model[C]
	Name    string // what sets it apart from the fault's other variants
	Sibling string // the problem that it solves rightly, if any
}

// A Fault is a known mistake.
type Fault[C any] struct {
	ID, Symptom, Hint string
	Variants          []Variant[C]
	// AddTo, if not nil, returns a copy of another fault's model that has this fault as well.
	AddTo func(Model[C]) Model[C]
	// IsNeverCombined is set if no other fault is added to this one.
	IsNeverCombined bool
}

func (f Fault[C]) described() engine.Fault {
	return engine.Fault{ID: f.ID, Symptom: f.Symptom, Hint: f.Hint}
}

// goesOnTopOf reports whether the two faults are also modelled together.
func (f Fault[C]) goesOnTopOf(base Fault[C]) bool {
	return f.AddTo != nil && base.AddTo == nil && !base.IsNeverCombined
}

// Wrong reports whether a model is known to answer a case wrongly.
func Wrong[C any](m Model[C], c C, right int) bool {
	answer, known := m.Answer(c, right)
	return known && answer != right
}

// AsText returns a model as the engine takes it, with its answers as text.
func AsText[C any](m Model[C]) engine.Model { return textModel[C]{m} }

type textModel[C any] struct{ Model[C] }

func (m textModel[C]) Predict(e engine.TestCase) (string, bool) {
	answer, known := m.Answer(e.Case.(C), Number(e))
	return strconv.Itoa(answer), known
}

func (p *typed[C]) Faults() (faults []engine.Fault) {
	for _, f := range p.faults() {
		faults = append(faults, f.described())
	}
	return faults
}

func (p *typed[C]) Hypotheses() (hypotheses []diagnose.Hypothesis) {
	for _, f := range p.faults() {
		for _, v := range f.Variants {
			single := []engine.Fault{f.described()}
			hypotheses = append(hypotheses, diagnose.Hypothesis{Model: AsText(v.Model), Faults: single, Sibling: v.Sibling})
			for _, extra := range p.faults() {
				if extra.goesOnTopOf(f) {
					both := []engine.Fault{f.described(), extra.described()}
					hypotheses = append(hypotheses, diagnose.Hypothesis{Model: AsText(extra.AddTo(v.Model)), Faults: both})
				}
			}
		}
	}
	return hypotheses
}

func (p *typed[C]) General() (small []engine.TestCase) {
	for _, e := range p.Suite() {
		if e.Case.Size() <= p.rules.ProbeSize && len(small) < p.rules.ProbeCount {
			small = append(small, e)
		}
	}
	return small
}

// Smallest shrinks with the model in place of the program, so it starts no process.
func (p *typed[C]) Smallest(ctx context.Context, m engine.Model, wrong []engine.TestCase) engine.TestCase {
	r := &p.rules
	weight := func(e engine.TestCase) []int { return r.Weight(e.Case.(C), Number(e)) }
	slices.SortStableFunc(wrong, func(a, b engine.TestCase) int { return slices.Compare(weight(a), weight(b)) })

	s := engine.NewShrinker(ctx, func(c problem.Case) bool { return diagnose.IsWrong(m, p.solved(c)) })
	best := engine.Descend(s, wrong[0].Case.(C), r.Passes)
	// The lightest case need not shrink to the lightest result, so more are tried.
	for i, e := range wrong {
		if i < r.Shortenings/2 {
			best = r.easier(best, r.shorten(s, engine.Descend(s, e.Case.(C), r.Passes)))
		} else if r.Shortenings == 0 && e.Case.Size() == wrong[0].Case.Size() {
			best = r.easier(best, engine.Descend(s, e.Case.(C), r.Passes))
		}
	}
	return p.solved(best)
}

func (p *typed[C]) solved(c problem.Case) engine.TestCase {
	return engine.TestCase{Case: c, Answer: strconv.Itoa(p.Solve(c)), Trust: engine.Computed}
}

// Missed counts a fault as caught only if every way to make it is.
func (p *typed[C]) Missed(cases []engine.TestCase) map[string]string {
	cases = slices.Clone(cases)
	slices.SortStableFunc(cases, func(a, b engine.TestCase) int { return a.Case.Size() - b.Case.Size() })
	missed := map[string]string{}
	for _, f := range p.faults() {
		order := cases
		for _, v := range f.Variants {
			i := slices.IndexFunc(order, func(e engine.TestCase) bool { return diagnose.IsWrong(AsText(v.Model), e) })
			if i < 0 {
				missed[f.ID] = v.Name
				break
			}
			// What catches one variant is likely to catch the next.
			order = slices.Concat(order[i:i+1], order[:i], order[i+1:])
		}
	}
	return missed
}

func (p *typed[C]) PlayFaulty(c problem.Case, d *engine.Diagnosis) (right, faulty []Step) {
	return d.Model.(textModel[C]).Play(c.(C))
}

// Drift returns another case that m gets wrong, many small changes away from c, which
// m must get wrong too.
func (r *Rules[C]) Drift(rng *Random, m Model[C], c C) C {
	const steps = 200
	for range steps {
		next := r.Generator.Perturb(rng, c)
		next = r.Generator.Image(rng.AnySymmetry(), next)
		if Wrong(m, next, r.Solve(next)) {
			c = next
		}
	}
	return c
}

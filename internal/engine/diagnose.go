package engine

import (
	"context"
	"slices"
)

// A Fault is a known mistake.
type Fault struct {
	ID      string
	Symptom string
	Hint    string // toward the fix
}

// A Model is a faulty solver that costs no run.
type Model interface {
	// Predict returns the model's answer, or false if the case is too large for it.
	Predict(e Example) (answer string, known bool)
}

// A Suspect is one way to make a mistake, or one mistake on top of another.
type Suspect struct {
	Model
	Faults []Fault
	// Sibling is the id of the problem that it solves rightly, if any.
	Sibling string
	// Unplanned says that the suite catches it, but perhaps late or only once.
	Unplanned bool
}

// A Catalog holds a problem's known mistakes, and the cases that tell them apart.
type Catalog interface {
	// Suspects lists the likelier ones first.
	Suspects() []Suspect
	// General returns small cases that tell the faults from each other.
	General() []Example
	// Probes returns cases that a fault gets wrong, which tell it from a milder one.
	Probes(faultID string) []Example
	// Smallest returns a small case that a model gets wrong, given some.
	Smallest(ctx context.Context, m Model, wrong []Example) Example
}

// A Diagnosis names the faults of a solver.
type Diagnosis struct {
	Suspect
	// Cases is how many answers of the solver were compared with those that the
	// faults give. All matched, and Wrong of them are wrong.
	Cases, Wrong int
	// Smallest is a small case that the faults answer wrongly, and Predicted is
	// their answer to it.
	Smallest  Example
	Predicted string
}

// An Asker returns a solver's answers to some cases, or false if it fails to
// answer one of them.
type Asker func(cases []Example) (answers []string, ok bool)

const (
	// Witnesses is how many probes each variant of a fault should get wrong.
	Witnesses = 24
	// FewVariants is how many of a fault's variants, from the first, are typical of it.
	FewVariants = 4
	// manyVariants is the most that a fault may have for all of its probes to be asked.
	manyVariants = 24

	fewestWrong = 8 // wrong answers that a name needs
	askAtOnce   = 8
)

// Diagnose names the faults of a solver that has failed a case, or returns nil. A
// name is given only if some variant of the fault gives the solver's answer on
// every case asked, and enough of those answers are wrong. If no fault does, and the
// catalogue is also a [Grammar], its slips are tried.
func Diagnose(ctx context.Context, catalog Catalog, failed Example, ask Asker) *Diagnosis {
	said := newTranscript(ask)
	q := newInquiry(ctx, catalog, catalog.Suspects(), said.ask)
	q.examine(catalog.General())
	q.examine([]Example{failed})
	if len(q.accused) > 0 {
		q.probe(q.accused[0])
	}
	for a := q.lackingEvidence(); a != nil; a = q.lackingEvidence() {
		q.probe(a)
	}
	if grammar, hasOne := catalog.(Grammar); hasOne && len(q.accused) == 0 && !said.brokeOff {
		q = newInquiry(ctx, catalog, grammar.Slips(), said.ask)
		q.searchSlips(grammar, failed, said)
	}
	return q.conclude()
}

// conclude returns what the suspects still standing prove, or nil.
func (q *inquiry) conclude() *Diagnosis {
	if len(q.accused) == 0 || q.ctx.Err() != nil {
		return nil
	}
	likeliest := q.accused[0]
	d := &Diagnosis{Suspect: likeliest.Suspect, Cases: len(q.asked), Wrong: len(likeliest.wrong)}
	d.Faults = q.commonFaults()
	if len(d.Faults) == 0 || d.Wrong < fewestWrong {
		return nil
	}
	d.Smallest = q.catalog.Smallest(q.ctx, d.Model, likeliest.wrong)
	d.Predicted, _ = d.Predict(d.Smallest)
	return d
}

// An accused is a suspect that has answered as the solver has, so far.
type accused struct {
	Suspect
	wrong  []Example // that it and the solver got wrong alike
	probed bool
}

// An inquiry strikes off each suspect that answers a case unlike the solver.
type inquiry struct {
	ctx      context.Context
	catalog  Catalog
	ask      Asker
	accused  []*accused
	variants map[string]int // by fault id
	asked    map[key]bool
}

func newInquiry(ctx context.Context, catalog Catalog, suspects []Suspect, ask Asker) *inquiry {
	q := &inquiry{ctx: ctx, catalog: catalog, ask: ask, variants: map[string]int{}, asked: map[key]bool{}}
	for _, s := range suspects {
		q.accused = append(q.accused, &accused{Suspect: s})
		if len(s.Faults) == 1 {
			q.variants[s.Faults[0].ID]++
		}
	}
	return q
}

func (q *inquiry) lackingEvidence() *accused {
	for _, a := range q.accused {
		if !a.probed && len(a.wrong) < Witnesses {
			return a
		}
	}
	return nil
}

func (q *inquiry) probe(a *accused) {
	a.probed = true
	for _, f := range a.Faults {
		probes := q.catalog.Probes(f.ID)
		if q.variants[f.ID] > manyVariants {
			probes = a.pick(probes)
		}
		q.examine(probes)
	}
}

// pick returns enough new probes that this very variant gets wrong.
func (a *accused) pick(probes []Example) (picked []Example) {
	wanted := max(Witnesses-len(a.wrong), Witnesses/2)
	known := map[key]bool{}
	for _, e := range a.wrong {
		known[keyOf(e.Case)] = true
	}
	for _, e := range probes {
		if len(picked) < wanted && !known[keyOf(e.Case)] && IsWrong(a, e) {
			picked = append(picked, e)
		}
	}
	return picked
}

// IsWrong reports whether a model is known to answer a case wrongly.
func IsWrong(m Model, e Example) bool {
	answer, known := m.Predict(e)
	return known && answer != e.Answer
}

func (q *inquiry) examine(cases []Example) {
	var unasked []Example
	for _, e := range cases {
		if input := keyOf(e.Case); !q.asked[input] {
			q.asked[input] = true
			unasked = append(unasked, e)
		}
	}
	for batch := range slices.Chunk(unasked, askAtOnce) {
		if len(q.accused) == 0 {
			return
		}
		answers, ok := q.ask(batch)
		q.accused = slices.DeleteFunc(q.accused, func(a *accused) bool {
			return !ok || q.ctx.Err() != nil || !a.explains(batch, answers)
		})
	}
}

// explains reports whether the suspect gives these answers. A case that is too
// large for its model is no evidence either way.
func (a *accused) explains(cases []Example, answers []string) bool {
	for i, e := range cases {
		predicted, known := a.Predict(e)
		if !known {
			continue
		}
		if !SameTokens(predicted, answers[i]) {
			return false
		}
		if predicted != e.Answer {
			a.wrong = append(a.wrong, e)
		}
	}
	return true
}

// commonFaults returns the faults that every suspect still standing has.
func (q *inquiry) commonFaults() []Fault {
	common := slices.Clone(q.accused[0].Faults)
	for _, a := range q.accused {
		common = slices.DeleteFunc(common, func(f Fault) bool { return !slices.Contains(a.Faults, f) })
	}
	return common
}

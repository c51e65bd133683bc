// Package diagnose names the mistake behind a wrong answer. It has a model of each known
// fault, and compares the solver's outputs with what the models predict.
package diagnose

import (
	"context"
	"slices"

	"github.com/refute/refute/internal/engine"
)

// A Hypothesis is a guess at what a solver does: one way to make a mistake, or one mistake
// on top of another.
type Hypothesis struct {
	engine.Model
	Faults []engine.Fault
	// Sibling is the id of the problem that the model solves rightly, if there is one.
	Sibling string
}

// A Catalog holds a problem's known faults, and the cases that tell them apart.
type Catalog interface {
	// Hypotheses lists the likelier ones first.
	Hypotheses() []Hypothesis
	// General returns small cases on which different faults give different answers.
	General() []engine.TestCase
	// Probes returns cases that a fault gets wrong. A solver with a milder mistake is right on some of them.
	Probes(faultID string) []engine.TestCase
	// Smallest returns a small case that a model gets wrong, given some that it does.
	Smallest(ctx context.Context, m engine.Model, wrong []engine.TestCase) engine.TestCase
}

// An Asker returns a solver's answers to some cases, or false if it fails to
// answer one of them.
type Asker func(cases []engine.TestCase) (answers []string, ok bool)

const (
	// Witnesses is how many wrong answers a hypothesis should be tested on. So each variant
	// of a fault has that many probes.
	Witnesses = 24
	// FewVariants is how many of a fault's variants, from the first, are typical of it.
	FewVariants = 4
	// A fault with more variants than manyVariants has too many probes to ask them all.
	manyVariants = 24

	minWrongAnswers = 8 // that a fault must predict before it is named
	batchSize       = 8 // cases that are asked at once
)

// Name returns the faults of a solver that has failed a case, or nil. A fault is named only
// if one of its variants predicts the solver's output on every case asked, and enough of
// those outputs are wrong. If no fault fits and the catalog is also a [Grammar], its
// mutants are tried.
func Name(ctx context.Context, catalog Catalog, failed engine.TestCase, ask Asker) *engine.Diagnosis {
	answers := &answerLog{solver: ask, answers: map[string]string{}}
	s := newSearch(ctx, catalog, catalog.Hypotheses(), answers.ask)
	s.test(catalog.General())
	s.test([]engine.TestCase{failed})
	if len(s.remaining) > 0 {
		s.probe(s.remaining[0])
	}
	for h := s.lackingEvidence(); h != nil; h = s.lackingEvidence() {
		s.probe(h)
	}
	if grammar, hasOne := catalog.(Grammar); hasOne && len(s.remaining) == 0 && !answers.hasFailedToAnswer {
		s = newSearch(ctx, catalog, grammar.Mutants(), answers.ask)
		s.searchMutants(grammar, failed, answers)
	}
	return s.diagnosis()
}

// IsWrong reports whether a model is known to answer a case wrongly.
func IsWrong(m engine.Model, tc engine.TestCase) bool {
	answer, known := m.Predict(tc)
	return known && answer != tc.Answer
}

// A candidate is a hypothesis that has predicted every output of the solver so far.
type candidate struct {
	Hypothesis
	wrong    []engine.TestCase // that it and the solver got wrong alike
	isProbed bool
}

// A search drops each hypothesis that predicts another output than the solver gives.
type search struct {
	ctx       context.Context
	catalog   Catalog
	ask       Asker
	remaining []*candidate
	variants  map[string]int  // how many each fault has, by its id
	asked     map[string]bool // by the text of the case
}

func newSearch(ctx context.Context, catalog Catalog, hypotheses []Hypothesis, ask Asker) *search {
	s := &search{ctx: ctx, catalog: catalog, ask: ask, variants: map[string]int{}, asked: map[string]bool{}}
	for _, h := range hypotheses {
		s.remaining = append(s.remaining, &candidate{Hypothesis: h})
		if len(h.Faults) == 1 {
			s.variants[h.Faults[0].ID]++
		}
	}
	return s
}

// diagnosis returns what the remaining hypotheses agree on, or nil if that is too little.
func (s *search) diagnosis() *engine.Diagnosis {
	if len(s.remaining) == 0 || s.ctx.Err() != nil {
		return nil
	}
	likeliest, faults := s.remaining[0], s.commonFaults()
	if len(faults) == 0 || len(likeliest.wrong) < minWrongAnswers {
		return nil
	}
	d := &engine.Diagnosis{
		Model:    likeliest.Model,
		Faults:   faults,
		Sibling:  likeliest.Sibling,
		Cases:    len(s.asked),
		Wrong:    len(likeliest.wrong),
		Smallest: s.catalog.Smallest(s.ctx, likeliest.Model, likeliest.wrong),
	}
	d.Predicted, _ = d.Predict(d.Smallest)
	return d
}

// commonFaults returns the faults that every remaining hypothesis has.
func (s *search) commonFaults() []engine.Fault {
	common := slices.Clone(s.remaining[0].Faults)
	for _, h := range s.remaining {
		common = slices.DeleteFunc(common, func(f engine.Fault) bool { return !slices.Contains(h.Faults, f) })
	}
	return common
}

func (s *search) lackingEvidence() *candidate {
	for _, h := range s.remaining {
		if !h.isProbed && len(h.wrong) < Witnesses {
			return h
		}
	}
	return nil
}

// probe asks the cases that the faults of a hypothesis get wrong.
func (s *search) probe(h *candidate) {
	h.isProbed = true
	for _, f := range h.Faults {
		probes := s.catalog.Probes(f.ID)
		if s.variants[f.ID] > manyVariants {
			probes = h.pick(probes)
		}
		s.test(probes)
	}
}

// pick returns enough new probes that this very variant gets wrong.
func (h *candidate) pick(probes []engine.TestCase) (picked []engine.TestCase) {
	wanted := max(Witnesses-len(h.wrong), Witnesses/2)
	known := map[string]bool{}
	for _, tc := range h.wrong {
		known[tc.Case.String()] = true
	}
	for _, tc := range probes {
		if len(picked) < wanted && !known[tc.Case.String()] && IsWrong(h, tc) {
			picked = append(picked, tc)
		}
	}
	return picked
}

// test asks the solver about cases, and drops the hypotheses that predict other answers.
func (s *search) test(cases []engine.TestCase) {
	var unasked []engine.TestCase
	for _, tc := range cases {
		if text := tc.Case.String(); !s.asked[text] {
			s.asked[text] = true
			unasked = append(unasked, tc)
		}
	}
	for batch := range slices.Chunk(unasked, batchSize) {
		if len(s.remaining) == 0 {
			return
		}
		answers, ok := s.ask(batch)
		s.remaining = slices.DeleteFunc(s.remaining, func(h *candidate) bool {
			return !ok || s.ctx.Err() != nil || !h.predicts(batch, answers)
		})
	}
}

// predicts reports whether the hypothesis gives these answers. A case that is too large
// for its model is no evidence either way.
func (h *candidate) predicts(cases []engine.TestCase, answers []string) bool {
	for i, tc := range cases {
		predicted, known := h.Predict(tc)
		if !known {
			continue
		}
		if !engine.SameTokens(predicted, answers[i]) {
			return false
		}
		if predicted != tc.Answer {
			h.wrong = append(h.wrong, tc)
		}
	}
	return true
}

package diagnose

import (
	"slices"

	"github.com/refute/refute/internal/engine"
)

// A Grammar composes mutants: mistakes that are not in the list of known faults. They are too
// many to have stored probes, so the evidence for one is searched for when it is needed.
type Grammar interface {
	// Mutants lists the mistakes. Those with a shorter description come first.
	Mutants() []Hypothesis
	// RandomCases returns cases that are cheap to run, the same every time.
	RandomCases() []engine.TestCase
	// Drift returns a case that a model gets wrong, far from one that it is known to get wrong.
	// Each seed gives another.
	Drift(m engine.Model, wrong engine.TestCase, seed int) engine.TestCase
}

const (
	// mutantWitnesses is how many wrong answers a mutant must predict. That is far more than a
	// known fault must, since one mutant of thousands may well fit a few by chance.
	mutantWitnesses = 2 * Witnesses
	// maxDrifts and maxMutantsProbed bound the time that a search takes.
	maxDrifts        = mutantWitnesses + Witnesses
	maxMutantsProbed = 4
)

// searchMutants leaves the one mutant that the solver behaves like, or none.
func (s *search) searchMutants(g Grammar, failed engine.TestCase, answers *answerLog) {
	if len(s.remaining) == 0 {
		return
	}
	general := s.catalog.General()
	for batch := range slices.Chunk(general, batchSize) {
		if _, ok := s.ask(batch); !ok {
			s.remaining = nil
			return
		}
	}
	// One wrong answer rules out nearly every mutant, and a right one hardly any. The
	// smallest case does so in the least time.
	wrong := noLargerThan(general, append(answers.wrong(), failed))
	slices.SortStableFunc(wrong, func(a, b engine.TestCase) int { return a.Case.Size() - b.Case.Size() })
	s.test(wrong)
	s.test(general)
	s.test(append(slices.Clone(answers.cases), failed))

	for probed := 0; probed < maxMutantsProbed && s.tellApart(g); probed++ {
		simplest := s.remaining[0]
		s.test(s.witnessesOf(simplest, g))
		if !slices.Contains(s.remaining, simplest) {
			continue
		}
		if len(simplest.wrong) < mutantWitnesses {
			break
		}
		s.remaining = s.remaining[:1] // the others describe the same behaviour in other words
		return
	}
	s.remaining = nil
}

// noLargerThan returns the cases that are no larger than the largest of the others.
func noLargerThan(others, cases []engine.TestCase) []engine.TestCase {
	largest := 0
	for _, tc := range others {
		largest = max(largest, tc.Case.Size())
	}
	return slices.DeleteFunc(cases, func(tc engine.TestCase) bool { return tc.Case.Size() > largest })
}

// tellApart asks each random case on which the hypotheses disagree, and reports whether any
// of them remains.
func (s *search) tellApart(g Grammar) bool {
	if len(s.remaining) < 2 {
		return len(s.remaining) > 0
	}
	for _, tc := range g.RandomCases() {
		if len(s.remaining) < 2 || s.ctx.Err() != nil {
			break
		}
		if s.disagreeOn(tc) {
			s.test([]engine.TestCase{tc})
		}
	}
	return len(s.remaining) > 0
}

func (s *search) disagreeOn(tc engine.TestCase) bool {
	first, _ := s.remaining[0].Predict(tc)
	return slices.ContainsFunc(s.remaining[1:], func(h *candidate) bool {
		answer, _ := h.Predict(tc)
		return answer != first
	})
}

// witnessesOf returns new cases that a mutant gets wrong. They are chosen by the mutant
// alone, so a solver whose mistake is milder is right on some of them.
func (s *search) witnessesOf(h *candidate, g Grammar) (found []engine.TestCase) {
	wanted := max(mutantWitnesses-len(h.wrong), Witnesses)
	taken := map[string]bool{}
	take := func(tc engine.TestCase) {
		if text := tc.Case.String(); !s.asked[text] && !taken[text] {
			taken[text] = true
			found = append(found, tc)
		}
	}
	needsMore := func() bool { return len(found) < wanted && s.ctx.Err() == nil }

	for _, tc := range g.RandomCases() {
		if needsMore() && IsWrong(h, tc) {
			take(tc)
		}
	}
	starts := noLargerThan(g.RandomCases(), slices.Concat(found, h.wrong))
	for seed := 0; seed < maxDrifts && len(starts) > 0 && needsMore(); seed++ {
		take(g.Drift(h.Model, starts[seed%len(starts)], seed))
	}
	return found
}

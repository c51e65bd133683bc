package game

import (
	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// MutantID is the fault id that every mutant is reported under.
const MutantID = "unlisted-slip"

const mutantHint = "find the code that handles this situation, and compare it with the statement"

// A Mutant is a faulty solver that is not in the list of known faults. Both the solver
// and its symptom are composed from parts.
type Mutant[C any] struct {
	Model[C]
	Symptom i18n.Message
}

// A Grammar is what a game supplies for a [diagnose.Grammar].
type Grammar[C any] struct {
	// Mutants lists the mutants, if there are any, those with a shorter symptom first.
	// It is called once, when it is first needed.
	Mutants func() []Mutant[C]
	// Draw makes one attempt at a random case that is cheap to run, and Draws is how
	// many attempts are made.
	Draw  func(*Random) (C, bool)
	Draws int
}

func (p *typed[C]) Mutants() []diagnose.Hypothesis { return p.mutants() }
func (p *typed[C]) RandomCases() []engine.TestCase { return p.randomCases() }

func (p *typed[C]) composeMutants() (hypotheses []diagnose.Hypothesis) {
	for _, m := range p.rules.Grammar.Mutants() {
		f := engine.Fault{ID: MutantID, Symptom: m.Symptom.AsData(), Hint: mutantHint}
		hypotheses = append(hypotheses, diagnose.Hypothesis{Model: AsText(m.Model), Faults: []engine.Fault{f}})
	}
	return hypotheses
}

func (p *typed[C]) drawRandomCases() (randomCases []engine.TestCase) {
	for i := range p.rules.Grammar.Draws {
		if c, found := p.rules.Grammar.Draw(NewRandom(randomCasesSeed, i, AnySize)); found {
			randomCases = append(randomCases, p.solved(c))
		}
	}
	return randomCases
}

func (p *typed[C]) Drift(m engine.Model, wrong engine.TestCase, seed int) engine.TestCase {
	rng := NewRandom(driftSeed, seed, AnySize)
	return p.solved(p.rules.Drift(rng, m.(textModel[C]).Model, wrong.Case.(C)))
}

package game

import (
	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// SlipID is the fault id that every slip is reported under.
const SlipID = "unlisted-slip"

const slipHint = "find the code that handles this situation, and compare it with the statement"

// A Slip is a mistake that is put together from parts, and so are the words for it.
type Slip[C any] struct {
	Model[C]
	Symptom i18n.Message
}

// A Grammar is what a game supplies for an [diagnose.Grammar].
type Grammar[C any] struct {
	// Slips lists those that take fewer words first. It is called once, when first needed.
	Slips func() []Slip[C]
	// Draw makes one attempt at a random case that is cheap to run, and Draws is how
	// many attempts are made.
	Draw  func(*Random) (C, bool)
	Draws int
}

func (p *typed[C]) Mutants() []diagnose.Hypothesis { return p.slips() }
func (p *typed[C]) RandomCases() []engine.TestCase { return p.trials() }

func (p *typed[C]) composeSlips() (suspects []diagnose.Hypothesis) {
	if p.rules.Grammar.Slips == nil {
		return nil
	}
	for _, s := range p.rules.Grammar.Slips() {
		f := engine.Fault{ID: SlipID, Symptom: s.Symptom.AsData(), Hint: slipHint}
		suspects = append(suspects, diagnose.Hypothesis{Model: AsText(s.Model), Faults: []engine.Fault{f}})
	}
	return suspects
}

func (p *typed[C]) drawTrials() (trials []engine.TestCase) {
	for i := range p.rules.Grammar.Draws {
		if c, found := p.rules.Grammar.Draw(NewRandom(seedOf("trial"), i, AnySize)); found {
			trials = append(trials, p.solved(c))
		}
	}
	return trials
}

func (p *typed[C]) Drift(m engine.Model, wrong engine.TestCase, seed int) engine.TestCase {
	rng := NewRandom(seedOf("drift"), seed, AnySize)
	return p.solved(p.rules.drift(rng, m.(textModel[C]).Model, wrong.Case.(C)))
}

package oracle

import (
	"context"
	"strconv"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A Fault is a known mistake.
type Fault struct {
	ID      string
	Symptom string
	Hint    string // toward the fix
}

func publishFault(f engine.Fault) Fault { return Fault(f) }

// Faults lists the known mistakes that can change an answer to the problem.
func (p *Problem) Faults() []Fault { return convert(p.game.Faults(), publishFault) }

// Missed returns the known faults that the cases let through, by id, each with a
// way to make the mistake that none of the cases is seen to catch. A fault counts
// as caught only if every way to make it is.
func (p *Problem) Missed(cases []Example) map[string]string {
	return p.game.Missed(convert(cases, withText))
}

// A Diagnosis names the faults of a program.
type Diagnosis struct {
	Faults []Fault
	// Cases is how many answers of the program were compared with those that the
	// faults give. All matched, and Wrong of them are wrong.
	Cases, Wrong int
	// Sibling is the id of the problem that the program seems to solve, if any.
	Sibling string
	// Smallest is a small case that the faults answer wrongly, and Predicted is
	// their answer to it.
	Smallest  Example
	Predicted int

	game  game.Game
	found *engine.Diagnosis
}

// Play returns a right and a faulty game of a case, to be shown side by side.
func (d *Diagnosis) Play(c problem.Case) (right, faulty []Step) {
	rightSteps, faultySteps := d.game.PlayFaulty(c, d.found)
	return convert(rightSteps, publishStep), convert(faultySteps, publishStep)
}

// An Asker returns a program's answers to some cases, or false if the program
// fails to answer one of them.
type Asker func(cases []Example) (answers []int, ok bool)

// Diagnose names the faults of a program that has failed a case, or returns nil.
// A name is given only if some variant of the fault gives the program's answer on
// every case asked: the failed one, the small cases of the suite, which tell the
// faults apart, and many on which the fault itself is wrong, which tell it from a
// milder mistake.
func (p *Problem) Diagnose(ctx context.Context, failed Example, ask Asker) *Diagnosis {
	found := diagnose.Name(ctx, p.game, withText(failed), func(cases []engine.TestCase) ([]string, bool) {
		answers, ok := ask(convert(cases, withNumber))
		return convert(answers, strconv.Itoa), ok
	})
	if found == nil {
		return nil
	}
	predicted, _ := strconv.Atoi(found.Predicted) // a model of a game answers with a number
	return &Diagnosis{
		Faults:    convert(found.Faults, publishFault),
		Cases:     found.Cases,
		Wrong:     found.Wrong,
		Sibling:   found.Sibling,
		Smallest:  withNumber(found.Smallest),
		Predicted: predicted,
		game:      p.game,
		found:     found,
	}
}

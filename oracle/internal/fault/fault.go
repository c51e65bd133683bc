// Package fault is the catalogue of known mistakes, and one model of each game
// whose rules can be swapped to make them.
package fault

import (
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/problem"
)

// A Model is a faulty solver.
type Model interface {
	// Answer returns what the solver prints for a case whose right answer is
	// given, or false if finding out would take too many steps.
	Answer(c problem.Case, right int) (answer int, ok bool)
	// Play returns a right and a faulty game that show the mistake.
	Play(c problem.Case) (right, faulty []play.Step)
}

// A Variant is one way to make a mistake.
type Variant struct {
	Model
	Name    string // what sets it apart from the fault's other variants
	Sibling string // the problem that it solves rightly, if any
}

// A Fault is a known mistake.
type Fault struct {
	ID, Symptom, Hint string
	Variants          []Variant
	// Onto, if not nil, adds this fault to a model that has another.
	Onto func(Model) Model
}

// Wrong reports whether a model is known to answer a case wrongly.
func Wrong(m Model, c problem.Case, right int) bool {
	answer, ok := m.Answer(c, right)
	return ok && answer != right
}

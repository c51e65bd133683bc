// Package game is what the built-in games have in common. A game's folder fills in
// [Rules] with functions on its own type of case, and [New] makes of that a [Game],
// which the rest of refute uses without knowing which game it is.
package game

import (
	"context"
	"io"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/problem"
)

// A Game is a built-in problem. Its methods take valid cases of its own game, and are
// safe for concurrent use. Code that needs only a part of it takes that part's interface.
type Game interface {
	Solvers
	FamilyGenerator
	Storyteller
	Packager
	FaultCatalog
	diagnose.Catalog
	diagnose.Grammar

	// Engine returns the problem as the engine takes it.
	Engine() *engine.Problem
	// Suite returns the built-in cases. Those that catch the known faults come first.
	Suite() []engine.TestCase
	// LoadTests returns the suite as a campaign takes it.
	LoadTests(context.Context, *engine.Session) (store.Loaded, error)
	// NewReader reads cases from src. Errors give name as the file's name.
	NewReader(name string, src io.Reader) *problem.Reader
	// Shrink returns a simpler case that fails as c does.
	Shrink(s *engine.Shrinker, c problem.Case) problem.Case

	// Play returns the reference's steps.
	Play(c problem.Case) []Step
	// PlayFaulty returns a right and a faulty game that show a diagnosed mistake.
	PlayFaulty(c problem.Case, d *engine.Diagnosis) (right, faulty []Step)

	// Decode makes a valid case of any bytes from a fuzzer.
	Decode(data []byte) problem.Case
	// Seeds returns the bytes that fuzzing starts from.
	Seeds() [][]byte
	// Difference says in one line where the two solvers first differ, or returns "".
	Difference(c problem.Case) string
}

// Solvers are a game's two right solvers.
type Solvers interface {
	// Solve answers a case with the optimized solver.
	Solve(c problem.Case) int
	// Reference answers a case with the naive solver, which may take far longer.
	Reference(c problem.Case) int
}

// A FamilyGenerator makes cases of named kinds, which are called families.
type FamilyGenerator interface {
	Families() []FamilyInfo
	// Make returns case i of a request. The case depends on nothing else. It fails
	// at once if the request is impossible, or with [ErrGaveUp].
	Make(r Request, i int) (problem.Case, error)
}

// A Storyteller shows how a case is played, in text and on the replay page.
type Storyteller interface {
	// Story plays a case rightly, and also with the diagnosed fault if d is not nil.
	Story(c problem.Case, d *engine.Diagnosis) *Story
	Drawing() Drawing
}

// A Packager has what it takes to export the problem to another judge.
type Packager interface {
	Facts() Facts
	Package() Package
}

// A FaultCatalog lists the known faults, and checks a test set against them.
type FaultCatalog interface {
	Faults() []engine.Fault
	// Missed returns the faults that the cases let through. It maps the id of each to
	// the name of a variant that none of the cases is known to catch.
	Missed(cases []engine.TestCase) map[string]string
}

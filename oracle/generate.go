package oracle

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A Family is one kind of generated case.
type Family struct {
	Name, Purpose string
	// Default is set if the family is drawn from when none is named.
	Default bool
}

// Families lists the problem's stress families.
func (p *Problem) Families() []Family {
	return convert(p.game.Families(), func(f game.FamilyInfo) Family { return Family(f) })
}

// A Request says what to generate. A zero Family, Size or Answer leaves it open.
type Request struct {
	Seed   uint64
	Family string
	Size   int
	Answer int
}

// ErrGaveUp means that a search used up its steps. The case may still exist.
var ErrGaveUp = game.ErrGaveUp

// Generate returns case i of a request. The case depends on nothing else. It fails
// at once if the request is impossible, or later with [ErrGaveUp].
func (p *Problem) Generate(r Request, i int) (problem.Case, error) {
	return p.game.Make(game.Request(r), i)
}

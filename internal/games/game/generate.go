package game

import (
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Family is one kind of case.
type Family[C any] struct {
	Name, Purpose    string
	MinSize, MaxSize int
	// Weight is the family's share of the default mix. Families that take long to
	// make have little or none.
	Weight int
	// Make reports false if this attempt found nothing.
	Make func(*Random) (C, bool)
}

// FamilyInfo is what users are told of a family.
type FamilyInfo struct {
	Name, Purpose string
	// Default is set if the family is drawn from when none is named.
	Default bool
}

// A Generator makes the cases of one problem: plain random ones, and rare ones that
// it finds by searching with the optimized solver.
type Generator[C any] struct {
	Families         []Family[C]
	MinSize, MaxSize int
	// Plain makes a case of the size asked for with little or no search.
	Plain func(*Random) (C, bool)
	// Possible returns an error if no case of that size has that answer. The size may be [AnySize].
	Possible func(answer, size int) error
	// WithAnswer searches for a case with the given answer, which Possible must allow.
	WithAnswer func(rng *Random, answer int) (C, bool)
	// Perturb returns a valid case that differs a little from c.
	Perturb func(rng *Random, c C) C
	// Image returns c rotated or reflected, which keeps its answer.
	Image func(y Symmetry, c C) C
}

// A Request says what to generate. A zero Family, Size or Answer leaves it open.
type Request struct {
	Seed   uint64
	Family string
	Size   int
	Answer int
}

// anyAnswer leaves the answer of a case open.
const anyAnswer = 0

// ErrGaveUp means that a search used up its steps. The case may still exist.
var ErrGaveUp = i18n.Errorf("the search gave up (another seed or a larger size may succeed)")

// Make returns a case with the given answer, of the named family, or of the default
// mix if the name is empty.
func (r *Rules[C]) Make(rng *Random, familyName string, answer int) (c C, err error) {
	g := r.Generator
	family, err := g.check(familyName, rng.Size, answer)
	if err != nil {
		return c, err
	}
	var found bool
	switch {
	case family == nil && answer == anyAnswer:
		return g.mixed(rng), nil
	case family == nil:
		c, found = g.WithAnswer(rng, answer)
		found = found && r.Solve(c) == answer
	case answer == anyAnswer:
		c, found = family.Make(rng)
	default:
		c, found = r.pick(rng, family, answer)
	}
	if !found {
		return c, ErrGaveUp
	}
	return c, nil
}

// pick looks among the cases of a family for one that has the given answer.
func (r *Rules[C]) pick(rng *Random, family *Family[C], answer int) (c C, found bool) {
	const attempts = 200
	for range attempts {
		c, found = family.Make(rng)
		if !found || r.Solve(c) == answer {
			return c, found
		}
		rng.Index++
	}
	return c, false
}

// check refuses an impossible request, and returns the family that it names, if any.
func (g *Generator[C]) check(familyName string, size, answer int) (family *Family[C], err error) {
	if size != AnySize && (size < g.MinSize || size > g.MaxSize) {
		return nil, i18n.Errorf("the size is %d (allowed: %d to %d)", size, g.MinSize, g.MaxSize)
	}
	if familyName != "" {
		family, err = g.family(familyName, size)
	}
	if err == nil && answer != anyAnswer {
		err = g.Possible(answer, size)
	}
	return family, err
}

func (f *Family[C]) fits(size int) bool {
	return size == AnySize || f.MinSize <= size && size <= f.MaxSize
}

func (g *Generator[C]) family(name string, size int) (*Family[C], error) {
	var names []string
	for i := range g.Families {
		f := &g.Families[i]
		switch {
		case f.Name != name:
			names = append(names, f.Name)
		case f.fits(size):
			return f, nil
		default:
			return nil, i18n.Errorf("the size is %d (family %s has sizes %d to %d)", size, name, f.MinSize, f.MaxSize)
		}
	}
	return nil, i18n.Errorf("no family is called %q (there are: %s)", name, strings.Join(names, ", "))
}

// mixed draws families by weight until one of them yields a case.
func (g *Generator[C]) mixed(rng *Random) C {
	for {
		// Each family replaces the choice so far in proportion to its weight.
		var chosen *Family[C]
		total := 0
		for i := range g.Families {
			f := &g.Families[i]
			if f.Weight == 0 || !f.fits(rng.Size) {
				continue
			}
			total += f.Weight
			if rng.IntN(total) < f.Weight {
				chosen = f
			}
		}
		if c, found := chosen.Make(rng); found {
			return c
		}
	}
}

// Until draws up to tries cases, and returns the first that is good.
func Until[C any](tries int, draw func() C, good func(C) bool) (c C, found bool) {
	for range tries {
		if drawn := draw(); good(drawn) {
			return drawn, true
		}
	}
	return c, false
}

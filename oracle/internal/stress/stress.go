// Package stress makes cases: plain random ones, and rare ones that it finds by
// searching with the optimized solvers. Searches count steps and score in
// integers, so a seed gives the same case on any machine.
package stress

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/refute/refute/problem"
)

// A Source is the randomness for one case, and what was asked of it.
type Source struct {
	*rand.Rand
	index int // families use it to take their kinds of case in turn
	size  int // 0 if any will do
}

// NewSource returns the source of case index under a seed.
func NewSource(seed uint64, index, size int) *Source {
	return &Source{rand.New(rand.NewPCG(seed, uint64(index)*0x9E3779B97F4A7C15+1)), index, size}
}

func (s *Source) between(lo, hi int) int { return lo + s.IntN(hi-lo+1) }

func (s *Source) chance(percent int) bool { return s.IntN(100) < percent }

// sizeIn returns the size asked for, or else one from lo to hi.
func (s *Source) sizeIn(lo, hi int) int {
	if s.size != 0 {
		return s.size
	}
	return s.between(lo, hi)
}

// A Family is one kind of case.
type Family struct {
	Name, Purpose    string
	MinSize, MaxSize int
	// Weight is the family's share of the default mix. Families that take long to
	// make have little or none.
	Weight int
	make   func(*Source) problem.Case // nil if this attempt found nothing
}

// A Generator makes the cases of one problem.
type Generator struct {
	Families []Family
	// Mutate returns a valid case that differs a little from c.
	Mutate func(s *Source, c problem.Case) problem.Case
	// Images returns the eight rotations and reflections of c, which share its answer.
	Images func(c problem.Case) []problem.Case
	// IsAffordable reports whether a good contest solution finds c easy.
	IsAffordable func(c problem.Case) bool

	minSize, maxSize int
	plain            func(*Source) problem.Case
	solve            func(problem.Case) int
	possible         func(answer, size int) error
	withAnswer       func(s *Source, answer int) problem.Case
}

// ErrGaveUp means that a search used up its steps. The case may still exist.
var ErrGaveUp = errors.New("the search gave up (another seed or a larger size may succeed)")

// Make returns a case of the named family, or of the default mix if the name is
// empty, that has the given answer, or any if that is 0.
func (g *Generator) Make(s *Source, name string, answer int) (problem.Case, error) {
	if s.size != 0 && (s.size < g.minSize || s.size > g.maxSize) {
		return nil, fmt.Errorf("the size is %d (allowed: %d to %d)", s.size, g.minSize, g.maxSize)
	}
	attempts, attempt := 1, g.mixed
	if name != "" {
		family, err := g.family(name, s.size)
		if err != nil {
			return nil, err
		}
		attempt = family.make
	}
	if answer != 0 {
		if err := g.possible(answer, s.size); err != nil {
			return nil, err
		}
		if attempts = 200; name == "" {
			attempts, attempt = 1, func(s *Source) problem.Case { return g.withAnswer(s, answer) }
		}
	}
	for range attempts {
		c := attempt(s)
		if c == nil {
			break
		}
		if answer == 0 || g.solve(c) == answer {
			return c, nil
		}
		s.index++
	}
	return nil, ErrGaveUp
}

func (f *Family) fits(size int) bool { return size == 0 || f.MinSize <= size && size <= f.MaxSize }

func (g *Generator) family(name string, size int) (*Family, error) {
	i := slices.IndexFunc(g.Families, func(f Family) bool { return f.Name == name })
	if i < 0 {
		var names []string
		for _, f := range g.Families {
			names = append(names, f.Name)
		}
		return nil, fmt.Errorf("no family is called %q (there are: %s)", name, strings.Join(names, ", "))
	}
	f := &g.Families[i]
	if !f.fits(size) {
		return nil, fmt.Errorf("the size is %d (family %s has sizes %d to %d)", size, name, f.MinSize, f.MaxSize)
	}
	return f, nil
}

// mixed draws families by weight until one of them yields a case.
func (g *Generator) mixed(s *Source) problem.Case {
	for {
		var chosen *Family
		total := 0
		for i := range g.Families {
			if f := &g.Families[i]; f.Weight > 0 && f.fits(s.size) {
				if total += f.Weight; s.IntN(total) < f.Weight {
					chosen = f
				}
			}
		}
		if c := chosen.make(s); c != nil {
			return c
		}
	}
}

// Plain returns case i of a size from the families that need no search, or nil
// if there is no such size.
func (g *Generator) Plain(size, i int) problem.Case {
	if size < g.minSize || size > g.maxSize {
		return nil
	}
	return g.plain(NewSource(0, i, size))
}

// until returns the first of up to tries drawn cases that is good, or nil.
func until[C problem.Case](tries int, draw func() C, good func(C) bool) problem.Case {
	for range tries {
		if c := draw(); good(c) {
			return c
		}
	}
	return nil
}

// descend changes c a little at a time, keeping each change that does not raise
// the cost, until the cost is 0 or the steps are used up. cost may stop counting
// once it passes its second argument.
func descend[C any](c C, steps int, mutate func(C) C, cost func(c C, most int) int) (C, int) {
	least := cost(c, 1<<30)
	for ; steps > 0 && least > 0; steps-- {
		next := mutate(c)
		if v := cost(next, least); v <= least {
			c, least = next, v
		}
	}
	return c, least
}

// A symmetry is one of the eight ways to rotate and reflect a board.
type symmetry int

func (y symmetry) cell(r, c, n int) (int, int) {
	if y&1 != 0 {
		c = n - 1 - c
	}
	if y&2 != 0 {
		r = n - 1 - r
	}
	if y&4 != 0 {
		r, c = c, r
	}
	return r, c
}

func (y symmetry) direction(d problem.Direction) problem.Direction {
	i := d - problem.Right // 0 right, 1 left, 2 up, 3 down
	if y&1 != 0 && i < 2 || y&2 != 0 && i >= 2 {
		i ^= 1
	}
	if y&4 != 0 {
		i = 3 - i
	}
	return problem.Right + i
}

func mapGrid[T any](y symmetry, dst, src [][]T) {
	for r, row := range src {
		for c, v := range row {
			r2, c2 := y.cell(r, c, len(src))
			dst[r2][c2] = v
		}
	}
}

func (y symmetry) tiles(t problem.Tiles) problem.Tiles {
	image := problem.NewTiles(len(t))
	mapGrid(y, image, t)
	return image
}

func (y symmetry) stacks(s problem.Stacks) problem.Stacks {
	image := s.Clone()
	mapGrid(y, image.Board, s.Board)
	for i := range image.Pieces {
		p := &image.Pieces[i]
		p.Row, p.Col = y.cell(p.Row, p.Col, s.Size())
		p.Dir = y.direction(p.Dir)
	}
	return image
}

func images[C problem.Case](apply func(symmetry, C) C) func(problem.Case) []problem.Case {
	return func(c problem.Case) (all []problem.Case) {
		for y := range symmetry(8) {
			all = append(all, apply(y, c.(C)))
		}
		return all
	}
}

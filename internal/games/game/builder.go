package game

import (
	"cmp"
	"slices"
	"strconv"
)

// An Entry is a case, the family that it is from, and its answer.
type Entry[C any] struct {
	Family string
	Case   C
	Answer int
}

// A Plan is what a game's suite is chosen from.
type Plan[C any] struct {
	// First is the easiest case; it shows whether a program runs at all.
	First *Entry[C]
	// Pool holds cases that are cheap to run, the kinds mixed evenly.
	Pool []*Entry[C]
	// Required cases go into the suite whatever they catch.
	Required []*Entry[C]
	// Spare holds cases for the probes of unplanned variants that the pool seldom catches.
	Spare []*Entry[C]
	// Varied are the cases from which those with new traits fill the suite.
	Varied []*Entry[C]
	// Traits names what must go right for a case to be answered rightly.
	Traits func(*Entry[C]) []string
	// Extras, if not nil, returns probes that a variant needs besides its wrong answers.
	Extras func(f *Fault[C], v Variant[C]) []*Entry[C]
	// CheapSize is the largest size that is cheap to run. Larger cases come last.
	CheapSize int
}

// A Builder draws the cases of a [Plan]. Everything follows from one seed.
type Builder[C Case[C]] struct {
	// Faults is the problem's catalogue, without the unplanned variants.
	Faults []Fault[C]

	rules   *Rules[C]
	drawn   map[string]int      // sources given out so far, by purpose
	isWrong map[attempt[C]]bool // the attempts made so far
}

// An attempt is one model answering one case.
type attempt[C any] struct {
	model Model[C]
	entry *Entry[C]
}

// Source returns fresh randomness; the n-th source for a purpose has the index n.
func (b *Builder[C]) Source(purpose string, size int) *Random {
	index := b.drawn[purpose]
	b.drawn[purpose]++
	return NewRandom(seedOf(purpose), index, size)
}

// Entry answers a case.
func (b *Builder[C]) Entry(family string, c C) *Entry[C] {
	return &Entry[C]{Family: family, Case: c, Answer: b.rules.Solve(c)}
}

// Draw makes count attempts at a case of a family.
func (b *Builder[C]) Draw(count int, family string, size int) []*Entry[C] {
	return b.draw(count, Request{Family: family, Size: size})
}

// DrawAnswer makes count attempts at a case with an answer.
func (b *Builder[C]) DrawAnswer(count, answer, size int) []*Entry[C] {
	return b.draw(count, Request{Answer: answer, Size: size})
}

func (b *Builder[C]) draw(count int, r Request) (entries []*Entry[C]) {
	name := cmp.Or(r.Family, "answer")
	for range count {
		if c, err := b.rules.make(b.Source(name, r.Size), r.Family, r.Answer); err == nil {
			entries = append(entries, b.Entry(name, c))
		}
	}
	return entries
}

func (b *Builder[C]) wrong(v Variant[C], e *Entry[C]) bool {
	key := attempt[C]{v.Model, e}
	wrong, known := b.isWrong[key]
	if !known {
		wrong = Wrong(v.Model, e.Case, e.Answer)
		b.isWrong[key] = wrong
	}
	return wrong
}

// Catches returns the traits of a case that say which variants it catches.
func (b *Builder[C]) Catches(variants []Variant[C]) func(*Entry[C]) []string {
	return func(e *Entry[C]) (caught []string) {
		for i, v := range variants {
			if b.wrong(v, e) {
				caught = append(caught, strconv.Itoa(i))
			}
		}
		return caught
	}
}

// Witnesses returns up to count cases that v gets wrong, from the lists in order.
func (b *Builder[C]) Witnesses(v Variant[C], count int, lists ...[]*Entry[C]) (found []*Entry[C]) {
	for _, e := range slices.Concat(lists...) {
		if len(found) < count && !slices.Contains(found, e) && b.wrong(v, e) {
			found = append(found, e)
		}
	}
	return found
}

// Wander returns another case that v gets wrong, many small changes away from e.
func (b *Builder[C]) Wander(v Variant[C], e *Entry[C]) *Entry[C] {
	return b.Entry(e.Family, b.rules.drift(b.Source("wander", AnySize), v.Model, e.Case))
}

// drift walks by small changes among the cases that m gets wrong.
func (r *Rules[C]) drift(rng *Random, m Model[C], c C) C {
	g := r.Generator
	for range wanderSteps {
		next := g.Mutate(rng, c)
		next = g.Image(rng.AnySymmetry(), next)
		if Wrong(m, next, r.Solve(next)) {
			c = next
		}
	}
	return c
}

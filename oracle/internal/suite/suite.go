// Package suite chooses the built-in cases of a problem, and the probes that tell
// its known faults from other mistakes. Everything follows from one seed.
package suite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
)

const (
	// MaxCases is the size of a suite.
	MaxCases = 120
	// Head is how many cases it may take to catch every known fault.
	Head = 25
	// Witnesses is how many probes each variant of a fault answers wrongly.
	Witnesses = 24
)

// An Entry is a case, the family that it is from, and its answer.
type Entry struct {
	Family string
	Case   problem.Case
	Answer int
}

// A Builder builds for one problem.
type Builder struct {
	Seed      uint64
	Generator *stress.Generator
	Faults    []fault.Fault
	Solve     func(problem.Case) int
	// Minimize shrinks c, and may start over from any of the stored cases.
	Minimize func(c problem.Case, stored []*Entry, fails func(problem.Case) bool) problem.Case

	drawn   map[string]int // cases drawn so far, by family
	verdict map[trial]bool
}

// A Plan is what one game contributes.
type Plan struct {
	first    *Entry   // the easiest case; it shows whether a program runs at all
	pool     []*Entry // cases that are cheap to run, the kinds mixed evenly
	required []*Entry
	// traits names what must go right for a case to be answered rightly.
	traits func(*Entry) []string
	// varied are the cases from which those with new traits fill the suite.
	varied []*Entry
	// extras returns probes that a variant needs besides its wrong answers.
	extras func(f *fault.Fault, v fault.Variant) []*Entry
	cheap  int // the largest size that is cheap to run
}

// A Result is a suite, with each fault's probes and smallest counterexample.
type Result struct {
	Suite    []*Entry
	Probes   map[string][]*Entry
	Smallest map[string]*Entry
}

type trial struct {
	model fault.Model
	entry *Entry
}

func (b *Builder) wrong(v fault.Variant, e *Entry) bool {
	key := trial{v.Model, e}
	wrong, known := b.verdict[key]
	if !known {
		wrong = fault.Wrong(v, e.Case, e.Answer)
		b.verdict[key] = wrong
	}
	return wrong
}

func (b *Builder) entry(family string, c problem.Case) *Entry { return &Entry{family, c, b.Solve(c)} }

// source returns fresh randomness; the n-th source for a purpose has index n.
func (b *Builder) source(purpose string, size int) *stress.Source {
	if b.drawn == nil {
		b.drawn, b.verdict = map[string]int{}, map[trial]bool{}
	}
	b.drawn[purpose]++
	return stress.NewSource(b.Seed+uint64(len(purpose)), b.drawn[purpose]-1, size)
}

// draw makes count attempts at a case of a family, or with an answer.
func (b *Builder) draw(count int, family string, size, answer int) (entries []*Entry) {
	name := cmp.Or(family, "answer")
	for range count {
		if c, err := b.Generator.Make(b.source(name, size), family, answer); err == nil {
			entries = append(entries, b.entry(name, c))
		}
	}
	return entries
}

// interleave deals from each list in turn, and leaves out repeated cases.
func interleave(lists ...[]*Entry) (all []*Entry) {
	for i := 0; slices.ContainsFunc(lists, func(l []*Entry) bool { return i < len(l) }); i++ {
		for _, l := range lists {
			if i < len(l) {
				all = append(all, l[i])
			}
		}
	}
	return distinct(all)
}

func distinct(entries []*Entry) []*Entry {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool {
		text := e.Case.String()
		again := seen[text]
		seen[text] = true
		return again
	})
}

func bySize(entries []*Entry) []*Entry {
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b *Entry) int { return a.Case.Size() - b.Case.Size() })
	return entries
}

// Build carries out a plan. It fails if the plan's cases cannot catch a fault.
func (b *Builder) Build(plan Plan) (*Result, error) {
	r := &Result{Probes: map[string][]*Entry{}, Smallest: map[string]*Entry{}}
	var variants []fault.Variant
	catchers := slices.Clone(plan.pool[:100])
	for i := range b.Faults {
		f := &b.Faults[i]
		if err := b.findProbes(plan, f, r); err != nil {
			return nil, err
		}
		for _, v := range f.Variants {
			variants = append(variants, v)
			catchers = distinct(append(catchers, b.witnesses(v, 3, catchers, r.Probes[f.ID])...))
		}
	}
	catches := b.catches(variants)
	catchers = bySize(catchers)
	first := []*Entry{plan.first}
	head := bySize(cover(first, catchers, catches, 1, MaxCases))
	if len(head) > Head {
		return nil, fmt.Errorf("it takes %d cases to catch every fault (allowed: %d)", len(head), Head)
	}
	all := distinct(slices.Concat(cover(head, catchers, catches, 2, MaxCases), plan.required))
	traits := map[*Entry][]string{}
	for times := 1; times < 10; times++ {
		all = cover(all, plan.varied, func(e *Entry) []string {
			if traits[e] == nil {
				traits[e] = plan.traits(e)
			}
			return traits[e]
		}, times, MaxCases)
	}
	if len(all) > MaxCases {
		return nil, fmt.Errorf("the suite has %d cases (allowed: %d)", len(all), MaxCases)
	}
	slices.SortStableFunc(all[len(head):], func(a, b *Entry) int {
		return max(a.Case.Size(), plan.cheap) - max(b.Case.Size(), plan.cheap)
	})
	r.Suite = all
	return r, nil
}

// catches returns the traits of a case that say which variants it catches.
func (b *Builder) catches(variants []fault.Variant) func(*Entry) []string {
	return func(e *Entry) (caught []string) {
		for i, v := range variants {
			if b.wrong(v, e) {
				caught = append(caught, fmt.Sprint(i))
			}
		}
		return caught
	}
}

// witnesses returns up to count cases that v gets wrong, from the lists in order.
func (b *Builder) witnesses(v fault.Variant, count int, lists ...[]*Entry) (found []*Entry) {
	for _, list := range lists {
		for _, e := range list {
			if len(found) < count && !slices.Contains(found, e) && b.wrong(v, e) {
				found = append(found, e)
			}
		}
	}
	return found
}

func (b *Builder) findProbes(plan Plan, f *fault.Fault, r *Result) error {
	var smallest, probes []*Entry
	sorted := bySize(plan.pool)
	for i, v := range f.Variants {
		found := b.witnesses(v, Witnesses, probes, plan.pool)
		for i := 0; len(found) < Witnesses; i++ {
			if len(found) == 0 || i == 4*Witnesses {
				return fmt.Errorf("%s (%s) is wrong on only %d cases that could be found", f.ID, v.Name, len(found))
			}
			found = distinct(append(found, b.wander(v, found[i%len(found)])))
		}
		probes = distinct(slices.Concat(probes, found, plan.extras(f, v)))
		if i < 4 { // later ones differ only in the order of directions
			start := b.witnesses(v, 1, sorted)[0]
			c := b.Minimize(start.Case, sorted, func(c problem.Case) bool { return fault.Wrong(v, c, b.Solve(c)) })
			images := []problem.Case{c}
			if len(f.Variants) > 4 {
				images = b.Generator.Images(c)
			}
			for _, image := range images {
				smallest = append(smallest, b.entry("smallest", image))
			}
		}
	}
	r.Smallest[f.ID], r.Probes[f.ID] = smallest[0], distinct(slices.Concat(smallest, probes))
	return nil
}

// wander returns another case that v gets wrong, many small changes away from e.
func (b *Builder) wander(v fault.Variant, e *Entry) *Entry {
	c, source := e.Case, b.source("wander", 0)
	for range 200 {
		next := b.Generator.Images(b.Generator.Mutate(source, c))[source.IntN(8)]
		if fault.Wrong(v, next, b.Solve(next)) {
			c = next
		}
	}
	return b.entry(e.Family, c)
}

// cover extends chosen, up to limit, until each trait that any candidate has is
// had by so many cases. It takes the candidate that adds most; of equals, the first.
func cover(chosen, candidates []*Entry, traits func(*Entry) []string, times, limit int) []*Entry {
	chosen = slices.Clone(chosen)
	had, taken := map[string]int{}, map[string]bool{}
	take := func(e *Entry) {
		taken[e.Case.String()] = true
		for _, t := range traits(e) {
			had[t]++
		}
	}
	for _, e := range chosen {
		take(e)
	}
	for len(chosen) < limit {
		var best *Entry
		most := 0
		for _, e := range candidates {
			gain := 0
			for _, t := range traits(e) {
				if had[t] < times {
					gain++
				}
			}
			if gain > most && !taken[e.Case.String()] {
				best, most = e, gain
			}
		}
		if best == nil {
			break
		}
		take(best)
		chosen = append(chosen, best)
	}
	return chosen
}

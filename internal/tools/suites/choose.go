package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/suite"
	"github.com/refute/refute/problem"
)

// A plan is what a problem's suite and probes are chosen from.
type plan[C game.Case[C]] struct {
	// first is the easiest case. It shows whether a program runs at all.
	first *entry[C]
	// pool has the cases that are tried against the known faults. Its start mixes the families evenly.
	pool []*entry[C]
	// required cases go into the suite whatever they catch.
	required []*entry[C]
	// varied has the cases that fill the rest of the suite. They are chosen by their features,
	// which name what a program must get right to answer a case.
	varied   []*entry[C]
	features func(*entry[C]) []string
	// extraProbes, if not nil, returns probes that a variant needs besides cases that it gets wrong.
	extraProbes func(f game.Fault[C], m game.Model[C]) []*entry[C]
	// cheapSize is the largest size that is cheap to run. Larger cases come last in the suite.
	cheapSize int
}

// probeSets has, by the id of a fault, the cases that tell it from milder mistakes. The first
// of each set is the fault's smallest counterexample.
type probeSets[C game.Case[C]] map[string][]*entry[C]

const (
	// The head of a suite is chosen among the first cases of the pool, and a few more for each variant.
	headFromPool   = 100
	headPerVariant = 3
	// maxTimes is how many cases of a suite should have each feature, if there is room.
	maxTimes = 9
)

// chooseSuite returns a head that catches every variant of every fault. It is followed by the
// required cases, a second case for each variant, cases that tell the faults apart, and as
// many varied cases as there is room for.
func (b *builder[C]) chooseSuite(p plan[C], probes probeSets[C]) ([]*entry[C], error) {
	var variants []game.Model[C]
	candidates := p.pool[:headFromPool]
	for _, f := range b.faults {
		for _, v := range f.Variants {
			variants = append(variants, v.Model)
			candidates = suite.Distinct(candidates, b.witnesses(v.Model, headPerVariant, candidates, probes[f.ID]))
		}
	}
	candidates = bySize(candidates)
	caught := b.caughtAmong(variants)
	goal := func(times int, required ...[]*entry[C]) suite.Options[*entry[C]] {
		return suite.Options[*entry[C]]{Limit: game.SuiteCases, Times: times, Required: slices.Concat(required...)}
	}

	head := bySize(suite.Select(candidates, caught, goal(1, []*entry[C]{p.first})))
	if len(head) > game.SuiteHead {
		return nil, fmt.Errorf("it takes %d cases to catch every fault (allowed: %d)", len(head), game.SuiteHead)
	}
	// It would take too long to run every variant on the costly cases.
	caughtTwice := suite.Select(candidates, caught, goal(2, head, upToSize(p.cheapSize, p.required)))

	// A diagnosis starts with the first small cases of the suite.
	general := b.tellFaultsApart(upToSize(b.rules.ProbeSize, caughtTwice), upToSize(b.rules.ProbeSize, p.pool))
	if len(general) > b.rules.ProbeCount {
		return nil, fmt.Errorf("it takes %d cases to tell the faults apart (allowed: %d)", len(general), b.rules.ProbeCount)
	}

	all := suite.Select(p.varied, p.features, goal(maxTimes, caughtTwice, general, p.required))
	if len(all) != game.SuiteCases {
		return nil, fmt.Errorf("the suite has %d cases (it must have %d)", len(all), game.SuiteCases)
	}
	return slices.Concat(head, costlyLast(all[len(head):], p.cheapSize)), nil
}

// tellFaultsApart adds cases from the pool to the given ones, until any two variants of
// different faults answer one of them differently, or the pool has no such case.
func (b *builder[C]) tellFaultsApart(cases, pool []*entry[C]) []*entry[C] {
	var ofEarlierFaults []game.Variant[C]
	for _, f := range b.faults {
		for _, v := range f.Variants {
			for _, other := range ofEarlierFaults {
				tellsApart := func(e *entry[C]) bool { return b.answerOf(v.Model, e) != b.answerOf(other.Model, e) }
				if slices.ContainsFunc(cases, tellsApart) {
					continue
				}
				if i := slices.IndexFunc(pool, tellsApart); i >= 0 {
					cases = append(cases, pool[i])
				}
			}
		}
		ofEarlierFaults = append(ofEarlierFaults, f.Variants...)
	}
	return cases
}

func (b *builder[C]) chooseProbes(ctx context.Context, p plan[C]) (probeSets[C], error) {
	probes := probeSets[C]{}
	for _, f := range b.faults {
		var found []*entry[C]
		for _, v := range f.Variants {
			witnesses := b.topUp(v.Model, b.witnesses(v.Model, diagnose.Witnesses, found, p.pool))
			if len(witnesses) < diagnose.Witnesses {
				return nil, fmt.Errorf("%s (%s) is wrong on only %d cases that could be found", f.ID, v.Name, len(witnesses))
			}
			found = suite.Distinct(found, witnesses)
			if p.extraProbes != nil {
				found = suite.Distinct(found, p.extraProbes(f, v.Model))
			}
		}
		probes[f.ID] = suite.Distinct(b.smallestCases(ctx, f, p.pool), found)
	}
	return probes, nil
}

// topUp drifts from the cases that m is known to get wrong, until they are enough or it gives up.
func (b *builder[C]) topUp(m game.Model[C], found []*entry[C]) []*entry[C] {
	const maxDrifts = 4 * diagnose.Witnesses
	if len(found) == 0 {
		return nil
	}
	for i := 0; i < maxDrifts && len(found) < diagnose.Witnesses; i++ {
		start := found[i%len(found)]
		found = suite.Distinct(append(found, b.drift(m, start)))
	}
	return found
}

// smallestCases returns a shrunk counterexample for each of a fault's first few variants. Any
// further variants mostly differ from those in direction, so for them it adds rotations and reflections.
func (b *builder[C]) smallestCases(ctx context.Context, f game.Fault[C], pool []*entry[C]) (smallest []*entry[C]) {
	typical := f.Variants[:min(len(f.Variants), diagnose.FewVariants)]
	for _, v := range typical {
		c := b.shrink(ctx, v.Model, pool)
		smallest = append(smallest, b.entryOf("smallest", c))
		if len(typical) == len(f.Variants) {
			continue
		}
		for y := range game.Symmetries {
			smallest = append(smallest, b.entryOf("smallest", b.rules.Generator.Image(y, c)))
		}
	}
	return smallest
}

// shrink returns a small case that m gets wrong. The pool must have a case that it gets wrong.
func (b *builder[C]) shrink(ctx context.Context, m game.Model[C], pool []*entry[C]) C {
	var otherStarts []C
	for _, e := range pool {
		otherStarts = append(otherStarts, e.input)
	}
	s := engine.NewShrinker(ctx, func(c problem.Case) bool {
		return game.Wrong(m, c.(C), b.rules.Solve(c.(C)))
	})
	start := b.witnesses(m, 1, bySize(pool))[0]
	return b.rules.Minimize(s, start.input, otherStarts)
}

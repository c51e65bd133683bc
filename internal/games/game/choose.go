package game

import (
	"context"
	"slices"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

const (
	// SuiteCases is the size of a suite.
	SuiteCases = 120
	// SuiteHead is how many cases it may take to catch every planned variant.
	SuiteHead = 25

	// The head is chosen among the first cases of the pool, and a few more for each variant.
	headFromPool   = 100
	headPerVariant = 3
	// What room is left goes to each trait once, then twice, up to so many times.
	maxTimes = 9
)

// chooseSuite carries out a plan, given the probes of each fault.
func (b *Builder[C]) chooseSuite(plan Plan[C], probes map[string][]*Entry[C]) ([]*Entry[C], error) {
	var variants []Variant[C]
	catchers := plan.Pool[:headFromPool]
	for _, f := range b.Faults {
		for _, v := range f.Variants {
			variants = append(variants, v)
			catchers = distinct(catchers, b.Witnesses(v, headPerVariant, catchers, probes[f.ID]))
		}
	}
	catchers = bySize(catchers)
	once := Coverage[C]{Traits: b.Catches(variants), Times: 1, Limit: SuiteCases}
	twice := Coverage[C]{Traits: once.Traits, Times: 2, Limit: SuiteCases}

	head := bySize(Cover([]*Entry[C]{plan.First}, catchers, once))
	if len(head) > SuiteHead {
		return nil, i18n.Errorf("it takes %d cases to catch every fault (allowed: %d)", len(head), SuiteHead)
	}
	all := distinct(Cover(head, catchers, twice), plan.Required)
	if len(all) > SuiteCases {
		return nil, i18n.Errorf("the suite has %d cases (allowed: %d)", len(all), SuiteCases)
	}
	traits := Remembered(plan.Traits)
	for times := 1; times <= maxTimes; times++ {
		all = Cover(all, plan.Varied, Coverage[C]{Traits: traits, Times: times, Limit: SuiteCases})
	}
	return slices.Concat(head, costlyLast(all[len(head):], plan.CheapSize)), nil
}

// chooseProbes returns, by fault id, the cases that tell each fault from milder mistakes.
func (b *Builder[C]) chooseProbes(ctx context.Context, plan Plan[C], faults []Fault[C]) (map[string][]*Entry[C], error) {
	probes := map[string][]*Entry[C]{}
	for _, f := range faults {
		entries, err := b.probesOf(ctx, plan, &f)
		if err != nil {
			return nil, err
		}
		probes[f.ID] = entries
	}
	return probes, nil
}

// probesOf returns the probes of one fault. The first is its smallest counterexample.
func (b *Builder[C]) probesOf(ctx context.Context, plan Plan[C], f *Fault[C]) ([]*Entry[C], error) {
	var smallest, probes []*Entry[C]
	for i, v := range f.Variants {
		found := b.topUp(v, b.Witnesses(v, diagnose.Witnesses, probes, plan.Pool))
		if len(found) < diagnose.Witnesses {
			return nil, i18n.Errorf("%s (%s) is wrong on only %d cases that could be found", f.ID, v.Name, len(found))
		}
		probes = distinct(probes, found)
		if plan.Extras != nil {
			probes = distinct(probes, plan.Extras(f, v))
		}
		if i >= diagnose.FewVariants {
			continue // it is much like an earlier one
		}
		images := []C{b.smallestFor(ctx, v, plan.Pool)}
		if len(f.Variants) > diagnose.FewVariants { // the images stand in for the variants that are passed over
			images = b.rules.Generator.Images(images[0])
		}
		for _, image := range images {
			smallest = append(smallest, b.Entry("smallest", image))
		}
	}
	return distinct(smallest, probes), nil
}

// topUp wanders from the cases that v is known to get wrong, until they are enough or it gives up.
func (b *Builder[C]) topUp(v Variant[C], found []*Entry[C]) []*Entry[C] {
	const maxWalks = 4 * diagnose.Witnesses
	if len(found) == 0 {
		return nil
	}
	for walk := 0; walk < maxWalks && len(found) < diagnose.Witnesses; walk++ {
		start := found[walk%len(found)]
		found = distinct(append(found, b.Wander(v, start)))
	}
	return found
}

func (b *Builder[C]) smallestFor(ctx context.Context, v Variant[C], pool []*Entry[C]) C {
	var stored []C
	for _, e := range pool {
		stored = append(stored, e.Case)
	}
	s := engine.NewShrinker(ctx, func(c problem.Case) bool {
		return Wrong(v.Model, c.(C), b.rules.Solve(c.(C)))
	})
	start := b.Witnesses(v, 1, bySize(pool))[0]
	return b.rules.minimize(s, start.Case, stored)
}

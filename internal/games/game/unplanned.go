package game

import (
	"context"
	"slices"
)

// splitByPlan returns the faults with their planned variants only, and with their
// unplanned ones only. A fault with no variant of a kind is left out of that list.
func splitByPlan[C any](faults []Fault[C]) (planned, unplanned []Fault[C]) {
	for _, f := range faults {
		with, without := f, f
		with.Variants, without.Variants = nil, nil
		for _, v := range f.Variants {
			if v.Unplanned {
				without.Variants = append(without.Variants, v)
			} else {
				with.Variants = append(with.Variants, v)
			}
		}
		if len(with.Variants) > 0 {
			planned = append(planned, with)
		}
		if len(without.Variants) > 0 {
			unplanned = append(unplanned, without)
		}
	}
	return planned, unplanned
}

// probeUnplanned returns probes by fault id. It must come after all other draws, as
// it would change them.
func (b *Builder[C]) probeUnplanned(
	ctx context.Context, plan Plan[C], suite []*Entry[C], faults []Fault[C],
) (probes map[string][]*Entry[C], err error) {
	cheap := slices.DeleteFunc(slices.Clone(suite), func(e *Entry[C]) bool { return e.Case.Size() > plan.CheapSize })
	plan.Pool = distinct(plan.Pool, plan.Spare, cheap)
	probes = map[string][]*Entry[C]{}
	for i, f := range faults {
		if probes[f.ID], err = b.chooseProbes(ctx, plan, &faults[i]); err != nil {
			return nil, err
		}
	}
	return probes, nil
}

// catchersOfMissed returns probes that catch the variants which a suite misses.
func (b *Builder[C]) catchersOfMissed(suite []*Entry[C], faults []Fault[C], probes map[string][]*Entry[C]) []*Entry[C] {
	suite = bySize(suite, 0) // the small cases are the cheap ones to try
	var catchers []*Entry[C]
	for _, f := range faults {
		var missed []Variant[C]
		for _, v := range f.Variants {
			if len(b.Witnesses(v, 1, suite)) == 0 {
				missed = append(missed, v)
			}
		}
		once := Coverage[C]{Traits: b.Catches(missed), Times: 1, Limit: SuiteCases}
		catchers = append(catchers, Cover(nil, probes[f.ID], once)...)
	}
	return catchers
}

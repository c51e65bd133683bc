package game

import (
	"context"
	"slices"
)

// splitByPlan returns the faults with their planned variants only, and with their
// unplanned ones only. A fault with no variant of a kind is left out of that list.
func splitByPlan[C any](faults []Fault[C]) (planned, unplanned []Fault[C]) {
	for _, f := range faults {
		plannedPart, unplannedPart := f, f
		plannedPart.Variants, unplannedPart.Variants = nil, nil
		for _, v := range f.Variants {
			if v.Unplanned {
				unplannedPart.Variants = append(unplannedPart.Variants, v)
			} else {
				plannedPart.Variants = append(plannedPart.Variants, v)
			}
		}
		if len(plannedPart.Variants) > 0 {
			planned = append(planned, plannedPart)
		}
		if len(unplannedPart.Variants) > 0 {
			unplanned = append(unplanned, unplannedPart)
		}
	}
	return planned, unplanned
}

// probeUnplanned returns probes by fault id. It must come after all other draws, as
// it would change them.
func (b *Builder[C]) probeUnplanned(
	ctx context.Context, plan Plan[C], suite []*Entry[C], faults []Fault[C],
) (map[string][]*Entry[C], error) {
	cheap := slices.DeleteFunc(slices.Clone(suite), func(e *Entry[C]) bool { return e.Case.Size() > plan.CheapSize })
	plan.Pool = distinct(plan.Pool, plan.Spare, cheap)
	return b.chooseProbes(ctx, plan, faults)
}

// catchersOfMissed returns probes that catch the variants which a suite misses.
func (b *Builder[C]) catchersOfMissed(suite []*Entry[C], faults []Fault[C], probes map[string][]*Entry[C]) []*Entry[C] {
	suite = bySize(suite) // the small cases are the cheap ones to try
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

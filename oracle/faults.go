package oracle

import (
	"slices"

	"github.com/refute/refute/oracle/internal/fault"
)

// A Fault is a known mistake.
type Fault struct {
	ID      string
	Symptom string
	Hint    string // toward the fix
}

func describe(f *fault.Fault) Fault { return Fault{f.ID, f.Symptom, f.Hint} }

// Faults lists the known mistakes that can change an answer to the problem.
func (p *Problem) Faults() (faults []Fault) {
	for _, f := range p.faults() {
		faults = append(faults, describe(&f))
	}
	return faults
}

// Missed returns the known faults that the cases let through, by id, each with a
// way to make the mistake that none of the cases is seen to catch. A fault counts
// as caught only if every way to make it is.
func (p *Problem) Missed(cases []Example) map[string]string {
	cases = slices.Clone(cases)
	slices.SortStableFunc(cases, func(a, b Example) int { return a.Case.Size() - b.Case.Size() })
	missed := map[string]string{}
	for _, f := range p.faults() {
		order := slices.Clone(cases)
		for _, v := range f.Variants {
			i := slices.IndexFunc(order, func(e Example) bool { return fault.Wrong(v, e.Case, e.Answer) })
			if i < 0 {
				missed[f.ID] = v.Name
				break
			}
			// What catches one variant is likely to catch the next.
			order = slices.Concat(order[i:i+1], order[:i], order[i+1:])
		}
	}
	return missed
}

package oracle

import (
	"context"
	"slices"

	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/oracle/internal/suite"
	"github.com/refute/refute/problem"
)

// A Diagnosis names the faults of a program.
type Diagnosis struct {
	Faults []Fault
	// Cases is how many answers of the program were compared with those that the
	// faults give. All matched, and Wrong of them are wrong.
	Cases, Wrong int
	// Sibling is the id of the problem that the program seems to solve, if any.
	Sibling string
	// Smallest is a small case that the faults answer wrongly, and Predicted is
	// their answer to it.
	Smallest  Example
	Predicted int

	model fault.Model
}

// Play returns a right and a faulty game of a case, to be shown side by side.
func (d *Diagnosis) Play(c problem.Case) (right, faulty []Step) { return d.model.Play(c) }

// An Asker returns a program's answers to some cases, or false if the program
// fails to answer one of them.
type Asker func(cases []Example) (answers []int, ok bool)

// A suspect is a model with one fault, or with one on top of another.
type suspect struct {
	fault.Variant
	faults []*fault.Fault
	wrong  []Example // that it and the program got wrong alike
}

// An inquiry strikes off each suspect that answers a case unlike the program.
type inquiry struct {
	ctx      context.Context
	ask      Asker
	suspects []*suspect
	asked    map[string]bool
}

const (
	askAtOnce   = 8
	fewestWrong = 8 // wrong answers that a name needs
)

// Diagnose names the faults of a program that has failed a case, or returns nil.
// A name is given only if some variant of the fault gives the program's answer on
// every case asked: the failed one, the small cases of the suite, which tell the
// faults apart, and many on which the fault itself is wrong, which tell it from a
// milder mistake.
func (p *Problem) Diagnose(ctx context.Context, failed Example, ask Asker) *Diagnosis {
	q := &inquiry{ctx: ctx, ask: ask, suspects: p.suspects(), asked: map[string]bool{}}
	general := slices.DeleteFunc(slices.Clone(p.Suite()), func(e Example) bool { return e.Case.Size() > p.probeSize })
	q.examine(general[:min(len(general), p.probeCount)])
	q.examine([]Example{failed})
	for done := map[*suspect]bool{}; ; {
		i := slices.IndexFunc(q.suspects, func(s *suspect) bool { return !done[s] && len(s.wrong) < suite.Witnesses || len(done) == 0 })
		if i < 0 {
			break
		}
		s := q.suspects[i]
		done[s] = true
		for _, f := range s.faults {
			q.examine(telling(s, f, p.probes(f.ID)))
		}
	}
	if len(q.suspects) == 0 || ctx.Err() != nil {
		return nil
	}

	s := q.suspects[0]
	d := &Diagnosis{Cases: len(q.asked), Wrong: len(s.wrong), Sibling: s.Sibling, model: s.Model}
	for _, f := range s.faults {
		if !slices.ContainsFunc(q.suspects, func(other *suspect) bool { return !slices.Contains(other.faults, f) }) {
			d.Faults = append(d.Faults, describe(f))
		}
	}
	if len(d.Faults) == 0 || d.Wrong < fewestWrong {
		return nil
	}
	d.Smallest, d.Predicted = p.smallestFor(ctx, s)
	return d
}

func (p *Problem) suspects() (all []*suspect) {
	faults := p.faults()
	for i := range faults {
		f := &faults[i]
		for _, v := range f.Variants {
			all = append(all, &suspect{Variant: v, faults: []*fault.Fault{f}})
			for j, extra := range faults {
				if extra.Onto != nil && f.Onto == nil {
					all = append(all, &suspect{Variant: fault.Variant{Model: extra.Onto(v.Model)}, faults: []*fault.Fault{f, &faults[j]}})
				}
			}
		}
	}
	return all
}

// telling picks from a fault's probes: all if it has few variants, otherwise enough
// that s gets wrong.
func telling(s *suspect, f *fault.Fault, probes []Example) (picked []Example) {
	if len(f.Variants) <= 4 {
		return probes
	}
	wanted := max(suite.Witnesses-len(s.wrong), suite.Witnesses/2)
	for _, e := range probes {
		known := slices.ContainsFunc(s.wrong, func(w Example) bool { return w.Case.String() == e.Case.String() })
		if len(picked) < wanted && !known && fault.Wrong(s, e.Case, e.Answer) {
			picked = append(picked, e)
		}
	}
	return picked
}

func (q *inquiry) examine(cases []Example) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(e Example) bool {
		text := e.Case.String()
		again := q.asked[text]
		q.asked[text] = true
		return again
	})
	for batch := range slices.Chunk(cases, askAtOnce) {
		if len(q.suspects) == 0 {
			return
		}
		answers, ok := q.ask(batch)
		q.suspects = slices.DeleteFunc(q.suspects, func(s *suspect) bool {
			return !ok || q.ctx.Err() != nil || !s.explains(batch, answers)
		})
	}
}

// explains reports whether the suspect gives these answers. A case that is too
// large for its model is no evidence either way.
func (s *suspect) explains(cases []Example, answers []int) bool {
	for i, e := range cases {
		answer, known := s.Answer(e.Case, e.Answer)
		if known && answer != answers[i] {
			return false
		}
		if known && answer != e.Answer {
			s.wrong = append(s.wrong, e)
		}
	}
	return true
}

// smallestFor shrinks against the suspect's model, which needs no process.
func (p *Problem) smallestFor(ctx context.Context, s *suspect) (smallest Example, predicted int) {
	slices.SortStableFunc(s.wrong, func(a, b Example) int {
		return slices.Compare(p.weight(a.Case, a.Answer), p.weight(b.Case, b.Answer))
	})
	shrinker := shrink.New(ctx, p.passes, shrinkTries, func(c problem.Case) bool { return fault.Wrong(s, c, p.solve(c)) })
	c := shrinker.Shrink(s.wrong[0].Case)
	for _, e := range s.wrong[:min(len(s.wrong), p.shortenings/2)] {
		if other := p.shorten(shrinker, shrinker.Shrink(e.Case)); p.compare(other, c) < 0 {
			c = other
		}
	}
	smallest = Example{Case: c, Answer: p.solve(c)}
	predicted, _ = s.Answer(c, smallest.Answer)
	return smallest, predicted
}

package engine

import "slices"

// A Grammar composes mistakes that nobody has listed. They are too many to have
// stored probes, so the evidence for one is found when it is needed.
type Grammar interface {
	// Slips lists the mistakes, those that take fewer words first.
	Slips() []Suspect
	// Trials returns random cases that are cheap to run, the same every time.
	Trials() []Example
	// Drift returns a case that a model gets wrong, far from one that it is known to.
	// Each seed gives another.
	Drift(m Model, wrong Example, seed int) Example
}

const (
	// slipWitnesses is how many wrong answers a slip needs. That is far more than a
	// fault does, since one of thousands may well fit a few by chance.
	slipWitnesses = 2 * Witnesses
	// mostDrifts and mostSlipsProbed bound the time that a search takes.
	mostDrifts      = slipWitnesses + Witnesses
	mostSlipsProbed = 4
)

// searchSlips leaves standing the one slip that the solver plays by, or none.
func (q *inquiry) searchSlips(g Grammar, failed Example, said *transcript) {
	if len(q.accused) == 0 {
		return
	}
	general := q.catalog.General()
	for batch := range slices.Chunk(general, askAtOnce) {
		if _, ok := q.ask(batch); !ok {
			q.accused = nil
			return
		}
	}
	// One wrong answer strikes off nearly every slip, and a right one hardly any. The
	// smallest case does so in the least time.
	wrong := noLargerThan(general, append(said.wrong(), failed))
	slices.SortStableFunc(wrong, func(a, b Example) int { return a.Case.Size() - b.Case.Size() })
	q.examine(wrong)
	q.examine(general)
	q.examine(append(slices.Clone(said.cases), failed))

	for probed := 0; probed < mostSlipsProbed && q.tellApart(g); probed++ {
		simplest := q.accused[0]
		q.examine(q.witnessesAgainst(simplest, g))
		if !slices.Contains(q.accused, simplest) {
			continue
		}
		if len(simplest.wrong) < slipWitnesses {
			break
		}
		q.accused = q.accused[:1] // the others are other words for it
		return
	}
	q.accused = nil
}

// noLargerThan returns the cases that are no larger than the largest of the others.
func noLargerThan(others, cases []Example) []Example {
	largest := 0
	for _, e := range others {
		largest = max(largest, e.Case.Size())
	}
	return slices.DeleteFunc(cases, func(e Example) bool { return e.Case.Size() > largest })
}

// tellApart asks each trial on which the suspects disagree, and reports whether any
// of them is left.
func (q *inquiry) tellApart(g Grammar) bool {
	if len(q.accused) < 2 {
		return len(q.accused) > 0
	}
	for _, e := range g.Trials() {
		if len(q.accused) < 2 || q.ctx.Err() != nil {
			break
		}
		if q.disagreeOn(e) {
			q.examine([]Example{e})
		}
	}
	return len(q.accused) > 0
}

func (q *inquiry) disagreeOn(e Example) bool {
	first, _ := q.accused[0].Predict(e)
	return slices.ContainsFunc(q.accused[1:], func(a *accused) bool {
		answer, _ := a.Predict(e)
		return answer != first
	})
}

// witnessesAgainst returns new cases that a slip gets wrong. They are chosen by the
// slip alone, so a solver whose mistake is milder is right on some of them.
func (q *inquiry) witnessesAgainst(a *accused, g Grammar) (found []Example) {
	wanted := max(slipWitnesses-len(a.wrong), Witnesses)
	taken := map[key]bool{}
	take := func(e Example) {
		if input := keyOf(e.Case); !q.asked[input] && !taken[input] {
			taken[input] = true
			found = append(found, e)
		}
	}
	needsMore := func() bool { return len(found) < wanted && q.ctx.Err() == nil }

	for _, e := range g.Trials() {
		if needsMore() && IsWrong(a, e) {
			take(e)
		}
	}
	starts := noLargerThan(g.Trials(), slices.Concat(found, a.wrong))
	for seed := 0; seed < mostDrifts && len(starts) > 0 && needsMore(); seed++ {
		take(g.Drift(a.Model, starts[seed%len(starts)], seed))
	}
	return found
}

// A transcript keeps what a solver has answered, so that nothing is asked twice.
type transcript struct {
	solver  Asker
	cases   []Example
	answers map[key]string
	// brokeOff is set once the solver has failed to answer.
	brokeOff bool
}

func newTranscript(solver Asker) *transcript {
	return &transcript{solver: solver, answers: map[key]string{}}
}

// ask is an [Asker].
func (t *transcript) ask(cases []Example) (answers []string, ok bool) {
	unasked := slices.DeleteFunc(slices.Clone(cases), func(e Example) bool {
		_, isKnown := t.answers[keyOf(e.Case)]
		return isKnown
	})
	if len(unasked) > 0 {
		fresh, answered := t.solver(unasked)
		if !answered {
			t.brokeOff = true
			return nil, false
		}
		for i, e := range unasked {
			t.answers[keyOf(e.Case)] = fresh[i]
		}
		t.cases = append(t.cases, unasked...)
	}
	for _, e := range cases {
		answers = append(answers, t.answers[keyOf(e.Case)])
	}
	return answers, true
}

// wrong returns the cases that were answered wrongly.
func (t *transcript) wrong() []Example {
	return slices.DeleteFunc(slices.Clone(t.cases), func(e Example) bool {
		return SameTokens(t.answers[keyOf(e.Case)], e.Answer)
	})
}

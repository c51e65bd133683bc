package describe

import (
	"errors"
	"time"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
)

// A Guide chooses the cases of one trial. It implements [engine.Guide].
//
// It opens with cases that grow step by step. After that it shares out the time among
// small cases, each larger size, and mutations of cases with rare answers. It stays
// where the reference is quick, and near the end it runs the largest cases.
type Guide struct {
	generator *generate.Generator
	GuideOptions
	ramp   ramp
	corpus corpus

	// spent is the cost so far of each account.
	spent   map[account]float64
	planned map[int]plan // the cases that are under way
	largest int          // how many of the largest cases have been planned
	repeats int          // cases in a row that had been run before
}

// An account is a kind of case: the small ones, those of one larger step of
// [generate.SizeBounds], or those just beyond where the reference is quick.
type account int

const (
	smallCases account = generate.SmallSteps - 1
	probes     account = -1
	noAccount  account = -2
)

// shares says how the cost is shared out. The larger steps follow the small cases.
var shares = map[account]float64{
	smallCases: 60, probes: 15, smallCases + 1: 12, smallCases + 2: 10, smallCases + 3: 8, smallCases + 4: 4,
}

type plan struct {
	Bounds    // the case's own steps
	account   account
	isLargest bool
}

// GuideOptions say what a guide has to go by.
type GuideOptions struct {
	Seed uint64
	// Sources are those of the solver and the reference, and Given the samples.
	Sources []string
	Given   []engine.TestCase
	// Slow is from when the reference's time for a case is too long to spend on many.
	Slow time.Duration
	// IsCautious is for a reference that cannot be stopped: cases grow more slowly, and
	// it is not asked about the largest once it has been slow.
	IsCautious bool
}

// NewGuide returns the guide of one trial.
func (in *Inputs) NewGuide(o GuideOptions) *Guide {
	g := &Guide{GuideOptions: o, ramp: newRamp(o.Slow), spent: map[account]float64{}, planned: map[int]plan{}}
	var samples []string
	for _, e := range o.Given {
		samples = append(samples, e.Case.String())
		g.corpus.addSample(e.Case.(*input.Case))
	}
	g.generator = in.generator.With(generate.Mine(o.Sources, samples))
	return g
}

// Bounds returns the steps up to which the reference has been quick.
func (g *Guide) Bounds() Bounds { return g.ramp.bounds }

const (
	casesPerStep   = 4 // in the opening
	casesPerDigits = 2
	// openingCases is how many it takes to go through the small sizes.
	openingCases = generate.SmallSteps * casesPerStep
	// caution is how many times as many a cautious guide takes.
	caution = 10
	// A larger step comes into play after so many more cases.
	casesPerLargeStep = 20

	largestFrom    = 0.8 // of the budget
	largestAtLeast = 2   // even if the budget is used up
	largestAtMost  = 8
	// maxRepeats in a row mean that a description has few inputs, and all have been run.
	maxRepeats = 3000
)

// Plan implements [engine.Guide].
func (g *Guide) Plan(i int, progress float64) func() (engine.TestCase, error) {
	source := engine.Seeded(g.Seed, i)
	isOver := progress >= 1 || g.repeats >= maxRepeats
	switch {
	case isOver && g.largest >= largestAtLeast:
		return nil
	case (isOver || progress >= largestFrom) && g.largest < largestAtMost:
		return g.planLargest(i, source)
	}

	stage := i
	if g.IsCautious {
		stage = max(i/caution, i-(caution-1)*openingCases)
	}
	p := g.choose(stage, source)
	g.planned[i] = p
	g.spent[p.account]++ // so that the next worker does not choose the same
	level := levelAt(source, p.Step, p.Digits)
	var parent *input.Case
	if i >= openingCases && p.account == smallCases {
		parent = g.corpus.parent(source)
	}
	return func() (engine.TestCase, error) {
		var c *input.Case
		if parent != nil {
			c = g.generator.Mutate(source, parent, level)
		}
		if c == nil {
			c = g.generator.Make(source, level)
		}
		return engine.TestCase{Case: c, Hurry: true}, nil
	}
}

func (g *Guide) choose(i int, source engine.Choices) plan {
	quick := g.ramp.bounds
	digits := anyDigits(source, quick.Digits)
	if opened := i / casesPerDigits; opened <= topDigits {
		digits = min(opened, quick.Digits)
	}
	if i < openingCases {
		return plan{Bounds: Bounds{Step: min(i/casesPerStep, quick.Step), Digits: digits}, account: smallCases}
	}

	poorest := smallCases
	consider := func(a account) {
		if g.spent[a]/shares[a] < g.spent[poorest]/shares[poorest] {
			poorest = a
		}
	}
	opened := int(smallCases) + (i-openingCases)/casesPerLargeStep
	for step := generate.SmallSteps; step <= min(opened, quick.Step); step++ {
		consider(account(step))
	}
	probe, canProbe := g.ramp.probe(source)
	if canProbe {
		consider(probes)
	}
	switch poorest {
	case probes:
		return plan{Bounds: probe, account: probes}
	case smallCases:
		step := source.Between(min(1, quick.Step), min(quick.Step, int(smallCases)))
		return plan{Bounds: Bounds{Step: step, Digits: digits}, account: smallCases}
	}
	return plan{Bounds: Bounds{Step: int(poorest), Digits: digits}, account: poorest}
}

// planLargest has the reference answer only if it is likely to.
func (g *Guide) planLargest(i int, source engine.Choices) func() (engine.TestCase, error) {
	g.planned[i] = plan{account: noAccount, isLargest: true}
	level := generate.Largest
	level.ManyTests = g.largest%4 == 1
	g.largest++
	e := engine.TestCase{Need: engine.Wanted, Hurry: g.ramp.hasBeenSlow}
	if g.ramp.hasGivenUp || g.ramp.hasBeenSlow && g.IsCautious {
		e.Need = engine.Needless
	}
	return func() (engine.TestCase, error) {
		e.Case = g.generator.Make(source, level)
		return e, nil
	}
}

// Learn implements [engine.Guide].
func (g *Guide) Learn(i int, r engine.Run, err error) {
	p := g.planned[i]
	delete(g.planned, i)
	g.spent[p.account] += g.costOf(r) - 1 // planning has counted one
	if errors.Is(err, engine.ErrRepeated) {
		g.repeats++
		return
	}
	g.repeats = 0
	c, _ := r.Case.(*input.Case)
	lost, isLost := errors.AsType[*engine.NoAnswerError](err)
	switch {
	case p.isLargest:
		g.ramp.hasGivenUp = g.ramp.hasGivenUp || err == nil && r.Trust == engine.Unanswered
	case isLost:
		g.ramp.noteLoss(p, c, lost.WasSlow())
	case err == nil:
		g.ramp.noteAnswer(p, c, r.AnswerTook)
		g.corpus.add(c, r.Answer)
	}
}

// costOf counts in small runs. It goes by the size of a case and looks at the clock only
// if that was slow, so that two runs of a seed stay alike for as long as they can.
func (g *Guide) costOf(r engine.Run) float64 {
	const bytesPerRun, runsPerSlow = 5000, 75
	smallRun, noticeable := g.Slow/runsPerSlow, g.Slow*4/3
	cost := 1.0
	if r.Case != nil {
		cost += float64(len(r.Case.String())) / bytesPerRun
	}
	if r.Took > noticeable {
		cost = max(cost, float64(r.Took/smallRun))
	}
	return cost
}

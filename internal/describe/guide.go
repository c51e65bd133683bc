package describe

import (
	"cmp"
	"errors"
	"time"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
)

// A Guide schedules the cases of a description, for every command. It implements [engine.Guide].
//
// It opens with cases that grow step by step. After that it shares out the time among the
// smallest inputs in order, random small cases, each larger size, and mutations of cases with rare
// answers. It stays where the reference is quick, and near the end it plans the largest cases.
type Guide struct {
	GuideOptions
	generator *generate.Generator
	maxSize   int
	speed     referenceSpeed
	corpus    corpus
	largest   largestCases
	// smallest is nil once its cases have run out, or have become slow.
	smallest *generate.Enumerator

	spent   map[bucket]float64 // the cost so far
	planned map[int]plan       // the cases that are under way
	repeats int                // cases in a row that had been run before
	// These are what the small cases of each step of size and of digits have cost beyond one run each.
	extraBySize, extraByDigits map[int]float64
	smallRuns                  float64
}

// A bucket is a kind of case that gets a fixed share of the time: the small ones, those of one
// larger step of [generate.SizeBounds], or probes just beyond where the reference is quick.
type bucket int

const (
	smallCases bucket = generate.SmallSteps - 1
	probes     bucket = -1
	extremes   bucket = -2 // the largest cases, which are outside the shares
)

// shares says how the cost is shared out. The larger steps follow the small cases.
var shares = map[bucket]float64{
	smallCases: 60, probes: 15, smallCases + 1: 12, smallCases + 2: 10, smallCases + 3: 8, smallCases + 4: 4,
}

type plan struct {
	Bounds // the case's own steps
	bucket bucket
	origin origin
}

// An origin is how a case is made.
type origin int

const (
	drawn origin = iota
	enumerated
	varied // from an earlier case
)

// GuideOptions add what a guide must know of the reference.
type GuideOptions struct {
	engine.GuideOptions
	ReferenceSources []string
	// Slow is from when the reference's time for a case is too long to spend on many.
	Slow time.Duration
	// IsCautious is for a reference that cannot be stopped: cases grow more slowly, and
	// it is not asked about the largest once it has been slow.
	IsCautious bool
}

// slowProgram is [GuideOptions.Slow] for a reference that runs as a process.
const slowProgram = 150 * time.Millisecond

// NewGuide implements [engine.Inputs].
func (in *Inputs) NewGuide(o engine.GuideOptions) engine.Guide {
	if in.Description == nil {
		return nil
	}
	return in.NewGuideWith(GuideOptions{GuideOptions: o})
}

// NewGuideWith is [Inputs.NewGuide] with more options. The inputs must have a description.
func (in *Inputs) NewGuideWith(o GuideOptions) *Guide {
	o.Slow = cmp.Or(o.Slow, slowProgram)
	g := &Guide{
		GuideOptions:  o,
		generator:     in.generator,
		maxSize:       in.maxSize,
		speed:         newReferenceSpeed(o.Slow),
		spent:         map[bucket]float64{},
		planned:       map[int]plan{},
		extraBySize:   map[int]float64{},
		extraByDigits: map[int]float64{},
	}
	if o.Purpose == engine.ForListing {
		return g
	}
	var samples []string
	for _, tc := range o.Stored {
		samples = append(samples, tc.Case.String())
		g.corpus.addSample(tc.Case.(*input.Case))
	}
	g.generator = in.generator.WithHints(generate.Mine(append([]string{o.Source}, o.ReferenceSources...), samples))
	if g.wantsFailures() && !o.IsCautious {
		g.smallest = g.generator.Enumerate()
	}
	return g
}

// wantsFailures is false if the cases are for people, or for another judge.
func (g *Guide) wantsFailures() bool {
	return g.Purpose == engine.ForCampaign || g.Purpose == engine.ForRecheck || g.Purpose == engine.ForPool
}

// Bounds returns the steps up to which the reference has been quick.
func (g *Guide) Bounds() Bounds { return g.speed.quick }

const (
	casesPerStep   = 4 // in the opening
	casesPerDigits = 2
	// openingCases is how many it takes to go through the small sizes.
	openingCases = generate.SmallSteps * casesPerStep
	// The opening of a cautious guide has this many times as many cases.
	caution = 10
	// After the opening, one more of the larger steps is allowed every casesPerLargeStep cases.
	casesPerLargeStep = 20

	largestFrom = 0.8 // of the budget
	// A listing has no end that the largest cases could come at, so they come at intervals.
	largestEvery = 144
	// maxRepeats in a row mean that a description has few inputs, and all have been run.
	maxRepeats = 3000

	// These are shares of the cases of [engine.ForPool].
	percentAtEndsInPool        = 15
	maxPercentEnumeratedInPool = 35
)

// Plan implements [engine.Guide].
func (g *Guide) Plan(i int, progress float64) *engine.Plan {
	choices := engine.Seeded(g.Seed, i)
	isOver := progress >= 1 || g.repeats >= maxRepeats
	wantsLargest := (isOver || progress >= largestFrom) && g.largest.hasMore()
	if g.Purpose == engine.ForListing {
		wantsLargest = (i+1)%largestEvery == 0
	}
	switch {
	case isOver && g.largest.areEnough():
		return nil
	case wantsLargest:
		g.planned[i] = plan{bucket: extremes}
		level, request := g.largest.next(&g.speed, g.IsCautious)
		return planOf(func() *input.Case { return g.generator.Make(choices, level) }, request, true)
	}

	p := g.choose(i, choices)
	g.spent[p.bucket]++ // so that the next worker does not choose the same
	level := levelAt(choices, p.Step, p.Digits)
	if g.Purpose != engine.ForListing {
		level.SizeBound = min(level.SizeBound, g.speed.safeSize())
	}
	// Somebody who asks for a few cases up to a size expects some of that size.
	if hasSizeToShow := g.maxSize > 0 && !g.wantsFailures(); hasSizeToShow && choices.Between(0, 1) == 0 {
		level.SizeBound, level.Full = g.maxSize, true
	}
	var vary func() *input.Case
	switch {
	case i < openingCases:
	case g.Purpose == engine.ForPool && choices.Between(1, 100) <= percentAtEndsInPool:
		level.Fill, level.FillsByName = generate.EachAtAnEnd, true
	case p.bucket == smallCases:
		p.origin, vary = g.otherThanDrawn(choices, level)
	}
	g.planned[i] = p
	makeCase := func() (c *input.Case) {
		if vary != nil {
			c = vary()
		}
		if c == nil {
			c = g.generator.Make(choices, level)
		}
		return c
	}
	return planOf(makeCase, engine.Request{Effort: engine.ShortEffort}, p.bucket != smallCases)
}

func planOf(makeCase func() *input.Case, request engine.Request, mayTakeLong bool) *engine.Plan {
	return &engine.Plan{
		Make:    func() (engine.TestCase, error) { return engine.TestCase{Case: makeCase()}, nil },
		Request: request, MayBeAbandoned: mayTakeLong,
	}
}

// otherThanDrawn returns how to make a small case that is not drawn anew, or nil. That may still find none.
func (g *Guide) otherThanDrawn(choices engine.Choices, level generate.Level) (origin, func() *input.Case) {
	percentEnumerated := g.generator.PercentToEnumerate()
	if g.Purpose == engine.ForPool {
		percentEnumerated = min(percentEnumerated, maxPercentEnumeratedInPool)
	}
	if g.smallest != nil && choices.Between(1, 100) <= percentEnumerated {
		if next := g.smallest.Next(); next != nil {
			return enumerated, func() *input.Case { return next }
		}
		g.smallest = nil
	}
	parent := g.corpus.parent(choices)
	switch {
	case parent == nil:
		return drawn, nil
	case g.corpus.isMostlyRefused() && choices.Between(1, 3) > 1:
		return varied, func() *input.Case { return g.generator.Extend(choices, parent, level) }
	}
	return varied, func() *input.Case { return g.generator.Mutate(choices, parent, level) }
}

// choose says how large case i is to be.
func (g *Guide) choose(i int, choices engine.Choices) plan {
	if g.IsCautious {
		i = max(i/caution, i-(caution-1)*openingCases)
	}
	quick := g.speed.quick
	digits := anyDigits(choices, quick.Digits)
	if i < openingCases {
		opening := g.opening(i, digits, choices)
		opening = Bounds{Step: min(opening.Step, quick.Step), Digits: min(opening.Digits, quick.Digits)}
		return plan{Bounds: opening, bucket: smallCases}
	}

	neediest := smallCases // the bucket that is furthest behind its share
	consider := func(b bucket) {
		if g.spent[b]/shares[b] < g.spent[neediest]/shares[neediest] {
			neediest = b
		}
	}
	highestOpen := int(smallCases) + (i-openingCases)/casesPerLargeStep
	if g.corpus.isMostlyRefused() && choices.Between(1, 100) > 1 {
		highestOpen = int(smallCases) // a large one would hardly be legal
	}
	mustBeQuick := g.Purpose == engine.ForRecheck
	if mustBeQuick {
		highestOpen = min(highestOpen, int(smallCases)+2) // sizes of up to 10,000
	}
	for step := generate.SmallSteps; step <= min(highestOpen, quick.Step); step++ {
		consider(bucket(step))
	}
	probe, canProbe := g.speed.probe(choices)
	if canProbe && !mustBeQuick {
		consider(probes)
	}
	switch neediest {
	case probes:
		return plan{Bounds: probe, bucket: probes}
	case smallCases:
		step := choices.Between(min(1, quick.Step), min(quick.Step, int(smallCases)))
		affordable := Bounds{Step: g.affordable(step, 1, g.extraBySize), Digits: g.affordable(digits, 0, g.extraByDigits)}
		return plan{Bounds: affordable, bucket: smallCases}
	}
	return plan{Bounds: Bounds{Step: int(neediest), Digits: digits}, bucket: neediest}
}

// affordable passes over the steps whose small cases have taken much more than their share of the time.
func (g *Guide) affordable(step, lowest int, extraCosts map[int]float64) int {
	const shareOfExtraCost = 0.25
	for step > lowest && extraCosts[step] > shareOfExtraCost*g.smallRuns {
		step--
	}
	return step
}

// opening returns the steps of one of the first cases. A campaign takes them in order, since it
// wants the smallest failure. A few cases for people are better varied from the start.
func (g *Guide) opening(i, anyDigits int, choices engine.Choices) Bounds {
	if !g.wantsFailures() {
		const firstSteps = 5
		return Bounds{Step: choices.Between(0, min(firstSteps+i/2, int(smallCases))), Digits: anyDigits}
	}
	if digits := i / casesPerDigits; digits <= topDigits {
		return Bounds{Step: i / casesPerStep, Digits: digits}
	}
	return Bounds{Step: i / casesPerStep, Digits: anyDigits}
}

// Learn implements [engine.Guide].
func (g *Guide) Learn(i int, r engine.Run, err error) {
	p := g.planned[i]
	delete(g.planned, i)
	g.noteCost(p, r)
	if errors.Is(err, engine.ErrRepeated) {
		g.repeats++
		return
	}
	g.repeats = 0
	c, _ := r.Case.(*input.Case)
	failure, hasNoAnswer := errors.AsType[*engine.NoAnswerError](err)
	_, isRefused := errors.AsType[*engine.ValidationError](err)
	switch {
	case p.bucket == extremes:
		g.largest.learn(r, err, &g.speed)
	case g.Purpose == engine.ForListing:
	case p.origin == enumerated && (hasNoAnswer && failure.WasSlow() || r.AnswerTook-g.speed.startUp > g.Slow):
		g.smallest = nil // the later ones are larger still
	case p.origin == enumerated && err != nil:
	case hasNoAnswer:
		g.speed.noteFailure(p, c, failure.WasSlow())
	case err == nil:
		g.speed.noteAnswer(p, c, r.AnswerTook)
		g.corpus.add(c, r.Answer)
	}
	if p.origin == drawn && (isRefused || err == nil) && g.Purpose != engine.ForListing {
		g.corpus.noteValidity(isRefused)
	}
}

func (g *Guide) noteCost(p plan, r engine.Run) {
	extra := g.costOf(r) - 1 // planning has counted one
	g.spent[p.bucket] += extra
	if p.bucket == smallCases && p.origin == drawn && g.Purpose != engine.ForListing {
		g.smallRuns++
		if isSlow := extra >= noticeableRuns; isSlow {
			g.extraBySize[p.Step] += extra
			g.extraByDigits[p.Digits] += extra
		}
	}
}

// noticeableRuns is how many small runs a case must take as long as, for its time to count.
const noticeableRuns = 20

// costOf counts in small runs. It goes by the size of a case and looks at the CPU time only
// if that was long, so that two runs of a seed stay alike for as long as they can.
func (g *Guide) costOf(r engine.Run) float64 {
	const bytesPerRun, runsPerSlow = 1250, 300
	smallRun := g.Slow / runsPerSlow
	noticeable := noticeableRuns * smallRun
	cost := 1.0
	if r.Case != nil {
		cost += float64(len(r.Case.String())) / bytesPerRun
	}
	if cpu := r.AnswerTook + r.CPU; cpu > noticeable {
		cost = max(cost, float64(cpu/smallRun))
	}
	return cost
}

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
// It opens with cases that grow step by step. After that it shares out the time among
// small cases, each larger size, and mutations of cases with rare answers. It stays
// where the reference is quick, and near the end it plans the largest cases.
type Guide struct {
	GuideOptions
	generator *generate.Generator
	maxSize   int
	speed     referenceSpeed
	corpus    corpus

	spent   map[bucket]float64 // the cost so far
	planned map[int]plan       // the cases that are under way
	largest int                // how many of the largest cases have been planned
	repeats int                // cases in a row that had been run before
}

// A bucket is a kind of case that gets a fixed share of the time: the small ones, those of one
// larger step of [generate.SizeBounds], or probes just beyond where the reference is quick.
type bucket int

const (
	smallCases   bucket = generate.SmallSteps - 1
	probes       bucket = -1
	largestCases bucket = -2 // which are outside the shares
)

// shares says how the cost is shared out. The larger steps follow the small cases.
var shares = map[bucket]float64{
	smallCases: 60, probes: 15, smallCases + 1: 12, smallCases + 2: 10, smallCases + 3: 8, smallCases + 4: 4,
}

type plan struct {
	Bounds // the case's own steps
	bucket bucket
}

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
		GuideOptions: o,
		generator:    in.generator,
		maxSize:      in.maxSize,
		speed:        newReferenceSpeed(o.Slow),
		spent:        map[bucket]float64{},
		planned:      map[int]plan{},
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
	return g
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
	maxLargest  = 8
	// A busy machine uses up the budget sooner. The largest cases go on after that, until there have
	// been minLargest and they have cost as much as so many small runs.
	minLargest     = 2
	minLargestCost = 4000
	// A listing has no end that the largest cases could come at, so they come at intervals.
	largestEvery = 144
	// maxRepeats in a row mean that a description has few inputs, and all have been run.
	maxRepeats = 3000
)

// Plan implements [engine.Guide].
func (g *Guide) Plan(i int, progress float64) *engine.Plan {
	choices := engine.Seeded(g.Seed, i)
	isOver := progress >= 1 || g.repeats >= maxRepeats
	wantsLargest := (isOver || progress >= largestFrom) && g.largest < maxLargest
	if g.Purpose == engine.ForListing {
		wantsLargest = (i+1)%largestEvery == 0
	}
	switch {
	case isOver && g.hasEnoughLargest():
		return nil
	case wantsLargest:
		return g.planLargest(i, choices)
	}

	p := g.choose(i, choices)
	g.planned[i] = p
	g.spent[p.bucket]++ // so that the next worker does not choose the same
	level := levelAt(choices, p.Step, p.Digits)
	// Somebody who asks for a few cases up to a size expects some of that size.
	if hasSizeToShow := g.maxSize > 0 && g.Purpose != engine.ForCampaign; hasSizeToShow && choices.Between(0, 1) == 0 {
		level.SizeBound, level.Full = g.maxSize, true
	}
	var parent *input.Case
	if i >= openingCases && p.bucket == smallCases {
		parent = g.corpus.parent(choices)
	}
	makeCase := func() (engine.TestCase, error) {
		var c *input.Case
		if parent != nil {
			c = g.generator.Mutate(choices, parent, level)
		}
		if c == nil {
			c = g.generator.Make(choices, level)
		}
		return engine.TestCase{Case: c}, nil
	}
	return &engine.Plan{Make: makeCase, Request: engine.Request{Effort: engine.ShortEffort}, MayBeAbandoned: p.bucket != smallCases}
}

func (g *Guide) hasEnoughLargest() bool {
	return g.largest >= maxLargest || g.largest >= minLargest && g.spent[largestCases] >= minLargestCost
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
		return plan{Bounds{Step: min(opening.Step, quick.Step), Digits: min(opening.Digits, quick.Digits)}, smallCases}
	}

	neediest := smallCases // the bucket that is furthest behind its share
	consider := func(b bucket) {
		if g.spent[b]/shares[b] < g.spent[neediest]/shares[neediest] {
			neediest = b
		}
	}
	highestOpen := int(smallCases) + (i-openingCases)/casesPerLargeStep
	for step := generate.SmallSteps; step <= min(highestOpen, quick.Step); step++ {
		consider(bucket(step))
	}
	probe, canProbe := g.speed.probe(choices)
	if canProbe {
		consider(probes)
	}
	switch neediest {
	case probes:
		return plan{probe, probes}
	case smallCases:
		step := choices.Between(min(1, quick.Step), min(quick.Step, int(smallCases)))
		return plan{Bounds{Step: step, Digits: digits}, smallCases}
	}
	return plan{Bounds{Step: int(neediest), Digits: digits}, neediest}
}

// opening returns the steps of one of the first cases. A campaign takes them in order, since it
// wants the smallest failure. A few cases for people are better varied from the start.
func (g *Guide) opening(i, anyDigits int, choices engine.Choices) Bounds {
	if g.Purpose != engine.ForCampaign {
		const firstSteps = 5
		return Bounds{Step: choices.Between(0, min(firstSteps+i/2, int(smallCases))), Digits: anyDigits}
	}
	if digits := i / casesPerDigits; digits <= topDigits {
		return Bounds{Step: i / casesPerStep, Digits: digits}
	}
	return Bounds{Step: i / casesPerStep, Digits: anyDigits}
}

// planLargest has the reference answer only if it is likely to.
func (g *Guide) planLargest(i int, choices engine.Choices) *engine.Plan {
	g.planned[i] = plan{bucket: largestCases}
	level := generate.Largest
	level.ManyTests = g.largest%4 == 1
	g.largest++

	request := engine.Request{Need: engine.Wanted}
	if g.speed.hasBeenSlow {
		request.Effort = engine.ShortEffort
	}
	if g.speed.hasTimedOut || g.speed.hasBeenSlow && g.IsCautious {
		request.Need = engine.Needless
	}
	makeCase := func() (engine.TestCase, error) { return engine.TestCase{Case: g.generator.Make(choices, level)}, nil }
	return &engine.Plan{Make: makeCase, Request: request, MayBeAbandoned: true}
}

// Learn implements [engine.Guide].
func (g *Guide) Learn(i int, r engine.Run, err error) {
	p := g.planned[i]
	delete(g.planned, i)
	g.spent[p.bucket] += g.costOf(r) - 1 // planning has counted one
	if errors.Is(err, engine.ErrRepeated) {
		g.repeats++
		return
	}
	g.repeats = 0
	c, _ := r.Case.(*input.Case)
	failure, hasNoAnswer := errors.AsType[*engine.NoAnswerError](err)
	switch {
	case g.Purpose == engine.ForListing:
	case p.bucket == largestCases:
		g.speed.hasTimedOut = g.speed.hasTimedOut || err == nil && !r.HasAnswer()
	case hasNoAnswer:
		g.speed.noteFailure(p, c, failure.WasSlow())
	case err == nil:
		g.speed.noteAnswer(p, c, r.AnswerTook)
		g.corpus.add(c, r.Answer)
	}
}

// costOf counts in small runs. It goes by the size of a case and looks at the CPU time only
// if that was long, so that two runs of a seed stay alike for as long as they can.
func (g *Guide) costOf(r engine.Run) float64 {
	const bytesPerRun, runsPerSlow, noticeableRuns = 1250, 300, 20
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

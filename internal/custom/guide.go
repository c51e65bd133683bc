package custom

import (
	"errors"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
)

// NewGuide implements [engine.Inputs].
func (in *inputs) NewGuide(o engine.GuideOptions) engine.Guide {
	if !in.canGenerate() {
		return nil
	}
	g := &guide{inputs: in, seed: o.Seed, describedNumbers: map[int]int{}}
	if in.Description != nil {
		g.described = in.NewGuideWith(describe.GuideOptions{GuideOptions: o, ReferenceSources: in.oracle.sources()})
	}
	return g
}

func (in *inputs) canGenerate() bool { return in.Description != nil || len(in.generators) > 0 }

// A guide shares the time between the description's guide, if there is one, and the generators.
type guide struct {
	inputs    *inputs
	seed      uint64
	described engine.Guide

	// describedNumbers has the number that the description's guide knows each of its cases by.
	describedNumbers map[int]int
	fromDescription  share
	fromGenerators   share
	// useless counts the generators' cases in a row that were not new, or not legal.
	useless int
}

// A share is what one source of cases has had so far.
type share struct {
	cases int
	took  time.Duration
}

func (g *guide) Plan(i int, progress float64) *engine.Plan {
	const (
		maxUseless = 1000
		headStart  = time.Second
	)
	canGenerate := len(g.inputs.generators) > 0 && progress < 1 && g.useless < maxUseless
	isGeneratorsTurn := g.described == nil || i%2 == 1 && g.fromGenerators.took < g.fromDescription.took+headStart
	switch {
	case canGenerate && isGeneratorsTurn:
		number := g.fromGenerators.cases
		g.fromGenerators.cases++
		return &engine.Plan{Make: func() (engine.TestCase, error) { return g.inputs.generate(g.inputs.ctx, g.seed, number) }}
	case g.described == nil:
		return nil
	}
	plan := g.described.Plan(g.fromDescription.cases, progress)
	if plan != nil {
		g.describedNumbers[i] = g.fromDescription.cases
		g.fromDescription.cases++
	}
	return plan
}

func (g *guide) Learn(i int, r engine.Run, err error) {
	if number, isDescribed := g.describedNumbers[i]; isDescribed {
		delete(g.describedNumbers, i)
		g.fromDescription.took += r.Took
		g.described.Learn(number, r, err)
		return
	}
	g.fromGenerators.took += r.Took
	g.useless++
	if _, isIllegal := errors.AsType[*engine.ValidationError](err); !isIllegal && !errors.Is(err, engine.ErrRepeated) {
		g.useless = 0
	}
}

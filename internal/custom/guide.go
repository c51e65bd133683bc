package custom

import (
	"errors"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
)

// slowAnswer is from when a reference's time for a case is too long to spend on many.
const slowAnswer = 150 * time.Millisecond

// A guide shares the time between the description's guide, if there is one, and the generators.
type guide struct {
	jury *Jury
	seed uint64
	own  engine.Guide

	// ownNumbers has the number that the description's guide knows each of its cases by.
	ownNumbers          map[int]int
	owns, generated     int
	ownTook, othersTook time.Duration
	// useless counts the generators' cases in a row that were not new, or not legal.
	useless int
}

func (j *Jury) newGuide(seed uint64, source string, given []engine.TestCase) engine.Guide {
	g := &guide{jury: j, seed: seed, ownNumbers: map[int]int{}}
	if j.spec.Inputs.Description == nil {
		return g
	}
	sources := []string{source}
	for _, r := range j.references {
		sources = append(sources, r.source())
	}
	g.own = j.spec.Inputs.NewGuide(describe.GuideOptions{Seed: seed, Sources: sources, Given: given, Slow: slowAnswer})
	return g
}

func (g *guide) Plan(i int, progress float64) func() (engine.TestCase, error) {
	const (
		maxUseless = 1000
		headStart  = time.Second
	)
	canGenerate := len(g.jury.generators) > 0 && progress < 1 && g.useless < maxUseless
	isTheirTurn := g.own == nil || i%2 == 1 && g.othersTook < g.ownTook+headStart
	switch {
	case canGenerate && isTheirTurn:
		number := g.generated
		g.generated++
		return func() (engine.TestCase, error) { return g.jury.generate(g.jury.workshop.ctx, g.seed, number) }
	case g.own == nil:
		return nil
	}
	makeCase := g.own.Plan(g.owns, progress)
	if makeCase != nil {
		g.ownNumbers[i] = g.owns
		g.owns++
	}
	return makeCase
}

func (g *guide) Learn(i int, r engine.Run, err error) {
	if number, isOwn := g.ownNumbers[i]; isOwn {
		delete(g.ownNumbers, i)
		g.ownTook += r.Took
		g.own.Learn(number, r, err)
		return
	}
	g.othersTook += r.Took
	g.useless++
	if _, isIllegal := errors.AsType[*engine.RejectedError](err); !isIllegal && !errors.Is(err, engine.ErrRepeated) {
		g.useless = 0
	}
}

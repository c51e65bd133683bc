package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A Guide chooses the generated cases, and learns from how they went. Its methods are called
// one at a time, but the cases that it has planned are made in parallel.
type Guide interface {
	// Plan returns the plan of case i, or nil if there are to be no more. Progress is the
	// share of the budget or of the count that is used; it may pass 1.
	Plan(i int, progress float64) *Plan
	// Learn is told how case i went. With an error, r may have only the case.
	Learn(i int, r Run, err error)
}

// A Plan says how to make a case, and how to run it.
type Plan struct {
	Make func() (TestCase, error)
	Request
	// MayBeAbandoned is for a Make that may take long, and that runs no program and changes nothing.
	MayBeAbandoned bool
}

// makeUntil returns the plan's case, or else an error as soon as ctx is done, if the plan allows that.
func (p *Plan) makeUntil(ctx context.Context) (tc TestCase, err error) {
	if !p.MayBeAbandoned {
		return p.Make()
	}
	RunOrAbandon(ctx, func(guarded Guarded) {
		made, whyNot := p.Make()
		guarded(func() { tc, err = made, whyNot })
	})
	return tc, cmp.Or(ctx.Err(), err)
}

// GuideOptions say what a guide has to go by.
type GuideOptions struct {
	Purpose Purpose
	Seed    uint64
	// Source is the text of the solver, if there is one. Its constants make good inputs.
	Source string
	// Stored are cases that new ones may be made from.
	Stored []TestCase
}

// A Purpose is what generated cases are for.
type Purpose int

const (
	// ForCampaign starts with the smallest cases, and adapts to the oracle's answers and speed.
	ForCampaign Purpose = iota
	// ForTestSet adapts too, but is varied from the start, since only a few cases are wanted.
	ForTestSet
	// ForRecheck is for a thousand cases in little time. It is as ForCampaign, but has no size between
	// the quick ones and the largest.
	ForRecheck
	// ForListing does not adapt, so a case depends only on the seed and its number.
	ForListing
	// ForPool is for thousands of cases, from which a few tests are chosen. It is as ForCampaign, but has
	// fewer of the smallest cases, and more whose values are at the ends of their ranges.
	ForPool
)

// ErrRepeated is a generated case that has come before.
var ErrRepeated = i18n.Errorf("the case has been run")

// Numbered is the guide to cases that follow from their numbers alone.
type Numbered func(i int) (problem.Case, error)

// Plan implements [Guide].
func (generate Numbered) Plan(i int, progress float64) *Plan {
	if progress >= 1 {
		return nil
	}
	return &Plan{Make: func() (TestCase, error) {
		c, err := generate(i)
		return TestCase{Case: c}, err
	}}
}

// Learn implements [Guide].
func (Numbered) Learn(int, Run, error) {}

func generatedName(i int) string { return fmt.Sprint("generated/", i+1) }

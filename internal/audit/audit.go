// Package audit checks a test set against the known faults of a built-in problem, or against the
// mutants and the wrong programs of a user's.
package audit

import (
	"context"

	"github.com/refute/refute/internal/cover"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
)

// A Result is what a test set catches, and what is wrong with its files.
type Result struct {
	ProblemID string
	Cases     int
	Faults    []engine.Fault
	// Missed has, by fault id, a way to make the mistake that no case catches.
	Missed                map[string]string
	Invalid, WrongAnswers []*store.FileError
	PassedOver            []string
	// Own is nil for a built-in problem. Otherwise it takes the place of Faults and Missed.
	Own *cover.Audit
	// Names has the path of each case.
	Names []string
}

// Examine audits the test set in a file, a folder tree or a zip.
func Examine(ctx context.Context, p *engine.Problem, catalog game.FaultCatalog, path string) (*Result, error) {
	r, cases, err := load(ctx, engine.NewSession(p, engine.NewWorkers(1), engine.Options{}), path)
	if err == nil {
		r.Faults, r.Missed = catalog.Faults(), catalog.Missed(cases)
	}
	return r, err
}

// ExamineOwn is [Examine] for a user's problem.
func ExamineOwn(ctx context.Context, o cover.Options, path string) (*Result, error) {
	r, cases, err := load(ctx, o.Session, path)
	if err != nil {
		return nil, err
	}
	o.Session.Stored = cases
	r.Own, err = cover.Examine(ctx, o)
	return r, err
}

// load returns the legal cases, and a result that lists the others.
func load(ctx context.Context, session *engine.Session, path string) (r *Result, cases []engine.TestCase, err error) {
	loaded, err := store.Load(ctx, session, path)
	if err != nil {
		return nil, nil, err
	}
	if len(loaded.Cases)+len(loaded.Faulty) == 0 {
		return nil, nil, i18n.Errorf("%s: found no case (files are called NAME.in)", path)
	}
	r = &Result{ProblemID: session.Problem.ID, PassedOver: loaded.PassedOver}
	for _, tc := range loaded.Cases {
		if err := tc.Case.Validate(); err != nil {
			r.Invalid = append(r.Invalid, &store.FileError{Path: tc.Name, Err: err})
		} else {
			cases, r.Names = append(cases, tc), append(r.Names, tc.Name)
		}
	}
	r.Cases = len(cases)
	for _, f := range loaded.Faulty {
		if f.WrongAnswer {
			r.WrongAnswers = append(r.WrongAnswers, f)
		} else {
			r.Invalid = append(r.Invalid, f)
		}
	}
	return r, cases, nil
}

// Passed reports whether the set misses no fault and has no faulty file.
func (r *Result) Passed() bool {
	hasEscapes := r.Own != nil && len(r.Own.Escapes) > 0
	return !hasEscapes && len(r.Missed)+len(r.Invalid)+len(r.WrongAnswers) == 0
}

// Package audit checks a test set against the known faults of a built-in problem.
package audit

import (
	"context"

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
}

// Examine audits the test set in a file, a folder tree or a zip.
func Examine(ctx context.Context, p *engine.Problem, catalog game.FaultCatalog, path string) (*Result, error) {
	session := engine.NewSession(p, engine.NewWorkers(1), engine.Options{})
	loaded, err := store.Load(ctx, session, path)
	if err != nil {
		return nil, err
	}
	if len(loaded.Cases)+len(loaded.Faulty) == 0 {
		return nil, i18n.Errorf("%s: found no case (files are called NAME.in)", path)
	}
	r := &Result{
		ProblemID:  p.ID,
		Cases:      len(loaded.Cases),
		Faults:     catalog.Faults(),
		Missed:     catalog.Missed(loaded.Cases),
		PassedOver: loaded.PassedOver,
	}
	for _, f := range loaded.Faulty {
		if f.WrongAnswer {
			r.WrongAnswers = append(r.WrongAnswers, f)
		} else {
			r.Invalid = append(r.Invalid, f)
		}
	}
	return r, nil
}

// Passed reports whether the set misses no fault and has no faulty file.
func (r *Result) Passed() bool { return len(r.Missed)+len(r.Invalid)+len(r.WrongAnswers) == 0 }

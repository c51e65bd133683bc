package game

import (
	"context"
	"errors"
	"io"
	"iter"
	"strconv"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// outputBytes leaves room for debug prints beside an answer of one number.
const outputBytes = 1 << 20

func (p *typed[C]) joinEngine() {
	p.engine = &engine.Problem{
		ID:          p.rules.ID,
		Name:        p.rules.Name,
		TimeLimit:   p.rules.TimeLimit,
		MemoryMB:    p.rules.MemoryMB,
		OutputBytes: outputBytes,
		OneNumber:   true,
		Inputs:      p,
		Reference:   asSolver(p.rules.Reference),
		Fast:        asSolver(p.rules.Solve),
		Checker:     engine.ByTokens(engine.SameText),
		SameToken:   engine.SameText,
		Suite:       p.Suite,
		Analyzers:   []engine.Analyzer{diagnose.Analyzer(p)},
		Clues:       p.clues,
	}
	if p.rules.CostlyFrom > 0 {
		p.engine.IsCostly = func(c problem.Case) bool { return c.Size() >= p.rules.CostlyFrom }
	}
}

func asSolver[C problem.Case](solve func(C) int) engine.SolverFunc {
	return func(_ context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
		return engine.Outcome{Output: strconv.Itoa(solve(c.(C)))}, nil
	}
}

func (p *typed[C]) Read(name string, src io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		r := p.NewReader(name, src)
		for {
			c, err := r.Next()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(engine.Entry{}, err)
				return
			}
			entry := engine.Entry{Case: c, Line: r.Line()}
			if claim, ok := r.Claim(); ok {
				entry.Claim = strconv.Itoa(claim)
			}
			if !yield(entry, nil) {
				return
			}
		}
	}
}

func (p *typed[C]) Generate(seed uint64, i int) (problem.Case, error) {
	return p.Make(Request{Seed: seed}, i)
}

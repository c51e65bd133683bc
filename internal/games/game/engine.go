package game

import (
	"context"
	"errors"
	"io"
	"iter"
	"strconv"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/problem"
)

func (p *typed[C]) LoadTests(context.Context, *engine.Session) (loaded store.Loaded, err error) {
	for _, tc := range p.Suite() {
		tc.Name, tc.Origin = "suite/"+tc.Name, engine.Suite
		if isCostly := p.rules.CostlyFrom > 0 && tc.Case.Size() >= p.rules.CostlyFrom; isCostly {
			tc.Origin = engine.SlowSuite
		}
		loaded.Cases = append(loaded.Cases, tc)
	}
	return loaded, nil
}

// An oracle answers with a game's optimized solver, and confirms with its reference.
type oracle struct{ solvers Solvers }

func (oracle) Kind() engine.OracleKind { return engine.Exact }

func (o oracle) Answer(_ context.Context, c problem.Case, _ engine.Effort) (engine.Answer, error) {
	return engine.Answer{Text: strconv.Itoa(o.solvers.Solve(c)) + "\n"}, nil
}

func (o oracle) Confirm(_ context.Context, tc engine.TestCase) error {
	if right := strconv.Itoa(o.solvers.Reference(tc.Case)); right != tc.Answer {
		return i18n.Errorf("refute's own solvers give %s and %s on this case, which is a bug in refute:\n%v",
			right, tc.Answer, tc.Case)
	}
	return nil
}

// inputs implements [engine.Inputs]. Its methods Read and Shrink are those of the game.
type inputs[C Case[C]] struct {
	*typed[C]
	engine.SelfValidating
}

func (in inputs[C]) NewGuide(o engine.GuideOptions) engine.Guide {
	return engine.Numbered(func(i int) (problem.Case, error) { return in.Make(Request{Seed: o.Seed}, i) })
}

func (p *typed[C]) Read(name string, src io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		r := p.NewReader(name, src)
		claim := func() string {
			if answer, isGiven := r.Claim(); isGiven {
				return strconv.Itoa(answer)
			}
			return ""
		}
		for {
			c, err := r.Next()
			if errors.Is(err, io.EOF) {
				return
			}
			if !yield(engine.Entry{Case: c, Line: r.Line(), Claim: claim}, err) || err != nil {
				return
			}
		}
	}
}

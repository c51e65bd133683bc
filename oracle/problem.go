// Package oracle knows the right answers. A [Problem] bundles one problem's
// reader, its two solvers and the check between them, its shrinker, its stress
// families, its built-in suite and its known faults.
package oracle

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A Problem is one contest problem. Its methods take valid cases of its own
// game, and are safe for concurrent use.
type Problem struct {
	ID        string
	Name      string
	TimeLimit time.Duration
	MemoryMB  int
	// Moves is the most moves in a game of 2048; it is 0 for a stacking game.
	Moves int
	// BottomOnly is set for the stacking game in which only a bottom piece acts.
	BottomOnly bool

	game  game.Game
	suite func() []Example
}

var problems = convert(games.All, publish)

func publish(p game.Game) *Problem {
	facts := p.Facts()
	return &Problem{
		ID:         facts.ID,
		Name:       facts.Name,
		TimeLimit:  facts.TimeLimit,
		MemoryMB:   facts.MemoryMB,
		Moves:      facts.Moves,
		BottomOnly: facts.BottomOnly,
		game:       p,
		suite:      sync.OnceValue(func() []Example { return convert(p.Suite(), withNumber) }),
	}
}

// convert turns a list of internal values into public ones, or the other way.
func convert[From, To any](list []From, one func(From) To) (converted []To) {
	for _, value := range list {
		converted = append(converted, one(value))
	}
	return slices.Clip(converted)
}

// Problems returns every problem.
func Problems() []*Problem { return slices.Clone(problems) }

// Lookup returns the problem with the given id, such as "12100".
func Lookup(id string) (*Problem, error) {
	p, err := games.Lookup(id)
	if err != nil {
		return nil, err
	}
	return problems[slices.Index(games.All, p)], nil
}

// NewReader reads the problem's cases from src. Errors give name as the file's name.
func (p *Problem) NewReader(name string, src io.Reader) *problem.Reader {
	return p.game.NewReader(name, src)
}

// Solve returns the optimized solver's answer.
func (p *Problem) Solve(c problem.Case) int { return p.game.Solve(c) }

// Reference returns the reference solver's answer. On a large board of 12094 it
// takes seconds and hundreds of megabytes.
func (p *Problem) Reference(c problem.Case) int { return p.game.Reference(c) }

// Check compares the two solvers on a case, and describes their first difference.
// It compares the state after every move, and the answers too unless the
// reference would take seconds, as on boards of 12094 larger than 6×6.
func (p *Problem) Check(c problem.Case) error {
	if difference := p.game.Difference(c); difference != "" {
		return errors.New("the solvers differ: " + difference)
	}
	return nil
}

// Shrink returns a small case that fails, given one. It calls fails with valid
// cases only, once each, and in an order that depends only on the results.
//
// First it shrinks step by step, to a case from which no step leads to another
// that fails. To get out of that minimum it tries smaller boards, stored and
// generated, and then small changes that keep the size. If ctx is done first, it
// returns the best so far.
func (p *Problem) Shrink(ctx context.Context, c problem.Case, fails func(problem.Case) bool) problem.Case {
	return p.game.Shrink(engine.NewShrinker(ctx, fails), c)
}

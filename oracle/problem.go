// Package oracle knows the right answers. A [Problem] bundles one problem's
// reader, its two solvers and the check between them, its shrinker, its stress
// families, its built-in suite and its known faults.
package oracle

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/oracle/internal/stress"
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

	newReader        func(name string, src io.Reader) *problem.Reader
	solve, reference func(problem.Case) int
	checkSteps       func(problem.Case) error
	play             func(problem.Case) []play.Step
	quickSize        int // the largest size that the reference solves in well under a second

	// A diagnosis asks so many cases of the suite, up to a size that a slow
	// submission solves quickly.
	probeCount, probeSize int

	passes      []shrink.Pass
	weight      func(c problem.Case, answer int) []int
	shortenings int // rounds of looking for a shorter game of the same size
	generator   *stress.Generator
	faults      func() []fault.Fault
	stored      sync.Map // of embedded cases, by path
}

var problems = []*Problem{
	tiles("12100", "2048 (Easy)", 5, problem.MaxTilesSize),
	tiles("12094", "2048 (Hard)", 10, 6),
	stacks("17780", "새로운 게임", true),
	stacks("17837", "새로운 게임 2", false),
}

// Problems returns every problem.
func Problems() []*Problem { return append([]*Problem(nil), problems...) }

// Lookup returns the problem with the given id, such as "12100".
func Lookup(id string) (*Problem, error) {
	var ids []string
	for _, p := range problems {
		if p.ID == id {
			return p, nil
		}
		ids = append(ids, p.ID)
	}
	return nil, fmt.Errorf("no problem has the id %q (there are: %s)", id, strings.Join(ids, ", "))
}

// NewReader reads the problem's cases from src. Errors give name as the file's name.
func (p *Problem) NewReader(name string, src io.Reader) *problem.Reader {
	return p.newReader(name, src)
}

// Solve returns the optimized solver's answer.
func (p *Problem) Solve(c problem.Case) int { return p.solve(c) }

// Reference returns the reference solver's answer. On a large board of 12094 it
// takes seconds and hundreds of megabytes.
func (p *Problem) Reference(c problem.Case) int { return p.reference(c) }

// Check compares the two solvers on a case, and describes their first difference.
// It compares the state after every move, and the answers too unless the
// reference would take seconds, as on boards of 12094 larger than 6×6.
func (p *Problem) Check(c problem.Case) error {
	if err := p.checkSteps(c); err != nil || c.Size() > p.quickSize {
		return err
	}
	return differ("the answer", p.reference(c), p.solve(c))
}

// A Step is one move of a game and the position after it. The first step of a
// game is its start.
type Step = play.Step

// Play returns the reference solver's steps: a shortest best sequence of moves in
// 2048, or a stacking game to its end or through its last turn.
func (p *Problem) Play(c problem.Case) []Step { return p.play(c) }

// A Family is one kind of generated case.
type Family struct {
	Name, Purpose string
	// Default is set if the family is drawn from when none is named.
	Default bool
}

// Families lists the problem's stress families.
func (p *Problem) Families() (families []Family) {
	for _, f := range p.generator.Families {
		families = append(families, Family{f.Name, f.Purpose, f.Weight > 0})
	}
	return families
}

// A Request says what to generate. A zero Family, Size or Answer leaves it open.
type Request struct {
	Seed   uint64
	Family string
	Size   int
	Answer int
}

// Generate returns case i of a request. The case depends on nothing else. It
// fails at once if the request is impossible, or later if a search gives up.
func (p *Problem) Generate(r Request, i int) (problem.Case, error) {
	return p.generator.Make(stress.NewSource(r.Seed, i, r.Size), r.Family, r.Answer)
}

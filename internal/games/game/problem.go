package game

import (
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// typed implements [Game]. It is the one place where a [problem.Case] becomes a game's own type.
type typed[C Case[C]] struct {
	rules       Rules[C]
	engine      *engine.Problem
	faults      func() []Fault[C]
	mutants     func() []diagnose.Hypothesis
	randomCases func() []engine.TestCase
	embedded    sync.Map // of stored cases, by pattern
}

// outputBytes leaves room for debug prints beside an answer of one number.
const outputBytes = 1 << 20

// New returns the problem that has these rules.
func New[C Case[C]](rules Rules[C]) Game {
	p := &typed[C]{rules: rules, faults: sync.OnceValue(rules.Faults)}
	p.mutants, p.randomCases = sync.OnceValue(p.composeMutants), sync.OnceValue(p.drawRandomCases)
	p.engine = &engine.Problem{
		ID:        rules.ID,
		Name:      rules.Name,
		Limits:    engine.Limits{Time: rules.TimeLimit, MemoryMB: rules.MemoryMB, OutputBytes: outputBytes},
		Inputs:    inputs[C]{typed: p},
		Oracle:    oracle{p},
		Checker:   engine.ByTokens(engine.SameText),
		Analyzers: []engine.Analyzer{diagnose.Analyzer(p), engine.ClueAnalyzer(p.clues)},
	}
	return p
}

// RulesOf returns the rules that a game was made from. C must be its type of case.
func RulesOf[C Case[C]](g Game) *Rules[C] { return &g.(*typed[C]).rules }

// Number returns the answer of a test case of a built-in problem.
func Number(e engine.TestCase) int {
	answer, _ := strconv.Atoi(e.Answer) // it was written by one of the two solvers
	return answer
}

func (p *typed[C]) Engine() *engine.Problem          { return p.engine }
func (p *typed[C]) Facts() Facts                     { return p.rules.Facts }
func (p *typed[C]) Solve(c problem.Case) int         { return p.rules.Solve(c.(C)) }
func (p *typed[C]) Reference(c problem.Case) int     { return p.rules.Reference(c.(C)) }
func (p *typed[C]) Difference(c problem.Case) string { return p.rules.Difference(c.(C)) }
func (p *typed[C]) Decode(data []byte) problem.Case  { return p.rules.Decode(engine.NewTape(data)) }
func (p *typed[C]) Play(c problem.Case) []Step       { return p.rules.Play(c.(C)) }
func (p *typed[C]) Drawing() Drawing                 { return p.rules.Drawing }
func (p *typed[C]) Package() Package                 { return p.rules.Package() }

func (p *typed[C]) Seeds() (seeds [][]byte) {
	seeds = slices.Clone(p.rules.Seeds) // first, since the suite's last cases are slow
	for _, e := range p.Suite() {
		seeds = append(seeds, p.rules.Encode(e.Case.(C)))
	}
	return seeds
}

func (p *typed[C]) NewReader(name string, src io.Reader) *problem.Reader {
	return p.rules.NewReader(name, src)
}

func (p *typed[C]) Families() (families []FamilyInfo) {
	for _, f := range p.rules.Generator.Families {
		families = append(families, FamilyInfo{Name: f.Name, Purpose: f.Purpose, Default: f.Weight > 0})
	}
	return families
}

func (p *typed[C]) Make(r Request, i int) (problem.Case, error) {
	c, err := p.rules.Make(NewRandom(r.Seed, i, r.Size), r.Family, r.Answer)
	if err != nil {
		return nil, err
	}
	return c, nil
}

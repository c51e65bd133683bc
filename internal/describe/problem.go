// Package describe makes a problem of a description. From that one text come a reader,
// a generator and a shrinker, in the packages below this one.
package describe

import (
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/plaintext"
	"github.com/refute/refute/problem"
)

// Inputs are the valid cases of a description. They implement [engine.Inputs].
type Inputs struct {
	// Description is nil if there is none. Any text is then a case, none can be generated,
	// and shrinking takes [ShrinkLike].
	Description *syntax.Description

	generator *generate.Generator
	maxSize   int
}

// Parse reads a description that errors call name, and makes sure that some input
// satisfies it. No size goes above maxSize, if that is not 0.
func Parse(name, text string, maxSize int) (*Inputs, error) {
	d, err := syntax.Parse(name, text)
	if err != nil {
		return nil, err
	}
	generator, err := generate.New(d, maxSize)
	if err != nil {
		return nil, err
	}
	return &Inputs{Description: d, generator: generator, maxSize: maxSize}, nil
}

// Extension is that of a description's file.
const Extension = ".refute"

// ParseFile is [Parse] for a file in any usual encoding.
func ParseFile(path string, maxSize int) (*Inputs, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// Parse refuses what is longer than the limit, and so needs only a little more.
	text, err := io.ReadAll(io.LimitReader(plaintext.AsUTF8(f), syntax.MaxBytes+utf8.UTFMax))
	if err != nil {
		return nil, err
	}
	return Parse(path, string(text), maxSize)
}

// Problem returns the problem that has these inputs. It has no reference yet, and no
// checker if only a program can tell right outputs.
func (in *Inputs) Problem(id string) *engine.Problem {
	p := &engine.Problem{
		ID:          id,
		TimeLimit:   syntax.DefaultTimeLimit,
		MemoryMB:    syntax.DefaultMemoryMB,
		OutputBytes: input.MaxBytes,
		Inputs:      in,
		SameToken:   engine.SameText,
		Clues:       clues,
	}
	if d := in.Description; d != nil {
		p.TimeLimit, p.MemoryMB = d.TimeLimit, d.MemoryMB
		p.SameToken = sameToken(d.Output)
		if d.Promises != nil {
			promises := strings.Join(d.Promises, "; ")
			caveat := i18n.M("Check that this input keeps the promise: %s. If it does not, it shows nothing. "+
				"Only a validator can tell.", promises)
			p.Caveat = func() *i18n.Message { return &caveat }
		}
	}
	if p.SameToken != nil {
		p.Checker = engine.ByTokens(p.SameToken)
	}
	return p
}

// Read takes all of a text for one case, which may not fit the description.
func (in *Inputs) Read(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		text, err := input.ReadRaw(name, r)
		if err != nil {
			yield(engine.Entry{}, err)
			return
		}
		yield(engine.Entry{Case: in.CaseOf(name, text), Line: 1}, nil)
	}
}

// CaseOf is [Inputs.Read] for a text.
func (in *Inputs) CaseOf(name, text string) problem.Case {
	if in.Description != nil {
		text = input.PlainBlanks(text)
	}
	return input.Parse(in.Description, name, text)
}

// ReadAll reads valid cases that follow one another.
func (in *Inputs) ReadAll(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	if in.Description == nil {
		return in.Read(name, r)
	}
	return func(yield func(engine.Entry, error) bool) {
		text, err := input.ReadText(name, r)
		if err != nil {
			yield(engine.Entry{}, err)
			return
		}
		for c, line := range input.ParseAll(in.Description, name, text) {
			if !yield(engine.Entry{Case: c, Line: line}, c.Validate()) {
				return
			}
		}
	}
}

// Generate starts with small cases. Later ones are of every size, the larger the rarer.
func (in *Inputs) Generate(seed uint64, i int) (problem.Case, error) {
	if in.generator == nil {
		return nil, i18n.Errorf("no case can be generated without a description")
	}
	source := engine.Seeded(seed, i)
	const firstSteps, oneIn = 5, 12
	step := source.Between(0, min(firstSteps+i/2, generate.SmallSteps-1))
	for step >= generate.SmallSteps-1 && step < len(generate.SizeBounds)-1 && source.Between(1, 2) == 1 {
		step++
	}
	level := levelAt(source, step, anyDigits(source, topDigits))
	if aimsAtSize := in.maxSize > 0 && source.Between(1, 2) == 1; aimsAtSize {
		level.SizeBound, level.Full = in.maxSize, true
	} else if i >= oneIn && source.Between(1, oneIn*oneIn) == 1 {
		level = generate.Largest
	}
	return in.generator.Make(source, level), nil
}

// Draw makes a small case of a fuzzer's or rapid's choices, within some bounds.
func (in *Inputs) Draw(source engine.Choices, b Bounds) problem.Case {
	step := source.Between(0, min(b.Step, generate.SmallSteps-1))
	return in.generator.Make(source, levelAt(source, step, anyDigits(source, b.Digits)))
}

// Bounds are the highest steps of [generate.SizeBounds] and of [generate.Digits].
type Bounds struct{ Step, Digits int }

var topDigits = len(generate.Digits) - 1

// anyDigits favours the most digits, as overflows need them.
func anyDigits(source engine.Choices, most int) int {
	if source.Between(1, 5) > 3 {
		return most
	}
	return source.Between(0, most)
}

func levelAt(source engine.Choices, step, digits int) generate.Level {
	manyTests := source.Between(1, 5) == 5
	return generate.Level{SizeBound: generate.SizeBounds[step], Digits: generate.Digits[digits], ManyTests: manyTests}
}

// Shrink goes step by step, and then looks among new small cases for a lighter start.
func (in *Inputs) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	const (
		freshCases = 600
		fewParts   = 8 // no new case is likely to do better
		manyParts  = 100
	)
	if in.Description == nil {
		return c
	}
	best := shrink.Shrink(s, in.Description, c.(*input.Case))
	weight := shrink.WeightOf(best)
	freshRuns, smallSteps := 30, 5
	if weight.Parts > manyParts { // the passes may have had no hold on it
		freshRuns, smallSteps = freshCases, generate.SmallSteps-1
	}
	casesToLargest := max(freshRuns, freshCases/3) // after which the sizes start again
	for i, runs := 0, 0; i < freshCases && runs < freshRuns && weight.Parts > fewParts && !s.Spent(); i++ {
		source := engine.Seeded(0, i)
		step := 1 + (i*smallSteps/casesToLargest)%smallSteps
		fresh := in.generator.Make(source, levelAt(source, step, anyDigits(source, topDigits)))
		if shrink.WeightOf(fresh).Parts >= weight.Parts {
			continue
		}
		runs++
		if s.Fails(fresh) {
			best = shrink.Shrink(s, in.Description, fresh)
			weight = shrink.WeightOf(best)
		}
	}
	return best
}

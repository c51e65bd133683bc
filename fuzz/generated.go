package fuzz

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A GeneratedProblem tests functions from cases of the type C to results of the type R.
// Make one with [Generated].
type GeneratedProblem[C, R any] struct {
	name    string
	cases   *rapid.Generator[C]
	naive   func(C) R
	options []cmp.Option
}

// Generated returns the problem whose cases a rapid generator draws, and whose right
// results are those of naive. Results are compared by go-cmp, unexported fields too; an
// empty slice or map equals a nil one, and NaN equals NaN.
//
// Each call gets a copy of its own, made through JSON, and counterexamples are saved as
// JSON under testdata/counterexamples/name. Check and Fuzz say so if a case does not
// survive that. A case on which naive panics or takes seconds is left out.
func Generated[C, R any](name string, cases *rapid.Generator[C], naive func(C) R) *GeneratedProblem[C, R] {
	return &GeneratedProblem[C, R]{name: name, cases: cases, naive: naive}
}

// WithOptions returns the same problem, with results that are compared by these options too,
// such as cmpopts.EquateApprox(0, 1e-9). Where an option of yours applies, it goes before the usual rules.
func (p *GeneratedProblem[C, R]) WithOptions(options ...cmp.Option) *GeneratedProblem[C, R] {
	with := *p
	with.options = slices.Concat(p.options, options)
	return &with
}

// Check tests solve on the saved counterexamples and on cases that the generator draws from
// rapid's seeds. It fails as [Harness.Check] does.
func (p *GeneratedProblem[C, R]) Check(t *testing.T, solve func(C) R) {
	t.Helper()
	p.subject(t, solve).check(t)
}

// Fuzz makes f a fuzz target for solve, as [Harness.Fuzz] does. The fuzzer's bytes are
// the generator's first choices.
func (p *GeneratedProblem[C, R]) Fuzz(f *testing.F, solve func(C) R) {
	f.Helper()
	p.subject(f, solve).fuzz(f)
}

func (p *GeneratedProblem[C, R]) subject(t testing.TB, solve func(C) R) *subject {
	t.Helper()
	if p == nil || p.cases == nil || p.naive == nil {
		t.Fatal("this problem has no generator or no naive solver (make it with fuzz.Generated)")
	}
	checkName(t, p.name)
	inputs := values[C]{generator: p.cases}
	results := newComparison(p.naive, solve, p.options)
	return &subject{
		problem: &engine.Problem{ID: p.name, Inputs: inputs, Oracle: results.oracle, Checker: engine.AcceptAll},
		saveDir: saveDir,
		solve:   results.compare,
		draw: func(t *rapid.T) problem.Case {
			return inputs.decode(randomBytes(rapid.Uint64().Draw(t, "seed")))
		},
		decode: inputs.decode,
		seeds:  anySeeds(),
	}
}

// A comparison keeps results as Go values, since they need not have a text. So its oracle's
// answers are empty, and its solver compares its own result with the one that the oracle kept.
type comparison[C, R any] struct {
	oracle  engine.Oracle
	solve   func(C) R
	options []cmp.Option // the user's
	// last is the oracle's latest result. A call that took too long may still set it at any time.
	last atomic.Pointer[result[R]]
}

type result[R any] struct {
	input string
	value R
}

func newComparison[C, R any](naive, solve func(C) R, options []cmp.Option) *comparison[C, R] {
	x := &comparison[C, R]{solve: solve, options: options}
	keepResult := func(c problem.Case) engine.Outcome {
		x.last.Store(&result[R]{input: c.String(), value: naive(copyOf[C](c))})
		return engine.Outcome{}
	}
	x.oracle = newNaiveOracle(keepResult, engine.AcceptAll)
	return x
}

func (x *comparison[C, R]) compare(c problem.Case) engine.Outcome {
	// The engine does not ask again about a case that it has asked about before.
	last := x.last.Load()
	if last == nil || last.input != c.String() {
		if _, err := x.oracle.Answer(context.Background(), c, engine.FullEffort); err != nil {
			return engine.Outcome{} // nothing can be compared
		}
		last = x.last.Load()
	}
	want, got := last.value, x.solve(copyOf[C](c))
	options := withUsualRules(x.options, want, got)
	if cmp.Equal(want, got, options...) {
		return engine.Outcome{}
	}
	return engine.Outcome{Ending: engine.Disproved, Message: i18n.Verbatim(differenceOf(want, got, options))}
}

// lenient are the usual rules. The first lets go-cmp look at unexported fields.
var lenient = []cmp.Option{
	cmp.Exporter(func(reflect.Type) bool { return true }),
	cmpopts.EquateEmpty(),
	cmpopts.EquateNaNs(),
}

// withUsualRules adds those of the usual rules that do not clash with the user's options on two
// results. go-cmp panics if two options apply to one value, as when the user gives EquateEmpty too.
func withUsualRules(options []cmp.Option, want, got any) []cmp.Option {
	if options == nil {
		return lenient
	}
	clashes := func(options []cmp.Option) (panics bool) {
		defer func() { panics = recover() != nil }()
		cmp.Equal(want, got, options...)
		return false
	}
	options = slices.Concat(options, lenient[:1])
	for _, rule := range lenient[1:] {
		if with := append(slices.Clip(options), rule); !clashes(with) {
			options = with
		}
	}
	return options
}

// differenceOf is one line if the results are short, and otherwise go-cmp's.
func differenceOf(want, got any, options []cmp.Option) string {
	const longest = 60
	wantText, gotText := fmt.Sprintf("%+v", want), fmt.Sprintf("%+v", got)
	showsAddresses := strings.Contains(wantText+gotText, "0x")
	if max(len(wantText), len(gotText)) <= longest && wantText != gotText && !showsAddresses {
		return fmt.Sprintf("got %s, want %s", gotText, wantText)
	}
	return "the results differ (-want +got):\n" + engine.Excerpt(cmp.Diff(want, got, options...))
}

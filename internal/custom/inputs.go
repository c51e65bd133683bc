package custom

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

// inputs are a description's, with the user's generators, validators and tests. Any of those
// may be missing. They implement [engine.Inputs].
type inputs struct {
	*describe.Inputs
	ctx                context.Context // for runs that no request is waiting on alone
	notes              *notes
	oracle             *oracle
	generators         []*generator
	makers             []*generator // of the tests that programs print
	validators         []*validator
	tests              []store.Test
	testFiles          []Test // those of the tests that are files
	groups             groups
	hasUnusedValidator bool

	mu sync.Mutex
	// generated are the first cases of the generators. They show what legal cases look like.
	generated []problem.Case
}

func newInputs(ctx context.Context, spec Spec, load loader, n *notes) *inputs {
	in := &inputs{Inputs: spec.Inputs, ctx: ctx, notes: n, groups: spec.Groups, hasUnusedValidator: spec.HasUnusedValidator}
	for _, g := range spec.Generators {
		in.generators = append(in.generators, newGenerator(g, load))
	}
	for _, v := range spec.Validators {
		in.validators = append(in.validators, in.newValidator(v, load))
	}
	for _, test := range spec.Tests {
		in.addTest(test, load)
	}
	return in
}

func (in *inputs) addTest(test Test, load loader) {
	t := store.Test{Group: test.Group}
	switch {
	case test.Embedded != nil:
		t.Name, t.Open, t.Answers = test.Embedded.Path, test.Embedded.Open, test.Embedded.Answers
	case test.Maker != nil:
		maker := newGenerator(*test.Maker, load)
		t.Name, t.Open, in.makers = test.Maker.Path, maker.openTest, append(in.makers, maker)
	case test.Path == "":
		t.Name = "the empty input"
		t.Open = func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil }
	default:
		t.Name, t.Open = test.Path, testset.OnDisk(test.Path).Open
		in.testFiles = append(in.testFiles, test)
	}
	if test.AnswerPath != "" {
		t.Answers = []testset.File{testset.OnDisk(test.AnswerPath)}
	}
	in.tests = append(in.tests, t)
}

func (in *inputs) startBuilds(builds *errgroup.Group) {
	for _, g := range in.generators {
		builds.Go(func() error { return g.buildOrNote(in.notes) })
	}
	for _, v := range in.validators {
		if checksEveryCase := !v.IsFound || in.Description != nil; checksEveryCase {
			builds.Go(func() error { return v.buildOrNote(in.notes) })
		}
	}
}

func (in *inputs) dropUnbuiltGenerators() {
	in.generators = slices.DeleteFunc(in.generators, func(g *generator) bool { return g.build() != nil })
}

// generate returns case i of the generators, which take turns.
func (in *inputs) generate(ctx context.Context, runSeed uint64, i int) (engine.TestCase, error) {
	g, seed := in.generators[i%len(in.generators)], seedOf(runSeed, i/len(in.generators))
	command := slices.Concat([]string{g.Path}, g.Args, []string{seed})
	tc := engine.TestCase{Name: strings.Join(command, " "), Origin: engine.Given, Validity: engine.Presumed}
	text, err := g.print(ctx, seed)
	if err != nil {
		return tc, err
	}
	tc.Case = in.CaseOf("its output", text)

	invalid := tc.Case.Validate()
	if invalid == nil && !g.IsFound {
		invalid, tc.Validity = in.Validate(ctx, tc), engine.Valid
		if _, isIllegal := errors.AsType[*engine.ValidationError](invalid); invalid != nil && !isIllegal {
			return tc, invalid // the validator itself has failed
		}
	}
	if invalid != nil {
		return tc, g.blame(tc.Case, i18n.M("with the seed %s, %v printed an invalid case: %v", seed, g.name, invalid))
	}
	in.remember(tc.Case)
	return tc, nil
}

func (in *inputs) remember(c problem.Case) {
	const maxCases, maxBytes = 300, 100 << 10
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.generated) < maxCases && len(c.String()) <= maxBytes {
		in.generated = append(in.generated, c)
	}
}

func (in *inputs) generatedSoFar() []problem.Case {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.generated)
}

// Parts of the time for shrinking.
const (
	timeForSamples = time.Second
	timeForShorter = 1500 * time.Millisecond
)

// Shrink has to guess a description if there is none. It starts from the shortest of the
// generators' cases that fails, since that one is legal whatever becomes of the guess.
func (in *inputs) Shrink(s *engine.Shrinker, c problem.Case) problem.Case {
	if in.Description != nil {
		return in.Inputs.Shrink(s, c)
	}
	legal := in.sampleGenerators(s.Context())
	slices.SortStableFunc(legal, func(a, b problem.Case) int { return cmp.Compare(len(a.String()), len(b.String())) })
	deadline := time.Now().Add(timeForShorter)
	for _, other := range legal {
		if len(other.String()) < len(c.String()) && time.Now().Before(deadline) && s.Fails(other) {
			c = other
		}
	}
	for _, stored := range s.Stored {
		if stored.Origin.IsFromOutside() {
			legal = append(legal, stored.Case)
		}
	}
	for _, other := range legal {
		s.MarkGiven(other)
	}
	return describe.ShrinkLike(s, c, legal, in.areAllValidated())
}

// sampleGenerators adds to the cases so far, which are few if one of the first has failed.
func (in *inputs) sampleGenerators(ctx context.Context) []problem.Case {
	const wanted, unusualSeed = 200, 1001
	deadline := time.Now().Add(timeForSamples)
	needsMore := func() bool { return len(in.generatedSoFar()) < wanted && time.Now().Before(deadline) }
	for i := 0; len(in.generators) > 0 && i < wanted && needsMore(); i++ {
		_, _ = in.generate(ctx, unusualSeed, i) // which remembers the case, if there is one
	}
	return in.generatedSoFar()
}

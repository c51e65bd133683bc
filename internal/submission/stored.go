package submission

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/testset"
)

// NewSession reads the stored cases, once: what one submission saves does not
// change another's report.
func NewSession(ctx context.Context, o Options) (*Session, error) {
	s := &Session{Options: o, engine: engine.NewSession(o.Problem, engine.NewWorkers(o.Jobs), o.Options)}
	if err := s.loadNamedTests(ctx); err != nil {
		return nil, err
	}
	saved, err := o.Saved.Load(ctx, s.engine)
	if err != nil {
		s.notes = append(s.notes, i18n.M("The saved counterexamples could not be read: %v", err))
	}
	s.add(saved)
	own, err := o.LoadTests(ctx, s.engine)
	if err != nil {
		return nil, err
	}
	s.add(own)

	s.canGenerate = o.Problem.Inputs.NewGuide(engine.GuideOptions{}) != nil
	if len(s.engine.Stored) == 0 && !s.canGenerate {
		return nil, i18n.Errorf("there is no case to run: the problem has no test, no generator and no description " +
			"(give --tests, --generator or --input)")
	}
	if o.MoreToScore != nil {
		more, err := o.MoreToScore(ctx, s.engine)
		if err != nil {
			return nil, err
		}
		s.engine.Stored = append(s.engine.Stored, more...)
	}
	putSlowCasesLast(s.engine.Stored)
	if o.First != nil {
		s.putFirst(o.First.String())
	}
	s.scorable = sync.OnceValues(func() ([]engine.TestCase, error) { return s.engine.Scorable(ctx) })
	s.commonCases = sync.OnceValue(s.findCommonCases)
	s.outputBytes = o.Problem.Limits.OutputBytes
	for _, tc := range s.engine.Stored {
		const room = 2 // since a right output may have more white space than the answer
		s.outputBytes = max(s.outputBytes, room*int64(len(tc.Answer)))
	}
	return s, nil
}

// loadNamedTests is strict about invalid files, since the user has asked for these.
func (s *Session) loadNamedTests(ctx context.Context) error {
	var passedOver []string
	for _, path := range s.Tests {
		loaded, err := store.Load(ctx, s.engine, path)
		if err != nil {
			return err
		}
		for _, f := range loaded.Faulty {
			if !f.WrongAnswer {
				return f
			}
		}
		if len(loaded.Cases) == 0 {
			return i18n.Errorf("%s: found no case (files are called NAME.in)", path)
		}
		s.add(loaded)
		passedOver = append(passedOver, loaded.PassedOver...)
	}
	if passedOver != nil {
		s.notes = append(s.notes, testset.PassedOverNote(passedOver))
	}
	return nil
}

// add stores cases, with notes on the files that are faulty or do not fit the description.
func (s *Session) add(loaded store.Loaded) {
	s.engine.Stored = append(s.engine.Stored, loaded.Cases...)
	for _, f := range loaded.Faulty {
		s.notes = append(s.notes, i18n.M("Not used: %v", f))
	}
	const maxNotes = 3
	invalid := 0
	for _, tc := range loaded.Cases {
		if err := tc.Case.Validate(); err != nil {
			invalid++
			if invalid <= maxNotes {
				s.notes = append(s.notes, i18n.M("This does not fit the description, and was run all the same: %v", err))
			}
		}
	}
	if invalid > maxNotes {
		s.notes = append(s.notes, i18n.M("%d more cases do not fit the description.", invalid-maxNotes))
	}
}

// putFirst moves the stored case that has an input to the front. If there is none, the input is
// taken as a saved case is.
func (s *Session) putFirst(input string) {
	stored := s.engine.Stored
	// The last is the problem's own test, with its answer, if that was saved as a counterexample too.
	for i, tc := range slices.Backward(stored) {
		if tc.Case.String() == input {
			s.engine.Stored = slices.Insert(slices.Delete(stored, i, i+1), 0, tc)
			return
		}
	}
	const name = "last"
	for entry, err := range s.Problem.Inputs.Read(name, strings.NewReader(input)) {
		if err == nil && entry.Case.Validate() == nil {
			s.engine.Stored = slices.Insert(stored, 0, engine.TestCase{Name: name, Case: entry.Case, Origin: engine.Saved})
		}
	}
}

// putSlowCasesLast keeps them from holding up a quick failure. They go from the smallest up.
func putSlowCasesLast(cases []engine.TestCase) {
	rank := func(tc engine.TestCase) int {
		if tc.Origin == engine.SlowSuite {
			return tc.Case.Size()
		}
		return 0
	}
	slices.SortStableFunc(cases, func(a, b engine.TestCase) int { return rank(a) - rank(b) })
}

// easyCases returns a few cases that serve to find out how a program behaves: the first of the
// suite, or else the first stored ones, and then generated ones.
func (s *Session) easyCases(count int) []engine.TestCase {
	stored := slices.DeleteFunc(slices.Clone(s.engine.Stored), func(tc engine.TestCase) bool { return tc.Origin != engine.Suite })
	if len(stored) == 0 {
		stored = s.engine.Stored
	}
	cases := slices.Clone(stored[:min(count, len(stored))])
	return slices.AppendSeq(cases, engine.Sample(s.Problem.Inputs, s.Seed, count-len(cases)))
}

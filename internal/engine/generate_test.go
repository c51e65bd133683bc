package engine

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/problem"
)

// collect returns the sizes of some cases, and the error that ends them.
func collect(cases iter.Seq2[TestCase, error]) (sizes []int, err error) {
	for tc, err := range cases {
		if err != nil {
			return sizes, err
		}
		sizes = append(sizes, tc.Case.Size())
	}
	return sizes, nil
}

func TestGeneratePassesOverIllegalAndUnansweredCases(t *testing.T) {
	p := doubling()
	p.Inputs = numbers{isIllegal: func(n int) bool { return n == 101 }}
	p.Oracle = fakeOracle{solver: func(n int, mode Mode) Outcome {
		if n == 102 {
			return Outcome{Ending: OutOfTime}
		}
		return right(n, mode)
	}}
	for need, want := range map[Need][]int{Needless: {100, 102, 103}, Required: {100, 103, 104}} {
		s := NewSession(p, NewWorkers(1), Options{Count: 3})
		got, err := collect(s.Generate(t.Context(), p.Inputs.NewGuide(GuideOptions{}), need))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("need %d: got %v and the error %v, want %v", need, got, err, want)
		}
	}
}

func TestGenerateSaysSoIfNoCaseIsLegal(t *testing.T) {
	p := doubling()
	p.Inputs = numbers{isIllegal: func(int) bool { return true }}
	s := NewSession(p, NewWorkers(1), Options{Count: 3})
	got, err := collect(s.Generate(t.Context(), p.Inputs.NewGuide(GuideOptions{}), Needless))
	if got != nil || err == nil || !strings.Contains(err.Error(), "of no use; the last: it is illegal") {
		t.Errorf("got %v and the error %v", got, err)
	}
}

type threeNumbers struct{ numbers }

func (threeNumbers) NewGuide(GuideOptions) Guide {
	return Numbered(func(i int) (problem.Case, error) { return number(i % 3), nil })
}

func TestATestSetHasNoCaseTwiceAndEndsWhenThereAreNoMore(t *testing.T) {
	p := doubling()
	p.Inputs = threeNumbers{}
	s := NewSession(p, NewWorkers(1), Options{Count: 10})
	s.Stored = []TestCase{{Case: number(1)}, {Case: number(9)}, {Case: number(1)}}
	if got, err := collect(s.TestSet(t.Context())); err != nil || !slices.Equal(got, []int{1, 9, 0, 2}) {
		t.Errorf("got %v and the error %v", got, err)
	}
}

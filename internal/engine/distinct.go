package engine

import (
	"context"
	"errors"
	"iter"

	"github.com/refute/refute/internal/i18n"
)

// How many cases in a row may be of no use before there are taken to be no more.
const (
	maxRepeatedInARow = 3000
	maxLostInARow     = 20
)

// Legal yields the generated cases that are legal, without end, each with its answer if
// it needs one. A case that the reference does not answer quickly is passed over.
func (s *Session) Legal(ctx context.Context, need Need) iter.Seq2[TestCase, error] {
	return func(yield func(TestCase, error) bool) {
		rejected, lost := 0, 0
		for i := 0; ; i++ {
			e, err := s.generated(i)
			if err == nil {
				e.Need, e.Hurry = need, true
				e, _, err = s.Prepare(ctx, e)
			}
			_, isRejected := errors.AsType[*RejectedError](err)
			_, hasNoAnswer := errors.AsType[*NoAnswerError](err)
			switch {
			case isRejected && rejected < maxRepeatedInARow:
				rejected++
			case hasNoAnswer && lost < maxLostInARow:
				lost++
			case isRejected || hasNoAnswer:
				yield(e, i18n.Errorf("%d generated cases in a row were of no use; the last: %w", rejected+lost, err))
				return
			default:
				rejected, lost = 0, 0
				if !yield(e, err) || err != nil {
					return
				}
			}
		}
	}
}

// Distinct yields the stored cases and then the session's count of generated ones, with
// their answers, none twice. It ends early if the problem seems to have no more inputs.
func (s *Session) Distinct(ctx context.Context) iter.Seq2[TestCase, error] {
	return func(yield func(TestCase, error) bool) {
		seen := map[key]bool{}
		isNew := func(e TestCase) bool {
			input := keyOf(e.Case)
			defer func() { seen[input] = true }()
			return !seen[input]
		}
		for _, e := range s.Stored {
			e.Need = Required
			if e, _, err := s.Prepare(ctx, e); isNew(e) && !yield(e, err) {
				return
			}
		}
		if s.Count <= 0 {
			return
		}
		left, repeated := s.Count, 0
		for e, err := range s.Legal(ctx, Required) {
			repeated++
			if err != nil || isNew(e) {
				left, repeated = left-1, 0
				if !yield(e, err) {
					return
				}
			}
			if left == 0 || repeated > maxRepeatedInARow {
				return
			}
		}
	}
}

package engine

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// How many cases in a row may be of no use before there are taken to be no more.
const (
	maxUselessInARow    = 3000
	maxUnansweredInARow = 20
)

// Generate yields the session's count of valid cases from a guide, without running a solver.
// If answers are required, a case that the oracle does not answer quickly is passed over.
func (s *Session) Generate(ctx context.Context, guide Guide, need Need) iter.Seq2[TestCase, error] {
	return s.generate(ctx, guide, need, func(TestCase) (isNew bool) { return true })
}

// TestSet yields the stored cases and then the session's count of generated ones, with their
// answers, none twice. It ends early if the problem seems to have no more inputs.
func (s *Session) TestSet(ctx context.Context) iter.Seq2[TestCase, error] {
	return func(yield func(TestCase, error) bool) {
		seen := map[key]bool{}
		isNew := func(tc TestCase) bool {
			input := keyOf(tc.Case)
			wasSeen := seen[input]
			seen[input] = true
			return !wasSeen
		}
		for _, stored := range s.Stored {
			tc, _, err := s.Prepare(ctx, stored, Request{Need: Required})
			if isNew(tc) && !yield(tc, err) {
				return
			}
		}
		guide := s.Problem.Inputs.NewGuide(GuideOptions{Purpose: ForTestSet, Seed: s.Seed, Stored: s.Stored})
		s.generate(ctx, guide, Required, isNew)(yield)
	}
}

// WithAnswer yields the session's count of different cases whose answer has some tokens. It gives
// up with an error if it finds none for a while.
func (s *Session) WithAnswer(ctx context.Context, answer string) iter.Seq2[TestCase, error] {
	const timeout, maxMisses = 10 * time.Second, 20_000
	return func(yield func(TestCase, error) bool) {
		seen, found, misses, lastFound := seenInputs{}, 0, 0, time.Now()
		isNew := func(tc TestCase) bool {
			input := keyOf(tc.Case)
			defer seen.add(input)
			return !seen[input]
		}
		guide := s.Problem.Inputs.NewGuide(GuideOptions{Seed: s.Seed})
		for tc, err := range s.WithoutEnd().generate(ctx, guide, Required, isNew) {
			if found == s.Count || misses == maxMisses || time.Since(lastFound) > timeout {
				break
			}
			if misses++; err == nil && !SameTokens(tc.Answer, answer) {
				continue
			}
			if !yield(tc, err) || err != nil {
				return
			}
			found, misses, lastFound = found+1, 0, time.Now()
		}
		if found < s.Count {
			yield(TestCase{}, i18n.Errorf("the search gave up: it found %d of the %d cases with the answer %.40q", found, s.Count, answer))
		}
	}
}

func (s *Session) generate(ctx context.Context, guide Guide, need Need, isNew func(TestCase) bool) iter.Seq2[TestCase, error] {
	return func(yield func(TestCase, error) bool) {
		if guide == nil && s.Count > 0 {
			yield(TestCase{}, i18n.Errorf("no case can be generated: give --input or --generator"))
			return
		}
		var useless uselessCases
		for i, made := 0, 0; made < s.Count && !useless.areTooMany(); i++ {
			plan := guide.Plan(i, float64(made)/float64(s.Count))
			if plan == nil {
				break
			}
			r, err := s.makeWithoutRunning(ctx, plan, need, isNew)
			guide.Learn(i, r, err)
			if useless.count(err) {
				continue
			}
			if !yield(r.TestCase, err) || err != nil {
				return
			}
			made, useless = made+1, uselessCases{}
		}
		if err := useless.err(); err != nil {
			yield(TestCase{}, err)
		}
	}
}

// makeWithoutRunning returns what a guide learns from: a run that has only its case and answer.
func (s *Session) makeWithoutRunning(ctx context.Context, plan *Plan, need Need, isNew func(TestCase) bool) (r Run, err error) {
	if r.TestCase, err = plan.Make(); err != nil {
		return r, err
	}
	if !isNew(r.TestCase) {
		return r, ErrRepeated
	}
	r.TestCase, r.AnswerTook, err = s.Prepare(ctx, r.TestCase, Request{Need: need, Effort: ShortEffort})
	return r, err
}

// uselessCases counts the generated cases in a row that could not be used.
type uselessCases struct {
	repeated, invalid, unanswered int
	lastErr                       error
}

// count reports whether an error only makes one case useless.
func (u *uselessCases) count(err error) bool {
	_, isInvalid := errors.AsType[*ValidationError](err)
	_, hasNoAnswer := errors.AsType[*NoAnswerError](err)
	switch {
	case errors.Is(err, ErrRepeated):
		u.repeated++
	case isInvalid:
		u.invalid, u.lastErr = u.invalid+1, err
	case hasNoAnswer:
		u.unanswered, u.lastErr = u.unanswered+1, err
	default:
		return false
	}
	return true
}

func (u *uselessCases) areTooMany() bool {
	return u.repeated+u.invalid >= maxUselessInARow || u.unanswered >= maxUnansweredInARow
}

// err is nil if the cases were mostly repeats, since that only means that there are no more.
func (u *uselessCases) err() error {
	discarded := u.invalid + u.unanswered
	if discarded <= u.repeated {
		return nil
	}
	return i18n.Errorf("%d generated cases in a row were of no use; the last: %w", discarded, u.lastErr)
}

// Sample yields up to count generated cases, which are neither validated nor answered. They
// serve to find out how a program behaves, so one that cannot be made is left out.
func Sample(inputs Inputs, seed uint64, count int) iter.Seq[TestCase] {
	return func(yield func(TestCase) bool) {
		guide := inputs.NewGuide(GuideOptions{Purpose: ForListing, Seed: seed})
		for i := 0; i < count && guide != nil; i++ {
			plan := guide.Plan(i, 0)
			if plan == nil {
				return
			}
			if tc, err := plan.Make(); err == nil && !yield(tc) {
				return
			}
		}
	}
}

package describe

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/engine"
)

// A corpus keeps small cases to mutate. Where most random cases have the same answer,
// such as -1 or NO, the neighbours of the others are where the bugs are.
type corpus struct {
	samples []*input.Case
	kinds   []*kind
	total   int
	// bySize has the latest case of each size, in the order in which the sizes first came.
	bySize []*input.Case
	// These count the new cases by what the validator said.
	accepted, refused int
}

// A kind is the cases that have one kind of answer.
type kind struct {
	answer string
	count  int
	cases  []*input.Case // the latest
}

const (
	maxKinds     = 100
	casesPerKind = 6
	maxKeptBytes = 2000
)

func isWorthKeeping(kept *input.Case) bool {
	return kept.HasTree() && len(kept.String()) <= maxKeptBytes
}

func (c *corpus) addSample(kept *input.Case) {
	if isWorthKeeping(kept) {
		c.samples = append(c.samples, kept)
		c.addBySize(kept)
	}
}

func (c *corpus) addBySize(kept *input.Case) {
	if i := slices.IndexFunc(c.bySize, func(other *input.Case) bool { return other.Size() == kept.Size() }); i >= 0 {
		c.bySize[i] = kept
	} else {
		c.bySize = append(c.bySize, kept)
	}
}

func (c *corpus) noteValidity(isRefused bool) {
	if isRefused {
		c.refused++
	} else {
		c.accepted++
	}
}

// isMostlyRefused reports whether legal cases are better grown from others than drawn anew.
func (c *corpus) isMostlyRefused() bool {
	const enoughToTell = 20
	return c.refused >= enoughToTell && c.refused > c.accepted
}

// kindOf is the different tokens of an answer, if they are few. So YES NO and NO NO YES
// are of one kind.
func kindOf(answer string) string {
	const fewTokens, longest = 3, 200
	if len(answer) > longest {
		return "long"
	}
	tokens := strings.Fields(answer)
	slices.Sort(tokens)
	if tokens = slices.Compact(tokens); len(tokens) > fewTokens {
		return "various"
	}
	return strings.Join(tokens, " ")
}

func (c *corpus) add(kept *input.Case, answer string) {
	if !isWorthKeeping(kept) {
		return
	}
	c.total++
	c.addBySize(kept)
	answer = kindOf(answer)
	i := slices.IndexFunc(c.kinds, func(known *kind) bool { return known.answer == answer })
	if i < 0 && len(c.kinds) == maxKinds {
		// The list is full of rare answers, so the new one replaces one that has come only once.
		if i = c.total % maxKinds; c.kinds[i].count > 1 {
			return
		}
		c.kinds[i] = &kind{answer: answer}
	} else if i < 0 {
		i, c.kinds = len(c.kinds), append(c.kinds, &kind{answer: answer})
	}
	same := c.kinds[i]
	same.count++
	same.cases = append(same.cases[max(len(same.cases)+1-casesPerKind, 0):], kept)
}

func (c *corpus) hasDominantAnswer() bool {
	return slices.ContainsFunc(c.kinds, func(known *kind) bool { return known.count > c.total*2/5 })
}

// parent returns a case to mutate, or nil if it is the turn of a new one.
func (c *corpus) parent(choices engine.Choices) *input.Case {
	const samplePercent, usualPercent, dominantPercent, growingPercent = 8, 15, 45, 85
	roll := choices.Between(0, 99)
	switch {
	case roll < samplePercent && c.samples != nil:
		return c.samples[choices.Between(0, len(c.samples)-1)]
	case c.isMostlyRefused() && c.bySize != nil && roll < growingPercent:
		last := len(c.bySize) - 1 // new sizes are mostly the largest
		return c.bySize[max(choices.Between(0, last), choices.Between(0, last))]
	case c.kinds == nil || roll >= dominantPercent || roll >= usualPercent && !c.hasDominantAnswer():
		return nil
	}
	rarest := c.kinds[choices.Between(0, len(c.kinds)-1)]
	if other := c.kinds[choices.Between(0, len(c.kinds)-1)]; other.count < rarest.count {
		rarest = other
	}
	return rarest.cases[choices.Between(0, len(rarest.cases)-1)]
}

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

func isWorthKeeping(c *input.Case) bool { return c.HasTree() && len(c.String()) <= maxKeptBytes }

func (k *corpus) addSample(c *input.Case) {
	if isWorthKeeping(c) {
		k.samples = append(k.samples, c)
		k.addBySize(c)
	}
}

func (k *corpus) addBySize(c *input.Case) {
	if i := slices.IndexFunc(k.bySize, func(other *input.Case) bool { return other.Size() == c.Size() }); i >= 0 {
		k.bySize[i] = c
	} else {
		k.bySize = append(k.bySize, c)
	}
}

func (k *corpus) noteValidity(isRefused bool) {
	if isRefused {
		k.refused++
	} else {
		k.accepted++
	}
}

// isMostlyRefused reports whether legal cases are better grown from others than drawn anew.
func (k *corpus) isMostlyRefused() bool {
	const enoughToTell = 20
	return k.refused >= enoughToTell && k.refused > k.accepted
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

func (k *corpus) add(c *input.Case, answer string) {
	if !isWorthKeeping(c) {
		return
	}
	k.total++
	k.addBySize(c)
	answer = kindOf(answer)
	i := slices.IndexFunc(k.kinds, func(known *kind) bool { return known.answer == answer })
	if i < 0 && len(k.kinds) == maxKinds {
		// The list is full of rare answers, so the new one replaces one that has come only once.
		if i = k.total % maxKinds; k.kinds[i].count > 1 {
			return
		}
		k.kinds[i] = &kind{answer: answer}
	} else if i < 0 {
		i, k.kinds = len(k.kinds), append(k.kinds, &kind{answer: answer})
	}
	same := k.kinds[i]
	same.count++
	same.cases = append(same.cases[max(len(same.cases)+1-casesPerKind, 0):], c)
}

func (k *corpus) hasDominantAnswer() bool {
	return slices.ContainsFunc(k.kinds, func(known *kind) bool { return known.count > k.total*2/5 })
}

// parent returns a case to mutate, or nil if it is the turn of a new one.
func (k *corpus) parent(choices engine.Choices) *input.Case {
	const samplePercent, usualPercent, dominantPercent, growingPercent = 8, 15, 45, 85
	roll := choices.Between(0, 99)
	switch {
	case roll < samplePercent && k.samples != nil:
		return k.samples[choices.Between(0, len(k.samples)-1)]
	case k.isMostlyRefused() && k.bySize != nil && roll < growingPercent:
		last := len(k.bySize) - 1 // new sizes are mostly the largest
		return k.bySize[max(choices.Between(0, last), choices.Between(0, last))]
	case k.kinds == nil || roll >= dominantPercent || roll >= usualPercent && !k.hasDominantAnswer():
		return nil
	}
	rarest := k.kinds[choices.Between(0, len(k.kinds)-1)]
	if other := k.kinds[choices.Between(0, len(k.kinds)-1)]; other.count < rarest.count {
		rarest = other
	}
	return rarest.cases[choices.Between(0, len(rarest.cases)-1)]
}

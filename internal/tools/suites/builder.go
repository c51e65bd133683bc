package main

import (
	"cmp"
	"hash/crc32"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/suite"
)

// An entry is a case, the family that it first came from, and its answer. A builder has
// one entry for each case, so equal cases have equal pointers.
type entry[C game.Case[C]] struct {
	family string
	input  C
	answer int
}

// A builder draws cases for one problem, and runs faulty solvers on them.
type builder[C game.Case[C]] struct {
	rules  *game.Rules[C]
	faults []game.Fault[C]

	entries map[string]*entry[C] // by the text of the case
	drawn   map[string]int       // how many times each stream of random numbers has been used
	answers map[attempt[C]]int   // the results so far
}

// An attempt is one model answering one case.
type attempt[C game.Case[C]] struct {
	model game.Model[C]
	entry *entry[C]
}

func newBuilder[C game.Case[C]](g game.Game) *builder[C] {
	rules := game.RulesOf[C](g)
	return &builder[C]{
		rules:   rules,
		faults:  rules.Faults(),
		entries: map[string]*entry[C]{},
		drawn:   map[string]int{},
		answers: map[attempt[C]]int{},
	}
}

// random returns the next random numbers of a named stream. The name is the seed, so
// drawing more from one stream leaves the others as they are.
func (b *builder[C]) random(stream string, size int) *game.Random {
	index := b.drawn[stream]
	b.drawn[stream]++
	return game.NewRandom(uint64(crc32.ChecksumIEEE([]byte(stream))), index, size)
}

// entryOf returns the entry of a case, and solves the case if it is new.
func (b *builder[C]) entryOf(family string, c C) *entry[C] {
	text := c.String()
	if b.entries[text] == nil {
		b.entries[text] = &entry[C]{family: family, input: c, answer: b.rules.Solve(c)}
	}
	return b.entries[text]
}

// draw makes count attempts at a case of a family.
func (b *builder[C]) draw(count int, family string, size int) []*entry[C] {
	return b.request(count, game.Request{Family: family, Size: size})
}

// drawAnswer makes count attempts at a case that has an answer.
func (b *builder[C]) drawAnswer(count, answer, size int) []*entry[C] {
	return b.request(count, game.Request{Answer: answer, Size: size})
}

func (b *builder[C]) request(count int, r game.Request) (entries []*entry[C]) {
	name := cmp.Or(r.Family, "answer")
	for range count {
		if c, err := b.rules.Make(b.random(name, r.Size), r.Family, r.Answer); err == nil {
			entries = append(entries, b.entryOf(name, c))
		}
	}
	return entries
}

// drift returns another case that m gets wrong, many small changes away from e.
func (b *builder[C]) drift(m game.Model[C], e *entry[C]) *entry[C] {
	return b.entryOf(e.family, b.rules.Drift(b.random("drift", game.AnySize), m, e.input))
}

// answerOf returns a model's answer to a case, or the right one if the model cannot tell.
func (b *builder[C]) answerOf(m game.Model[C], e *entry[C]) int {
	key := attempt[C]{m, e}
	if answer, isCached := b.answers[key]; isCached {
		return answer
	}
	answer, known := m.Answer(e.input, e.answer)
	if !known {
		answer = e.answer
	}
	b.answers[key] = answer
	return answer
}

// catches reports whether a model is wrong on a case.
func (b *builder[C]) catches(e *entry[C], m game.Model[C]) bool { return b.answerOf(m, e) != e.answer }

// caughtAmong returns a function for [suite.Select], by which the features of a case are
// the indexes of the models that it catches.
func (b *builder[C]) caughtAmong(models []game.Model[C]) func(*entry[C]) []int {
	return func(e *entry[C]) (caught []int) {
		for i, m := range models {
			if b.catches(e, m) {
				caught = append(caught, i)
			}
		}
		return caught
	}
}

// witnesses returns the first cases of the lists that a model gets wrong, up to count.
func (b *builder[C]) witnesses(m game.Model[C], count int, lists ...[]*entry[C]) (found []*entry[C]) {
	for _, e := range suite.Distinct(lists...) {
		if len(found) < count && b.catches(e, m) {
			found = append(found, e)
		}
	}
	return found
}

// interleave takes the first entry of each list, then the second of each, and so on. It
// leaves out repeated cases.
func interleave[C game.Case[C]](lists ...[]*entry[C]) []*entry[C] {
	longest := 0
	for _, list := range lists {
		longest = max(longest, len(list))
	}
	var all []*entry[C]
	for i := range longest {
		for _, list := range lists {
			if i < len(list) {
				all = append(all, list[i])
			}
		}
	}
	return suite.Distinct(all)
}

// upToSize returns the entries that are no larger than a size.
func upToSize[C game.Case[C]](size int, entries []*entry[C]) []*entry[C] {
	return slices.DeleteFunc(slices.Clone(entries), func(e *entry[C]) bool { return e.input.Size() > size })
}

// bySize returns the entries from the smallest up.
func bySize[C game.Case[C]](entries []*entry[C]) []*entry[C] { return costlyLast(entries, 0) }

// costlyLast keeps the order of the entries up to cheapSize, and puts the others behind
// them, from the smallest up.
func costlyLast[C game.Case[C]](entries []*entry[C], cheapSize int) []*entry[C] {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *entry[C]) int {
		return max(a.input.Size(), cheapSize) - max(b.input.Size(), cheapSize)
	})
}

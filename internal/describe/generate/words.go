package generate

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// vocabulary returns the words from the hints that the field uses in this case: a few, or all that its
// characters can spell.
func (w *textBuilder) vocabulary() []string {
	if w.vocabularies == nil {
		w.vocabularies = map[*syntax.Field][]string{}
		w.wordRate, w.typoRate = oneOf(w.random, 30, 60, 90, 100), oneOf(w.random, 0, 0, 15, 50, 100)
	}
	vocabulary, known := w.vocabularies[w.field]
	if known {
		return vocabulary
	}
	// Words that the programs name matter more than those that a sample happens to have.
	words := w.hints.words
	if w.chance(60) {
		words = words[:w.hints.literals]
	}
	chars := w.field.Chars()
	isForeign := func(char rune) bool { return !slices.Contains(chars, char) }
	for _, word := range words {
		if !strings.ContainsFunc(word, isForeign) {
			vocabulary = append(vocabulary, word)
		}
	}
	shuffle(w.random, vocabulary)
	vocabulary = vocabulary[:min(len(vocabulary), oneOf(w.random, 1, 2, 3, 5, 8, len(vocabulary)))]
	w.vocabularies[w.field] = vocabulary
	return vocabulary
}

func (w *textBuilder) wantsWord() bool { return len(w.vocabulary()) > 0 && w.chance(w.wordRate) }

// word returns a word of the vocabulary, perhaps with typos.
func (w *textBuilder) word(letter func() rune) []rune {
	word := []rune(pick(w.random, w.vocabulary()))
	for rate := w.typoRate; w.chance(rate); rate /= 3 {
		word = w.withTypo(word, letter)
	}
	return word
}

// wordIn returns a word without the characters that a class lacks. It is never empty.
func (w *textBuilder) wordIn(class *syntax.Class, letters *alphabet) []rune {
	word := w.word(func() rune { return letters.draw(w.random) })
	word = slices.DeleteFunc(word, func(char rune) bool { return !class.Has(char) })
	if len(word) == 0 {
		return []rune{letters.draw(w.random)}
	}
	return word
}

// withTypo adds, drops, changes or swaps one letter. It may overwrite word.
func (rng random) withTypo(word []rune, letter func() rune) []rune {
	if len(word) == 0 {
		return []rune{letter()}
	}
	place, added := rng.below(len(word)), letter()
	if rng.chance(30) {
		added = pick(rng, word)
	}
	switch rng.below(4) {
	case 0:
		return slices.Insert(word, rng.Between(0, len(word)), added)
	case 1:
		return slices.Delete(word, place, place+1)
	case 2:
		word[place] = added
	default:
		next := min(place+1, len(word)-1)
		word[place], word[next] = word[next], word[place]
	}
	return word
}

// reusedText returns a text from the pool, the hints or earlier values, if the style asks for one and it is valid.
func (w *textBuilder) reusedText(pattern input.Pattern, dist *distribution) (text string, found bool) {
	const tries = 3
	for range tries {
		switch {
		case dist.poolSize > 0 && len(dist.pool) == dist.poolSize:
			text = pick(w.random, dist.pool).String()
		case w.style == wholeWords && w.wantsWord():
			text = string(w.word(w.anyLetter))
		case w.style == likeEarlier && len(w.texts) > 0 && w.chance(70):
			text = w.variantOf(pick(w.random, w.texts))
		default:
			return "", false
		}
		isTooLong := w.maxSize > 0 && len(text) > w.maxSize
		isUnbalanced := w.field.Balanced && !input.IsBalanced(text)
		if pattern.Matches(text) && HasPlainSpacing(pattern, text) && !isTooLong && !isUnbalanced {
			return text, true
		}
	}
	return "", false
}

func (rng random) anyChar(f *syntax.Field) rune { return pick(rng, f.Chars()) }

func (w *textBuilder) anyLetter() rune { return w.anyChar(w.field) }

// variantOf returns a text as it is, or a part of it, or reversed, or with a typo.
func (w *textBuilder) variantOf(earlier value.Value) string {
	chars := []rune(earlier.String())
	switch w.below(6) {
	case 0:
		start := w.Between(0, len(chars))
		chars = chars[start:w.Between(start, len(chars))]
	case 1:
		slices.Reverse(chars)
	case 2, 3:
		chars = w.withTypo(chars, w.anyLetter)
	}
	return string(chars)
}

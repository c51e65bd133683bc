package generate

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// theme returns the known words that the field draws on in this case: a few, or all
// that it has the characters for.
func (w *writer) theme() []string {
	if w.themes == nil {
		w.themes = map[*syntax.Field][]string{}
		w.wordRate, w.missRate = oneOf(w.dice, 30, 60, 90, 100), oneOf(w.dice, 0, 0, 15, 50, 100)
	}
	theme, known := w.themes[w.field]
	if known {
		return theme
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
			theme = append(theme, word)
		}
	}
	shuffle(w.dice, theme)
	theme = theme[:min(len(theme), oneOf(w.dice, 1, 2, 3, 5, 8, len(theme)))]
	w.themes[w.field] = theme
	return theme
}

func (w *writer) wantsWord() bool { return len(w.theme()) > 0 && w.chance(w.wordRate) }

// word returns a word of the theme, or a near miss.
func (w *writer) word(letter func() rune) []rune {
	word := []rune(pick(w.dice, w.theme()))
	for rate := w.missRate; w.chance(rate); rate /= 3 {
		word = w.nearMiss(word, letter)
	}
	return word
}

// wordIn returns what a class has of a word, and at least one character.
func (w *writer) wordIn(class *syntax.Class, letters *alphabet) []rune {
	word := w.word(func() rune { return letters.draw(w.dice) })
	word = slices.DeleteFunc(word, func(char rune) bool { return !class.Has(char) })
	if len(word) == 0 {
		return []rune{letters.draw(w.dice)}
	}
	return word
}

// nearMiss adds, drops, changes or swaps one letter. It changes word.
func (d dice) nearMiss(word []rune, letter func() rune) []rune {
	if len(word) == 0 {
		return []rune{letter()}
	}
	place, added := d.below(len(word)), letter()
	if d.chance(30) {
		added = pick(d, word)
	}
	switch d.below(4) {
	case 0:
		return slices.Insert(word, d.Between(0, len(word)), added)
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

// borrowed returns a whole text from elsewhere, if the style wants one and one fits.
func (w *writer) borrowed(pattern input.Pattern, h *habit) (text string, found bool) {
	const tries = 3
	for range tries {
		switch {
		case h.poolSize > 0 && len(h.pool) == h.poolSize:
			text = pick(w.dice, h.pool).String()
		case w.style == wholeWords && w.wantsWord():
			text = string(w.word(w.anyLetter))
		case w.style == likeEarlier && len(w.texts) > 0 && w.chance(70):
			text = w.variantOf(pick(w.dice, w.texts))
		default:
			return "", false
		}
		isTooLong := w.maxSize > 0 && len(text) > w.maxSize
		isUnbalanced := w.field.Balanced && !input.IsBalanced(text)
		if pattern.Matches(text) && IsTidy(pattern, text) && !isTooLong && !isUnbalanced {
			return text, true
		}
	}
	return "", false
}

func (w *writer) anyLetter() rune {
	return pick(w.dice, w.field.Chars())
}

// variantOf returns a text as it is, or a part of it, or reversed, or a near miss.
func (w *writer) variantOf(earlier value.Value) string {
	chars := []rune(earlier.String())
	switch w.below(6) {
	case 0:
		start := w.Between(0, len(chars))
		chars = chars[start:w.Between(start, len(chars))]
	case 1:
		slices.Reverse(chars)
	case 2, 3:
		chars = w.nearMiss(chars, w.anyLetter)
	}
	return string(chars)
}

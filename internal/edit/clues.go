package edit

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// clues are what the kinds of edit take from the hints.
type clues struct {
	// wanted is the first word of the answer that the output lacks, and printed the one in its place.
	wanted, printed string
	// answerWords and inputWords are the first few that are no numbers, and inputNumbers the first few that are.
	answerWords, inputWords, inputNumbers []string
	// shortfall is wanted minus printed, if both are integers, or else 0.
	shortfall int64
	// hasLargeNumbers is set if the case has one whose square overflows 32 bits.
	hasLargeNumbers bool
}

func cluesOf(h Hints) (c clues) {
	expected, got, input := firstWords(h.Expected), firstWords(h.Got), firstWords(h.Input)
	for i := range min(len(expected), len(got)) {
		if expected[i] != got[i] {
			c.wanted, c.printed = expected[i], got[i]
			break
		}
	}
	wanted, wantedErr := strconv.ParseInt(c.wanted, 10, 32)
	printed, printedErr := strconv.ParseInt(c.printed, 10, 32)
	if wantedErr == nil && printedErr == nil {
		c.shortfall = wanted - printed
	}

	answers := slices.Clone(expected)
	for _, answer := range h.Answers {
		answers = append(answers, firstWords(answer)...)
	}
	isText := func(word string) bool { return !isNumeral(word) }
	c.answerWords = firstDistinct(answers, 5, isText)
	c.inputWords = firstDistinct(input, 3, isText)
	c.inputNumbers = firstDistinct(input, 3, isNumeral)
	c.hasLargeNumbers = slices.ContainsFunc(slices.Concat(input, expected, got), func(word string) bool {
		value, _ := strconv.ParseFloat(word, 64) // 0 if it is no number
		return value*value > math.MaxInt32
	})
	return c
}

func firstWords(text string) (first []string) {
	const maxWords = 2000
	for word := range strings.FieldsSeq(text) {
		if first = append(first, word); len(first) == maxWords {
			break
		}
	}
	return first
}

func isNumeral(word string) bool {
	return strings.ContainsAny(word, "0123456789") && strings.Trim(word, "-.0123456789") == ""
}

// firstDistinct returns up to count words that are wanted, and that can be put in a source as they are.
func firstDistinct(list []string, count int, isWanted func(string) bool) (distinct []string) {
	for _, word := range list {
		if len(distinct) < count && isWanted(word) && isPlain(word) && !slices.Contains(distinct, word) {
			distinct = append(distinct, word)
		}
	}
	return distinct
}

// isPlain reports whether a word is short, and means only itself between the quotes of any language.
func isPlain(word string) bool {
	const maxBytes = 30
	isSpecial := func(r rune) bool { return !strconv.IsPrint(r) || strings.ContainsRune("\"'`\\%${}\uFFFD", r) }
	return word != "" && len(word) <= maxBytes && !strings.ContainsFunc(word, isSpecial)
}

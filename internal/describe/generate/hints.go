package generate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/refute/refute/internal/describe/value"
)

// Hints are words and numbers that programs and samples have in them. A program that
// looks for "pea soup" would never meet it by chance.
type Hints struct {
	// words starts with those from the programs' string literals, and literals is how many they are.
	words    []string
	literals int
	chars    []rune
	numbers  []value.Value
}

// The limits of what is mined.
const (
	maxHints    = 200
	longestWord = 60
	bytesMined  = 64 << 10
)

type hintPatterns struct{ literal, number, noise *regexp.Regexp }

var patterns = sync.OnceValue(func() hintPatterns {
	return hintPatterns{
		literal: regexp.MustCompile(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'`),
		// 100005, 1e9, 10**9, 10^9 or 1<<20, and perhaps +7
		number: regexp.MustCompile(`\b(\d{1,30})(?:[uUlL]*\s*(e|\*\*|<<)\s*(\d{1,2}))?(?:\s*\+\s*(\d{1,3})\b)?`),
		noise:  regexp.MustCompile(`(?m)^\s*(?:#\s*(?:include|pragma)|import|use|package)\b.*$|__main__|/dev/stdin`),
	}
})

// Mine gathers hints from the sources of programs and from sample inputs.
func Mine(sources, samples []string) *Hints {
	h := &Hints{}
	for _, source := range sources {
		source = patterns().noise.ReplaceAllString(clip(source), "")
		for _, match := range patterns().literal.FindAllStringSubmatch(source, -1) {
			h.addWord(match[1] + match[2])
		}
		for _, match := range patterns().number.FindAllStringSubmatch(source, -1) {
			h.addNumber(constantOf(match[1], match[2], match[3], match[4]))
		}
	}
	h.literals = len(h.words)
	for _, sample := range samples {
		for line := range strings.Lines(clip(sample)) {
			h.addLine(strings.TrimSpace(line))
		}
	}
	return h
}

func clip(text string) string { return text[:min(len(text), bytesMined)] }

func constantOf(digits, operator, exponent, added string) value.Value {
	number, _ := value.Parse(digits) // one with a leading zero counts as 0
	power, _ := strconv.Atoi(exponent)
	extra, _ := strconv.Atoi(added)
	switch operator {
	case "e":
		scale, _ := value.Int(10).Pow(value.Int(power))
		number = number.Mul(scale)
	case "**":
		number, _ = number.Pow(value.Int(power))
	case "<<":
		number = number.Mul(value.PowerOfTwo(power))
	}
	return number.Add(value.Int(extra))
}

func (h *Hints) addLine(line string) {
	hasWords := false
	for token := range strings.FieldsSeq(line) {
		if number, isNumber := value.Parse(token); isNumber {
			h.addNumber(number)
		} else {
			hasWords = true
			h.addWord(token)
		}
	}
	if hasWords {
		h.addWord(line)
	}
}

func (h *Hints) addWord(word string) {
	switch chars := []rune(word); {
	case len(chars) == 1 && !slices.Contains(h.chars, chars[0]):
		h.chars = append(h.chars, chars[0])
	case len(chars) > 1 && len(chars) <= longestWord && len(h.words) < maxHints && !slices.Contains(h.words, word):
		h.words = append(h.words, word)
	}
}

// addNumber leaves out the small numbers, which every program has and every style draws.
func (h *Hints) addNumber(number value.Value) {
	isSmall := number.IsWhole() && number.Abs().Less(value.Int(4))
	if !isSmall && len(h.numbers) < maxHints && !slices.ContainsFunc(h.numbers, number.Equal) {
		h.numbers = append(h.numbers, number)
	}
}

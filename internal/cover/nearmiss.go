package cover

import (
	"fmt"
	"iter"
	"strings"
)

// markNearMisses finds the tests that only just have the usual answer.
//
// In many problems most cases have one answer, such as NO or -1, for several reasons at once. A
// program that overlooks one reason still passes those. It fails a near miss: a case that has the
// usual answer, and would have another if one of its values were different.
func markNearMisses(tests []*test) {
	usual, hasUsual := usualAnswer(tests)
	if !hasUsual {
		return
	}
	canGiveAnother := map[gap]bool{}
	for _, t := range tests {
		if t.Answer != usual {
			for g := range gapsOf(t) {
				canGiveAnother[g] = true
			}
		}
	}
	for _, t := range tests {
		if t.Answer != usual {
			continue
		}
		for g, place := range gapsOf(t) {
			if canGiveAnother[g] {
				t.nearMisses = append(t.nearMisses, place)
			}
		}
	}
}

// usualAnswer returns the commonest answer, and reports whether more than a third of the tests have it.
func usualAnswer(tests []*test) (usual string, isCommon bool) {
	counts := map[string]int{}
	for _, t := range tests {
		counts[t.Answer]++
		if counts[t.Answer] > counts[usual] {
			usual = t.Answer
		}
	}
	return usual, 3*counts[usual] > len(tests)
}

// A gap is an input with one value left out.
type gap struct{ before, after string }

// gapsOf yields each gap of a short input, with a name that has its line and its column.
// A line after lastLine counts as that line, and a column after lastColumn as that column.
func gapsOf(t *test) iter.Seq2[gap, string] {
	const maxBytes, lastLine, lastColumn = 300, 3, 7
	return func(yield func(gap, string) bool) {
		input := t.Case.String()
		if len(input) > maxBytes {
			return
		}
		start := 0
		for line, text := range strings.Split(strings.TrimSuffix(input, "\n"), "\n") {
			for column, value := range strings.Split(text, " ") {
				end := start + len(value)
				place := fmt.Sprint("near miss at ", min(line, lastLine), min(column, lastColumn))
				if !yield(gap{input[:start], input[end:]}, place) {
					return
				}
				start = end + 1 // after the space or the line break
			}
		}
	}
}

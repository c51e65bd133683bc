package shrink

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/value"
)

// lowerTexts replaces words by simpler ones, and letters by earlier ones of their class.
func (k *shrinker) lowerTexts() {
	cells := k.cells(value.Value.IsText)
	if len(cells) == 0 {
		return
	}
	for i := 0; i < len(cells) && i < maxOneByOne; i++ {
		k.chooseEarlierWord(cells, i)
	}
	k.simplifyCharChunks(cells)
	for _, char := range charsIn(cells) {
		k.lowerLetter(cells, char, func(int) bool { return true })
	}
	position, searches := 0, 0
	for i := range cells {
		for _, char := range cells[i].value.String() {
			if only := position; char != cells[i].v.Field.Chars()[0] && searches < maxOneByOne {
				k.lowerLetter(cells, char, func(p int) bool { return p == only })
				searches++
			}
			position++
		}
	}
}

// chooseEarlierWord tries the other words of a domain such as "add"|"remove".
func (k *shrinker) chooseEarlierWord(cells []cell, place int) {
	for _, pattern := range cells[place].domain.Patterns {
		if len(pattern) != 1 || pattern[0].Text == "" {
			continue
		}
		word := value.Text(pattern[0].Text)
		if k.change(cells, func(i int, c cell) value.Value { return choose(i == place, word, c.value) }) {
			return
		}
	}
}

// changeChars tries the case in which each character has become what to returns.
// Positions count through all the texts.
func (k *shrinker) changeChars(cells []cell, to func(position int, c cell, char rune) rune) bool {
	position := -1
	return k.change(cells, func(_ int, c cell) value.Value {
		return value.Text(strings.Map(func(char rune) rune {
			position++
			return to(position, c, char)
		}, c.value.String()))
	})
}

// simplifyCharChunks makes all the characters the first of their class, then each half, and so on.
func (k *shrinker) simplifyCharChunks(cells []cell) {
	total := 0
	for _, c := range cells {
		total += input.Length(c.value)
	}
	misses := 0
	for chunk := total; chunk > 1 && misses < maxMisses; chunk = (chunk + 1) / 2 {
		for start := 0; start < total && misses < maxMisses && !k.Spent(); start += chunk {
			chosen, changes := interval{start, start + chunk}, false
			succeeded := k.changeChars(cells, func(position int, c cell, char rune) rune {
				if first := c.v.Field.Chars()[0]; chosen.has(position) && char != first && first != ' ' {
					changes = true
					return first
				}
				return char
			})
			if succeeded {
				misses = 0
			} else if changes || total > shortLength*shortLength {
				misses++
			}
		}
	}
}

func charsIn(cells []cell) (chars []rune) {
	seen := map[rune]bool{}
	for _, c := range cells {
		for _, char := range c.value.String() {
			if !seen[char] {
				seen[char], chars = true, append(chars, char)
			}
		}
	}
	return chars
}

// lowerLetter replaces a letter, at the chosen positions, by one of the first few of
// its class, or by the first that the case does not have.
func (k *shrinker) lowerLetter(cells []cell, letter rune, isChosen func(position int) bool) {
	const firstFew = 2
	holder := slices.IndexFunc(cells, func(c cell) bool { return strings.ContainsRune(c.value.String(), letter) })
	if holder < 0 || k.Spent() {
		return
	}
	present := charsIn(cells)
	for rank, lower := range cells[holder].v.Field.Chars() {
		isPresent := slices.Contains(present, lower)
		if lower == letter || k.Spent() {
			return
		} else if lower == ' ' || rank >= firstFew && isPresent {
			continue
		}
		succeeded := k.changeChars(cells, func(position int, _ cell, char rune) rune {
			if char == letter && isChosen(position) {
				return lower
			}
			return char
		})
		if succeeded || rank >= firstFew-1 && !isPresent {
			return
		}
	}
}

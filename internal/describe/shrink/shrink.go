// Package shrink makes a failing input of a description smaller while it keeps
// failing. It works on the tree of values, so it serves samples and saved files too.
// An edit need only be plausible: each candidate is read back before anything runs.
package shrink

import (
	"cmp"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/engine"
)

// A shrinker holds the best case so far.
type shrinker struct {
	*engine.Shrinker
	description *syntax.Description
	best        *input.Case
	weight      Weight
	// keepIfFailing runs a candidate, and makes it the result if it fails.
	keepIfFailing func(*input.Case) bool
}

// Shrink returns a case that fails and that no pass can make lighter, or the lightest so far if the budget of
// s runs out. c must be valid, and fail.
func Shrink(s *engine.Shrinker, d *syntax.Description, c *input.Case) *input.Case {
	return engine.Repeatable(s, func(s *engine.Shrinker) *input.Case { return descend(s, d, c) })
}

// descend returns as soon as the time is up, even in the middle of an edit.
func descend(s *engine.Shrinker, d *syntax.Description, c *input.Case) *input.Case {
	result := c
	engine.RunOrAbandon(s.Context(), func(guarded engine.Guarded) {
		k := &shrinker{Shrinker: s, description: d, best: c, weight: WeightOf(c)}
		k.keepIfFailing = func(candidate *input.Case) (fails bool) {
			guarded(func() {
				if fails = s.Fails(candidate); fails {
					result = candidate
				}
			})
			return fails
		}
		k.repeatPasses()
	})
	return result
}

func (k *shrinker) repeatPasses() {
	for before := (*input.Case)(nil); k.best != before && !k.Spent(); {
		before = k.best
		k.runPasses(k.dropUnusedLabels, k.shorten, k.lowerNumbers, k.lowerTexts)
		if k.best == before {
			k.runPasses(k.mergeRows, k.drawOthers, k.exchangeLabels, k.sortLines)
		}
	}
}

func (k *shrinker) runPasses(passes ...func()) {
	for _, pass := range passes {
		if !k.Spent() {
			pass()
		}
	}
}

// try edits a copy of the best case, and keeps it if it is valid, lighter, and fails.
func (k *shrinker) try(edit func(*draft)) bool {
	if k.Spent() {
		return false
	}
	candidate := edited(k.description, k.best, edit)
	if candidate == nil {
		return false
	}
	weight := WeightOf(candidate)
	if weight.Compare(k.weight) >= 0 || !k.keepIfFailing(candidate) {
		return false
	}
	k.best, k.weight = candidate, weight
	return true
}

// A Weight says how hard a case is to read. Every step of shrinking lowers it, so shrinking ends.
type Weight struct {
	// Elements counts rows, numbers and characters.
	Elements int
	// magnitude adds up the numbers without their signs, and letters by their places
	// in their classes.
	magnitude value.Value
	negatives int
	text      string
}

// WeightOf weighs a valid case.
func WeightOf(c *input.Case) Weight {
	w := Weight{text: c.String()}
	w.add(c.Root(), map[*syntax.Field]map[rune]int{})
	return w
}

func (w *Weight) add(t *input.Table, ranks map[*syntax.Field]map[rune]int) {
	if t == nil {
		return
	}
	for i, column := range t.Columns {
		f := t.Repeat.Vars[i].Field
		for _, v := range column {
			if v.IsNumber() {
				w.addNumber(v)
			} else if v.IsText() {
				if ranks[f] == nil {
					ranks[f] = ranksOf(f.Chars())
				}
				w.addText(v.String(), ranks[f])
			}
		}
	}
	for _, tables := range t.Inner {
		for _, inner := range tables {
			w.add(inner, ranks)
		}
	}
	w.Elements += t.Rows
}

func (w *Weight) addNumber(v value.Value) {
	w.Elements++
	w.magnitude = w.magnitude.Add(v.Abs())
	if v.Sign() < 0 {
		w.negatives++
	}
}

func (w *Weight) addText(text string, ranks map[rune]int) {
	sum := 0
	for _, char := range text {
		w.Elements++
		sum += ranks[char]
	}
	w.magnitude = w.magnitude.Add(value.Int(sum))
}

func ranksOf(chars []rune) map[rune]int {
	ranks := map[rune]int{}
	for _, char := range chars {
		if _, known := ranks[char]; !known {
			ranks[char] = len(ranks)
		}
	}
	return ranks
}

// Compare orders weights from the lightest.
func (w Weight) Compare(other Weight) int {
	return cmp.Or(
		cmp.Compare(w.Elements, other.Elements),
		value.Compare(w.magnitude, other.magnitude),
		cmp.Compare(w.negatives, other.negatives),
		strings.Compare(w.text, other.text),
	)
}

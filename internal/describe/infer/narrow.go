package infer

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/describe/value"
)

// narrow tries one restriction after another, and keeps each that all the samples satisfy.
func (g *guess) narrow() {
	for _, f := range g.fields() {
		g.inferLength(f)
		if !f.isText() && g.purpose != Wide {
			g.inferBound(f)
		}
	}
	if g.purpose == Wide {
		return
	}
	for _, it := range g.items {
		for _, b := range it.bodies {
			isRepeated := it.lines != "" && b.tag == ""
			g.pairUp(b, isRepeated)
			for _, f := range b.fields {
				g.addTraits(f, isRepeated)
			}
		}
	}
}

// try changes a field, and takes that back unless every sample still fits.
func (g *guess) try(f *field, change func()) bool {
	before := *f
	change()
	if g.read() == nil {
		*f = before
		return false
	}
	return true
}

func (g *guess) tryTrait(f *field, trait string) bool {
	return g.try(f, func() { f.traits = append(slices.Clip(f.traits), trait) })
}

// possibleSizes are the scalars before a field that can be a length or a bound.
func (f *field) possibleSizes() (scalars []*field) {
	for _, s := range f.earlier {
		if !s.isText() && s.seen.isNatural() {
			scalars = append(scalars, s)
		}
	}
	return scalars
}

// inferLength looks for the latest scalar that gives the length of a text. If there is one for a row of digits,
// that row becomes a text.
func (g *guess) inferLength(f *field) {
	s := &f.seen
	mayBeText := f.isText() || s.isNatural() && !f.isList()
	if !mayBeText || f.isSize || s.longest < 2 {
		return
	}
	for _, form := range forms {
		// Any other formula than the plain one needs several lengths to bear it out.
		if form.takesTwo() || form != plainForm && (s.shortest == s.longest || !f.isText() && s.longest < minDigitsInARow) {
			continue
		}
		for _, scalar := range slices.Backward(f.possibleSizes()) {
			tie := func() {
				f.class = classOf(s.chars, g.purpose)
				f.low = fmt.Sprintf(form.spelling, scalar.names[0])
				f.high, f.traits, f.words = f.low, nil, nil
			}
			largest := asCount(scalar.seen.maxValue.String())
			if largest != notACount && form.of(largest, 0) == s.longest && g.try(f, tie) {
				scalar.becomeSize(g.purpose)
				return
			}
		}
	}
}

// minDigitsInARow is the least length at which a number is likely to be a row of digits.
const minDigitsInARow = 4

// becomeSize lets a scalar go down to 1, as the sizes of the layout do.
func (f *field) becomeSize(purpose Purpose) {
	if !f.isSize && value.Int(1).Less(f.seen.minValue) && f.traits == nil && purpose == Narrow {
		f.low = "1"
	}
	f.isSize = true
}

// inferBound looks for a scalar at which the range of a number ends, as that of an index does.
func (g *guess) inferBound(f *field) {
	const fewValues = 4
	s := &f.seen
	lacksEvidence := g.purpose == Draft && (f.isSize || s.count < fewValues)
	if !s.isNatural() || f.traits != nil || lacksEvidence {
		return
	}
	// The earliest goes first, as a statement gives the vertices before the edges.
	for _, scalar := range f.possibleSizes() {
		// An index comes near its bound. What stays far below is a number of its own.
		comesNear := !s.maxValue.Mul(value.Int(2)).Less(scalar.seen.maxValue)
		mayCount := g.purpose != Draft || len(scalar.earlier) == 0 || scalar.earlier[0].countsCases()
		if comesNear && mayCount && !scalar.countsCases() && g.tryBound(f, scalar.names[0]) {
			scalar.becomeSize(g.purpose)
			return
		}
	}
}

// tryBound tries the ranges that an index below a size can have, the narrowest first.
func (g *guess) tryBound(f *field, size string) bool {
	low, highs := "1", []string{size}
	if f.seen.minValue.Sign() == 0 {
		low, highs = "0", []string{size + "-1", size}
	}
	if f.isList() && g.purpose == Narrow {
		highs = slices.Insert(highs, 0, "i") // as the parents in a tree have
	}
	mustBePermutation := g.purpose == Draft && f.isList()
	for _, high := range highs {
		setRange := func() {
			f.low, f.high = low, high
			if mustBePermutation {
				f.traits = []string{"distinct"}
			}
		}
		if g.try(f, setRange) {
			return true
		}
	}
	return false
}

func (f *field) countsCases() bool { return f.names[0] == casesName }

// isIndex is true of a number whose high end is a name.
func (f *field) isIndex() bool {
	_, isConstant := value.Parse(f.high)
	return !f.isText() && !isConstant
}

// pairUp joins two neighbours that are the ends of an edge or of a range, or a point.
func (g *guess) pairUp(b *body, isRepeated bool) {
	isPlain := func(f *field) bool { return !f.isText() && !f.isList() && !f.isSize && f.traits == nil }
	for i := 0; i+1 < len(b.fields)-b.group; i++ {
		first, second := b.fields[i], b.fields[i+1]
		if !isPlain(first) || !isPlain(second) {
			continue
		}
		pair := first.joined(second)
		if pair == nil {
			continue
		}
		apart := b.fields
		b.fields = slices.Replace(slices.Clone(apart), i, i+2, pair)
		if !g.describePair(pair, isRepeated) {
			b.fields = apart
		}
	}
}

// joined returns two fields as one pair, or nil if they cannot share a range.
func (f *field) joined(other *field) *field {
	pair := new(*f)
	pair.names = []string{f.names[0], other.names[0]}
	pair.seen.minValue = value.Min(f.seen.minValue, other.seen.minValue)
	pair.seen.maxValue = value.Max(f.seen.maxValue, other.seen.maxValue)
	if other.seen.minValue.Less(f.seen.minValue) && !f.isIndex() || other.low == "0" {
		pair.low = other.low
	}
	switch {
	case other.high == f.names[0]: // as in: n in 1..9, k in 1..n
		return nil
	case other.isIndex() && (!f.isIndex() || len(other.high) < len(f.high)): // n, and not n-1
		pair.high = other.high
	case !f.isIndex() && f.seen.maxValue.Less(other.seen.maxValue):
		pair.high = other.high
	}
	return pair
}

// describePair adds the relation and the traits that hold, and reports whether the pair says more than two fields.
func (g *guess) describePair(pair *field, isRepeated bool) bool {
	const fewValues = 8
	if g.read() == nil {
		return false
	}
	isGraph := isRepeated && pair.isIndex()
	hasEvidence := g.purpose != Draft || pair.seen.count >= fewValues
	for _, relation := range []string{"<", "<="} {
		if pair.relation == "" && hasEvidence {
			g.try(pair, func() { pair.relation = relation })
		}
	}
	switch {
	case isGraph && g.tryTrait(pair, "tree"):
	case isGraph && hasEvidence:
		if !g.tryTrait(pair, "simple") && pair.relation == "" {
			g.try(pair, func() { pair.relation = "!=" })
		}
		g.tryTrait(pair, "connected")
		if pair.relation != "<" {
			g.tryTrait(pair, "dag")
		}
	case isRepeated && g.purpose == Narrow:
		g.tryTrait(pair, "distinct")
	}
	return pair.isIndex() || pair.relation != "" || pair.traits != nil
}

func (g *guess) addTraits(f *field, isRepeated bool) {
	const fewValues, narrowestGrid, shortestPermutation = 6, 3, 3
	if len(f.names) > 1 || f.isSize || f.words != nil || slices.Contains(f.traits, "distinct") {
		return
	}
	if f.isText() && f.seen.chars['('] {
		g.tryTrait(f, "balanced")
	}
	if f.isText() && isRepeated && f.seen.longest >= narrowestGrid {
		g.addGridTraits(f)
	}
	hasValuesToCompare := (isRepeated || f.isList()) && f.longestRun > 1
	if !hasValuesToCompare {
		return
	}
	mayBeOrdered := !f.isText() && (g.purpose == Narrow || f.isList() && f.longestRun >= fewValues)
	if mayBeOrdered && (g.tryTrait(f, "increasing") || g.tryTrait(f, "sorted")) {
		return
	}
	mayBePermutation := f.isIndex() && f.longestRun >= shortestPermutation
	if g.purpose == Narrow || mayBePermutation {
		g.tryTrait(f, "distinct")
	}
}

func (g *guess) addGridTraits(f *field) {
	const fewChars, fewRows = 8, 4
	isGrid := f.low == f.high && len(f.seen.chars) <= fewChars
	hasEvidence := len(g.samples) > 1 || f.seen.count >= fewRows
	if !isGrid || !hasEvidence {
		return
	}
	chars := make([]string, 0, len(f.seen.chars))
	for char := range f.seen.chars {
		chars = append(chars, quoted(string(char)))
	}
	slices.Sort(chars)
	for _, char := range chars {
		if !g.tryTrait(f, "once("+char+")") && len(chars) > 1 {
			g.tryTrait(f, "border("+char+")")
		}
	}
}

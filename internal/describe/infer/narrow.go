package infer

import (
	"slices"

	"github.com/refute/refute/internal/describe/value"
)

// narrow tries guess after guess, and keeps each that all the samples bear out.
func (g *guess) narrow() {
	for _, f := range g.fields() {
		if !g.tieLength(f) && f.class == "" && g.purpose != Wide {
			g.bound(f)
		}
	}
	if g.purpose == Wide {
		return
	}
	for _, it := range g.items {
		for _, b := range it.bodies {
			g.pairUp(b, it.lines != "" && b.tag == "")
			for _, f := range b.fields {
				g.addTraits(f, it.lines != "" && b.tag == "")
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

// wholeScalars are those before a field that can be a length or a bound, the latest first.
func (f *field) wholeScalars() (scalars []*field) {
	for _, s := range slices.Backward(f.earlier) {
		if s.class == "" && s.seen.places == 0 && s.seen.least.Sign() >= 0 {
			scalars = append(scalars, s)
		}
	}
	return scalars
}

// tieLength makes a scalar the length of a text. Rows of digits are texts if one is.
func (g *guess) tieLength(f *field) bool {
	s := &f.seen
	if f.isSize || s.longest < 2 || f.class == "" && (s.places > 0 || s.least.Sign() < 0 || f.length != "") {
		return false
	}
	for _, scalar := range f.wholeScalars() {
		name := scalar.names[0]
		if scalar.seen.most.Equal(value.Int(s.longest)) && g.try(f, func() {
			f.class, f.low, f.high, f.traits, f.words = classOf(s.chars, g.purpose), name, name, nil, nil
		}) {
			scalar.becomeSize(g.purpose)
			return true
		}
	}
	return false
}

func (f *field) becomeSize(purpose Purpose) {
	if !f.isSize && value.Int(1).Less(f.seen.least) && f.traits == nil && purpose == Narrow {
		f.low = "1"
	}
	f.isSize = true
}

// bound lets a number end at a scalar, as an index does.
func (g *guess) bound(f *field) {
	const fewValues = 4
	s := &f.seen
	if s.places > 0 || s.least.Sign() < 0 || f.traits != nil || g.purpose == Draft && (f.isSize || s.count < fewValues) {
		return
	}
	scalars := f.wholeScalars()
	slices.Reverse(scalars) // a statement gives the vertices before the edges
	for _, scalar := range scalars {
		// An index comes near its bound. What stays far below is a number of its own.
		comesNear := !s.most.Mul(value.Int(2)).Less(scalar.seen.most)
		mayCount := g.purpose != Draft || scalar.isFirstOfItsSample() || scalar.earlier[0].names[0] == "t"
		if !comesNear || !mayCount || scalar.names[0] == "t" {
			continue
		}
		low, highs := "1", []string{scalar.names[0]}
		if s.least.Sign() == 0 {
			low, highs = "0", []string{scalar.names[0] + "-1", scalar.names[0]}
		}
		if f.length != "" && g.purpose == Narrow {
			highs = slices.Insert(highs, 0, "i")
		}
		for _, high := range highs {
			if g.try(f, func() {
				f.low, f.high = low, high
				if onlyAPermutationIsTelling := g.purpose == Draft && f.length != ""; onlyAPermutationIsTelling {
					f.traits = []string{"distinct"}
				}
			}) {
				scalar.becomeSize(g.purpose)
				return
			}
		}
	}
}

func (f *field) isFirstOfItsSample() bool { return len(f.earlier) == 0 }

func (f *field) isIndex() bool {
	_, isConstant := value.Parse(f.high)
	return f.class == "" && !isConstant
}

// pairUp joins two neighbours that are the ends of an edge or of a range, or a point.
func (g *guess) pairUp(b *body, isRepeated bool) {
	for i := 0; i+1 < len(b.fields)-b.group; i++ {
		first, second := b.fields[i], b.fields[i+1]
		isPlain := func(f *field) bool { return f.class == "" && f.length == "" && !f.isSize && f.traits == nil }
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

// joined returns nil if two fields cannot have one range.
func (f *field) joined(other *field) *field {
	pair := new(*f)
	pair.names = []string{f.names[0], other.names[0]}
	pair.seen.least, pair.seen.most = value.Min(f.seen.least, other.seen.least), value.Max(f.seen.most, other.seen.most)
	if other.seen.least.Less(f.seen.least) && !f.isIndex() || other.low == "0" {
		pair.low = other.low
	}
	switch {
	case other.high == f.names[0]:
		return nil
	case other.isIndex() && (!f.isIndex() || len(other.high) < len(f.high)):
		pair.high = other.high
	case !f.isIndex() && f.seen.most.Less(other.seen.most):
		pair.high = other.high
	}
	return pair
}

// describePair reports whether there is anything to say of a pair.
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
	const fewValues = 6
	if len(f.names) > 1 || f.isSize || f.words != nil || slices.Contains(f.traits, "distinct") {
		return
	}
	if f.class != "" && f.seen.chars['('] {
		g.tryTrait(f, "balanced")
	}
	if f.class != "" && isRepeated && f.seen.longest > 2 {
		g.addGridTraits(f)
	}
	if !isRepeated && f.length == "" || f.longestRun < 2 {
		return
	}
	mayBePermutation := f.isIndex() && f.longestRun > 2
	if hasEvidence := g.purpose == Narrow || f.longestRun >= fewValues && f.length != ""; hasEvidence && f.class == "" {
		if g.tryTrait(f, "increasing") || g.tryTrait(f, "sorted") {
			return
		}
	}
	if g.purpose == Narrow || mayBePermutation {
		g.tryTrait(f, "distinct")
	}
}

func (g *guess) addGridTraits(f *field) {
	const fewChars = 8
	if isOneSample := len(g.samples) == 1; len(f.seen.chars) > fewChars || f.low != f.high || isOneSample && f.seen.count < 4 {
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

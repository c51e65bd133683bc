package edit

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// A kind is one way in which programs go wrong.
type kind struct {
	name string
	// cost is that of its most usual edit. The others add to it.
	cost float64
	make func(*maker)
}

// kinds are in the order of how usual their mistakes are in public sets of wrong contest programs.
var kinds = []kind{
	{"comparison", 1, changeComparisons},     // i < n, for i <= n
	{"text", 1.5, changeTexts},               // "YES", for "Yes"
	{"constant", 2.5, changeConstants},       // 0, for 1
	{"large constant", 2.5, changeLimits},    // 1e9, for 1e18
	{"off by one", 3, addOne},                // n, for n + 1
	{"type", 3, widenTypes},                  // int, for long long
	{"word", 3, changeWords},                 // min, for max
	{"operator", 4, changeOperators},         // +, for -
	{"deletion", 4, deleteParts},             // a debug print
	{"variable", 4.5, changeVariables},       // i, for j
	{"comment", 4.5, restoreComments},        // a line that was commented out
	{"negation", 5, negateConditions},        // x, for !x
	{"order", 5.5, reorder},                  // a - b, for b - a
	{"block", 5.5, moveAcrossBlocks},         // a line that is indented too far
	{"wrapper", 6, wrapValues},               // x, for abs(x)
	{"statement", 6, insertStatements},       // a forgotten break or sort
	{"parentheses", 7, changeParentheses},    // a + b / 2, for (a + b) / 2
	{"further clause", 7, extendConditions},  // x > 4, for x > 4 || x == 1
	{"further operand", 8.5, extendFormulas}, // x, for x + y
}

// A maker collects the edits of a source.
type maker struct {
	*Source
	clues
	formulas, conditions []span
	// siblings are groups of parts that are never meant to be equal.
	siblings [][]span

	kind  kind // the one that is being made
	edits []Edit
}

// Edits lists the edits of a source, none twice, the cheapest first. Code that is never used gets none.
func (s *Source) Edits(hints Hints) []Edit {
	isUnused := func(p span) bool { return math.IsInf(s.costOfPlace(p.first), 1) }
	m := &maker{
		Source: s, clues: cluesOf(hints),
		formulas: slices.DeleteFunc(s.formulas(), isUnused), conditions: slices.DeleteFunc(s.conditions(), isUnused),
	}
	m.siblings = slices.Concat(s.chains(), m.comparedPairs())
	for _, m.kind = range kinds {
		m.kind.make(m)
	}
	edits := slices.Concat(m.edits, m.repetitions(), m.pairs())
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Cost, b.Cost) })
	seen := map[string]bool{}
	return slices.DeleteFunc(edits, func(e Edit) bool {
		key := keyOf(e.Changes)
		wasSeen := seen[key]
		seen[key] = true
		return wasSeen
	})
}

// keyOf returns a text that tells some changes from all others.
func keyOf(changes []Change) string {
	var key []byte
	for _, c := range changes {
		for _, number := range []int{c.Start, c.End, len(c.Text)} {
			key = binary.AppendUvarint(key, uint64(number))
		}
		key = append(key, c.Text...)
	}
	return string(key)
}

// add adds an edit that costs so much more than the most usual one of its kind.
func (m *maker) add(extraCost float64, changes ...Change) {
	changes = slices.DeleteFunc(Merge(nil, changes), func(c Change) bool { return m.Text[c.Start:c.End] == c.Text })
	if len(changes) == 0 || len(changes) == 1 && m.makesSiblingsEqual(changes[0]) {
		return
	}
	placeCost := math.Inf(1)
	for _, c := range changes {
		placeCost = min(placeCost, m.costOfPlace(m.tokenAt(c.Start)))
	}
	if !math.IsInf(placeCost, 1) {
		m.edits = append(m.edits, Edit{Kind: m.kind.name, Changes: changes, Cost: m.kind.cost + extraCost + placeCost})
	}
}

// makesSiblingsEqual reports whether a change gives code such as `x < x` or `a || a`. That may
// pass, but a deletion says the same more plainly.
func (m *maker) makesSiblingsEqual(c Change) bool {
	for _, parts := range m.siblings {
		for _, part := range parts {
			start, end := m.tokens[part.first].start, m.tokens[part.last].end
			if start <= c.Start && c.End <= end {
				edited := m.Text[start:c.Start] + c.Text + m.Text[c.End:end]
				if slices.ContainsFunc(parts, func(other span) bool { return m.textOf(other) == edited }) {
					return true
				}
			}
		}
	}
	return false
}

// An option is a replacement, and what it adds to the cost.
type option struct {
	text string
	cost float64
}

// addEach adds an edit for each replacement of a span.
func (m *maker) addEach(p span, options []option) {
	for _, o := range options {
		m.add(o.cost, m.replace(p, o.text))
	}
}

// unless returns a cost if something usual is not so.
func unless(isUsual bool, cost float64) float64 {
	if isUsual {
		return 0
	}
	return cost
}

// forEachFurther is what a variable costs for each one that is used closer to the place.
const forEachFurther = 0.35

// repetitions returns the edits of one token, made to each equal token on its line. A constant or a
// text that is written out several times is also changed in the whole source.
func (m *maker) repetitions() (edits []Edit) {
	const onTheLine, everywhere, maxPlaces, maxCost = 0.7, 1, 12, 9
	placesOf := map[string][]int{}
	for i, t := range m.tokens {
		placesOf[t.text] = append(placesOf[t.text], i)
	}
	for _, e := range m.edits {
		c := e.Changes[0]
		t := m.tokens[m.tokenAt(c.Start)]
		if isOfOneToken := len(e.Changes) == 1 && c.Start == t.start && c.End == t.end; !isOfOneToken || e.Cost > maxCost {
			continue
		}
		var near, all []Change
		for _, i := range placesOf[t.text] {
			all = append(all, m.replace(one(i), c.Text))
			if m.tokens[i].line == t.line {
				near = append(near, m.replace(one(i), c.Text))
			}
		}
		if len(near) > 1 {
			edits = append(edits, Edit{Kind: e.Kind, Changes: near, Cost: e.Cost + onTheLine})
		}
		isTelling := t.kind == literal || t.kind == number && len(t.text) > 1
		if isTelling && len(near) < len(all) && len(all) <= maxPlaces {
			edits = append(edits, Edit{Kind: e.Kind, Changes: all, Cost: e.Cost + everywhere})
		}
	}
	return edits
}

// pairs returns each two of the most usual edits of a line, made together.
func (m *maker) pairs() (edits []Edit) {
	const maxCost, maxOnALine, forTwoSlips = 3.5, 8, 2.5
	earlier := map[int][]Edit{} // by line
	for _, e := range m.edits {
		i := m.tokenAt(e.Changes[0].Start)
		line, ownCost := m.tokens[i].line, e.Cost-m.costOfPlace(i)
		if ownCost > maxCost || len(earlier[line]) == maxOnALine {
			continue
		}
		for _, other := range earlier[line] {
			both := Merge(other.Changes, e.Changes)
			areApart := len(both) == len(other.Changes)+len(e.Changes) && m.tokenAt(other.Changes[0].Start) != i
			if areApart {
				edits = append(edits, Edit{Kind: other.Kind, Changes: both, Cost: other.Cost + ownCost + forTwoSlips})
			}
		}
		earlier[line] = append(earlier[line], e)
	}
	return edits
}

package infer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A guess is a description that is being inferred.
type guess struct {
	samples []Sample
	purpose Purpose
	layout  layout
	items   []*guessedItem
	// scalars are in the order of their numbers.
	scalars []*field
	names   map[string]bool // that are taken
}

type guessedItem struct {
	lines string // the count, or ""
	// bodies are the forms of its lines. Only tagged lines have several.
	bodies    []*body
	isInBlock bool
}

type body struct {
	tag    string
	fields []*field
	// The last fields form a group, which comes groupCount times. group is how many they are.
	group      int
	groupCount string
}

func newGuess(l layout, samples []Sample, purpose Purpose) *guess {
	g := &guess{samples: samples, purpose: purpose, layout: l, names: map[string]bool{}}
	segments := l.match(startsOf(samples))
	sizes := l.sizes()
	for i, it := range l.items() {
		guessed := &guessedItem{isInBlock: i >= len(l.head)}
		if it.lines != nil {
			guessed.lines = it.lines.spell(g.scalarNames())
		}
		if it.hasScalars() {
			guessed.bodies = []*body{g.scalarLine(it.shape.width, segments[i], sizes)}
		} else {
			guessed.bodies = g.bodiesOf(it, segments[i])
		}
		g.items = append(g.items, guessed)
	}
	for _, f := range g.fields() {
		f.spellDomain(purpose)
	}
	return g
}

// sizes says which scalars some count uses.
func (l layout) sizes() map[int]bool {
	sizes := map[int]bool{}
	counts := []*count{l.repeat.times}
	for _, it := range l.items() {
		counts = append(counts, it.lines, it.shape.length)
	}
	for _, c := range counts {
		if c.usesScalars() {
			sizes[c.first], sizes[c.second] = true, true
		}
	}
	return sizes
}

func (g *guess) fields() (all []*field) {
	for _, it := range g.items {
		for _, b := range it.bodies {
			all = append(all, b.fields...)
		}
	}
	return all
}

func (g *guess) scalarNames() (names []string) {
	for _, f := range g.scalars {
		names = append(names, f.names[0])
	}
	return names
}

// The names that fields get, by what they are.
const (
	casesName   = "t"
	sizeNames   = "nmkqp"
	numberNames = "xyzwuv"
	listNames   = "abcde"
	textNames   = "sgh"
)

// newName returns the first of the letters that is free, and then n2, m2 and so on.
func (g *guess) newName(letters string) string {
	for round := 1; ; round++ {
		for _, letter := range letters {
			name := string(letter)
			if round > 1 {
				name += strconv.Itoa(round)
			}
			if !g.names[name] {
				g.names[name] = true
				return name
			}
		}
	}
}

// newField takes from each line the tokens that pick returns.
func (g *guess) newField(letters string, segments []segment, pick func(line) []string) *field {
	f := &field{earlier: slices.Clone(g.scalars)}
	for _, s := range segments {
		inSegment := 0
		for _, l := range s.lines {
			tokens := pick(l)
			for _, token := range tokens {
				f.seen.add(token)
			}
			inSegment += len(tokens)
		}
		f.longestRun = max(f.longestRun, inSegment)
	}
	if f.seen.isText() && letters != listNames {
		letters = textNames
	}
	f.names = []string{g.newName(letters)}
	return f
}

func column(i int) func(line) []string { return func(l line) []string { return l[i : i+1] } }

func (g *guess) scalarLine(width int, segments []segment, sizes map[int]bool) *body {
	b := &body{}
	first, times := len(g.scalars), g.layout.repeat.times
	isPairWithASize := width == 2 && (sizes[first] || sizes[first+1])
	for i := range width {
		scalar, letters := first+i, numberNames
		if times != nil && times.first == scalar {
			letters = casesName
		} else if sizes[scalar] || isPairWithASize {
			letters = sizeNames
		}
		f := g.newField(letters, segments, column(i))
		f.isSize = sizes[scalar]
		b.fields = append(b.fields, f)
		g.scalars = append(g.scalars, f)
	}
	return b
}

func (g *guess) bodiesOf(it item, segments []segment) []*body {
	s, b := it.shape, &body{}
	if s.kind == tagged {
		return g.taggedBodies(segments)
	}
	for i := range s.width {
		b.fields = append(b.fields, g.newField(numberNames, segments, column(i)))
	}
	switch s.kind {
	case list:
		f := g.newField(listNames, segments, func(l line) []string { return l[s.width:] })
		f.length = s.length.spell(g.scalarNames())
		b.fields = append(b.fields, f)
	case counted:
		g.addCountedList(b, s, segments)
	case freeList:
		longest := 1
		f := g.newField(listNames, segments, func(l line) []string {
			longest = max(longest, len(l))
			return l
		})
		f.length = fmt.Sprint("1..", longest)
		b.fields = append(b.fields, f)
	case freeText:
		wholeLine := func(l line) []string { return []string{strings.Join(l, " ")} }
		b.fields = append(b.fields, g.newField(textNames, segments, wholeLine))
	}
	return []*body{b}
}

func (g *guess) addCountedList(b *body, s shape, segments []segment) {
	size := g.newField(sizeNames, segments, column(s.width))
	size.isSize = true
	b.fields = append(b.fields, size)
	for part := range s.group {
		f := g.newField(listNames, segments, func(l line) (tokens []string) {
			for i := s.width + 1 + part; i < len(l); i += s.group {
				tokens = append(tokens, l[i])
			}
			return tokens
		})
		if s.group == 1 {
			f.length = size.names[0]
		} else {
			b.group, b.groupCount = s.group, size.names[0]
		}
		b.fields = append(b.fields, f)
	}
}

func (g *guess) taggedBodies(segments []segment) (bodies []*body) {
	widths := tagsOf(segments)
	for _, tag := range slices.Sorted(maps.Keys(widths)) {
		b := &body{tag: quoted(tag)}
		for i := 1; i < widths[tag]; i++ {
			b.fields = append(b.fields, g.newField(numberNames, segments, func(l line) []string {
				if l[0] != tag {
					return nil
				}
				return l[i : i+1]
			}))
		}
		bodies = append(bodies, b)
	}
	return bodies
}

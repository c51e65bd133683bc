package infer

import (
	"slices"
	"strings"
	"unicode"
)

// A shape is what the lines of an item have in common.
type shape struct {
	kind kind
	// width is the tokens of a fixed line, or those before a list or its count.
	width int
	// length is that of a list.
	length *count
	// group is how many tokens each entry of a counted list has.
	group int
	// mayBeChance is set if all the lines have the same few tokens, so that a count may fit them by coincidence.
	mayBeChance bool
}

type kind int

const (
	fixed    kind = iota // 3 5
	list                 // a[n]
	counted              // k, a[k]
	tagged               // 1 x, or 2 l r
	freeList             // a[1..9]
	freeText             // a line with spaces
)

const (
	fewColumns = 4
	maxColumns = 12
	maxTags    = 12
	// Of a counted list.
	maxBeforeCount = 2
	largestGroup   = 3
)

func (s shape) fits(taken segment) bool {
	return !slices.ContainsFunc(taken.lines, func(l line) bool { return !s.fitsLine(l, taken.scalars) })
}

func (s shape) fitsLine(l line, scalars []int) bool {
	switch s.kind {
	case fixed:
		return len(l) == s.width
	case list:
		return len(l) >= s.width && len(l[s.width:]) == s.length.of(scalars)
	case counted:
		if len(l) <= s.width {
			return false
		}
		entries, tokens := asCount(l[s.width]), l[s.width+1:]
		return len(tokens) == entries*s.group
	}
	return len(l) > 0
}

// The costs of shapes. For scale, a line of one token costs 10.
const (
	fixedCost       = 7
	fixedColumnCost = 3

	listCost         = 9
	listColumnCost   = 8 // for a token before the list
	chanceCost       = 6 // for a list that is not plain, and may fit by chance
	constantListCost = 24

	countedCost       = 20
	countedColumnCost = 4 // for a token before the count, or in an entry

	taggedCost   = 30
	freeTextCost = 36
	freeListCost = 60
)

// cost is low for a shape that explains much.
func (s shape) cost() int {
	switch s.kind {
	case fixed:
		return fixedCost + fixedColumnCost*s.width
	case list:
		if s.length.isConstant() {
			return constantListCost
		}
		cost := listCost + s.length.form.cost + listColumnCost*s.width
		if isPlain := s.length.form == plainForm && s.width == 0; !isPlain && s.mayBeChance {
			cost += chanceCost
		}
		return cost
	case counted:
		return countedCost + countedColumnCost*(s.width+s.group)
	case tagged:
		return taggedCost
	case freeList:
		return freeListCost
	}
	return freeTextCost
}

// shapesOf returns the few cheapest shapes that some segments have.
func shapesOf(segments []segment, counts []*count) (shapes []shape) {
	const few = 3
	at := slices.IndexFunc(segments, func(s segment) bool { return len(s.lines) > 0 })
	if at < 0 {
		return nil
	}
	width := len(segments[at].lines[0])
	consider := func(s shape) {
		if !slices.ContainsFunc(segments, func(taken segment) bool { return !s.fits(taken) }) {
			shapes = append(shapes, s)
		}
	}
	if width <= maxColumns {
		consider(shape{kind: fixed, width: width})
	}
	if width > maxColumns/2 {
		consider(shape{kind: list, length: &count{constant: width}})
	}
	for _, length := range counts {
		consider(shape{kind: list, length: length})
		if length.form == plainForm {
			consider(shape{kind: list, width: 1, length: length})
		}
	}
	for before := 0; before <= maxBeforeCount; before++ {
		for group := 1; group <= largestGroup; group++ {
			consider(shape{kind: counted, width: before, group: group})
		}
	}
	if len(tagsOf(segments)) > 1 && lineCount(segments) > len(segments) {
		consider(shape{kind: tagged})
	}
	hasFewColumns := len(shapes) > 0 && shapes[0].kind == fixed && width <= fewColumns
	for i := range shapes {
		shapes[i].mayBeChance = hasFewColumns
	}
	slices.SortStableFunc(shapes, func(a, b shape) int { return a.cost() - b.cost() })
	shapes = shapes[:min(len(shapes), few)]
	if hasLetters(segments) {
		consider(shape{kind: freeText})
	} else if len(shapes) == 0 {
		consider(shape{kind: freeList})
	}
	return shapes
}

// tagsOf returns the width of the lines that start with each token, or nil unless there
// are few such tokens and each has one width.
func tagsOf(segments []segment) map[string]int {
	widths := map[string]int{}
	for _, s := range segments {
		for _, l := range s.lines {
			if len(l) == 0 || len(l) > maxColumns {
				return nil
			}
			tag := l[0]
			width, isKnown := widths[tag]
			isOneTooMany := !isKnown && len(widths) == maxTags
			if isOneTooMany || isKnown && width != len(l) {
				return nil
			}
			widths[tag] = len(l)
		}
	}
	return widths
}

func lineCount(segments []segment) (lines int) {
	for _, s := range segments {
		lines += len(s.lines)
	}
	return lines
}

func hasLetters(segments []segment) bool {
	isWord := func(token string) bool { return strings.ContainsFunc(token, unicode.IsLetter) }
	hasWord := func(l line) bool { return slices.ContainsFunc(l, isWord) }
	return slices.ContainsFunc(segments, func(s segment) bool { return slices.ContainsFunc(s.lines, hasWord) })
}

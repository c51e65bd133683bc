// Package edit lists the small edits of a source, the likeliest mistakes first. It runs nothing.
//
// It has no parser. It goes by tokens and matching brackets, with one table of the kinds of edit
// (kinds.go) and a small table for each language (dialect.go). So an edit may not compile, and
// whoever tries it must allow for that.
//
//	source := edit.Parse(text, edit.DialectOf("cpp"))
//	for _, e := range source.Edits(edit.Hints{}) {
//		try(edit.Apply(text, e.Changes))
//	}
package edit

import (
	"cmp"
	"slices"
	"strings"
)

// A Change replaces the bytes from Start up to End with a text.
type Change struct {
	Start, End int
	Text       string
}

// An Edit undoes one mistake.
type Edit struct {
	// Kind names its row in the table of kinds.
	Kind string
	// Changes are in the order of the source, and do not overlap.
	Changes []Change
	// Cost is lower the more usual the mistake is. One more stands for a mistake that is about half as usual.
	Cost float64
}

// Hints are what a failure has shown. Edits take words and numbers from them. All may be empty.
type Hints struct {
	// Input is a case that the program fails. Expected is its answer, and Got the program's output.
	Input, Expected, Got string
	// Answers are those of other cases.
	Answers []string
}

// Apply returns a text with changes made. They must be in order, and must not overlap.
func Apply(text string, changes []Change) string {
	var edited strings.Builder
	copied := 0
	for _, c := range changes {
		edited.WriteString(text[copied:c.Start])
		edited.WriteString(c.Text)
		copied = c.End
	}
	edited.WriteString(text[copied:])
	return edited.String()
}

// Merge adds more changes to some, in order. It leaves out each of those that overlaps another.
func Merge(changes, more []Change) []Change {
	merged := slices.Clone(changes)
	for _, c := range more {
		if !slices.ContainsFunc(merged, c.overlaps) {
			merged = append(merged, c)
		}
	}
	slices.SortStableFunc(merged, byPlace)
	return merged
}

func (c Change) overlaps(other Change) bool { return c.Start < other.End && other.Start < c.End }

// byPlace puts an insertion before a replacement that starts at the same byte.
func byPlace(a, b Change) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

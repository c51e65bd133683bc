package input

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A Pattern is the pattern of a [syntax.Choice], with numbers in place of the names in its lengths.
type Pattern []Piece

// A Piece is a Class, a Text or a Group that comes from MinCount to MaxCount times.
type Piece struct {
	Class *syntax.Class
	Text  string
	Group *Domain

	MinCount, MaxCount int
	// LeastBytes is the length of its shortest repetition, or less.
	LeastBytes int
}

func (c *Context) pattern(pieces []*syntax.Piece) (pattern Pattern, err error) {
	for _, written := range pieces {
		piece := Piece{Class: written.Class, Text: written.Text}
		var minErr, maxErr, groupErr error
		piece.MinCount, minErr = c.Count(written.MinCount)
		piece.MaxCount, maxErr = c.Count(written.MaxCount)
		if written.Group != nil {
			piece.Group, groupErr = c.resolve(written.Group, value.Int(1))
		}
		if err := errors.Join(minErr, maxErr, groupErr); err != nil {
			return nil, err
		}
		piece.LeastBytes = piece.leastBytesOnce()
		pattern = append(pattern, piece)
	}
	return pattern, nil
}

// IsPlain reports whether the pattern is one class with a length, such as [a-z]{1..9}. Most patterns are.
func (p Pattern) IsPlain() bool { return len(p) == 1 && p[0].Class != nil }

// Matches reports whether the pattern matches all of a text. Package regexp would
// not do: it counts to 1000 only, and knows no ranges of numbers.
func (p Pattern) Matches(text string) bool {
	if p.IsPlain() {
		length := utf8.RuneCountInString(text)
		isForeign := func(char rune) bool { return !p[0].Class.Has(char) }
		return p[0].MinCount <= length && length <= p[0].MaxCount && !strings.ContainsFunc(text, isForeign)
	}
	chars := []rune(text)
	return slices.Contains(p.ends(chars, []int{0}), len(chars))
}

// The methods named ends take the places, in ascending order, where a match may
// start, and return those where it may then end. So no place is tried twice.

func (p Pattern) ends(chars []rune, starts []int) []int {
	for _, piece := range p {
		if piece.Class != nil {
			starts = piece.endsOfClass(chars, starts)
		} else {
			starts = piece.ends(chars, starts)
		}
	}
	return starts
}

func (p Piece) endsOfClass(chars []rune, starts []int) (ends []int) {
	runEnd := 0 // of the characters of the class from the current start on
	next := 0   // the first place that is not yet among the ends
	for _, start := range starts {
		runEnd = max(runEnd, start)
		for runEnd < len(chars) && runEnd-start < p.MaxCount && p.Class.Has(chars[runEnd]) {
			runEnd++
		}
		for end := max(next, start+p.MinCount); end <= runEnd; end++ {
			ends = append(ends, end)
			next = end + 1
		}
	}
	return ends
}

func (p Piece) ends(chars []rune, starts []int) (ends []int) {
	if p.MaxCount < p.MinCount {
		return nil
	}
	for times := 0; times < p.MinCount && len(starts) > 0; times++ {
		next := p.endsOnce(chars, starts)
		if matchesNothingNew := slices.Equal(next, starts); matchesNothingNew {
			break
		}
		starts = next
	}
	reached := map[int]bool{}
	for times := p.MinCount; len(starts) > 0; times++ {
		for _, place := range starts {
			reached[place] = true
		}
		ends = append(ends, starts...)
		if times == p.MaxCount {
			break
		}
		starts = slices.DeleteFunc(p.endsOnce(chars, starts), func(place int) bool { return reached[place] })
	}
	slices.Sort(ends)
	return ends
}

func (p Piece) endsOnce(chars []rune, starts []int) (ends []int) {
	if p.Group == nil {
		text := []rune(p.Text)
		for _, start := range starts {
			if end := start + len(text); end <= len(chars) && slices.Equal(chars[start:end], text) {
				ends = append(ends, end)
			}
		}
		return ends
	}
	for _, pattern := range p.Group.Patterns {
		ends = append(ends, pattern.ends(chars, starts)...)
	}
	for _, span := range p.Group.Spans {
		ends = append(ends, span.ends(chars, starts)...)
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}

func (s Span) ends(chars []rune, starts []int) (ends []int) {
	longest := max(Length(s.Low), Length(s.High))
	for _, start := range starts {
		for end := start + 1; end <= min(start+longest, len(chars)); end++ {
			if number, ok := value.Parse(string(chars[start:end])); ok && s.Has(number) {
				ends = append(ends, end)
			}
		}
	}
	return ends
}

// spelled writes the pattern as a description would.
func (p Pattern) spelled() i18n.Message {
	var parts []i18n.Message
	for _, piece := range p {
		switch {
		case piece.Class != nil:
			parts = append(parts, i18n.M("[%s]", spellClass(piece.Class.Chars)))
		case piece.Group != nil:
			parts = append(parts, i18n.M("(%v)", piece.Group.spelled(nil)))
		default:
			parts = append(parts, i18n.M("%q", piece.Text))
		}
		if piece.MinCount != piece.MaxCount {
			parts = append(parts, i18n.M("{%d..%d}", piece.MinCount, piece.MaxCount))
		} else if piece.MinCount != 1 {
			parts = append(parts, i18n.M("{%d}", piece.MinCount))
		}
	}
	return i18n.Join("", parts...)
}

// spellClass writes four or more characters in a row as a range.
func spellClass(chars []rune) (text string) {
	for len(chars) > 0 {
		run := 1
		for run < len(chars) && chars[run] == chars[run-1]+1 {
			run++
		}
		if run >= 4 {
			text += string(chars[0]) + "-" + string(chars[run-1])
		} else {
			text += string(chars[:run])
		}
		chars = chars[run:]
	}
	return text
}

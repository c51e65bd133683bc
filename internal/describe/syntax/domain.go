package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

var letterRange = regexp.MustCompile(`^(?:[a-zA-Z]-[a-zA-Z])+$`)

// domain parses the values that a name may take.
func (p *parser) domain(name string) []Choice {
	place, firstWord := p.place(), p.peekWord()
	p.refuseMisspelledRange(place)
	choices := p.choices()
	endsInQuote := p.text[p.at-1] == '"'
	if len(choices) == 1 && len(choices[0].Pattern) == 1 && !endsInQuote {
		p.refuseBareWord(place, name, choices[0].Pattern[0])
	}
	pattern := choices[0].Pattern
	if v := p.lookUp(firstWord); v != nil && len(pattern) > 1 && pattern[0].Text == firstWord && pattern[1].Class != nil {
		p.warn(place, i18n.M("this is a pattern, the letters %[1]s and then one of those in the brackets, and no value of %[1]s; "+
			"for one value write a range such as %[1]s[1]..%[1]s[1], and for any of them: %[2]s from %[1]s", firstWord, name))
	}
	return choices
}

// refuseBareWord refuses s in a-z and k in n. As patterns they would allow only the texts "a-z" and "n".
func (p *parser) refuseBareWord(place Place, name string, only *Piece) {
	v, high := p.lookUp(only.Text), "100"
	if v != nil {
		high = v.Name
	}
	isCollection := v != nil && p.endedRepeatsOf(v) != nil || p.boxes[only.Text] != nil
	switch {
	case isPlainText(only) && isCollection:
		p.fail(place, i18n.M("found %[1]s (for any one of its values, write: %[2]s from %[1]s)", only.Text, name))
	case letterRange.MatchString(only.Text):
		p.fail(place, i18n.M("found %[1]s (allowed: a class in brackets and a length, as in [%[1]s]{1..100})", only.Text))
	case isPlainText(only):
		p.fail(place, i18n.M("found %.20[1]s (allowed: a range such as 1..%.20[3]s, "+
			"a pattern such as [a-z]{1..10}, or %.20[2]q in quotes)", only.Text, only.Text, high))
	}
}

func (p *parser) choices() []Choice {
	defer p.nest()()
	choices := []Choice{p.choice()}
	for {
		before := p.at
		if !p.accept("|") {
			p.at = before // a blank ends a pattern
			return choices
		}
		choices = append(choices, p.choice())
	}
}

// plainNumber is a choice such as 7, -1, 0.5 or 10^9+7. With a leading zero it is a text.
var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+|\^\d+)?([+-]\d+)?($|[\s|,;)]|//)`)

func (p *parser) choice() Choice {
	switch {
	case p.rangeAhead():
		return p.span()
	case p.seesNumber() && plainNumber.MatchString(p.rest()):
		only := p.single()
		return Choice{Low: only, High: only}
	}
	return Choice{Pattern: p.pattern()}
}

// rangeAhead reports whether the next choice has two dots of its own.
func (p *parser) rangeAhead() (found bool) {
	p.skipBlanks()
	p.lookAhead(`"[{<(`, func(rest string, startsWord bool) bool {
		found = strings.HasPrefix(rest, "..")
		endsChoice := strings.IndexByte("|,)", rest[0]) >= 0 || startsWord && startsWithWord(rest, "where")
		return !found && !endsChoice
	})
	return found
}

func (p *parser) span() Choice {
	place := p.place()
	low := p.single()
	p.expect("..", i18n.M(`".." and the high end`))
	high := p.single()
	if low.Op == Constant && high.Op == Constant && high.Value.Less(low.Value) {
		p.fail(place,
			i18n.M("no input satisfies this: the range %.30s..%.30s is empty (the low end comes first)", low.Value, high.Value))
	}
	return Choice{Low: low, High: high}
}

// once is the count of a piece that has no braces.
var once = constant(value.Int(1))

func (p *parser) pattern() (pieces []*Piece) {
	p.skipBlanks()
	for piece := p.piece(); piece != nil; piece = p.piece() {
		piece.MinCount, piece.MaxCount = p.repetitions(piece)
		last := len(pieces) - 1
		if last >= 0 && isPlainText(pieces[last]) && isPlainText(piece) {
			pieces[last].Text += piece.Text
		} else {
			pieces = append(pieces, piece)
		}
	}
	if pieces == nil {
		p.unexpected(i18n.M(`a range such as 1..100, a number, or a pattern such as [a-z]{1..10}`))
	}
	return pieces
}

func isPlainText(piece *Piece) bool { return piece.Text != "" && piece.MinCount == once }

// piece returns nil at the end of a pattern.
func (p *parser) piece() *Piece {
	char := p.peek()
	switch {
	case char == endOfText || unicode.IsSpace(char) || strings.ContainsRune("|,;)", char) || strings.HasPrefix(p.rest(), "//"):
		return nil
	case char == '[':
		return &Piece{Class: p.class()}
	case char == '"':
		return p.quotedPiece()
	case char == '<':
		p.next()
		span := p.span()
		p.expectSign(">")
		return &Piece{Group: []Choice{span}}
	case char == '(':
		p.next()
		group := p.choices()
		p.expect(")", i18n.M(`"|" or ")"`))
		return &Piece{Group: group}
	case strings.ContainsRune(`{}]>'`, char):
		p.unexpected(i18n.M(`a pattern; put a text in double quotes, and separate choices by |, as in: "a"|"b"`))
	}
	return &Piece{Text: string(p.escaped(p.place(), i18n.M(`\ needs a character after it`)))}
}

func (p *parser) quotedPiece() *Piece {
	place, text := p.place(), p.quoted()
	if text == "" {
		p.fail(place, i18n.M("this text is empty (for a part that may be missing, write {0..1} behind it)"))
	}
	return &Piece{Text: text}
}

// repetitions parses the braces behind a piece, if there are any.
func (p *parser) repetitions(piece *Piece) (minCount, maxCount *Expr) {
	place := p.places[p.at]
	if isAClassOrGroup := piece.Text == ""; isAClassOrGroup && strings.ContainsRune("+*?", p.peek()) {
		p.fail(place,
			i18n.M(`found %[1]c; give the length in braces, as in [a-z]{1..100}, or write "%[1]c" for the character`, p.peek()))
	}
	if p.peek() != '{' {
		return once, once
	}
	p.next()
	minCount = p.count()
	maxCount = minCount
	if p.accept("..") {
		maxCount = p.count()
	}
	p.expect("}", i18n.M(`"}"; a range of lengths is written {1..100}`))
	if minCount.Op == Constant && maxCount.Op == Constant && maxCount.Value.Less(minCount.Value) {
		p.fail(place, i18n.M("no input satisfies this: the range of lengths is empty (the low end comes first)"))
	}
	return minCount, maxCount
}

const maxInClass = 20_000

func (p *parser) class() *Class {
	unclosed := i18n.M(`this class has no closing "]"`)
	place := p.place()
	p.next()
	if p.peek() == '^' {
		p.fail(place,
			i18n.M(`a class lists the characters that it has, and ^ does not turn it round (write \^ for the sign itself)`))
	}
	class := &Class{other: map[rune]bool{}}
	for p.peek() != ']' {
		first := p.escaped(place, unclosed)
		last := first
		if p.peek() == '-' && !strings.HasPrefix(p.rest(), "-]") {
			p.next()
			last = p.escaped(place, unclosed)
		}
		if last < first || int(last-first)+len(class.Chars) > maxInClass {
			p.fail(place,
				i18n.M("%c-%c is no range of characters, or too wide (for a minus itself, put it first or last)", first, last))
		}
		before := len(class.Chars)
		for char := first; char <= last; char++ {
			class.add(char)
		}
		if added := class.Chars[before:]; len(added) > 1 {
			class.Ranges = append(class.Ranges, added)
		}
	}
	p.next()
	if len(class.Chars) == 0 {
		p.fail(place, i18n.M(`this class is empty (write \] for the bracket itself)`))
	}
	return class
}

func charsOf(choices []Choice) (chars []rune) {
	for _, c := range choices {
		for _, piece := range c.Pattern {
			if piece.Class != nil {
				chars = append(chars, piece.Class.Chars...)
			}
			if slices.ContainsFunc(piece.Group, Choice.isNumbers) {
				chars = append(chars, []rune("0123456789")...)
			}
			chars = append(chars, []rune(piece.Text)...)
			chars = append(chars, charsOf(piece.Group)...)
		}
	}
	return chars
}

// visitChoices calls bound with each end of a range, and length with each count of a piece.
func visitChoices(choices []Choice, bound, length func(*Expr)) {
	for _, c := range choices {
		if c.isNumbers() {
			bound(c.Low)
			bound(c.High)
		}
		for _, piece := range c.Pattern {
			length(piece.MinCount)
			length(piece.MaxCount)
			visitChoices(piece.Group, bound, length)
		}
	}
}

// visit calls visit with each part of each expression of the field.
func (f *Field) visit(visit func(*Expr)) {
	whole := func(e *Expr) { e.Visit(visit) }
	if f.From == nil {
		visitChoices(f.Choices, whole, whole)
	}
	whole(f.Step)
	for _, e := range f.Not {
		whole(e)
	}
}

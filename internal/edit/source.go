package edit

import (
	"iter"
	"strings"
)

// A Source is the text of a program, and as much of its structure as tokens and brackets show.
type Source struct {
	Text    string
	dialect *Dialect
	tokens  []token

	statements  []statement
	definitions []*definition
	// These are by the index of a token.
	isBlock     []bool        // it is a brace round statements, and not round values
	isDeclared  []bool        // it is the name of a variable, where that is declared
	statementAt []*statement  // nil between statements
	ownerAt     []*definition // the innermost function or class round it, or nil

	variables map[string][]*variable // by name
	// isSpaced is set if the author mostly writes a + b and not a+b.
	isSpaced bool
}

// Parse takes any text.
func Parse(text string, d *Dialect) *Source {
	s := &Source{Text: text, dialect: d, tokens: newLexer(d).split(text)}
	s.findTypes()
	s.findBlocks()
	s.findStatements()
	s.findDefinitions()
	s.findVariables()
	s.isSpaced = s.prefersSpaces()
	return s
}

// A span is the tokens from first to last. It is empty if last is before first.
type span struct{ first, last int }

func one(i int) span { return span{i, i} }

func (p span) isEmpty() bool       { return p.last < p.first }
func (p span) length() int         { return p.last - p.first + 1 }
func (p span) contains(i int) bool { return p.first <= i && i <= p.last }

// at allows an index outside the source.
func (s *Source) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{partner: none, parent: none}
	}
	return s.tokens[i]
}

func (s *Source) all() span { return span{0, len(s.tokens) - 1} }

// inside returns what lies between an opening bracket and its partner.
func (s *Source) inside(open int) span { return span{open + 1, s.tokens[open].partner - 1} }

func (s *Source) textOf(p span) string { return s.Text[s.tokens[p.first].start:s.tokens[p.last].end] }

// outer yields the tokens of a span that are in none of its brackets. Of a pair of brackets it yields the opening one.
func (s *Source) outer(p span) iter.Seq2[int, token] {
	return func(yield func(int, token) bool) {
		for i := p.first; i <= p.last; i++ {
			t := s.tokens[i]
			if !yield(i, t) {
				return
			}
			if t.kind == opening {
				i = max(i, t.partner)
			}
		}
	}
}

// find returns the first outer token of a span that is one of some words, or none.
func (s *Source) find(p span, wanted wordSet) int {
	for i, t := range s.outer(p) {
		if wanted[t.text] {
			return i
		}
	}
	return none
}

// split returns the parts of a span between the outer tokens that separate them. None is empty.
func (s *Source) split(p span, separates func(i int) bool) (parts []span) {
	first := p.first
	add := func(last int) {
		if first <= last {
			parts = append(parts, span{first, last})
		}
	}
	for i, t := range s.outer(p) {
		if separates(i) {
			add(i - 1)
			first = max(i, t.partner) + 1
		}
	}
	add(p.last)
	return parts
}

func (s *Source) splitAt(p span, separators wordSet) []span {
	return s.split(p, func(i int) bool { return separators[s.tokens[i].text] })
}

// isBalanced reports whether a span has both or neither of each pair of brackets.
func (s *Source) isBalanced(p span) bool {
	for _, t := range s.outer(p) {
		if t.kind == closing || t.kind == opening && t.partner > p.last {
			return false
		}
	}
	return true
}

// lineStart returns the offset of the line that holds a byte.
func (s *Source) lineStart(offset int) int { return strings.LastIndexByte(s.Text[:offset], '\n') + 1 }

// nextLineStart returns the offset of the line after the one that holds a byte, or the end of the text.
func (s *Source) nextLineStart(offset int) int {
	if length := strings.IndexByte(s.Text[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(s.Text)
}

// indentOf returns the white space at the start of a token's line.
func (s *Source) indentOf(i int) string {
	before := s.Text[s.lineStart(s.tokens[i].start):s.tokens[i].start]
	return before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

func (s *Source) startsLine(i int) bool {
	return s.lineStart(s.tokens[i].start)+len(s.indentOf(i)) == s.tokens[i].start
}

func (s *Source) endsLine(i int) bool {
	next := s.at(i + 1)
	return next.kind == lineEnd || next.kind == nothing || s.startsLine(i+1)
}

func (s *Source) prefersSpaces() bool {
	lead := 0
	for i, t := range s.tokens {
		switch {
		case t.text != "+" && t.text != "-" || !s.endsOperand(i-1):
		case s.tokens[i-1].end < t.start:
			lead++
		default:
			lead--
		}
	}
	return lead >= 0
}

package edit

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

type tokenKind int

const (
	nothing  tokenKind = iota // what lies before the first token and after the last
	name                      // of a variable or a function
	member                    // a name after a dot
	typeName                  // a type, or a part of one such as the brackets in vector<int>
	keyword
	number
	literal // a string or a character
	operator
	opening
	closing
	lineEnd // a line break that ends a statement; it has no text
)

type token struct {
	kind       tokenKind
	text       string
	start, end int // in bytes
	line       int // counted from 1
	// partner is the index of the bracket that matches this one, and parent that of the innermost
	// opening bracket round it. Either may be none.
	partner, parent int
}

// none is the index of no token.
const none = -1

const (
	commonOperators = "<<= >>= << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^="
	numberPattern   = `0[xXbB]\w+|(?:\d(?:[\d_]|'\d)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?\w*`
	namePattern     = `#[ \t]*define|[\pL_$][\pL\pN_$]*`
	blankPattern    = `(?:[ \t\r\f\v]|\\\r?\n)+`
)

// A lexer splits the sources of one dialect into tokens.
type lexer struct {
	*Dialect
	// pattern has a group for each of groupKinds.
	pattern         *regexp.Regexp
	keywords, types wordSet

	tokens []token
	open   []int // the brackets that are not closed yet
	// strays are the offsets of brackets that are never closed, as in a macro.
	strays map[int]bool
	// isInDefine is set in a #define, which ends with its line in any dialect.
	isInDefine bool
}

var groupKinds = []tokenKind{nothing, literal, number, name, operator}

func newLexer(d *Dialect) *lexer {
	operators := strings.Fields(d.operators + " " + commonOperators)
	slices.SortStableFunc(operators, func(a, b string) int { return len(b) - len(a) })
	for i := range operators {
		operators[i] = regexp.QuoteMeta(operators[i])
	}
	groups := []string{blankPattern + "|" + d.skipped, d.literal, numberPattern, namePattern, strings.Join(operators, "|")}
	return &lexer{
		Dialect:  d,
		pattern:  regexp.MustCompile(`\A(?:(` + strings.Join(groups, ")|(") + `))`),
		keywords: words(d.keywords),
		strays:   map[int]bool{},
		types:    words(d.numberTypes + " " + d.otherTypes),
	}
}

// split returns the tokens of a text, without its comments and white space. Any text will do.
func (l *lexer) split(text string) []token {
	for l.scan(text); len(l.open) > 0; l.scan(text) {
		for _, unclosed := range l.open {
			l.strays[l.tokens[unclosed].start] = true
		}
	}
	return l.tokens
}

func (l *lexer) scan(text string) {
	l.tokens, l.open = nil, nil
	line := 1
	for start := 0; start < len(text); {
		kind, length := l.match(text[start:])
		t := token{kind: kind, text: text[start : start+length], start: start, end: start + length, line: line}
		if t.text == "\n" {
			l.endLine()
		} else if kind != nothing {
			l.add(t)
		}
		line += strings.Count(t.text, "\n")
		start = t.end
	}
	l.endLine()
}

// match returns the kind and the length of what a text starts with.
func (l *lexer) match(text string) (tokenKind, int) {
	if groups := l.pattern.FindStringSubmatchIndex(text); groups != nil {
		for i, kind := range groupKinds {
			if end := groups[2*(i+1)+1]; end > 0 {
				return kind, end
			}
		}
	}
	_, length := utf8.DecodeRuneInString(text)
	return operator, length
}

func (l *lexer) add(t token) {
	t.partner, t.parent = none, l.innermost()
	followsDot := len(l.tokens) > 0 && memberOperators[l.tokens[len(l.tokens)-1].text]
	switch {
	case t.kind == operator && closerOf[t.text] != "" && !l.strays[t.start]:
		t.kind = opening
		l.open = append(l.open, len(l.tokens))
	case t.kind == operator && t.parent != none && t.text == closerOf[l.tokens[t.parent].text]:
		l.open = l.open[:len(l.open)-1]
		t.kind, t.partner, t.parent = closing, t.parent, l.innermost()
		l.tokens[t.partner].partner = len(l.tokens)
	case t.kind == operator && brackets[t.text]:
		t.text = strayBracket
	case t.kind != name:
	case strings.HasPrefix(t.text, "#"):
		t.kind, t.text, l.isInDefine = keyword, "#define", true
	case followsDot:
		t.kind = member
	case l.keywords[t.text]:
		t.kind = keyword
	case l.types[t.text]:
		t.kind = typeName
	}
	l.tokens = append(l.tokens, t)
}

// strayBracket is the text of a bracket without a partner. So a token that reads as a bracket has one.
const strayBracket = "stray bracket"

var (
	memberOperators = words(". ?.")
	brackets        = words("( ) [ ] { }")
	closerOf        = map[string]string{"(": ")", "[": "]", "{": "}"}
)

func (l *lexer) innermost() int {
	if len(l.open) == 0 {
		return none
	}
	return l.open[len(l.open)-1]
}

// endLine adds a token if a line break ends a statement here.
func (l *lexer) endLine() {
	if len(l.tokens) == 0 {
		return
	}
	last, parent := l.tokens[len(l.tokens)-1], l.innermost()
	isInBrackets := parent != none && (l.isIndented || l.tokens[parent].text != "{")
	mayBeLast := last.kind != operator && last.kind != opening || last.text == "++" || last.text == "--" || l.isIndented
	endsStatement := l.lineEndsStatement && !isInBrackets && mayBeLast
	if (endsStatement || l.isInDefine) && last.kind != lineEnd {
		l.add(token{kind: lineEnd, start: last.end, end: last.end, line: last.line + strings.Count(last.text, "\n")})
	}
	l.isInDefine = false
}

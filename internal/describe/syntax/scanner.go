package syntax

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A scanner reads a description a character at a time. There are no tokens, since
// what a character means depends on whether it stands in a pattern.
type scanner struct {
	name string
	text string
	at   int
	// places has the line and column of each byte that starts a character, and of the end.
	places []Place
}

func newScanner(name, text string) scanner {
	s := scanner{name: name, text: text, places: make([]Place, len(text)+1)}
	here := Place{Line: 1, Column: 1}
	for i, char := range text {
		s.places[i] = here
		here.Column++
		if char == '\n' {
			here = Place{Line: here.Line + 1, Column: 1}
		}
	}
	s.places[len(text)] = here
	return s
}

const endOfText = -1

func (s *scanner) rest() string { return s.text[s.at:] }

func (s *scanner) peek() rune {
	if s.at == len(s.text) {
		return endOfText
	}
	char, _ := utf8.DecodeRuneInString(s.rest())
	return char
}

func (s *scanner) next() rune {
	char, size := utf8.DecodeRuneInString(s.rest())
	s.at += size
	return char
}

func isBlank(char rune) bool { return char != '\n' && unicode.IsSpace(char) }

// skipBlanks goes past the blanks and the comment that come next on this line.
func (s *scanner) skipBlanks() {
	for isBlank(s.peek()) {
		s.next()
	}
	if strings.HasPrefix(s.rest(), "//") {
		s.at += len(s.restOfLine())
	}
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.rest(), "\n")
	return line
}

// place skips blanks, and returns the line and column of what follows them.
func (s *scanner) place() Place {
	s.skipBlanks()
	return s.places[s.at]
}

func (s *scanner) atEndOfItem() bool {
	s.skipBlanks()
	char := s.peek()
	return char == ';' || char == '\n' || char == endOfText
}

// sees reports whether a sign comes next. accept also goes past it.
func (s *scanner) sees(sign string) bool {
	s.skipBlanks()
	return strings.HasPrefix(s.rest(), sign)
}

func (s *scanner) accept(sign string) bool {
	found := s.sees(sign)
	if found {
		s.at += len(sign)
	}
	return found
}

// expect goes past a sign that must come next. If it does not, the error says what is allowed.
func (s *scanner) expect(sign string, allowed i18n.Message) {
	if !s.accept(sign) {
		s.unexpected(allowed)
	}
}

// expectSign is expect where nothing but the sign is allowed.
func (s *scanner) expectSign(sign string) { s.expect(sign, i18n.M("%q", sign)) }

func isNameChar(char rune) bool {
	return char == '_' || unicode.IsLetter(char) || unicode.IsDigit(char)
}

// peekWord returns the name or the keyword that comes next, or "".
func (s *scanner) peekWord() string {
	s.skipBlanks()
	if unicode.IsDigit(s.peek()) {
		return ""
	}
	rest := s.rest()
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, isNameChar))]
}

func (s *scanner) acceptWord(word string) bool { return s.peekWord() == word && s.accept(word) }

func (s *scanner) seesDigit() bool {
	s.skipBlanks()
	return '0' <= s.peek() && s.peek() <= '9'
}

func (s *scanner) seesNumber() bool {
	return s.seesDigit() || s.sees("-") && negative.MatchString(s.rest())
}

var (
	negative  = regexp.MustCompile(`^-\d`)
	numeral   = regexp.MustCompile(`^0*(\d+(?:\.\d+)?)(?:[eE]\+?(-?)0*(\d+))?`)
	thousands = regexp.MustCompile(`^\d{1,3}(,\d{3})+\b`)
)

// number reads digits, perhaps with a point and an exponent.
func (s *scanner) number() value.Value {
	place := s.place()
	if grouped := thousands.FindString(s.rest()); grouped != "" {
		s.fail(place, i18n.M("found %s; write a number without commas, as %s", grouped, strings.ReplaceAll(grouped, ",", "")))
	}
	parts := numeral.FindStringSubmatch(s.rest())
	if parts == nil {
		s.unexpected(i18n.M("a number"))
	}
	written, digits, exponentSign, exponent := parts[0], parts[1], parts[2], parts[3]
	s.at += len(written)
	number, fits := value.Parse(digits)
	if !fits {
		s.fail(place, i18n.MessageOf(value.ErrTooLong))
	}
	power, _ := value.Parse(exponentSign + exponent) // 0 if there is no exponent
	scale, err := value.Int(10).Pow(power)
	if err == nil {
		number, err = Calculate(Multiply, number, scale)
	}
	if err != nil || len(exponent) > value.MaxDigits {
		s.fail(place, i18n.MessageOf(value.ErrTooLong))
	}
	return number
}

func (s *scanner) signedNumber() value.Value {
	if s.accept("-") {
		return s.number().Neg()
	}
	return s.number()
}

// quoted reads a text in double quotes, in which \ keeps the next character as it is.
func (s *scanner) quoted() string {
	place := s.place()
	s.expect(`"`, i18n.M("a text in double quotes"))
	var text strings.Builder
	for s.peek() != '"' {
		text.WriteRune(s.escaped(place, i18n.M(`this text has no closing "`)))
	}
	s.next()
	return strings.ReplaceAll(text.String(), "\t", " ")
}

// escaped reads one character of a text or a class, which ends with its line.
func (s *scanner) escaped(start Place, ifUnclosed i18n.Message) rune {
	if s.peek() == '\\' {
		s.next()
		if unicode.IsLetter(s.peek()) {
			s.fail(s.places[s.at],
				i18n.M(`found \%c; list the characters, as in [0-9] or [a-z], and write \\ for a backslash`, s.peek()))
		}
	}
	if s.peek() == '\n' || s.peek() == endOfText {
		s.fail(start, ifUnclosed)
	}
	return s.next()
}

// fail stops the parsing with a panic, which [Parse] turns into its error.
func (s *scanner) fail(place Place, reason i18n.Message) {
	panic(&Error{Name: s.name, Place: place, Reason: reason})
}

func (s *scanner) unexpected(allowed i18n.Message) {
	if s.atEndOfItem() {
		s.fail(s.place(), i18n.M("found the end of the line (allowed here: %s)", allowed))
	}
	found := strings.Fields(s.rest())[0]
	s.fail(s.place(), i18n.M("found %.20q (allowed here: %s)", found, allowed))
}

// lookAhead looks ahead to the end of the item, and does not move. At each place that is in
// no brackets or quotes it calls visit with the rest of the line, until visit returns false.
// Only the characters in opening count as brackets or quotes.
func (s *scanner) lookAhead(opening string, visit func(rest string, startsWord bool) bool) {
	const openers, closers = `"[{<(`, `"]}>)`
	var awaited []byte // the closers, the innermost last
	awaits := func(closer byte) bool { return len(awaited) > 0 && awaited[len(awaited)-1] == closer }
	rest := s.restOfLine()
	for i := 0; i < len(rest); i++ {
		char := rest[i]
		isInTextOrClass := awaits('"') || awaits(']')
		switch {
		case char == '\\':
			i++
		case awaits(char):
			awaited = awaited[:len(awaited)-1]
		case isInTextOrClass:
		case char == ';' || strings.HasPrefix(rest[i:], "//"):
			return
		case strings.IndexByte(opening, char) >= 0:
			awaited = append(awaited, closers[strings.IndexByte(openers, char)])
		case len(awaited) == 0:
			before, _ := utf8.DecodeLastRuneInString(rest[:i])
			startsWord := i > 0 && !isNameChar(before)
			if !visit(rest[i:], startsWord) {
				return
			}
		}
	}
}

func startsWithWord(text, word string) bool {
	after, found := strings.CutPrefix(text, word)
	next, _ := utf8.DecodeRuneInString(after)
	return found && !isNameChar(next)
}

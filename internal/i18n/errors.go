package i18n

import "strings"

// Errors are made in English, and translated where they are printed: a finished text is
// matched against the English formats, and its arguments are put into the Korean one.
//
//	a.in:3: the text ends before row 3 of 4
//	%s    : %w
//	        the text ends before %s %d of %d
//
// In the Korean format, %v and %w mark an argument that is a message itself, and is translated
// in turn. Any other verb copies its argument: a name, a number, or what a program printed.

// SayError translates the text of an error. What no format matches stays in English.
func (l Locale) SayError(text string) string {
	if l != Korean {
		return text
	}
	return translate(errorRules(), text, mostNesting).text
}

// SayEnding translates the line on how a program or a compiler ended, if a report's message
// starts with one. What the program itself printed stays as it is.
func (l Locale) SayEnding(message string) string {
	if l != Korean {
		return message
	}
	firstLine, _, _ := strings.Cut(message, "\n")
	rest := message[len(firstLine):]
	return translate(endingRules(), firstLine, mostNesting).text + rest
}

// mostNesting is more than any error has, and bounds the work on a text that only looks like one.
const mostNesting = 10

// A translation is one way to read an English text.
type translation struct {
	text string
	// recognized counts the bytes of the English that were fixed parts of formats.
	recognized int
	// lead is the length of the argument that the English starts with, if it starts with one.
	lead int
}

// isBetterThan breaks a tie for the format whose words come first, so that a place such as
// "a.in:3:" stays in front of the sentence.
func (t translation) isBetterThan(other translation) bool {
	if t.recognized != other.recognized {
		return t.recognized > other.recognized
	}
	return t.lead < other.lead
}

// translate takes the reading that recognizes most, since several formats may match a text.
func translate(rules []rule, text string, nesting int) translation {
	best := translation{text: text}
	if nesting == 0 {
		return best
	}
	for _, r := range rules {
		arguments, matches := r.match(text)
		if !matches {
			continue
		}
		reading := r.fill(arguments, rules, nesting)
		if reading.isBetterThan(best) {
			best = reading
		}
	}
	return best
}

// fill puts arguments into the rule's Korean.
func (r rule) fill(arguments map[int]string, rules []rule, nesting int) translation {
	start, slots := splitFormat(r.korean)
	whole := translation{text: start, recognized: len(strings.Join(r.fixed, ""))}
	if startsWithArgument := r.fixed[0] == ""; startsWithArgument {
		whole.lead = len(arguments[0])
	}
	for _, s := range slots {
		part := translation{text: arguments[s.argument]}
		if s.holdsMessage() {
			part = translate(rules, part.text, nesting-1)
		} else if s.isOrdinal() {
			part.text = ordinal(part.text)
		}
		whole.text += part.text + s.after
		whole.recognized += part.recognized
	}
	return whole
}

// Package i18n gives messages and errors in English or Korean.
//
// A [Message] keeps its English format and its arguments until it is printed. The format is
// the key of its Korean in the folder ko, and a test fails if a format has none.
package i18n

import (
	"fmt"
	"strings"
)

// A Locale is a language to speak. Its zero value is English.
type Locale string

// The locales.
const (
	English Locale = "en"
	Korean  Locale = "ko"
)

// A Message is text whose language is chosen later. Its zero value is no text.
type Message struct {
	format string
	args   []any
}

// M returns a message. The format is as in package fmt, and must be a literal. An argument
// that is a message, an error or a [Translatable] is translated too. Any other is copied, so
// a string argument is for a name or a program's output, never for words of refute's own.
func M(format string, args ...any) Message { return Message{format, args} }

// Verbatim is a text that is the same in every language, such as what a program printed.
func Verbatim(text string) Message {
	if text == "" {
		return Message{}
	}
	return Message{"%s", []any{text}}
}

// Join puts a separator between messages, and leaves out those that are zero.
func Join(separator string, messages ...Message) Message {
	var args []any
	for _, m := range messages {
		if !m.IsZero() {
			args = append(args, m)
		}
	}
	if args == nil {
		return Message{}
	}
	literalSeparator := strings.ReplaceAll(separator, "%", "%%")
	return Message{"%v" + strings.Repeat(literalSeparator+"%v", len(args)-1), args}
}

// Rewritten returns a message whose finished text goes through rewrite, in any language.
func (m Message) Rewritten(rewrite func(string) string) Message {
	return Message{"%v", []any{rewritten{m, rewrite}}}
}

type rewritten struct {
	message Message
	rewrite func(string) string
}

func (r rewritten) String() string { return r.rewrite(r.message.String()) }

// FirstLines returns the first lines of a message, joined into one.
func (m Message) FirstLines(count int) Message {
	return m.Rewritten(func(text string) string {
		lines := strings.SplitN(text, "\n", count+1)
		return strings.Join(lines[:min(len(lines), count)], " ")
	})
}

// IsZero reports whether there is no text.
func (m Message) IsZero() bool { return m.format == "" }

// String returns the message in English.
func (m Message) String() string {
	return fmt.Sprintf(strings.ReplaceAll(m.englishFormat(), "%w", "%v"), m.args...)
}

// Kind is the same for messages that differ only in their arguments.
func (m Message) Kind() string { return m.format }

// A Translatable is an error, or another value, that can say itself as a message.
type Translatable interface{ Translatable() Message }

// Say returns a message in the locale's language.
func (l Locale) Say(m Message) string {
	if l == Korean {
		return inKorean(m)
	}
	return m.String()
}

// T is Say(M(format, args...)).
func (l Locale) T(format string, args ...any) string { return l.Say(Message{format, args}) }

// Text translates a whole text that has no arguments, such as a fault's hint or a flag's usage.
func (l Locale) Text(english string) string {
	if l != Korean {
		return english
	}
	if m, isComposed := composed.Load(english); isComposed {
		return inKorean(m.(Message))
	}
	return koreanOf(english)
}

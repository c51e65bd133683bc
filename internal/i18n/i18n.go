// Package i18n gives messages in English or Korean. The English format is the key.
package i18n

import (
	"fmt"
	"slices"
)

// A Locale is a language to speak. Its zero value is English.
type Locale string

// The locales.
const (
	English Locale = "en"
	Korean  Locale = "ko"
)

// A Message is text whose language is chosen later. Its arguments may be messages.
type Message struct {
	format string
	args   []any
}

// M returns a message. The format must be a literal with an entry in ko.json.
func M(format string, args ...any) Message { return Message{format, args} }

// T is Say(M(format, args...)).
func (l Locale) T(format string, args ...any) string { return l.Say(Message{format, args}) }

// Text translates text that is data and no format, such as a fault's hint.
func (l Locale) Text(english string) string {
	if l == Korean && korean()[english] != "" {
		return korean()[english]
	}
	if m, isComposed := composed.Load(english); isComposed && l != English {
		return l.Say(m.(Message))
	}
	return english
}

// Say returns a message in the locale's language.
func (l Locale) Say(m Message) string {
	format := l.Text(m.format)
	args := slices.Clone(m.args)
	if l == Korean {
		adaptToKorean(format, args)
	}
	for i, arg := range args {
		if inner, ok := arg.(Message); ok {
			args[i] = l.Say(inner)
		}
	}
	return fmt.Sprintf(format, args...)
}

// SayHelp translates a whole text of the command's help, such as a flag's usage.
func (l Locale) SayHelp(english string) string {
	if l == Korean && koreanHelp()[english] != "" {
		return koreanHelp()[english]
	}
	return english
}

// String returns the message in English.
func (m Message) String() string { return English.Say(m) }

// Kind is the same for messages that differ only in their arguments.
func (m Message) Kind() string { return m.format }

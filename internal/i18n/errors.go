package i18n

import (
	"errors"
	"fmt"
	"strings"
)

// Errorf is [fmt.Errorf] for an error that users read. The error keeps its format and its
// arguments, which are as for [M], so that [Locale.SayError] can translate it.
func Errorf(format string, args ...any) error {
	return &translatableError{english: fmt.Errorf(format, args...), message: Message{format, args}}
}

type translatableError struct {
	english error
	message Message
}

func (e *translatableError) Error() string         { return e.english.Error() }
func (e *translatableError) Unwrap() error         { return e.english }
func (e *translatableError) Translatable() Message { return e.message }

// SayError returns an error in the locale's language. One of an unknown kind stays in English.
func (l Locale) SayError(err error) string {
	if l != Korean {
		return err.Error()
	}
	return inKorean(MessageOf(err))
}

// MessageOf returns an error as a message that says the same.
func MessageOf(err error) Message {
	switch e := err.(type) { //nolint:errorlint // each error of a chain has words of its own
	case Translatable:
		return e.Translatable()
	case interface{ Unwrap() []error }: // from errors.Join
		var lines []Message
		for _, part := range e.Unwrap() {
			lines = append(lines, MessageOf(part))
		}
		return Join("\n", lines...)
	}
	if m := systemMessage(err); !m.IsZero() {
		return m
	}
	// What is left may only put a place before its cause, as in "case.in:3: ".
	if cause := errors.Unwrap(err); cause != nil {
		if place, endsInCause := strings.CutSuffix(err.Error(), cause.Error()); endsInCause {
			return M("%s%v", place, cause)
		}
	}
	return Verbatim(err.Error())
}

package i18n

import (
	"fmt"
	"strings"
)

// adaptToKorean replaces the arguments that a Korean format cannot take as they are:
// errors, texts that it marks as errors by %v, and numbers before 번째.
func adaptToKorean(format string, args []any) {
	if len(args) == 0 {
		return
	}
	_, slots := splitFormat(format)
	for _, s := range slots {
		if s.argument >= len(args) {
			continue // fmt reports it
		}
		switch arg := args[s.argument].(type) {
		case error:
			args[s.argument] = Korean.SayError(arg.Error())
		case string:
			if s.holdsMessage() {
				args[s.argument] = Korean.SayError(arg)
			}
		case int:
			if s.isOrdinal() {
				args[s.argument] = spelled(ordinal(fmt.Sprint(arg)))
			}
		}
	}
}

func (s slot) isOrdinal() bool { return strings.HasPrefix(s.after, "번째") }

var ordinalWords = map[string]string{
	"1": "첫", "2": "두", "3": "세", "4": "네", "5": "다섯", "6": "여섯", "7": "일곱", "8": "여덟", "9": "아홉", "10": "열",
}

// ordinal is what stands before 번째: a word for a small number, as in 첫 번째, and else digits, as in 11번째.
func ordinal(digits string) string {
	if word, isSmall := ordinalWords[digits]; isSmall {
		return word + " "
	}
	return digits
}

// spelled is a text that can stand in for a number under %d.
type spelled string

func (s spelled) Format(f fmt.State, _ rune) { fmt.Fprint(f, string(s)) }

package i18n

import (
	"regexp"
	"strconv"
	"sync"
)

// A slot is a verb in a format of package fmt, with the fixed text that follows it.
type slot struct {
	argument int // counted from 0
	verb     byte
	after    string
}

// holdsMessage is true of the verbs by which Korean asks for an argument to be translated too.
func (s slot) holdsMessage() bool { return s.verb == 'v' || s.verb == 'w' }

// verbPattern matches %s, %.20q and %[2]d. Its groups are the index and the letter.
var verbPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[-+#.\d]*(?:\[(\d)\])?([a-z])`)
})

// splitFormat returns the fixed text before the first verb, and the verbs.
func splitFormat(format string) (start string, slots []slot) {
	fixed := verbPattern().Split(format, -1)
	argument := 0
	for i, groups := range verbPattern().FindAllStringSubmatch(format, -1) {
		index, letter := groups[1], groups[2]
		if number, err := strconv.Atoi(index); err == nil {
			argument = number - 1
		}
		slots = append(slots, slot{argument: argument, verb: letter[0], after: fixed[i+1]})
		argument++
	}
	return fixed[0], slots
}

package i18n

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A verb is a place for an argument in a format of package fmt.
type verb struct {
	argument int    // counted from 0
	alone    string // a format for that argument alone, such as "%.20q"
	after    string // the fixed text up to the next verb
}

// verbPattern matches %s, %.20q, %[2]d and %%. Its groups are the flags, the index and the letter.
var verbPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%([-+#.\d]*)(?:\[(\d)\])?([a-zA-Z%])`)
})

// splitFormat returns the fixed text before the first verb, and the verbs.
func splitFormat(format string) (start string, verbs []verb) {
	fixed := verbPattern().Split(format, -1)
	start = fixed[0]
	lastText, argument := &start, 0
	for i, groups := range verbPattern().FindAllStringSubmatch(format, -1) {
		flags, index, letter := groups[1], groups[2], groups[3]
		if letter == "%" {
			*lastText += "%" + fixed[i+1]
			continue
		}
		if number, err := strconv.Atoi(index); err == nil {
			argument = number - 1
		}
		alone := "%" + flags + strings.Replace(letter, "w", "v", 1)
		verbs = append(verbs, verb{argument: argument, alone: alone, after: fixed[i+1]})
		lastText = &verbs[len(verbs)-1].after
		argument++
	}
	return start, verbs
}

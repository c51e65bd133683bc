package i18n

import (
	"regexp"
	"strings"
	"sync"
)

// A rule recognizes the texts that one English format makes, and has their Korean.
type rule struct {
	fixed   []string // the parts of the English format between its verbs
	slots   []slot   // its verbs
	pattern func() *regexp.Regexp
	korean  string
}

func newRule(english, korean string) rule {
	start, slots := splitFormat(english)
	fixed := []string{start}
	for _, s := range slots {
		fixed = append(fixed, s.after)
	}
	pattern := sync.OnceValue(func() *regexp.Regexp { return patternOf(start, slots) })
	return rule{fixed: fixed, slots: slots, pattern: pattern, korean: korean}
}

// patternOf has a group for each verb. Only an argument that ends a line of the format
// may have several lines, so that no rule reaches into what a compiler printed.
func patternOf(start string, slots []slot) *regexp.Regexp {
	pattern := regexp.QuoteMeta(start)
	for i, s := range slots {
		endsFormat := i == len(slots)-1 && s.after == ""
		endsLine := strings.HasPrefix(s.after, "\n")
		switch {
		case s.verb == 'd':
			pattern += `(-?\d+)`
		case s.verb == 'q':
			pattern += `("(?:[^"\\]|\\.)*"|'.+?')`
		case endsFormat || endsLine:
			pattern += `((?s).*?)`
		default:
			pattern += `(.*?)`
		}
		pattern += regexp.QuoteMeta(s.after)
	}
	return regexp.MustCompile("^" + pattern + "$")
}

// match returns the arguments from which the English format makes a text, as they were printed.
func (r rule) match(text string) (arguments map[int]string, matches bool) {
	for _, part := range r.fixed {
		if !strings.Contains(text, part) {
			return nil, false // so most patterns are never compiled
		}
	}
	groups := r.pattern().FindStringSubmatch(text)
	if groups == nil {
		return nil, false
	}
	arguments = map[int]string{}
	for i, s := range r.slots {
		if _, isRepeated := arguments[s.argument]; !isRepeated {
			arguments[s.argument] = groups[i+1]
		}
	}
	return arguments, true
}

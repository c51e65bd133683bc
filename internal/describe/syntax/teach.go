package syntax

import (
	"regexp"
	"strings"
	"sync"

	"github.com/refute/refute/internal/i18n"
)

// People type what the statement says. These are its usual forms, each with the
// spelling that works.

// A lesson turns a form into its spelling.
type lesson struct {
	form     *regexp.Regexp
	spelling string
}

var lessons = sync.OnceValue(func() []lesson {
	const (
		names  = `\b(?P<names>\pL[\pL\d]*(?:\[\w+\]|_\w+)?(?: *, *\pL[\pL\d]*(?:\[\w+\]|_\w+)?)*)`
		bound  = `-?[\w.]+(?: ?[-+*/^] ?[\w.]+)*`
		low    = `(?P<low>` + bound + `)`
		high   = `(?P<high>` + bound + `)`
		simple = `(?P<low>-?[\w^]+)`
	)
	form := func(pattern, spelling string) lesson { return lesson{regexp.MustCompile(pattern), spelling} }
	return []lesson{
		// 1 <= l <= r <= n
		form(low+` *<= *(?P<a>\pL\w*) *(?P<op><=?) *(?P<b>\pL\w*) *<= *`+high, "$a$op$b in $low..$high"),
		// 1 <= n, m <= 100, and the same with <
		form(low+` *<= *`+names+` *<= *`+high, "$names in $low..$high"),
		form(low+` *<= *`+names+` *< *`+high, "$names in $low..$high-1"),
		form(low+` *< *`+names+` *<= *`+high, "$names in $low+1..$high"),
		form(low+` *< *`+names+` *< *`+high, "$names in $low+1..$high-1"),
		// n ∈ [1, 100]
		form(names+` *(?:[:=∈]| in) *[\[(] *`+low+` *(?:,|\.\.) *`+high+` *[\])]`, "$names in $low..$high"),
		// n from 1 to 100
		form(names+` *(?:[:=∈]| in | from ) *`+simple+` *(?:\.\.\.|…|~| to |-) *(?P<high>-?[\w^]+) *$`, "$names in $low..$high"),
		// n: 1..100
		form(`^ *`+names+` *(?:[:=∈]| ) *(?P<range>-?\w[\w^*+-]* *\.\. *`+bound+`)`, "$names in $range"),
		// n, m in 1..100
		form(`^ *(?P<names>\pL\w*(?: *, *\pL\w*)+) in (?P<range>\S+)`, "$names in $range"),
		// n <= 100
		form(`^ *`+names+` *<= *`+high, "$names in 1..$high"),
	}
})

var (
	groupedDigits = regexp.MustCompile(`(\d),(\d\d\d)\b`)
	subscripted   = regexp.MustCompile(`\b(\pL+)(?:\[i\]|_i)( in )`)
	commas        = regexp.MustCompile(` *, *`)
)

// signs turns those of typeset text, TeX and programs into a description's own.
var signs = strings.NewReplacer(
	"≤", "<=", "≦", "<=", `\leq`, "<=", `\le`, "<=",
	"−", "-", "–", "-",
	"×", "*", "·", "*",
	"**", "^", "1<<", "2^",
	"$", "",
)

// taught adds the spelling that works to an error in a form that statements use.
func (p *parser) taught(fault *Error) *Error {
	const longestForm = 200
	p.at = p.itemStart
	typed, _, _ := strings.Cut(p.restOfLine(), ";")
	typed, _, _ = strings.Cut(typed, "//")
	if p.place().Line != fault.Line || len(typed) > longestForm || strings.HasPrefix(typed, "where") {
		return fault
	}
	plain := signs.Replace(typed)
	for groupedDigits.MatchString(plain) {
		plain = groupedDigits.ReplaceAllString(plain, "$1$2")
	}
	if spelling, isKnown := respell(plain); isKnown {
		fault.Reason = i18n.M("%v; write: %s", fault.Reason, spelling)
	} else if plain != typed {
		fault.Reason = i18n.M("%v; write: %s", fault.Reason, strings.TrimSpace(plain))
	}
	return fault
}

// respell applies the first lesson that fits an item.
func respell(item string) (spelling string, isKnown bool) {
	if isOfLetters(item) {
		return "", false
	}
	for _, l := range lessons() {
		match := l.form.FindStringSubmatchIndex(item)
		if match == nil {
			continue
		}
		afterForm := item[match[1]:]
		if hasAnotherField := strings.Contains(afterForm, " in "); hasAnotherField {
			continue
		}
		spelling = string(l.form.ExpandString(nil, l.spelling, item, match))
		spelling = commas.ReplaceAllString(spelling, " ")
		return subscripted.ReplaceAllString(spelling, "$1[n]$2"), true
	}
	return "", false
}

// isOfLetters is true of s in a-z, which is no range of numbers.
func isOfLetters(typed string) bool {
	words := strings.Fields(typed)
	return len(words) > 0 && letterRange.MatchString(words[len(words)-1])
}

// foreignRange is a range in a spelling that would pass for a number or a pattern:
// 1-100, 1~100, [1,100], [1..100], [1-100].
var foreignRange = regexp.MustCompile(
	`^(?:(-?\d[\d,]*) *[-~] *(-?[\w^]+)|\[ *(-?\d[\w^]*) *(?:,|\.\.|~) *(-?[\w^]+) *\]|\[(\d+)-(\d[\de^]+)\])(?:$|[\s,;])`)

func (p *parser) refuseForeignRange(place Place) {
	found := foreignRange.FindString(p.rest())
	if found == "" || p.rangeAhead() {
		return
	}
	p.fail(place, i18n.M("found %.40s (allowed: a range with two dots, such as 1..100)", strings.TrimRight(found, " \t\n,;")))
}

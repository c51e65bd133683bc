package syntax

import (
	"regexp"
	"strings"
	"sync"

	"github.com/refute/refute/internal/i18n"
)

// People often type a range as the statement has it. A rewrite turns one such form into a description's.
type rewrite struct {
	form     *regexp.Regexp
	spelling string
}

var rewrites = sync.OnceValue(func() []rewrite {
	const (
		names  = `\b(?P<names>\pL[\pL\d]*(?:\[\w+\]|_\w+)?(?: *, *\pL[\pL\d]*(?:\[\w+\]|_\w+)?)*)`
		bound  = `-?[\w.]+(?: ?[-+*/^] ?[\w.]+)*`
		low    = `(?P<low>` + bound + `)`
		high   = `(?P<high>` + bound + `)`
		simple = `(?P<low>-?[\w^]+)`
	)
	form := func(pattern, spelling string) rewrite { return rewrite{regexp.MustCompile(pattern), spelling} }
	return []rewrite{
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
		form(names+` *(?:[:=∈]| in | from ) *`+simple+` *(?:\.\.\.|…|~| to |-) *(?P<high>-?[\w^]+) *$`,
			"$names in $low..$high"),
		// n: 1..100
		form(`^ *`+names+` *(?:[:=∈]| ) *(?P<range>-?\w[\w^*+-]* *\.\. *`+bound+`)`, "$names in $range"),
		// n, m in 1..100
		form(`^ *(?P<names>\pL\w*(?: *, *\pL\w*)+) in (?P<range>\S+)`, "$names in $range"),
		// n <= 100
		form(`^ *`+names+` *<= *`+high, "$names in 1..$high"),
	}
})

var (
	groupedDigits   = regexp.MustCompile(`(\d),(\d\d\d)\b`)
	startOfInterval = regexp.MustCompile(`[\[(] *-?\d+,`)
	subscripted     = regexp.MustCompile(`\b(\pL+)(?:\[i\]|_i)( in )`)
	commas          = regexp.MustCompile(` *, *`)
)

// signs replaces the signs of typeset text, TeX and programs by those of a description.
var signs = strings.NewReplacer(
	"≤", "<=", "≦", "<=", `\leq`, "<=", `\le`, "<=",
	"−", "-", "–", "-",
	"×", "*", "·", "*",
	"**", "^", "1<<", "2^",
	"$", "",
)

// withSuggestion adds the spelling that works to an error, if the item is in a form that statements use.
func (p *parser) withSuggestion(failure *Error) *Error {
	const longestForm = 200
	p.at = p.itemStart
	typed, _, _ := strings.Cut(p.restOfLine(), ";")
	typed, _, _ = strings.Cut(typed, "//")
	if p.place().Line != failure.Line || len(typed) > longestForm || strings.HasPrefix(typed, "where") {
		return failure
	}
	plain := signs.Replace(typed)
	plain = startOfInterval.ReplaceAllString(plain, "$0 ") // the comma in [1,100] groups no digits
	for groupedDigits.MatchString(plain) {
		plain = groupedDigits.ReplaceAllString(plain, "$1$2")
	}
	spelling, isRewritten := respell(plain)
	if (isRewritten || plain != typed) && newParser(p.name, p.text[:p.itemStart]+spelling).parse() == nil {
		failure.Reason = i18n.M("%v; write: %s", failure.Reason, spelling)
	}
	return failure
}

// respell applies the first rewrite that fits an item. If none does, it only trims the item.
func respell(item string) (spelling string, isRewritten bool) {
	if isOfLetters(item) {
		return strings.TrimSpace(item), false
	}
	for _, r := range rewrites() {
		match := r.form.FindStringSubmatchIndex(item)
		if match == nil {
			continue
		}
		afterForm := item[match[1]:]
		if hasAnotherField := strings.Contains(afterForm, " in "); hasAnotherField {
			continue
		}
		spelling = string(r.form.ExpandString(nil, r.spelling, item, match))
		spelling = commas.ReplaceAllString(spelling, " ")
		return subscripted.ReplaceAllString(spelling, "$1[n]$2"), true
	}
	return strings.TrimSpace(item), false
}

// isOfLetters is true of an item such as s in a-z, which must not be taken for a range of numbers.
func isOfLetters(typed string) bool {
	words := strings.Fields(typed)
	return len(words) > 0 && letterRange.MatchString(words[len(words)-1])
}

// misspelledRange is a range in a spelling that would pass for a number or a pattern:
// 1-100, 1~100, [1,100], [1..100], [1-100].
var misspelledRange = regexp.MustCompile(
	`^(?:(-?\d[\d,]*) *[-~] *(-?[\w^]+)|\[ *(-?\d[\w^]*) *(?:,|\.\.|~) *(-?[\w^]+) *\]|\[(\d+)-(\d[\de^]+)\])(?:$|[\s,;])`)

func (p *parser) refuseMisspelledRange(place Place) {
	found := misspelledRange.FindString(p.rest())
	if found == "" || p.rangeAhead() {
		return
	}
	p.fail(place, i18n.M("found %.40s (allowed: a range with two dots, such as 1..100)", strings.TrimRight(found, " \t\n,;")))
}

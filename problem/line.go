package problem

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/width"

	"github.com/refute/refute/internal/i18n"
)

type lineKind int

const (
	blankLine   lineKind = iota // also a code fence or a rule
	dataLine                    // numbers, perhaps with a claim behind them
	titleLine                   // words, whose digits are not data
	claimLine                   // an answer and its marker
	headingLine                 // a marker whose answer is on the next line
	brokenLine                  // err says why
)

// A line is one line of text, classified without regard to its neighbours.
type line struct {
	kind      lineKind
	number    int
	commented bool
	bracketed bool
	values    []int
	// joined is the other reading of a line that has an invisible character
	// between two digits: values takes it for a space, joined for nothing.
	joined   []int
	claim    int
	hasClaim bool
	err      error // why the line is not data
}

const zeroWidth = "\u200b"

type patterns struct {
	claim       *regexp.Regexp // "2 2 => 4"; its groups are the data before the marker and the answer after it
	heading     *regexp.Regexp // "Output:", with no answer on the line
	label       *regexp.Regexp // "Input: 1 2"; its group is the numbers
	word        *regexp.Regexp // what makes a line a title
	gap         *regexp.Regexp // "2,,4"
	splitDigits *regexp.Regexp // an invisible character between two digits
}

// Clean input needs none of these, so they are compiled on first use.
var pasted = sync.OnceValue(func() patterns {
	const (
		arrow         = `[=-]+>|→|⇒`
		koreanAnswer  = `(?:올바른 *|실제 *)?(?:정답|답)은?`
		englishAnswer = `\b(?:the )?(?:correct |right |expected )?(?:answer(?: is)?|ans)`
		marker        = arrow + `|` + koreanAnswer + `|` + englishAnswer

		// Without a colon, the number after one of these counts the examples.
		koreanOutput  = `(?:예제|예시|예상|기대) *출력|출력|결과`
		englishOutput = `\b(?:(?:sample|example|expected) *)?output|\bexpected|\bresult`
		output        = `(?:` + koreanOutput + `|` + englishOutput + `) *#?\d*`

		// A star is Markdown's emphasis, and 복사 the caption of the judge's copy button.
		beforeAnswer = `(?:` + marker + `)[* ]*[:=)]?|` + output + `[* ]*(?:[:=]|복사)`
		aboveAnswer  = `(?:` + marker + `|` + output + `) *(?:복사|copy)?`
	)
	return patterns{
		claim:       regexp.MustCompile(`(?i)^([^\pL]*?)(?:` + beforeAnswer + `)[* ]*(-?\d.*)$`),
		heading:     regexp.MustCompile(`(?i)^[\[(<* ]*` + aboveAnswer + `[\])>*:= ]*$`),
		label:       regexp.MustCompile(`^\pL[\pL\d #]*(?::|복사)((?: *\d+[ ,;]+)+\d.*)$`),
		word:        regexp.MustCompile(`\pL\pL|\p{Hangul}|^\pL|^[(<]?\d+[.)>]$`),
		gap:         regexp.MustCompile(`[,;] *[,;][ ,;]*-?\d`),
		splitDigits: regexp.MustCompile(`\d` + zeroWidth + `+\d`),
	}
})

// parse classifies text, reusing the memory of l.
func (l *line) parse(text []byte) {
	*l = line{number: l.number, values: l.values[:0]}
	clean := l.parseClean(text)
	if !clean {
		l.values = l.values[:0]
		l.parsePasted(normalize(text))
	}
}

// Four digits below 8, each with a space behind it, are the common case, and
// are read as one word. XOR with "0 0 0 0 " leaves their values and nothing else:
//
//	text   '2' ' ' '0' ' ' '1' ' ' '4' ' '
//	bytes  32  20  30  20  31  20  34  20
//	XOR    02  00  00  00  01  00  04  00
const (
	wordBytes = 8
	fourZeros = 0x2030_2030_2030_2030 // "0 0 0 0 ", the first byte lowest
	valueBits = 0x0007_0007_0007_0007 // all that such digits can leave
	oneValue  = 0x0007
	cellBits  = 16 // a digit and its space
)

// parseClean reads a line of nothing but short numbers and spaces.
func (l *line) parseClean(text []byte) bool {
	values := l.values
	for len(text) >= wordBytes {
		word := binary.LittleEndian.Uint64(text) ^ fourZeros
		if word&^valueBits != 0 {
			break
		}
		values = append(values,
			int(word&oneValue),
			int((word>>cellBits)&oneValue),
			int((word>>(2*cellBits))&oneValue),
			int(word>>(3*cellBits)))
		text = text[wordBytes:]
	}
	for i := 0; i < len(text); i++ {
		if text[i] == ' ' {
			continue
		}
		v := 0
		for ; i < len(text) && text[i] != ' '; i++ {
			digit := text[i] - '0' // a byte below '0' wraps round, and exceeds 9 too
			if digit > 9 || v > MaxTile {
				return false
			}
			v = v*10 + int(digit)
		}
		values = append(values, v)
	}
	l.values = values
	if len(values) > 0 {
		l.kind = dataLine
	}
	return true
}

// normalize leaves one kind of space, one kind of invisible character and
// ASCII digits.
func normalize(text []byte) string {
	const ctrlZ = 0x1A // ends a file typed at a Windows console
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), r == ctrlZ:
			return ' '
		case unicode.Is(unicode.Cf, r): // format characters, which are invisible
			return '\u200b'
		case r == '−' || r == '–':
			return '-'
		}
		return r
	}, width.Fold.String(decode(text)))
}

// decode takes bytes that are not UTF-8 for CP949, which Korean Windows saves
// by default, but for a lone Latin-1 no-break space.
func decode(text []byte) string {
	const latinNoBreak = "\xa0"
	s := string(text)
	if utf8.ValidString(s) {
		return s
	}
	if latin := strings.ReplaceAll(s, latinNoBreak, " "); utf8.ValidString(latin) {
		return latin
	}
	if decoded, err := korean.EUCKR.NewDecoder().String(s); err == nil {
		return decoded
	}
	return s
}

func (l *line) parsePasted(s string) {
	const padding = " " + zeroWidth
	s = strings.Trim(s, padding)
	if strings.HasPrefix(s, "//") || strings.HasPrefix(s, "#") {
		l.commented = true
		s = strings.Trim(strings.TrimLeft(s, "/#"), padding)
	}
	if strings.HasPrefix(s, "```") || strings.HasPrefix(s, "~~~") {
		s = strings.Trim(s, "`~")
		if !strings.Contains(s, " ") {
			return // a fence, perhaps with the name of a language
		}
	}
	l.bracketed = strings.HasPrefix(s, "[")
	re := pasted()
	visible := strings.ReplaceAll(s, zeroWidth, "")
	if re.heading.MatchString(visible) {
		l.kind = headingLine
		return
	}
	rest := strings.Trim(visible, `-=_*/,;"|: `)
	if rest == "" || rest == "복사" {
		return // a rule, or the caption of the judge's copy button
	}
	if m := re.label.FindStringSubmatch(visible); m != nil && !re.claim.MatchString(visible) {
		s = m[1] // the numbers behind the label
	}
	l.err = l.parseData(s)
	switch {
	case l.err != nil && !l.hasClaim && re.word.MatchString(visible) && !looksLikeRow(visible):
		l.kind = titleLine
	case l.err != nil:
		l.kind = brokenLine
	case len(l.values) > 0:
		l.kind = dataLine
	case l.hasClaim:
		l.kind = claimLine
	}
}

// parseData reads numbers, then perhaps a comment or a claim.
func (l *line) parseData(s string) (err error) {
	re := pasted()
	if m := re.claim.FindStringSubmatch(s); m != nil {
		l.hasClaim = true
		data, claimed := m[1], m[2]
		answer := cutComment(strings.ReplaceAll(claimed, zeroWidth, ""))
		l.claim, err = strconv.Atoi(strings.TrimRight(answer, ` .,;")]*`))
		if err != nil {
			return i18n.Errorf("%.20q is not an answer (one whole number)", claimed)
		}
		s = strings.TrimRight(data, "(* ")
	}
	s = cutComment(s)
	if re.splitDigits.MatchString(s) {
		l.joined, _ = parseNumbers(strings.ReplaceAll(s, zeroWidth, "")) // what fails here is no second reading
	}
	l.values, err = parseNumbers(strings.ReplaceAll(s, zeroWidth, " "))
	if err == nil && re.gap.MatchString(s) {
		return i18n.Errorf("nothing stands between two separators in %.40q (write 0 if a cell is meant)", s)
	}
	return err
}

func cutComment(s string) string {
	s, _, _ = strings.Cut(s, "//")
	s, _, _ = strings.Cut(s, "#")
	return s
}

func fields(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(` ,;|"[]{}`, r) })
}

func parseNumbers(s string) ([]int, error) {
	var values []int
	for _, field := range fields(s) {
		v, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return nil, i18n.Errorf("%.20q is not a number of a case (whole numbers from 0 to %d)", field, MaxTile)
		}
		values = append(values, int(v))
	}
	return values, nil
}

// looksLikeRow is true of a mistyped row, which must not be skipped as a title: it
// starts with two numbers, or has four.
func looksLikeRow(s string) bool {
	numbers := 0
	for i, field := range fields(s) {
		if strings.Trim(field, "0123456789") != "" {
			continue
		}
		numbers++
		startsWithTwo := numbers == 2 && i == 1
		if startsWithTwo || numbers == 4 {
			return true
		}
	}
	return false
}

package problem

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/width"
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

type patterns struct{ claim, heading, label, word, gap, splitDigits *regexp.Regexp }

// Clean input needs none of these, so they are compiled on first use.
var pasted = sync.OnceValue(func() patterns {
	const (
		marker = `[=-]+>|→|⇒|(?:올바른 *|실제 *)?(?:정답|답)은?|\b(?:the )?(?:correct |right |expected )?(?:answer(?: is)?|ans)`
		// Without a colon, the number after one of these counts the examples.
		output = `(?:예제|예시|예상|기대) *출력|출력|결과|\b(?:(?:sample|example|expected) *)?output|\bexpected|\bresult`
	)
	return patterns{
		claim:       regexp.MustCompile(`(?i)^([^\pL]*?)(?:(?:` + marker + `)[* ]*[:=)]?|(?:` + output + `) *#?\d*[* ]*(?:[:=]|복사))[* ]*(-?\d.*)$`),
		heading:     regexp.MustCompile(`(?i)^[\[(<* ]*(?:` + marker + `|(?:` + output + `) *#?\d*) *(?:복사|copy)?[\])>*:= ]*$`),
		label:       regexp.MustCompile(`^\pL[\pL\d #]*(?::|복사)((?: *\d+[ ,;]+)+\d.*)$`),
		word:        regexp.MustCompile(`\pL\pL|\p{Hangul}|^\pL|^[(<]?\d+[.)>]$`),
		gap:         regexp.MustCompile(`[,;] *[,;][ ,;]*-?\d`),
		splitDigits: regexp.MustCompile(`\d` + zeroWidth + `+\d`),
	}
})

// parse classifies text, reusing the memory of l.
func (l *line) parse(text []byte) {
	*l = line{number: l.number, values: l.values[:0]}
	if !l.parseClean(text) {
		l.values = l.values[:0]
		l.parsePasted(normalize(text))
	}
}

// parseClean reads a line of nothing but short numbers and spaces.
func (l *line) parseClean(text []byte) bool {
	values := l.values
	for len(text) >= 8 {
		// Four digits below 8, each with a space behind it, are the common case.
		w := binary.LittleEndian.Uint64(text) ^ 0x2030203020302030
		if w&0xFFF8FFF8FFF8FFF8 != 0 {
			break
		}
		values, text = append(values, int(w&7), int(w>>16&7), int(w>>32&7), int(w>>48)), text[8:]
	}
	for i := 0; i < len(text); i++ {
		if text[i] == ' ' {
			continue
		}
		v := 0
		for ; i < len(text) && text[i] != ' '; i++ {
			digit := text[i] - '0'
			if digit > 9 || v > MaxTile {
				return false
			}
			v = v*10 + int(digit)
		}
		values = append(values, v)
	}
	if l.values = values; len(values) > 0 {
		l.kind = dataLine
	}
	return true
}

// normalize leaves one kind of space, one kind of invisible character and
// ASCII digits. Bytes that are not UTF-8 are taken for CP949, which Korean
// Windows saves by default, but for a lone Latin-1 no-break space.
func normalize(text []byte) string {
	s := string(text)
	if !utf8.ValidString(s) {
		if latin := strings.ReplaceAll(s, "\xa0", " "); utf8.ValidString(latin) {
			s = latin
		} else if decoded, err := korean.EUCKR.NewDecoder().String(s); err == nil {
			s = decoded
		}
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), r == 0x1A: // Ctrl-Z ends a file typed at a Windows console
			return ' '
		case unicode.Is(unicode.Cf, r):
			return '\u200b'
		case r == '−' || r == '–':
			return '-'
		}
		return r
	}, width.Fold.String(s))
}

func (l *line) parsePasted(s string) {
	const padding = " " + zeroWidth
	s = strings.Trim(s, padding)
	if strings.HasPrefix(s, "//") || strings.HasPrefix(s, "#") {
		l.commented, s = true, strings.Trim(strings.TrimLeft(s, "/#"), padding)
	}
	if strings.HasPrefix(s, "```") || strings.HasPrefix(s, "~~~") {
		if s = strings.Trim(s, "`~"); !strings.Contains(s, " ") {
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
	if rest := strings.Trim(visible, `-=_*/,;"|: `); rest == "" || rest == "복사" { // the caption of the judge's copy button
		return
	}
	if m := re.label.FindStringSubmatch(visible); m != nil && !re.claim.MatchString(visible) {
		s = m[1]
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
		answer := cutComment(strings.ReplaceAll(m[2], zeroWidth, ""))
		if l.claim, err = strconv.Atoi(strings.TrimRight(answer, ` .,;")]*`)); err != nil {
			return fmt.Errorf("%.20q is not an answer (one whole number)", m[2])
		}
		s = strings.TrimRight(m[1], "(* ")
	}
	s = cutComment(s)
	if re.splitDigits.MatchString(s) {
		l.joined, _ = parseNumbers(strings.ReplaceAll(s, zeroWidth, "")) // what fails here is no second reading
	}
	if l.values, err = parseNumbers(strings.ReplaceAll(s, zeroWidth, " ")); err == nil && re.gap.MatchString(s) {
		return fmt.Errorf("nothing stands between two separators in %.40q (write 0 if a cell is meant)", s)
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
			return nil, fmt.Errorf("%.20q is not a number of a case (whole numbers from 0 to %d)", field, MaxTile)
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
		if strings.Trim(field, "0123456789") == "" {
			if numbers++; numbers == 4 || numbers == 2 && i == 1 {
				return true
			}
		}
	}
	return false
}

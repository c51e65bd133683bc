// Package term lays out text for a terminal, and keeps other people's text from
// controlling it.
package term

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/refute/refute/internal/i18n"
)

// A Style is the language to write in, and whether in colour.
type Style struct {
	i18n.Locale
	Color bool
}

// IsTerminal reports whether w is a terminal that understands escape sequences.
func IsTerminal(w io.Writer) bool {
	f, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(f.Fd())) {
		return false
	}
	isDumb := os.Getenv("TERM") == "dumb"
	isOldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" // Windows Terminal sets it
	return !isDumb && !isOldConsole
}

// StyleFor returns the style for writing to w.
func StyleFor(w io.Writer, locale i18n.Locale) Style {
	return Style{Locale: locale, Color: IsTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

// A Color is the parameters of an SGR sequence.
type Color string

// The colours in use.
const (
	Bold   Color = "1"
	Faint  Color = "2"
	Red    Color = "1;31"
	Green  Color = "1;32"
	Yellow Color = "1;33"
	OnRed  Color = "97;41"
	OnBlue Color = "97;44"
)

// Paint colours text if the style has colour.
func (s Style) Paint(c Color, text string) string {
	if !s.Color || c == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// IsControl reports whether a character can move the cursor, change the terminal
// or reorder text.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Line spells out control characters and bytes that are not UTF-8.
func Line(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		isInvalid := r == utf8.RuneError && size == 1
		if IsControl(r) || isInvalid {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

// Block is [Line] for each line of a text.
func Block(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text), "\n")
	for i := range lines {
		lines[i] = Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

// Clip cuts a text to at most the given lines and bytes, and adds "..." if it has cut anything.
func Clip(text string, lines, bytes int) string {
	parts := strings.SplitAfterN(text, "\n", lines+1)
	clipped := strings.Join(parts[:min(len(parts), lines)], "")
	if len(clipped) > bytes {
		clipped = strings.ToValidUTF8(clipped[:bytes], "")
	}
	if len(clipped) < len(text) {
		return clipped + "..."
	}
	return text
}

// Indent puts two spaces before each line, and ends the text with a newline.
func Indent(text string) string {
	text = strings.TrimRight(text, "\n")
	indented := "  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n"
	return strings.ReplaceAll(indented, "\n  \n", "\n\n") // a blank line stays blank
}

var (
	colors = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })
	// Hangul is two columns wide; signs such as × are taken as one in any locale.
	widths = &runewidth.Condition{StrictEmojiNeutral: true}
)

// widthOf is the number of columns that text takes.
func widthOf(text string) int { return widths.StringWidth(colors().ReplaceAllString(text, "")) }

// pad fills text up with spaces.
func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-widthOf(text), 0))
}

// cellGap stands between the cells of a table.
const cellGap = "  "

// Table aligns rows of cells, two spaces apart.
func Table(rows [][]string) string {
	var columns []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(columns) {
				columns = append(columns, 0)
			}
			columns[i] = max(columns[i], widthOf(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += pad(cell, columns[i]) + cellGap
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

// SideBySide sets blocks of lines next to each other, as many to a band as fit.
func SideBySide(blocks ...string) string {
	var bands []string
	for len(blocks) > 0 {
		count := blocksThatFit(blocks)
		bands = append(bands, band(blocks[:count]))
		blocks = blocks[count:]
	}
	return strings.Join(bands, "\n")
}

func linesOf(block string) []string { return strings.Split(strings.TrimRight(block, "\n"), "\n") }

// blocksThatFit counts the blocks, from the first, that go in one band. The first always does.
func blocksThatFit(blocks []string) int {
	const bandWidth, blockGap = 100, 2 * len(cellGap)
	used := 0
	for i, block := range blocks {
		widest := 0
		for _, line := range linesOf(block) {
			widest = max(widest, widthOf(line))
		}
		used += widest + blockGap
		if used > bandWidth && i > 0 {
			return i
		}
	}
	return len(blocks)
}

// band is a table with a column for each block, and twice the usual gap.
func band(blocks []string) string {
	var rows [][]string
	for column, block := range blocks {
		for row, line := range linesOf(block) {
			if row == len(rows) {
				rows = append(rows, make([]string, len(blocks)))
			}
			rows[row][column] = line + cellGap
		}
	}
	return Table(rows)
}

// Command writes arguments so that the user's shell reads them back unchanged.
func Command(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = shellWord(arg)
	}
	return strings.Join(words, " ")
}

func shellWord(arg string) string {
	hasControls := Line(arg) != arg
	switch {
	case arg != "" && !strings.ContainsFunc(arg, needsQuotes):
		return arg
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(Line(arg), `"`, `""`) + `"`
	case hasControls:
		escaped := ""
		for _, b := range []byte(arg) {
			escaped += fmt.Sprintf(`\x%02x`, b)
		}
		return "$'" + escaped + "'"
	default:
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
}

func needsQuotes(r rune) bool {
	const plainSigns = "-_./:=+,@" + string(os.PathSeparator)
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(plainSigns, r)
}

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
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}

// StyleFor returns the style for writing to w.
func StyleFor(w io.Writer, locale i18n.Locale) Style {
	return Style{locale, IsTerminal(w) && os.Getenv("NO_COLOR") == ""}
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
		if IsControl(r) || r == utf8.RuneError && size == 1 {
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

// Clip shortens a text to so many lines and bytes.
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
	return strings.ReplaceAll("  "+strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  ")+"\n", "\n  \n", "\n\n")
}

var (
	colors = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })
	// Hangul is two columns wide; signs such as × are taken as one in any locale.
	widths = &runewidth.Condition{StrictEmojiNeutral: true}
)

// Width is the number of columns that text takes.
func Width(text string) int { return widths.StringWidth(colors().ReplaceAllString(text, "")) }

// Pad fills text up with spaces.
func Pad(text string, width int) string { return text + strings.Repeat(" ", max(width-Width(text), 0)) }

// Table aligns rows of cells, two spaces apart.
func Table(rows [][]string) string {
	var columns []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(columns) {
				columns = append(columns, 0)
			}
			columns[i] = max(columns[i], Width(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += Pad(cell, columns[i]+2)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

// SideBySide sets blocks of lines next to each other, as many to a band as fit in
// 100 columns.
func SideBySide(blocks ...string) string {
	var bands []string
	for len(blocks) > 0 {
		var rows [][]string
		count := 0
		for used := 0; count < len(blocks); count++ {
			lines, widest := strings.Split(strings.TrimRight(blocks[count], "\n"), "\n"), 0
			for _, line := range lines {
				widest = max(widest, Width(line))
			}
			if used += widest + 4; used > 100 && count > 0 {
				break
			}
			for i, line := range lines {
				if i == len(rows) {
					rows = append(rows, make([]string, len(blocks)))
				}
				rows[i][count] = line + "  "
			}
		}
		bands, blocks = append(bands, Table(rows)), blocks[count:]
	}
	return strings.Join(bands, "\n")
}

// Command writes arguments so that the user's shell reads them back unchanged.
func Command(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		special := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=+,@"+string(os.PathSeparator), r)
		}
		switch {
		case arg != "" && !strings.ContainsFunc(arg, special):
			words[i] = arg
		case runtime.GOOS == "windows":
			words[i] = `"` + strings.ReplaceAll(Line(arg), `"`, `""`) + `"`
		case Line(arg) != arg:
			words[i] = "$'"
			for _, b := range []byte(arg) {
				words[i] += fmt.Sprintf(`\x%02x`, b)
			}
			words[i] += "'"
		default:
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

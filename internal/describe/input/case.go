package input

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"strings"
	"sync"
	"unicode"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/plaintext"
	"github.com/refute/refute/problem"
)

// MaxBytes is the size of the largest input, and of the largest output.
const MaxBytes = 64 << 20

// A Case is an input of a described problem. It implements [problem.Case], and never changes.
type Case struct {
	// Description is nil if it was read without one.
	Description *syntax.Description

	// Either of these may be worked out from the other when it is first needed.
	root func() *Table
	text func() string

	size   int
	digits int
	err    error
}

// Root is the tree of a valid case that has a description.
func (c *Case) Root() *Table { return c.root() }

// HasTree reports whether the case is valid and has a description.
func (c *Case) HasTree() bool { return c.root != nil }

// Compact returns the same valid case without its tree, which takes several times the
// room of its text. The tree is read again if it is wanted.
func (c *Case) Compact() *Case {
	compact := *c
	compact.root = sync.OnceValue(func() *Table { return Parse(compact.Description, "case", compact.String()).Root() })
	compact.text = just(c.String())
	return &compact
}

// Size is the largest number of rows in a table of the case, or of characters in a text.
func (c *Case) Size() int { return c.size }

// Digits is the largest number of digits before the point in a number of the case, sizes aside.
func (c *Case) Digits() int { return c.digits }

// Validate returns where the text does not fit its description, as a [*problem.Error].
func (c *Case) Validate() error { return c.err }

// String is the clean form of the case. For an invalid one it is the text with its lines trimmed.
func (c *Case) String() string { return c.text() }

func just[T any](known T) func() T { return func() T { return known } }

// Check returns the case that a tree stands for. It prints the tree and reads the text back, so a case that it
// calls valid is exactly what a program will see, however the tree was made.
func Check(d *syntax.Description, root *Table) *Case {
	text := root.Text()
	r := newReader(d, "case", text)
	r.isLenient = false
	c := r.readWhole()
	c.text = just(text)
	if c.HasTree() && hasSpareBlanks(text) && c.Root().Text() != text {
		c.root, c.err = nil, i18n.Errorf("empty values or spaces make the text stand for another input")
	}
	return c
}

// hasSpareBlanks reports whether a text has two blanks in a row, or starts with one. Only such a text can be
// read back as another tree than the one that was printed.
func hasSpareBlanks(text string) bool {
	before := byte(' ') // so that a blank at the start is spare too
	for _, char := range []byte(text) {
		if areBothBlank := max(int(before), int(char)) <= ' '; areBothBlank {
			return true
		}
		before = char
	}
	return false
}

// Parse reads a text that is one case. Without a description, any text is a case
// that has no tree, and keeps its spaces.
func Parse(d *syntax.Description, name, text string) *Case {
	if d == nil {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		return &Case{text: just(text)}
	}
	c := newReader(d, name, text).readWhole()
	if !c.HasTree() {
		c.text = just(trimLines(text))
	}
	return c
}

// ParseAll reads cases that follow one another, and yields the line on which each
// starts. It ends with the first one that does not fit.
func ParseAll(d *syntax.Description, name, text string) iter.Seq2[*Case, int] {
	return func(yield func(*Case, int) bool) {
		r := newReader(d, name, text)
		for isFirst := true; isFirst || !r.skipBlankLines(); isFirst = false {
			start := r.place
			c := r.read()
			if c.HasTree() && !isFirst && r.place == start {
				c = r.invalid(r.leftOver())
			} else if placed, ok := errors.AsType[*problem.Error](c.err); ok && !isFirst {
				placed.Err = i18n.Errorf("a case is complete before line %d, and what follows is no further case: %w",
					start.line, placed.Err)
			}
			if !yield(c, start.line) || !c.HasTree() {
				return
			}
		}
	}
}

// trimLines removes the blanks at the ends of lines. No more can be cleaned without a tree.
func trimLines(text string) string {
	var clean strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, " \n")) {
		clean.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return clean.String()
}

// ReadRaw reads all of a file in any usual encoding, with LF for each CRLF.
func ReadRaw(name string, src io.Reader) (string, error) {
	var all strings.Builder
	all.Grow(min(sizeOf(src), MaxBytes))
	size, err := io.Copy(&all, io.LimitReader(plaintext.AsUTF8(src), MaxBytes+1))
	if err != nil {
		return "", i18n.Errorf("%s: %w", name, err)
	}
	text := all.String()
	if size > MaxBytes {
		line := strings.Count(text, "\n") + 1
		return "", &problem.Error{File: name, Line: line, Err: i18n.Errorf("the text is longer than %d MiB", MaxBytes>>20)}
	}
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), nil
}

// sizeOf returns the bytes of a file, and 0 if src is something else.
func sizeOf(src io.Reader) int {
	if file, isFile := src.(fs.File); isFile {
		if info, err := file.Stat(); err == nil {
			return int(info.Size())
		}
	}
	return 0
}

// ReadText is [ReadRaw] and [NormalizeSpaces].
func ReadText(name string, src io.Reader) (string, error) {
	text, err := ReadRaw(name, src)
	return NormalizeSpaces(text), err
}

// NormalizeSpaces gives a text LF for each line end, and a plain space for each other blank.
func NormalizeSpaces(text string) string {
	if isPlainASCII(text) {
		return text
	}
	const controlZ = "\x1a" // ends a file typed at a Windows console
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", controlZ, "").Replace(text)
	return strings.Map(func(char rune) rune {
		if char != '\n' && unicode.IsSpace(char) {
			return ' '
		}
		return char
	}, text)
}

func isPlainASCII(text string) bool {
	for _, char := range []byte(text) {
		if (char < ' ' || char > '~') && char != '\n' {
			return false
		}
	}
	return true
}

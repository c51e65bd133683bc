package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A layout is some items and then, perhaps, a block of items that repeats to the end.
type layout struct {
	head, block []item
	repeat      repeat
	cost        int
}

// A repeat is how a block comes again. The zero repeat has no block.
type repeat struct {
	times *count
	// toEnd goes on to the last line, which is lastLine if that is not "".
	toEnd    bool
	lastLine string
}

// An item is one line, or as many as a count says, all of one shape.
type item struct {
	lines *count
	shape shape
}

// A scalar is a token of a line that comes once, and has a fixed number of them. Only
// scalars can be counts. They are numbered in the order in which they are read.

// notACount is the value of a scalar that is no whole number, or is negative or huge.
const notACount = -1

// A count is worked out from one or two scalars, or is a constant.
type count struct {
	form          *form
	first, second int // the numbers of the scalars; the same if the form takes one
	constant      int // if there is no form
}

// A form is a formula that statements use for a count. The rarer it is in statements, the more it costs.
type form struct {
	spelling string // with %[1]s and %[2]s for the names
	of       func(a, b int) int
	cost     int
}

func (f *form) takesTwo() bool { return strings.Contains(f.spelling, "[2]") }

// plainForm is a scalar as it is.
var plainForm = &form{"%[1]s", func(a, _ int) int { return a }, 0}

// largestExponent keeps a power of two from overflowing.
const largestExponent = 30

var forms = []*form{
	plainForm,
	{"%[1]s-1", func(a, _ int) int { return a - 1 }, 4},
	{"%[1]s+1", func(a, _ int) int { return a + 1 }, 9},
	{"2*%[1]s", func(a, _ int) int { return 2 * a }, 9},
	{"%[1]s*%[1]s", func(a, _ int) int { return a * a }, 14},
	{"2*%[1]s-1", func(a, _ int) int { return 2*a - 1 }, 16},
	{"2*%[1]s+1", func(a, _ int) int { return 2*a + 1 }, 16},
	{"2^%[1]s", func(a, _ int) int { return 1 << min(a, largestExponent) }, 16},
	{"%[1]s*%[2]s", func(a, b int) int { return a * b }, 12},
	{"%[1]s+%[2]s", func(a, b int) int { return a + b }, 14},
	{"%[1]s/%[2]s", exactQuotient, 15},
	{"%[2]s/%[1]s", func(a, b int) int { return exactQuotient(b, a) }, 17},
}

func exactQuotient(a, b int) int {
	if b == 0 || a%b != 0 {
		return notACount
	}
	return a / b
}

func (c *count) isConstant() bool { return c.form == nil }

// usesScalars is false of a constant, and of a nil count.
func (c *count) usesScalars() bool { return c != nil && !c.isConstant() }

func (c *count) of(scalars []int) int {
	if c.isConstant() {
		return c.constant
	}
	a, b := scalars[c.first], scalars[c.second]
	if a == notACount || b == notACount {
		return notACount
	}
	return c.form.of(a, b)
}

func (c *count) spell(names []string) string {
	if c.isConstant() {
		return strconv.Itoa(c.constant)
	}
	return fmt.Sprintf(c.form.spelling, names[c.first], names[c.second])
}

// countsOf lists the counts that the latest scalars can make.
func countsOf(scalars int) (counts []*count) {
	const latest = 8
	for _, f := range forms {
		for first := max(scalars-latest, 0); first < scalars; first++ {
			if !f.takesTwo() {
				counts = append(counts, &count{form: f, first: first, second: first})
			} else if first+1 < scalars {
				counts = append(counts, &count{form: f, first: first, second: first + 1})
			}
		}
	}
	return counts
}

func asCount(token string) int {
	const largest = 1 << 26
	if n, err := strconv.Atoi(token); err == nil && 0 <= n && n <= largest {
		return n
	}
	return notACount
}

// A cursor is a place in a sample, and the scalars before it.
type cursor struct {
	lines   []line
	at      int
	scalars []int
}

// startsOf returns a cursor at the first line of each sample.
func startsOf(samples []Sample) (starts []cursor) {
	for _, sample := range samples {
		starts = append(starts, cursor{lines: linesOf(sample.Text)})
	}
	return starts
}

func (c cursor) isAtEnd() bool { return c.at >= len(c.lines) }

// A segment is the lines that an item takes in one place, and the scalars before them.
type segment struct {
	lines   []line
	scalars []int
}

// take returns the lines of an item, and the cursor behind them.
func (c cursor) take(lines *count) (taken segment, behind cursor, ok bool) {
	n := 1
	if lines != nil {
		n = lines.of(c.scalars)
	}
	if mayBeAnEmptyList := lines == nil && c.at == len(c.lines); mayBeAnEmptyList {
		c.at++
		var empty line
		return segment{lines: []line{empty}, scalars: c.scalars}, c, true
	}
	if n < 0 || n > 0 && c.at+n > len(c.lines) {
		return taken, c, false
	}
	if n > 0 {
		taken.lines = c.lines[c.at : c.at+n]
	}
	taken.scalars = c.scalars
	c.at += n
	return taken, c, true
}

// after adds the scalars that an item has brought.
func (c cursor) after(it item, taken segment) cursor {
	if it.hasScalars() {
		c.scalars = slices.Clip(c.scalars)
		for _, token := range taken.lines[0] {
			c.scalars = append(c.scalars, asCount(token))
		}
	}
	return c
}

func (it item) hasScalars() bool { return it.lines == nil && it.shape.kind == fixed }

// items lists those of the head, and then those of the block.
func (l layout) items() []item { return slices.Concat(l.head, l.block) }

func (l layout) itemCount() int { return len(l.head) + len(l.block) }

// match returns the segments of each item of the head and the block, or nil unless the
// layout takes up every sample exactly.
func (l layout) match(samples []cursor) [][]segment {
	m := matcher{segments: make([][]segment, l.itemCount())}
	for _, c := range samples {
		c, ok := m.items(c, l.head, 0)
		if !ok || !m.blocks(c, l) {
			return nil
		}
	}
	for i, it := range l.items() {
		if it.shape.kind == tagged && tagsOf(m.segments[i]) == nil {
			return nil
		}
	}
	// If no sample has a second block, there is no evidence that anything repeats until EOF.
	if goesToEOF := l.repeat.toEnd && l.repeat.lastLine == ""; goesToEOF && m.maxBlocks <= 1 {
		return nil
	}
	return m.segments
}

type matcher struct {
	segments  [][]segment
	maxBlocks int // that any sample has
}

func (m *matcher) items(c cursor, items []item, firstIndex int) (cursor, bool) {
	for i, it := range items {
		taken, behind, ok := c.take(it.lines)
		if !ok || !it.shape.fits(taken) {
			return c, false
		}
		m.segments[firstIndex+i] = append(m.segments[firstIndex+i], taken)
		c = behind.after(it, taken)
	}
	return c, true
}

func (m *matcher) blocks(c cursor, l layout) bool {
	if l.repeat.lastLine != "" {
		c.lines = c.lines[:len(c.lines)-1]
	}
	times := 0
	if l.repeat.times != nil {
		times = l.repeat.times.of(c.scalars)
	}
	for done := 0; done < times || l.repeat.toEnd && !c.isAtEnd(); done++ {
		behind, ok := m.items(c, l.block, len(l.head))
		if !ok || behind.at == c.at {
			return false
		}
		c.at = behind.at // the scalars of one block are not those of the next
		m.maxBlocks = max(m.maxBlocks, done+1)
	}
	return times != notACount && c.isAtEnd()
}

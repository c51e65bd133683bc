package input

import (
	"unicode/utf8"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A Location addresses a value in an input, or one character of that value.
type Location struct {
	Row Row
	Var *syntax.Var
	// Char counts from 0, or is WholeValue.
	Char int
}

// WholeValue is the Char of a location that addresses all of a value.
const WholeValue = -1

// Cell points to the whole value, even if the location is one character of it.
func (l Location) Cell() *value.Value { return l.Row.Cell(l.Var) }

// length and split take constant time if each character is one byte, as in nearly every grid.
func (l Location) length() int {
	if l.Var.Field.IsASCII() {
		return len(l.Cell().String())
	}
	return Length(*l.Cell())
}

// split returns the character, and the texts before and after it.
func (l Location) split() (before, char, after string) {
	text := l.Cell().String()
	if l.Var.Field.IsASCII() {
		return text[:l.Char], text[l.Char : l.Char+1], text[l.Char+1:]
	}
	chars := []rune(text)
	return string(chars[:l.Char]), string(chars[l.Char]), string(chars[l.Char+1:])
}

// Get returns the value or the character.
func (l Location) Get() value.Value {
	if l.Char == WholeValue {
		return *l.Cell()
	}
	_, char, _ := l.split()
	return value.Text(char)
}

// Set changes the value or the character.
func (l Location) Set(v value.Value) {
	if l.Char == WholeValue {
		*l.Cell() = v
		return
	}
	before, _, after := l.split()
	*l.Cell() = value.Text(before + v.String() + after)
}

// Length returns the number of characters in a value.
func Length(v value.Value) int { return utf8.RuneCountInString(v.String()) }

// ByCharacter reports whether a value that is looked for in a field stands for a
// character of its texts, and not for a whole one.
func ByCharacter(f *syntax.Field, target value.Value) bool { return f.IsText() && Length(target) == 1 }

// A Grid is the values of a field, line by line. It is a copy: characters in
// particular are quicker to change here than in their texts.
type Grid struct {
	Lines [][]value.Value

	v           *syntax.Var
	rows        [][]Row // where each line is from
	byCharacter bool
}

// NewGrid gathers the values of a name in some rows. Each text is a line of the
// grid if byCharacter is set, and otherwise each table is.
func NewGrid(v *syntax.Var, rows []Row, byCharacter bool) *Grid {
	g := &Grid{v: v, byCharacter: byCharacter}
	characters := map[rune]value.Value{}
	for i, row := range rows {
		if startsLine := byCharacter || i == 0 || row.Table != rows[i-1].Table; startsLine {
			g.Lines, g.rows = append(g.Lines, nil), append(g.rows, nil)
		}
		last := len(g.Lines) - 1
		g.rows[last] = append(g.rows[last], row)
		if !byCharacter {
			g.Lines[last] = append(g.Lines[last], *row.Cell(v))
			continue
		}
		for _, char := range row.Cell(v).String() {
			if _, known := characters[char]; !known {
				characters[char] = value.Text(string(char))
			}
			g.Lines[last] = append(g.Lines[last], characters[char])
		}
	}
	return g
}

// LocationOf returns the location that a cell of the grid is a copy of.
func (g *Grid) LocationOf(line, column int) Location {
	if g.byCharacter {
		return Location{Row: g.rows[line][0], Var: g.v, Char: column}
	}
	return Location{Row: g.rows[line][column], Var: g.v, Char: WholeValue}
}

// IsBorder reports whether a cell is on the edge of the grid. If the description has only one line of values,
// its border is the two ends of that line.
func (g *Grid) IsBorder(line, column int) bool {
	f := g.v.Field
	hasLines := f.Grid != nil && (g.byCharacter || f.Grid != f.Owner)
	return column == 0 || column == len(g.Lines[line])-1 || hasLines && (line == 0 || line == len(g.Lines)-1)
}

// WriteBack copies the grid's values back into their rows.
func (g *Grid) WriteBack() {
	for i, line := range g.Lines {
		if !g.byCharacter {
			for column, v := range line {
				*g.rows[i][column].Cell(g.v) = v
			}
			continue
		}
		var text []byte
		for _, char := range line {
			text = char.Append(text)
		}
		*g.rows[i][0].Cell(g.v) = value.Text(string(text))
	}
}

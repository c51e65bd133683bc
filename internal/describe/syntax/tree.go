// Package syntax parses descriptions: a line of text for each line of an input.
// docs/descriptions.md is the language.
package syntax

import (
	"slices"
	"time"
	"unicode"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A Description says what a valid input is, and how outputs are judged.
type Description struct {
	// Name is what errors call it.
	Name string
	// Root is the whole input, as a repeat that happens once.
	Root *Repeat
	// Repeats and Fields list all there are, by their IDs.
	Repeats []*Repeat
	Fields  []*Field
	Boxes   []*Box

	Promises  []string
	Output    Output
	TimeLimit time.Duration
	MemoryMB  int
	// Warnings are about spellings that are valid, but seldom what is meant.
	Warnings []*Error
}

// HasTestCases reports whether an input is nothing but test cases that share no state, and perhaps their number.
func (d *Description) HasTestCases() bool {
	root := d.Root
	if len(root.Inner) != 1 || len(root.Vars) > 1 || root.Boxes != nil {
		return false
	}
	return root.Inner[0].Kind == Times || root.Inner[0].Kind == Until
}

// Output says how two outputs are compared. The zero Output wants equal tokens.
type Output struct {
	Tolerance float64 // absolute or relative, if IsFloat
	IsFloat   bool
	NoCase    bool
	Any       bool // only a checker can tell
}

// A Place is a line and a column of a description, counted from 1.
type Place struct{ Line, Column int }

// An Error is a mistake in a description, or a warning about it.
type Error struct {
	Name string
	Place
	Reason i18n.Message
}

func (e *Error) Error() string { return e.Translatable().String() }

// Translatable implements [i18n.Translatable].
func (e *Error) Translatable() i18n.Message {
	return i18n.M("%s:%d:%d: %v", e.Name, e.Line, e.Column, e.Reason)
}

// An Item is a [*Field], a [*Repeat], a [*Condition], a [Literal], a [Take] or an [EndOfLine].
type Item interface{ isItem() }

// A Literal is a token, or several, that the input must have.
type Literal struct{ Text string }

// EndOfLine ends a line of the input.
type EndOfLine struct{}

func (*Field) isItem()     {}
func (*Repeat) isItem()    {}
func (*Condition) isItem() {}
func (Literal) isItem()    {}
func (Take) isItem()       {}
func (EndOfLine) isItem()  {}

// A RepeatKind is how a repeat is spelled.
type RepeatKind int

// The kinds of repeat.
const (
	Once  RepeatKind = iota // the whole input
	Times                   // t times: ...
	Until                   // until EOF: ...
	Lines                   // n lines: ...
	Group                   // n of (...)
	Array                   // a[n] in ...
)

// A Repeat is items that come several times. Each time is a row, and an array is a
// repeat whose rows have one field.
type Repeat struct {
	Place
	ID     int
	Kind   RepeatKind
	Parent *Repeat
	// Slot is its index in its parent's Inner.
	Slot int
	// Count is the number of rows, and nil for Once and Until. An array whose length
	// is not in the input has from Count to MaxCount rows.
	Count, MaxCount *Expr
	// LastLine ends an Until; without one, the input's end does.
	LastLine string
	// EndWord, if not "", follows an array whose length is not in the input. Without one, the line's end does.
	EndWord string
	// Bodies are the forms that a row may take. BodyPlaces has where each starts, for Lines.
	Bodies     [][]Item
	BodyPlaces []Place

	// Vars and Inner are what its rows hold.
	Vars  []*Var
	Inner []*Repeat
	// Covered are the fields with a trait, such as distinct, that holds across all of its rows.
	Covered []*Field
	// Boxes start empty in each of its rows.
	Boxes []*Box
	// FillsBoxes and ReadsBoxes say whether anything in its rows puts a value into a box, or depends on one.
	FillsBoxes, ReadsBoxes bool
}

// IsFree reports whether the number of rows is free: no count in the input gives it.
func (r *Repeat) IsFree() bool { return r.Kind == Until || r.MaxCount != nil }

// IsWithinALine reports whether all the rows stand on one line of the input.
func (r *Repeat) IsWithinALine() bool { return r.Kind == Array || r.Kind == Group }

// PathFrom lists the repeats that lead from outer down to r, with r and without outer, which may be nil.
func (r *Repeat) PathFrom(outer *Repeat) []*Repeat {
	if r == outer {
		return nil
	}
	return append(r.Parent.PathFrom(outer), r)
}

// A Field is one or more names that take their values from one domain.
type Field struct {
	Place
	ID    int
	Owner *Repeat
	Vars  []*Var
	// Relation is Less, AtMost or Unequal between two names, or else "".
	Relation Op
	// Choices are its domain. If it draws from a box, they only show what kind of value that holds.
	Choices []Choice
	Traits

	// Scope is the repeat across which its values are distinct, sorted or a graph.
	Scope *Repeat
	// Grid is the repeat across which Border, Once and Symmetric hold: the outermost one on the field's line of the
	// description. If that line has none, Grid is the Owner for a number, and nil for a text, whose own
	// characters are then the grid.
	Grid *Repeat
	// TakesLine is set if a value can hold a space, and so takes the rest of its line.
	TakesLine bool
	// Varies is set if the domain can differ between the rows of its owner.
	Varies bool

	chars   []rune
	isASCII bool
}

func (f *Field) setChoices(choices []Choice) {
	f.Choices, f.chars = choices, charsOf(choices)
	f.TakesLine = slices.Contains(f.chars, ' ')
	f.isASCII = !slices.ContainsFunc(f.chars, func(char rune) bool { return char > unicode.MaxASCII })
}

// IsASCII reports whether each character of the field's texts is one byte.
func (f *Field) IsASCII() bool { return f.isASCII }

// Chars lists the characters that the field's texts can have, the simplest first.
func (f *Field) Chars() []rune { return f.chars }

// IsText reports whether no choice of the field is a number.
func (f *Field) IsText() bool {
	return !slices.ContainsFunc(f.Choices, Choice.isNumbers)
}

// Traits are the further rules for a field's values, written after its domain.
type Traits struct {
	Distinct, Sorted, Balanced   bool // increasing is both distinct and sorted
	Tree, Simple, Connected, DAG bool
	Convex, Polygon              bool // a convex polygon is both
	Symmetric                    bool

	// From, if not nil, is the box that has each value. IsTaken says that it is then removed.
	From    *Box
	IsTaken bool
	// NotIn are the boxes that lack each value.
	NotIn []*Box

	Not    []*Expr
	Step   *Expr
	Border *value.Value
	Once   []value.Value
}

// StandsAlone reports whether the field's names have one value in each test case, as n has, and not a list.
func (f *Field) StandsAlone() bool { return f.Owner.Kind == Once || f.Owner.Kind == Times }

// IsGraph reports whether the values are the edges of a graph.
func (t *Traits) IsGraph() bool { return t.Tree || t.Simple || t.Connected || t.DAG }

// IsGrid reports whether a trait is about the places of the values in their lines.
func (t *Traits) IsGrid() bool { return t.Border != nil || t.Once != nil || t.Symmetric }

// ReadsBoxes reports whether a value depends on what a box holds.
func (t *Traits) ReadsBoxes() bool { return t.From != nil || t.NotIn != nil }

// ForbidsDuplicates reports whether no two rows may have the same values.
func (t *Traits) ForbidsDuplicates() bool { return t.Distinct || t.Simple }

// A Var is a name that the description declares.
type Var struct {
	Name  string
	Field *Field
	// Column is its index in its owner's Vars.
	Column int
	// IsSize is set if the name decides how large the input is: a count or a length uses it, or it bounds
	// another size or the vertices of a graph. IsExponent is set if it is used there as an exponent.
	IsSize, IsExponent bool
	// IsUsed is set if any domain or count mentions it.
	IsUsed bool
	// Into are the boxes that each of its values is put into.
	Into []*Box
}

// A Choice is the numbers from Low to High, or the texts that match a Pattern.
type Choice struct {
	Low, High *Expr
	Pattern   []*Piece
}

func (c Choice) isNumbers() bool { return c.Pattern == nil }

// A Piece of a pattern is a Class, a Text or a Group that comes from MinCount to MaxCount times.
type Piece struct {
	Class *Class
	Text  string
	Group []Choice

	MinCount, MaxCount *Expr
}

// A Class is a set of characters.
type Class struct {
	// Chars are in the order in which they were written. The first is the simplest.
	Chars []rune
	// Ranges are those that were written with a dash, such as a-z.
	Ranges [][]rune
	// LeastBytes is the length of the shortest of them in UTF-8.
	LeastBytes int

	ascii [128]bool
	other map[rune]bool
}

// Has reports whether a character is in the class.
func (c *Class) Has(char rune) bool {
	if int(char) < len(c.ascii) {
		return c.ascii[char]
	}
	return c.other[char]
}

func (c *Class) add(char rune) {
	if isUnreadable(char) {
		char = ' '
	}
	switch {
	case c.Has(char):
		return
	case int(char) < len(c.ascii):
		c.ascii[char] = true
	default:
		c.other[char] = true
	}
	if bytes := len(string(char)); c.Chars == nil || bytes < c.LeastBytes {
		c.LeastBytes = bytes
	}
	c.Chars = append(c.Chars, char)
}

// A Condition holds if any of its comparisons does.
type Condition struct {
	Place
	Text  string
	AnyOf []*Expr
	Vars  []*Var // that it mentions
	// List is not nil if it mentions a list; it must then hold for each value.
	List *List
}

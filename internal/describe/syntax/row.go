package syntax

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// row parses one line of the input, and the conditions on it.
func (p *parser) row() []Item {
	items := append(p.fields(), EndOfLine{})
	if p.acceptWord("where") {
		items = append(items, p.conditions()...)
	}
	return items
}

func (p *parser) fields() (items []Item) {
	for {
		item := p.field()
		items = append(items, item)
		place := p.place()
		if !p.accept(",") {
			return items
		}
		p.endAtNextWord(item)
		if takesLine(item) && !p.seesTake() {
			p.fail(place, i18n.M("nothing can follow on this line: a text with spaces takes all of it, "+
				"and so does an array of no given length, unless a fixed word follows it"))
		}
	}
}

// endAtNextWord lets a literal that comes next end an array of no given length. No value of the array can be that word.
func (p *parser) endAtNextWord(item Item) {
	array, isRepeat := item.(*Repeat)
	if !isRepeat || !array.IsFree() || !p.sees(`"`) && !p.seesNumber() {
		return
	}
	defer func(start int) { p.at = start }(p.at)
	literal, isLiteral := p.field().(Literal)
	if isLiteral {
		array.EndWord, _, _ = strings.Cut(literal.Text, " ")
		f := array.Vars[0].Field
		f.Not = append(f.Not, constant(value.Text(array.EndWord)))
	}
}

func (p *parser) seesTake() bool {
	defer func(start int) { p.at = start }(p.at)
	if p.seesFieldWithIn() || !p.acceptWord("take") || p.peekWord() == "" {
		return false
	}
	isName := p.acceptWord("from") && p.peekWord() != "" // as in: take from box
	return !isName
}

// takesLine reports whether only the end of the line tells where an item ends.
func takesLine(item Item) bool {
	switch item := item.(type) {
	case *Field:
		return item.TakesLine
	case *Repeat:
		return item.IsFree() && item.EndWord == ""
	}
	return false
}

func (p *parser) field() Item {
	switch {
	case p.repeatAhead() == Group:
		return p.group()
	case p.repeatAhead() != Once:
		p.fail(p.place(), i18n.M("a repeat of lines cannot stand inside a line (write times: and indent its lines)"))
	case p.sees(`"`):
		return p.literal()
	case p.seesNumber():
		return Literal{Text: p.signedNumber().String()}
	case p.seesTake():
		p.accept("take")
		return Take{Place: p.place(), Box: p.boxToRead()}
	}
	lastWord := "in" // which follows the names
	if !p.seesFieldWithIn() {
		lastWord = "from"
	}
	place, name := p.place(), p.newName()
	if p.accept("[") {
		return p.array(place, name)
	}
	names, relation := []string{name}, p.relation()
	if relation != "" {
		names = append(names, p.newName())
	} else {
		for p.peekWord() != "" && p.peekWord() != lastWord {
			names = append(names, p.newName())
		}
	}
	f := p.namesIn(place, names)
	f.Relation = relation
	return f
}

func (p *parser) literal() Literal {
	place := p.place()
	text := strings.Join(strings.Fields(p.quoted()), " ")
	if text == "" {
		p.fail(place, i18n.M("this text is empty (an empty line of the input is written: blank)"))
	}
	return Literal{Text: text}
}

// relation parses the sign between two names, as in l<=r. It returns "" if there is none.
func (p *parser) relation() Op { return p.acceptOp(AtMost, Less, Unequal) }

var reserved = append([]string{"in", "or", "of", "lines", "times", "until"}, itemKeywords...)

func (p *parser) newName() string {
	name := p.peekWord()
	if name == "" || slices.Contains(reserved, name) {
		p.unexpected(i18n.M(`a name, as in: n in 1..100; or a number or a "text" that the input must have`))
	}
	p.accept(name)
	return name
}

// group parses n of (fields).
func (p *parser) group() *Repeat {
	place, count := p.place(), p.count()
	p.expect("of", i18n.Verbatim("of"))
	p.expect("(", i18n.M(`"(" and the fields that repeat`))
	r := p.begin(Group, place)
	r.Count = count
	r.Bodies = [][]Item{p.fields()}
	if slices.ContainsFunc(r.Bodies[0], takesLine) {
		p.fail(place, i18n.M("what repeats within a line cannot take all of the line"))
	}
	p.expect(")", i18n.M(`a comma or ")"`))
	p.end()
	return r
}

// array parses what follows the bracket in a[n] in ...
func (p *parser) array(place Place, name string) *Repeat {
	isSubscript := p.sees("i]") && p.lookUp("i") == nil // as statements write a[i]
	if isSubscript {
		advice := i18n.M("the brackets hold the length: for n values write %[1]s[n], "+
			"and for one a line, n lines: %[1]s in ...", name)
		if p.current().Kind == Once {
			p.fail(place, i18n.M("found %s[i]; %v", name, advice))
		} else if p.current().Kind == Times {
			p.warn(place, i18n.M("%s[i] has one value the first time, two the next, and so on; %v", name, advice))
		}
	}
	count := p.count()
	var maxCount *Expr
	if p.accept("..") {
		maxCount = p.count()
		if maxCount.Op != Constant {
			p.warn(place, i18n.M("the length of %[1]s can be anything in this range; for exactly n values write %[1]s[n]", name))
		}
	}
	p.expectSign("]")
	if p.sees("[") {
		p.fail(place, i18n.M("an array has one length; write a grid as: n lines: %s[m] in ...", name))
	}
	r := p.begin(Array, place)
	r.Count, r.MaxCount = count, maxCount
	f := p.namesIn(place, []string{name})
	if f.TakesLine {
		p.fail(place, i18n.M("the values of an array cannot hold spaces (write: n lines: %s in ...)", name))
	}
	r.Bodies = [][]Item{{f}}
	p.end()
	return r
}

// namesIn parses a field from its "in" or its "from" on, and then declares its names.
func (p *parser) namesIn(place Place, names []string) *Field {
	f := &Field{Place: place, ID: len(p.description.Fields), Owner: p.current(), Grid: p.grid}
	p.description.Fields = append(p.description.Fields, f)
	switch {
	case p.acceptWord("in"):
		f.setChoices(p.domain(names[0]))
	case p.acceptWord("from"):
		p.drawFrom(f)
	default:
		p.unexpected(i18n.M("in, and then the values, as in: n m in 1..100"))
	}
	if f.TakesLine && len(names) > 1 {
		p.fail(place, i18n.M("a text with spaces takes all of its line, so it has one name"))
	}
	into := p.traits(f, len(names))
	p.checkSteps(f)
	f.Varies = f.dependsOnItsRow()
	if f.IsGraph() && f.Varies {
		p.fail(place, i18n.M("the vertices of a graph must be the same in every row"))
	} else if f.Polygon && f.Varies {
		p.fail(place, i18n.M("the range of a polygon's corners must be the same in every row"))
	}
	for _, name := range names {
		p.declare(f, name)
	}
	for _, b := range into {
		for _, v := range f.Vars {
			b.fillFrom(v)
		}
	}
	return f
}

// dependsOnItsRow reports whether the field mentions its row's position, the size of a box, or a name
// that is read in its row or below it.
func (f *Field) dependsOnItsRow() (depends bool) {
	f.visit(func(e *Expr) {
		isItsPosition := e.Repeat == f.Owner
		isNameInItsRow := e.Op == Name && slices.Contains(e.Var.Field.Owner.PathFrom(nil), f.Owner)
		depends = depends || isItsPosition || isNameInItsRow || e.Op == BoxSize
	})
	return depends
}

// declare adds a name. It may shadow the name of a list, but not that of a single value.
func (p *parser) declare(f *Field, name string) {
	if earlier := p.lookUp(name); earlier != nil && slices.Contains(p.open, earlier.Field.Owner) {
		p.fail(f.Place,
			i18n.M("%s is the name of a value already, on line %d (give this one another)", name, earlier.Field.Line))
	}
	v := &Var{Name: name, Field: f, Column: len(f.Owner.Vars)}
	f.Owner.Vars = append(f.Owner.Vars, v)
	f.Vars = append(f.Vars, v)
	p.vars = append(p.vars, v)
}

func (p *parser) lookUp(name string) *Var {
	for _, v := range slices.Backward(p.vars) {
		if v.Name == name {
			return v
		}
	}
	return nil
}

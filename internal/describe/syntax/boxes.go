package syntax

import (
	"regexp"
	"slices"

	"github.com/refute/refute/internal/i18n"
)

// A Box is a bag of values that changes as an input goes on, as the set of a problem with queries
// does. A list that is drawn from has a box too, into which its values go as they are read.
type Box struct {
	ID   int
	Name string

	sources []*Field // whose values go into it
	drawers []*Field // which draw from it
	// scope is the repeat in each of whose rows it starts empty. That of a named box is known only
	// at the end: enclosing has the repeats round all its mentions so far, the outermost first.
	scope     *Repeat
	enclosing []*Repeat
	// ifNeverFilled is the error if its name turns out to be a mistake.
	ifNeverFilled *Error
}

// A Take removes any one value from a box. Nothing in the input stands for it.
type Take struct {
	Place
	Box *Box
}

// seesUnknownName reports whether a name comes next that can only be a box's.
func (p *parser) seesUnknownName() bool {
	word := p.peekWord()
	isPosition := word == "i" && p.current().Kind != Once
	isCall := startsCall.MatchString(p.rest())
	return word != "" && !slices.Contains(reserved, word) && p.lookUp(word) == nil && !isPosition && !isCall
}

var startsCall = regexp.MustCompile(`^\pL+\(`)

// seesFieldWithIn reports whether the words that come next lead up to "in". They are then all
// names, even "from" and "take".
func (p *parser) seesFieldWithIn() bool {
	defer func(start int) { p.at = start }(p.at)
	for word := p.peekWord(); word != "" && !slices.Contains(reserved, word); word = p.peekWord() {
		p.accept(word)
	}
	return p.peekWord() == "in"
}

// box parses the name of a box or of a list. A box may be named before anything goes into it.
func (p *parser) box() *Box {
	place, name := p.place(), p.peekWord()
	if name == "" || slices.Contains(reserved, name) {
		p.unexpected(i18n.M("the name of a box or of a list"))
	}
	p.accept(name)
	if v := p.lookUp(name); v != nil {
		return p.boxOfList(place, v)
	}
	b := p.boxes[name]
	if b == nil {
		b = p.newBox(name)
		b.enclosing, b.ifNeverFilled = slices.Clone(p.open), &Error{p.name, place, p.unknownName(name)}
		p.boxes[name] = b
	}
	b.enclosing = slices.DeleteFunc(b.enclosing, func(r *Repeat) bool { return !slices.Contains(p.open, r) })
	return b
}

func (p *parser) newBox(name string) *Box {
	b := &Box{ID: len(p.description.Boxes), Name: name}
	p.description.Boxes = append(p.description.Boxes, b)
	return b
}

func (p *parser) boxOfList(place Place, list *Var) *Box {
	ended := p.endedRepeatsOf(list)
	if ended == nil {
		p.fail(place, i18n.M("%s is a single value here (allowed: the name of a box or of a list)", list.Name))
	}
	scope := ended[0].Parent
	if i := slices.IndexFunc(list.Into, func(b *Box) bool { return b.scope == scope }); i >= 0 {
		return list.Into[i]
	}
	b := p.newBox(list.Name)
	b.scope = scope
	b.fillFrom(list)
	return b
}

func (b *Box) fillFrom(v *Var) {
	v.Into, b.sources = append(v.Into, b), append(b.sources, v.Field)
	for r := v.Field.Owner; r != nil; r = r.Parent {
		r.FillsBoxes = true
	}
}

// boxToRead is [parser.box] for an item that depends on what the box holds.
func (p *parser) boxToRead() *Box {
	for _, r := range p.open {
		r.ReadsBoxes = true
	}
	return p.box()
}

// drawFrom parses what follows "from".
func (p *parser) drawFrom(f *Field) {
	f.From = p.boxToRead()
	f.From.drawers = append(f.From.drawers, f)
	f.takeKindOf(f.From)
}

// takeKindOf gives a field the kinds of value that go into a box, as far as those are known.
func (f *Field) takeKindOf(b *Box) {
	const maxChoices = 64 // boxes that fill one another would double them each time
	var choices []Choice
	for _, source := range b.sources {
		if source != f {
			choices = append(choices, source.Choices...)
		}
	}
	f.setChoices(choices[:min(len(choices), maxChoices)])
}

// finishBoxes gives each named box its scope: a test case, which is a row of the outermost
// times or until that has all its mentions, or else the whole input.
func (p *parser) finishBoxes() {
	for _, b := range p.description.Boxes {
		if b.sources == nil {
			panic(b.ifNeverFilled)
		}
		if b.scope == nil {
			isBlock := func(r *Repeat) bool { return r.Kind == Times || r.Kind == Until }
			b.scope = b.enclosing[max(slices.IndexFunc(b.enclosing, isBlock), 0)]
		}
		b.scope.Boxes = append(b.scope.Boxes, b)
		for _, f := range b.drawers {
			f.takeKindOf(b)
		}
	}
}

package syntax

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// single parses an expression that must be one value, and not a list.
func (p *parser) single() *Expr {
	e := p.sum()
	if e.List != nil {
		name := e.List.Name.Var.Name
		p.fail(e.Place,
			i18n.M("%[1]s is a list here, as its repeat has ended (allowed: %[1]s[1], len, sum, min or max of it)", name))
	}
	return e
}

// count parses a number of rows or characters, or another number that is not negative.
func (p *parser) count() *Expr {
	e := p.single()
	if e.Op == Constant && (!e.Value.IsNumber() || e.Value.Sign() < 0) {
		p.fail(e.Place, i18n.M("found %.20s (allowed here: a number of 0 or more)", e.Value))
	}
	return e
}

func (p *parser) sum() *Expr { return p.chain(p.product, Add, Subtract) }

func (p *parser) product() *Expr { return p.chain(p.signed, Multiply, Divide, Remainder) }

// chain parses operands with any of the operators between them, from the left.
func (p *parser) chain(operand func() *Expr, operators ...Op) *Expr {
	e := operand()
	for {
		before := p.at
		op := p.acceptOp(operators...)
		if op == "" {
			p.at = before
			return e
		}
		e = p.combine(op, e, operand())
	}
}

// acceptOp goes past the first of the operators that comes next, and returns it or "".
// So <= must be listed before <.
func (p *parser) acceptOp(operators ...Op) Op {
	for _, op := range operators {
		if p.accept(string(op)) {
			return op
		}
	}
	return ""
}

func (p *parser) signed() *Expr {
	place := p.place()
	if p.accept("-") {
		defer p.nest()()
		zero := &Expr{Place: place, Op: Constant}
		return p.combine(Subtract, zero, p.signed())
	}
	base := p.operand()
	if !p.accept("^") {
		return base
	}
	defer p.nest()()
	return p.combine(Power, base, p.signed())
}

// combine joins two operands by an operator. Two constants are folded into one.
func (p *parser) combine(op Op, a, b *Expr) *Expr {
	if a.Op != Constant || b.Op != Constant {
		return &Expr{Place: a.Place, Op: op, Args: []*Expr{a, b}, List: p.sharedList(a.List, b.List)}
	}
	result, err := Calculate(op, a.Value, b.Value)
	if err != nil {
		p.fail(a.Place, i18n.MessageOf(err))
	}
	return &Expr{Place: a.Place, Op: Constant, Value: result}
}

// sharedList returns the list that an operation on two lists has a value for each row of. That is the deeper
// one, which must lie in the repeats of the other. Either may be nil.
func (p *parser) sharedList(a, b *List) *List {
	deep, shallow := a, b
	if a == nil || b != nil && len(b.Repeats) > len(a.Repeats) {
		deep, shallow = b, a
	}
	if shallow != nil && !slices.Equal(deep.Repeats[:len(shallow.Repeats)], shallow.Repeats) {
		p.fail(shallow.Name.Place, i18n.M("%s and %s are lists from different repeats, so their values do not pair up",
			deep.Name.Var.Name, shallow.Name.Var.Name))
	}
	return deep
}

func (p *parser) operand() *Expr {
	place := p.place()
	word := p.peekWord()
	switch {
	case p.seesDigit():
		number := p.number()
		if isNameChar(p.peek()) {
			p.fail(place, i18n.M("write a product with a star, as in: %.20s*%s", number, p.peekWord()))
		}
		return &Expr{Place: place, Op: Constant, Value: number}
	case p.sees(`"`):
		return &Expr{Place: place, Op: Constant, Value: value.Text(p.quoted())}
	case p.accept("("):
		defer p.nest()()
		e := p.sum()
		p.expect(")", i18n.M(`an operator or ")"`))
		return e
	case word == "" || slices.Contains(reserved, word):
		p.unexpected(i18n.M("a number, an earlier name, or a function of them"))
	}
	p.accept(word)
	if p.peek() == '(' {
		return p.call(place, Op(word))
	}
	return p.reference(place, word)
}

// reference parses the indexes of a name that has just been read.
func (p *parser) reference(place Place, name string) *Expr {
	v := p.lookUp(name)
	if v == nil && name == "i" && p.current().Kind != Once {
		return &Expr{Place: place, Op: Position, Repeat: p.current()}
	} else if v == nil {
		p.fail(place, p.unknownName(name))
	}
	e := &Expr{Place: place, Op: Name, Var: v, Path: p.endedRepeatsOf(v)}
	maxIndexes := len(e.Path)
	if v.Field.IsText() {
		maxIndexes++
	}
	for p.peek() == '[' {
		if len(e.Args) == maxIndexes {
			p.fail(p.place(), i18n.M("%s takes %d indexes here (inside its repeat a name is one value)", name, maxIndexes))
		}
		e.Args = append(e.Args, p.index())
	}
	if len(e.Args) < len(e.Path) {
		e.List = &List{Name: e, Repeats: e.Path[len(e.Args):]}
	}
	return e
}

// endedRepeatsOf lists the repeats round a name that have ended. If there are any, the name is a list here.
func (p *parser) endedRepeatsOf(v *Var) []*Repeat {
	path := slices.DeleteFunc(v.Field.Owner.PathFrom(nil), func(r *Repeat) bool { return slices.Contains(p.open, r) })
	if len(path) == 0 {
		return nil
	}
	return path
}

func (p *parser) unknownName(name string) i18n.Message {
	if p.boxes[name] != nil && p.boxes[name].sources != nil {
		return i18n.M("%[1]s is a box (allowed: len(%[1]s), not %[1]s, or a field such as: x from %[1]s)", name)
	}
	return i18n.M("%.20s is not the name of an earlier value (%s)", name, p.knownNames())
}

func (p *parser) index() *Expr {
	defer p.nest()()
	p.next()
	index := p.single()
	if index.Op == Constant && index.Value.Less(value.Int(1)) {
		p.fail(index.Place, i18n.M("the index is %.20s, but indexes count from 1", index.Value))
	}
	p.expectSign("]")
	return index
}

func (p *parser) knownNames() i18n.Message {
	const maxShown = 12
	var names []string
	for _, v := range p.vars[max(len(p.vars)-maxShown, 0):] {
		names = append(names, v.Name)
	}
	if names == nil {
		return i18n.M("there is none yet")
	}
	return i18n.M("there are: %s", strings.Join(names, ", "))
}

func (p *parser) call(place Place, function Op) *Expr {
	if !slices.Contains([]Op{Len, Sum, Count, Min, Max, Abs, GCD, Prime}, function) {
		p.fail(place, i18n.M("%.20s is no function (there are: len, sum, count, min, max, abs, gcd, prime)", function))
	}
	defer p.nest()()
	p.next()
	if function == Len && p.seesUnknownName() {
		e := &Expr{Place: place, Op: BoxSize, Box: p.boxToRead()}
		p.expectSign(")")
		return e
	}
	first := p.sum()
	e := &Expr{Place: place, Op: function, Args: []*Expr{first}}
	switch {
	case function == Count && p.accept(","):
		e.Args = append(e.Args, p.counted(first))
		if p.accept("..") {
			e.Args = append(e.Args, p.single())
		}
	case (function == Min || function == Max || function == GCD) && p.sees(","):
		e.List = first.List
		for p.accept(",") {
			next := p.sum()
			e.Args = append(e.Args, next)
			e.List = p.sharedList(e.List, next.List)
		}
	case function == Abs || function == Prime:
		e.List = first.List
	case function == Len:
		e.List = p.listOfLengths(first)
	}
	p.expectSign(")")
	return e
}

// counted parses what count looks for. If it looks in a text, a character needs no quotes.
func (p *parser) counted(among *Expr) *Expr {
	if among.isNameOfText() && p.lookUp(p.peekWord()) == nil && !p.seesDigit() {
		return constant(p.traitValue(among.Var.Field))
	}
	return p.single()
}

// listOfLengths is the list that len gives: one length for each text, or for each
// innermost list of numbers.
func (p *parser) listOfLengths(of *Expr) *List {
	switch {
	case of.isNameOfText():
		return of.List
	case of.Op != Name || of.List == nil:
		p.fail(of.Place, i18n.M("len takes the name of a text or of a list"))
	case len(of.List.Repeats) == 1:
		return nil
	}
	return &List{Name: of, Repeats: of.List.Repeats[:len(of.List.Repeats)-1]}
}

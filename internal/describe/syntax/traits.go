package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

const (
	traitsAfterIn = "distinct, sorted, increasing, not, step, balanced, tree, simple, connected, dag, " +
		"convex, polygon, border, once, symmetric, into"
	traitsAfterFrom = "take, distinct, sorted, increasing, not, into"
)

// traits parses what follows the domain of a field that has the given number of names. It returns
// the boxes that the values go into.
func (p *parser) traits(f *Field, names int) (into []*Box) {
	traitWords := traitsAfterIn
	if f.From != nil {
		traitWords = traitsAfterFrom
	}
	for word := p.peekWord(); word != "" && word != "where" && word != "or"; word = p.peekWord() {
		place := p.place()
		if !slices.Contains(strings.Split(traitWords, ", "), word) {
			p.unexpected(i18n.M("a comma before the next name, where, or a trait: %s", traitWords))
		}
		p.accept(word)
		switch word {
		case "not":
			p.exclusion(f)
		case "take":
			f.IsTaken = true
		case "into":
			into = append(into, p.box())
		case "convex", "polygon":
			p.polygonTrait(f, place, word, names)
		case "symmetric":
			p.symmetricTrait(f, place, names)
		case "step":
			f.Step = p.single()
		case "balanced":
			f.Balanced = true
			if !f.IsText() {
				p.fail(place, i18n.M("balanced is for texts, as in: s in [()]{2..100} balanced"))
			}
		case "border", "once":
			p.gridTrait(f, place, word, names)
		case "distinct", "sorted", "increasing":
			f.Distinct = f.Distinct || word != "sorted"
			f.Sorted = f.Sorted || word != "distinct"
			p.cover(f, place, word)
			p.warnOfScope(f, place, word)
		default:
			p.graphTrait(f, place, word, names)
		}
	}
	return into
}

// exclusion parses what follows "not": a value, a box or a whole list.
func (p *parser) exclusion(f *Field) {
	word := p.peekWord()
	v := p.lookUp(word)
	isWholeList := v != nil && p.endedRepeatsOf(v) != nil && !p.sees(word+"[") && !p.sees(word+"(")
	if isWholeList || p.seesUnknownName() {
		f.NotIn = append(f.NotIn, p.boxToRead())
	} else {
		f.Not = append(f.Not, p.single())
	}
}

func (p *parser) polygonTrait(f *Field, place Place, trait string, names int) {
	isOneRange := len(f.Choices) == 1 && f.Choices[0].isNumbers()
	isOneRepeat := f.Owner.Kind != Once && (f.Grid == nil || f.Grid == f.Owner)
	if names != 2 || !isOneRange || !isOneRepeat {
		p.fail(place, i18n.M("%[1]s takes the two coordinates in the rows of one repeat, as in: 5 lines: x y in 0..9 %[1]s", trait))
	}
	p.cover(f, place, trait)
	f.Polygon, f.Convex = true, f.Convex || trait == "convex"
}

func (p *parser) symmetricTrait(f *Field, place Place, names int) {
	isOfTexts := f.Owner.Kind == Lines && f.IsText()
	isOfArrays := f.Owner.Kind == Array && f.Owner.Parent.Kind == Lines
	if names != 1 || !isOfTexts && !isOfArrays {
		p.fail(place, i18n.M("symmetric takes a square grid, as in: 5 lines: g[5] in 0..9 symmetric"))
	}
	f.Symmetric = true
	if !slices.Contains(f.Grid.Covered, f) {
		f.Grid.Covered = append(f.Grid.Covered, f)
	}
}

// cover finds the repeat that a trait holds across: the outermost one on the
// field's line of the description, or else the one that encloses that line.
func (p *parser) cover(f *Field, place Place, trait string) {
	if f.Scope != nil {
		return
	}
	f.Scope = f.Grid
	if f.Scope == nil {
		f.Scope = f.Owner
	}
	if f.Scope.Kind == Once {
		p.fail(place, i18n.M("%s compares the rows of a repeat, and this line has none "+
			"(write a list such as a[3] in 1..9 %[1]s, or a pair such as a!=b or a<b)", trait))
	}
	if !slices.Contains(f.Scope.Covered, f) {
		f.Scope.Covered = append(f.Scope.Covered, f)
	}
}

// warnOfScope warns of a line such as n lines: a[n] in 1..n distinct, which only n = 1 satisfies.
func (p *parser) warnOfScope(f *Field, place Place, trait string) {
	if f.Scope.Kind != Lines || f.Owner.Kind != Array {
		return
	}
	high := f.Choices[0].High
	hasFewValues := high != nil && len(high.Vars()) == 1 && high.Op != Multiply // 1..n, but not 1..n*n
	if hasFewValues || f.Sorted {
		p.warn(place,
			i18n.M("%s holds across all the lines together; for each line by itself, write times in place of lines", trait))
	}
}

func (p *parser) graphTrait(f *Field, place Place, trait string, names int) {
	isOneRange := len(f.Choices) == 1 && f.Choices[0].isNumbers()
	if names != 2 || !isOneRange || f.Owner.Kind == Once {
		p.fail(place, i18n.M("%[1]s takes two names and the range of the vertices, as in: m lines: u v in 1..n %[1]s", trait))
	}
	p.cover(f, place, trait)
	if f.Scope != f.Owner {
		p.fail(place, i18n.M("the edges of a graph are the rows of one repeat, not of two"))
	}
	f.Tree = f.Tree || trait == "tree"
	f.Simple = f.Simple || trait == "simple"
	f.Connected = f.Connected || trait == "connected"
	f.DAG = f.DAG || trait == "dag"
}

func (p *parser) gridTrait(f *Field, place Place, trait string, names int) {
	isOneNumberALine := f.Grid == nil && !f.IsText()
	if names != 1 || isOneNumberALine && f.Owner.Kind == Once {
		p.fail(place, i18n.M("%[1]s takes one array or one text, as in: n lines: g[m] in 0..1 %[1]s(1)", trait))
	}
	if isOneNumberALine {
		f.Grid = f.Owner
	}
	if f.Grid != nil && !slices.Contains(f.Grid.Covered, f) {
		f.Grid.Covered = append(f.Grid.Covered, f)
	}
	p.expect("(", i18n.M(`"(" and a value`))
	values := []value.Value{p.traitValue(f)}
	for trait == "once" && !p.sees(")") {
		p.accept(",")
		values = append(values, p.traitValue(f))
	}
	p.expectSign(")")
	if trait == "border" {
		f.Border = &values[0]
	} else {
		f.Once = append(f.Once, values...)
	}
}

// traitValue parses a number, a text in quotes, or characters without them.
func (p *parser) traitValue(f *Field) value.Value {
	if p.sees(`"`) {
		return value.Text(p.quoted())
	} else if p.seesNumber() && !f.IsText() {
		return p.signedNumber()
	}
	start := p.at
	endsValue := func(char rune) bool { return char == endOfText || char == ')' || char == ',' || unicode.IsSpace(char) }
	for !endsValue(p.peek()) {
		p.next()
	}
	if p.at == start {
		p.unexpected(i18n.M("a value"))
	}
	return value.Text(p.text[start:p.at])
}

// checkSteps refuses a range of decimals that has no step, and a step that is misplaced or not positive.
func (p *parser) checkSteps(f *Field) {
	if f.Step != nil {
		isNotPositive := f.Step.Op == Constant && f.Step.Value.Sign() <= 0
		if isNotPositive || f.IsText() || f.IsGraph() {
			p.fail(f.Step.Place, i18n.M("a step is a number above 0, and belongs to a range that is no graph's"))
		}
	}
	if f.From != nil {
		return
	}
	for _, c := range f.Choices {
		isRange := c.Low != c.High // a single number is both ends, and a pattern has neither
		if isRange && f.Step == nil && (isDecimal(c.Low) || isDecimal(c.High)) {
			p.fail(c.Low.Place, i18n.M("a range of decimals needs its step behind it, such as: step 0.01"))
		}
	}
}

func isDecimal(e *Expr) bool { return e.Op == Constant && !e.Value.IsWhole() }

package edit

import (
	"regexp"
	"slices"
	"strings"
)

// widenTypes is for overflows, and for divisions that drop the fraction.
func widenTypes(m *maker) {
	overflow := unless(m.hasLargeNumbers, 4)
	wider := map[string]string{}
	for _, pair := range m.dialect.widerTypes {
		wider[pair[0]] = pair[1]
	}
	var all []Change
	var allDeclared []int
	for _, st := range m.statements {
		changes, declared := m.widen(st.span, wider)
		isOfCharacters := m.find(st.span, words("char")) != none
		m.add(overflow+unless(!isOfCharacters, 3), append(changes, m.widenFormatsOf(declared)...)...)
		if !isOfCharacters {
			all, allDeclared = append(all, changes...), append(allDeclared, declared...)
		}
	}
	m.add(overflow+1, append(all, m.widenFormatsOf(allDeclared)...)...)

	for _, formula := range m.formulas {
		m.castOperands(formula, overflow)
	}
}

// widen returns the changes that widen the types in a statement, and the names that it declares.
func (m *maker) widen(statement span, wider map[string]string) (changes []Change, declared []int) {
	for i := statement.first; i <= statement.last; i++ {
		t := m.tokens[i]
		isPartOfLonger := m.at(i-1).text == "long" || m.at(i+1).text == "long" || m.at(i+1).text == "double"
		isOfMain := strings.EqualFold(m.at(i+1).text, "main")
		switch {
		case isOfMain:
			return nil, nil
		case m.isDeclared[i]:
			declared = append(declared, i)
		case wider[t.text] == "" || isPartOfLonger || t.kind == literal:
		case t.text == "short" && m.at(i+1).text == "int":
			changes = append(changes, m.removeWithGapAfter(one(i)))
			i++
		default:
			changes = append(changes, m.replace(one(i), wider[t.text]))
		}
	}
	if changes == nil {
		return nil, nil
	}
	return changes, declared
}

var (
	conversion       = regexp.MustCompile(`%[-+ #0-9.]*(?:hh|h|ll|l|L|I64)?[a-zA-Z\[]`)
	narrowConversion = regexp.MustCompile(`(%[-+ #0-9.]*)l?([diu])`)
)

func widenFormat(format string) string {
	return strings.NewReplacer("%hd", "%d", "%f", "%lf").Replace(narrowConversion.ReplaceAllString(format, "${1}ll${2}"))
}

// widenFormatsOf changes the conversions by which C's scanf and printf take some variables.
func (m *maker) widenFormatsOf(declared []int) (changes []Change) {
	if declared == nil || m.dialect.wideSuffix != "LL" {
		return nil
	}
	var widened []*variable
	for _, i := range declared {
		widened = append(widened, m.variableAt(i))
	}
	isWidened := func(argument span) bool {
		for i := range m.outer(argument) {
			if v := m.variableAt(i); v != nil && slices.Contains(widened, v) {
				return true
			}
		}
		return false
	}
	for i, t := range m.tokens {
		if t.kind != literal || m.at(i-1).text != "(" || m.at(i+1).text != "," {
			continue
		}
		arguments := m.splitAt(m.inside(i-1), comma)[1:]
		for n, place := range conversion.FindAllStringIndex(t.text, len(arguments)) {
			if start, end := place[0], place[1]; isWidened(arguments[n]) {
				changes = append(changes, Change{Start: t.start + start, End: t.start + end, Text: widenFormat(t.text[start:end])})
			}
		}
	}
	return changes
}

// castOperands widens the first operand of each product, sum, shift or quotient in a formula.
func (m *maker) castOperands(formula span, overflow float64) {
	operands := m.operands(formula)
	if len(m.dialect.casts) == 0 || !m.mayBeNumber(formula) || m.isIndex(formula) {
		return
	}
	for n, operand := range operands {
		next := m.at(operand.last + 1).text
		isAlone := len(operands) == 1
		startsProduct := (next == "*" || next == "<<") && !m.bindsTighterThanSum(operand.first-1)
		isLiteral := operand.length() == 1 && m.tokens[operand.first].kind == number
		switch {
		case isLiteral && (startsProduct && !isAlone || m.at(formula.first-3).text == "var"):
			m.add(overflow, m.after(operand.last, m.dialect.wideSuffix))
		case isAlone:
		case startsProduct:
			m.add(overflow, m.replace(operand, fill(m.dialect.casts[0], m.textOf(operand), "")))
		case next == "/":
			toReal := m.dialect.casts[len(m.dialect.casts)-1]
			m.add(unless(strings.Contains(m.wanted, "."), 4), m.replace(operand, fill(toReal, m.textOf(operand), "")))
		case n == 0 && next == "+":
			m.add(overflow+2, m.replace(operand, fill(m.dialect.casts[0], m.textOf(operand), "")))
		}
	}
}

package edit

import (
	"math"
	"slices"
	"strings"
)

// This file has the kinds that change what a formula or a condition is made of.

func addOne(m *maker) {
	for _, formula := range m.formulas {
		if !m.mayBeNumber(formula) {
			continue
		}
		operands := m.operands(formula)
		last := operands[len(operands)-1]
		// The kinds for constants and deletions deal with a number at the end.
		endsInNumber := m.tokens[last.last].kind == number && !m.bindsTighterThanSum(last.first-1) && !m.isBitwise(last.first-1)
		if isEndOfRange := m.at(formula.first-2).text == "range" && m.at(formula.last+1).text == ")"; isEndOfRange {
			m.add(0.5, m.before(formula.first, "1, "))
		}
		for _, sign := range []string{"+", "-"} {
			if !endsInNumber {
				m.add(m.costOfContext(formula), m.extend(formula, sign, "1")...)
			}
			for _, operand := range operands {
				isFactor := m.bindsTighterThanSum(operand.first-1) || m.bindsTighterThanSum(operand.last+1) || m.isBitwise(operand.first-1)
				if isFactor && m.tokens[operand.last].kind != number && m.tokens[operand.first].text != "(" {
					m.add(4, m.replace(operand, "("+m.textOf(operand)+m.spaced(sign)+"1)"))
				}
			}
		}
	}
}

func (s *Source) isBitwise(i int) bool {
	return s.isArithmetic(i) && strings.ContainsAny(s.tokens[i].text, "<>&|^")
}

// costOfContext is lowest for the bound of a loop.
func (m *maker) costOfContext(formula span) float64 {
	st := m.statementAt[formula.first]
	isCompared := m.isComparison(formula.first-1) || m.isComparison(formula.last+1)
	switch {
	case m.isComparison(formula.last + 1):
		return 3 // the same as a change of the other side
	case isCompared:
		return 1
	case m.isTruthValue(formula):
		return 6
	case loopWords[m.word(st)]:
		return 0
	}
	return 1.5
}

// isTruthValue reports whether a formula is a whole clause, as x is in `if (x)` and in `!x && y`.
func (m *maker) isTruthValue(formula span) bool {
	before, after := m.at(formula.first-1).text, m.at(formula.last+1).text
	return before == "!" || before == "not" || connectives[before] || connectives[after] || slices.Contains(m.conditions, formula)
}

// extend puts an operator and an operand after a formula, and parentheses round that if it needs them.
func (m *maker) extend(formula span, operator, operand string) []Change {
	suffix := m.spaced(operator) + operand
	isSum := operator == "+" || operator == "-"
	for _, other := range m.operands(formula)[1:] {
		if between := other.first - 1; m.isBitwise(between) || !isSum && !m.bindsTighterThanSum(between) {
			return []Change{m.before(formula.first, "("), m.after(formula.last, ")"+suffix)}
		}
	}
	return []Change{m.after(formula.last, suffix)}
}

func extendFormulas(m *maker) {
	const maxVariables = 5
	for _, formula := range m.formulas {
		if !m.mayBeNumber(formula) {
			continue
		}
		context := m.costOfContext(formula) / 2
		m.add(context, m.extend(formula, "*", "2")...)
		if m.dialect.isIndented {
			m.add(context+1, m.extend(formula, "//", "2")...)
		} else {
			m.add(context+1, m.extend(formula, "/", "2")...)
		}
		if m.tokens[formula.last].kind == number && formula.length() == 1 {
			continue
		}
		for further, v := range m.nearby(formula.last, maxVariables, (*variable).isNumber) {
			cost := context + forEachFurther*float64(further)
			m.add(cost, m.extend(formula, "+", v.name)...)
			m.add(cost, m.extend(formula, "-", v.name)...)
			m.add(cost+1, m.extend(formula, "*", v.name)...)
			for _, bound := range m.dialect.bounds {
				m.add(cost, m.replace(formula, fill(bound, m.textOf(formula), v.name)))
			}
		}
	}
}

func changeVariables(m *maker) {
	const maxVariables = 8
	for i, t := range m.tokens {
		v := m.variableAt(i)
		if v == nil && t.kind != number || m.isDeclared[i] || math.IsInf(m.costOfPlace(i), 1) {
			continue
		}
		if v == nil {
			for further, other := range m.nearby(i, maxVariables, (*variable).isNumber) {
				m.add(2.5+forEachFurther*float64(further), m.replace(one(i), other.name))
			}
			continue
		}
		isOnlyUse, isFirstUse := len(v.uses) == 1, v.uses[0] == i
		if isFirstUse && !isOnlyUse {
			continue // the later uses would have no value
		}
		for further, other := range m.nearby(i, maxVariables, func(other *variable) bool { return other != v && other.isLike(v) }) {
			m.add(forEachFurther*float64(further)+costOfReplacing(v, other), m.replace(one(i), other.name))
		}
		if isTarget := assignments[m.at(i+1).text] || steps[m.at(i+1).text]; v.isNumber() && !isTarget && m.at(i-1).text != "&" {
			m.addEach(one(i), []option{{"0", 4}, {"1", 4}})
		}
	}
	for _, formula := range m.formulas {
		if formula.length() > 1 && m.mayBeNumber(formula) {
			for further, v := range m.nearby(formula.first, maxVariables/2, (*variable).isNumber) {
				m.add(4.5+forEachFurther*float64(further), m.replace(formula, v.name))
			}
		}
	}
}

// costOfReplacing is lower for names that look alike, and for a variable that has been given a value and is not used.
func costOfReplacing(v, other *variable) float64 {
	const fewUses = 2
	a, b := strings.ToLower(v.name), strings.ToLower(other.name)
	lookAlike := len(a) == len(b) || a[0] == b[0] || a[len(a)-1] == b[len(b)-1]
	return unless(lookAlike, 1) + unless(len(other.uses) <= fewUses || len(v.uses) == 1, 0.7)
}

func wrapValues(m *maker) {
	const maxLists = 2
	moduli := m.moduli()
	for _, formula := range m.formulas {
		operands := m.operands(formula)
		for _, operand := range operands {
			m.unwrap(operand)
		}
		if !m.mayBeNumber(formula) {
			m.wrapList(formula)
			continue
		}
		if m.sizeOfConstant(formula) > 0 || m.tokens[formula.first].text == "0" {
			continue
		}
		rarely := unless(!m.isIndex(formula), 2)
		for further, wrapper := range m.dialect.wrappers {
			m.add(rarely+float64(further), m.replace(formula, fill(wrapper, m.textOf(formula), "")))
		}
		for _, operand := range operands {
			if len(operands) > 1 && m.tokens[operand.last].kind != number {
				m.add(rarely+1.5, m.replace(operand, fill(m.dialect.wrappers[0], m.textOf(operand), "")))
			}
		}
		if m.tokens[formula.first].text != "-" {
			m.add(rarely+1.5, m.replace(formula, "-"+m.asOperand(formula)))
		}
		if formula.length() == 1 && m.tokens[formula.first].kind == name {
			for _, list := range m.nearby(formula.first, maxLists, func(v *variable) bool { return v.rank == 1 || v.base == "" && v.hasMembers }) {
				m.add(rarely+1, m.replace(formula, list.name+"["+m.textOf(formula)+"]")) // an index for its item
			}
		}
		for _, modulus := range moduli {
			m.add(rarely+unless(m.hasLargeNumbers, 2)-1.5, m.extend(formula, "%", modulus)...)
			m.add(rarely+unless(strings.HasPrefix(m.printed, "-"), 5)-1.5,
				m.replace(formula, "("+m.textOf(formula)+m.spaced("+")+modulus+")"+m.spaced("%")+modulus))
		}
	}
}

// moduli returns the first few names and large numbers that the source takes remainders by.
func (m *maker) moduli() (found []string) {
	const maxModuli, minDigits = 2, 4
	for i, t := range m.tokens {
		followsPercent := m.at(i-1).text == "%" || m.at(i-1).text == "%="
		isNamedSo := strings.EqualFold(t.text, "mod")
		isModulus := t.kind == name && (followsPercent || isNamedSo) || t.kind == number && followsPercent && len(t.text) >= minDigits
		if isModulus && len(found) < maxModuli && !slices.Contains(found, t.text) && !math.IsInf(m.costOfPlace(i), 1) {
			found = append(found, t.text)
		}
	}
	return found
}

// unwrap replaces a call with one of its arguments, and takes away a sign or a slice.
func (m *maker) unwrap(operand span) {
	const tokensAroundArguments = 5 // Math . abs ( )
	first, last := m.tokens[operand.first], m.tokens[operand.last]
	switch {
	case first.text == "-" && operand.length() > 1:
		m.add(0, m.replace(one(operand.first), ""))
	case last.text == "]" && last.partner > operand.first && m.find(m.inside(last.partner), colon) != none:
		m.add(0, m.replace(span{last.partner, operand.last}, ""))
	case last.text == ")" && last.partner > operand.first && operand.length() <= m.inside(last.partner).length()+tokensAroundArguments:
		for _, argument := range m.splitAt(m.inside(last.partner), comma) {
			if m.tokens[argument.first].kind != literal {
				m.add(1, m.replace(operand, m.asOperand(argument)))
			}
		}
	}
}

// wrapList is for a sequence that is looped over, assigned or passed on.
func (m *maker) wrapList(formula span) {
	if m.tokens[formula.first].kind == literal || m.at(formula.first-2).text == "map" {
		return
	}
	for _, wrapper := range m.dialect.listWrappers {
		m.add(1+unless(m.at(formula.first-1).text == "in", 1), m.replace(formula, fill(wrapper, m.asOperand(formula), "")))
	}
}

func changeParentheses(m *maker) {
	for _, formula := range m.formulas {
		operands := m.operands(formula)
		for n, operand := range operands {
			if inner := m.withoutParentheses(operand); len(operands) > 1 && inner != operand && !inner.isEmpty() {
				m.add(0.5, m.replace(operand, m.textOf(inner)))
			}
			// Parentheses change nothing unless an operator beside them binds tighter than one within.
			for _, last := range operands[n+1:] {
				isBound := m.bindsTighterThanSum(operand.first-1) || m.bindsTighterThanSum(last.last+1)
				isAll := operand.first == formula.first && last.last == formula.last
				if isAll && m.isBitwise(last.first-1) && m.isComparison(last.last+1) {
					m.add(-4, m.parenthesize(formula)...) // in C, == binds tighter than &
				} else if !isAll && (isBound || m.isBitwise(last.first-1) || m.at(operand.first-1).text == "-") {
					m.add(0, m.parenthesize(span{operand.first, last.last})...)
				}
			}
		}
		if m.dialect.isIndented && m.isIndex(formula) && m.at(formula.first-1).text == "[" && m.at(formula.last+1).text == "]" {
			m.addEach(formula, []option{{m.textOf(formula) + ":", 1}, {":" + m.textOf(formula), 2}}) // an item for a slice
		}
	}
	for _, clauses := range m.chains() {
		for n := range len(clauses) - 1 {
			if isOr := m.tokens[clauses[n].last+1].text == m.dialect.or; isOr && len(clauses) > 2 {
				m.add(0, m.parenthesize(span{clauses[n].first, clauses[n+1].last})...)
			}
		}
	}
}

func (s *Source) parenthesize(p span) []Change {
	return []Change{s.before(p.first, "("), s.after(p.last, ")")}
}

func extendConditions(m *maker) {
	const maxVariables = 4
	for _, condition := range m.conditions {
		hasOr := m.find(condition, words(m.dialect.or)) != none
		isOfLoop := loopWords[m.word(m.statementAt[condition.first])]
		add := func(cost float64, connective, left, comparison, right string) {
			suffix := " " + connective + " " + left + m.spaced(comparison) + right
			switch {
			case connective == m.dialect.and && hasOr:
				m.add(cost, m.before(condition.first, "("), m.after(condition.last, ")"+suffix))
			case connective == m.dialect.and || !isOfLoop:
				m.add(cost, m.after(condition.last, suffix))
			}
		}
		variables := m.nearby(condition.last, maxVariables, (*variable).isNumber)
		for further, v := range variables {
			cost := 2 * forEachFurther * float64(further)
			add(cost, m.dialect.and, v.name, ">", "0")
			add(cost+1, m.dialect.and, v.name, ">=", "0")
			for _, value := range slices.Concat([]string{"0", "1"}, m.inputNumbers) {
				seldom := unless(len(value) == 1, 1.5) + unless(slices.Contains(m.inputNumbers, value), 1)
				add(cost+seldom, m.dialect.or, v.name, "==", value)
				add(cost+seldom, m.dialect.and, v.name, "!=", value)
			}
			for _, other := range variables[further+1:] {
				for _, comparison := range []string{"<", "<=", ">", ">=", "!="} {
					add(cost+2, m.dialect.and, v.name, comparison, other.name)
				}
				for _, comparison := range []string{"==", "<", ">"} {
					add(cost+2.5, m.dialect.or, v.name, comparison, other.name)
				}
			}
		}
	}
}

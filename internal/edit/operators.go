package edit

import (
	"slices"
	"strings"
)

// This file has the kinds that put one operator or word in the place of another.

var otherComparisons = map[string][]option{
	"<":   {{"<=", 0}, {">", 3.5}, {">=", 4.5}, {"!=", 5}, {"==", 6}},
	"<=":  {{"<", 0}, {">=", 3.5}, {">", 4.5}, {"==", 5}, {"!=", 6}},
	">":   {{">=", 0}, {"<", 3.5}, {"<=", 4.5}, {"!=", 5}, {"==", 6}},
	">=":  {{">", 0}, {"<=", 3.5}, {"<", 4.5}, {"==", 5}, {"!=", 6}},
	"==":  {{"!=", 2.5}, {"<=", 3.5}, {">=", 3.5}, {"<", 5}, {">", 5}},
	"!=":  {{"==", 2.5}, {"<", 4}, {">", 4}, {"<=", 5.5}, {">=", 5.5}},
	"===": {{"!==", 2.5}, {"==", 3}, {"<=", 3.5}, {">=", 3.5}},
	"!==": {{"===", 2.5}, {"!=", 3}, {"<", 4}, {">", 4}},
}

func changeComparisons(m *maker) {
	for i, t := range m.tokens {
		if !m.isComparison(i) {
			continue
		}
		// An order between texts is seldom meant, though it may happen to pass.
		isOfTexts := m.at(i-1).kind == literal || m.at(i+1).kind == literal
		isEquality := t.text == "==" || t.text == "!="
		for _, o := range otherComparisons[t.text] {
			isAbsurd := isOfTexts && isEquality && strings.ContainsAny(o.text, "<>")
			m.add(o.cost+unless(!isAbsurd, 5), m.replace(one(i), o.text))
		}
	}
	for _, sides := range m.comparedPairs() {
		m.compareAsTexts(sides[0], sides[1])
	}
}

// comparedPairs returns the two sides of each comparison.
func (m *maker) comparedPairs() (pairs [][]span) {
	for _, left := range m.formulas {
		if !m.isComparison(left.last + 1) {
			continue
		}
		if right := slices.IndexFunc(m.formulas, func(p span) bool { return p.first == left.last+2 }); right >= 0 {
			pairs = append(pairs, []span{left, m.formulas[right]})
		}
	}
	return pairs
}

// compareAsTexts replaces == between objects with the method that compares their contents.
func (m *maker) compareAsTexts(a, b span) {
	comparison := m.tokens[a.last+1].text
	if m.dialect.sameText == "" || comparison != "==" && comparison != "!=" {
		return
	}
	isPrimitive := func(p span) bool {
		t, v := m.tokens[p.last], m.variableAt(p.last)
		return len(m.operands(p)) > 1 || t.kind == number || t.text == "null" || t.text[0] == '\'' || v != nil && v.isNumber()
	}
	if isPrimitive(a) || isPrimitive(b) {
		return
	}
	call := fill(m.dialect.sameText, m.textOf(a), m.textOf(b))
	if comparison == "!=" {
		call = m.dialect.not + call
	}
	m.add(unless(!m.mayBeNumber(a) || !m.mayBeNumber(b), 3), m.replace(span{a.first, b.last}, call))
}

var (
	otherArithmetic = map[string][]option{
		"+": {{"-", 0.5}, {"*", 3}}, "-": {{"+", 0.5}}, "*": {{"+", 2}, {"/", 3}, {"**", 4}},
		"/": {{"//", 0}, {"%", 2}, {"*", 3}}, "//": {{"/", 2}, {"%", 2}, {"*", 3}}, "%": {{"/", 2.5}, {"//", 2.5}},
		"**": {{"*", 3}}, "<<": {{">>", 2}}, ">>": {{"<<", 2}},
		"&": {{"|", 2}, {"^", 3}, {"&&", 2}}, "|": {{"&", 2}, {"^", 2}}, "^": {{"|", 2}, {"&", 3}, {"**", 1}},
	}
	otherOperators = map[string][]option{
		"&&": {{"||", 0}, {"&", 4}}, "||": {{"&&", 0}}, "and": {{"or", 0}, {"&", 3}}, "or": {{"and", 0}, {"|", 4}},
		"+=": {{"=", 1}, {"-=", 1.5}, {"*=", 4}}, "-=": {{"+=", 1.5}, {"=", 2}}, "*=": {{"+=", 2}, {"=", 2}},
		"/=": {{"//=", 0}, {"%=", 2}}, "//=": {{"%=", 3}}, "%=": {{"/=", 3}}, "|=": {{"=", 2}, {"&=", 2}, {"^=", 2}},
		"^=": {{"|=", 2}}, "&=": {{"|=", 2}}, "++": {{"--", 2}}, "--": {{"++", 2}},
	}
)

func changeOperators(m *maker) {
	for i, t := range m.tokens {
		st := m.statementAt[i]
		if st == nil || t.kind != operator && t.kind != keyword {
			continue
		}
		options := otherOperators[t.text]
		isFirstOfStatement := !st.isHeader && m.tokens[st.first].kind == name && m.find(st.span, operatorsOfStatements) == i
		switch {
		case isFirstOfStatement && !assignments[t.text] && m.isFirstOperand(span{st.first, i - 1}):
			options = []option{{assignmentsMeant[t.text], -2}, {"+=", 0}, {"-=", 0}} // the statement does nothing
		case m.isArithmetic(i):
			options = otherArithmetic[t.text]
		case t.text == "=" && m.conditionOf(st).contains(i):
			options = []option{{"==", -2}}
		case t.text == "=" && isFirstOfStatement && m.isUsedBefore(st.first):
			options = []option{{"+=", 1.5}, {"-=", 4}}
		}
		for _, o := range options {
			if m.dialect.has(o.text) {
				m.add(o.cost, m.replace(one(i), o.text))
			}
		}
	}
}

var (
	operatorsOfStatements = words("= += -= *= /= == + -")
	assignmentsMeant      = map[string]string{"==": "=", "+": "+=", "-": "-="}
)

func (s *Source) isFirstOperand(p span) bool {
	return !p.isEmpty() && len(s.operands(p)) == 1 && s.find(p, streams) == none
}

func (s *Source) isUsedBefore(i int) bool {
	v := s.variableAt(i)
	return v != nil && v.uses[0] < i
}

// has reports whether the language has an operator.
func (d *Dialect) has(operator string) bool {
	if operator == "&&" || operator == "||" {
		return d.and == "&&"
	}
	return len(operator) == 1 || slices.Contains(strings.Fields(commonOperators+" "+d.operators), operator)
}

// confusedWords are groups of words of which one is often written for another.
var confusedWords = []string{
	"min max", "minOf maxOf", "Min Max", "fmin fmax", "min_element max_element", "MIN_VALUE MAX_VALUE", "INT_MIN INT_MAX",
	"true false", "True False", "break continue", "any all", "floor ceil round", "abs llabs fabs", "sqrt sqrtl",
	"bisect_left bisect_right", "lower_bound upper_bound", "floorKey lowerKey", "ceilingKey higherKey", "floor lower", "ceiling higher",
	"find rfind", "index rindex", "indexOf lastIndexOf", "startswith endswith", "startsWith endsWith", "lower upper", "toupper tolower",
	"pop popleft", "append appendleft", "front back", "push_front push_back", "pop_front pop_back", "first last", "first second",
	"addFirst addLast", "pollFirst pollLast", "peekFirst peekLast", "peek poll", "keys values", "less greater", "set multiset",
	"print println", "next nextLine", "rstrip lstrip strip", "until ..", "max sum",
}

func changeWords(m *maker) {
	others := map[string][]string{}
	for _, group := range confusedWords {
		for word := range strings.FieldsSeq(group) {
			others[word] = append(others[word], strings.Fields(group)...)
		}
	}
	for i, t := range m.tokens {
		if m.variableAt(i) != nil {
			continue
		}
		for _, other := range others[t.text] {
			m.add(1, m.replace(one(i), other))
		}
		if t.kind == member || t.kind == name && m.at(i+1).text == "(" {
			m.changeToOwnName(i)
		}
	}
	for n := range m.statements {
		m.changeHeaderWord(&m.statements[n])
	}
}

// changeToOwnName replaces the name of one of the program's own functions or fields with that of another.
func (m *maker) changeToOwnName(i int) {
	const maxOthers = 4
	var siblings []string
	isCall, text := m.at(i+1).text == "(", m.tokens[i].text
	for _, d := range m.definitions {
		if isCall && d.name == text && !d.isClass && !d.header.contains(i) {
			for _, other := range m.definitions {
				if other.parent == d.parent && other.calls != unused && m.arity(other) == m.arity(d) && !implicitNames[other.name] {
					siblings = append(siblings, other.name)
				}
			}
		}
	}
	for _, field := range m.variables[text] {
		for j := field.scope.first; !isCall && m.tokens[i].kind == member && j <= field.scope.last; j++ {
			if other := m.variableAt(j); m.isDeclared[j] && other != nil && other.scope == field.scope && other.isLike(field) {
				siblings = append(siblings, other.name)
			}
		}
	}
	for _, other := range siblings[:min(len(siblings), maxOthers)] {
		m.add(3, m.replace(one(i), other))
	}
}

func (s *Source) arity(function *definition) int {
	parameters := s.find(function.header.span, words("("))
	if parameters == none {
		return 0
	}
	return len(s.splitAt(s.inside(parameters), comma))
}

// changeHeaderWord turns else-if into if and back, if into while, and the last else-if into else.
func (m *maker) changeHeaderWord(st *statement) {
	condition, previous := m.conditionOf(st), m.previousSibling(st)
	isAfterElse := m.at(st.first-1).text == "else"
	switch word := m.word(st); {
	case condition.isEmpty():
	case word == "elif":
		m.add(1.5, m.replace(one(st.first), "if"))
		m.add(3.5, m.replace(span{st.first, condition.last}, "else"))
	case word == "if" && isAfterElse:
		m.add(1.5, m.removeWithGapAfter(one(st.first-1)))
		m.add(3.5, m.removeWithGapBefore(st.span))
	case word == "if":
		m.add(4, m.replace(one(st.first), "while"))
		if previous != nil && (m.word(previous) == "if" || m.word(previous) == "elif" || m.at(previous.first+1).text == "if") {
			elseIf := "else if"
			if m.dialect.isIndented {
				elseIf = "elif"
			}
			m.add(2, m.replace(one(st.first), elseIf))
		}
	case word == "while":
		m.add(5, m.replace(one(st.first), "if"))
	}
}

// previousSibling returns the statement before another in the same block, or nil.
func (s *Source) previousSibling(st *statement) (previous *statement) {
	end := st.first - 1
	if s.at(end).kind == lineEnd || s.at(end).text == ";" && s.statementAt[end] == nil {
		end--
	}
	for n := range s.statements {
		other := &s.statements[n]
		isAsDeep := !s.dialect.isIndented || s.indentOf(other.first) == s.indentOf(st.first)
		if other.end == end && isAsDeep {
			return other
		}
	}
	return nil
}

func negateConditions(m *maker) {
	for i, t := range m.tokens {
		switch {
		case t.text == "not" || t.text == "!" && t.kind == operator:
			m.add(-1, m.removeWithGapAfter(one(i)))
		case t.text == "in" && m.dialect.isIndented && m.at(i-1).text != "not" && m.find(span{m.statementAt[i].first, i}, loopWords) == none:
			m.add(0, m.before(i, "not "))
		}
	}
	for _, condition := range m.conditions {
		clauses := m.splitAt(condition, connectives)
		if len(clauses) > 1 || len(m.split(condition, m.isComparison)) > 2 {
			m.add(1, m.before(condition.first, m.dialect.not+"("), m.after(condition.last, ")"))
		}
		for _, clause := range clauses {
			isNegated := m.tokens[clause.first].text == strings.TrimSpace(m.dialect.not)
			if !isNegated && m.find(clause, comparisons) == none {
				m.add(0, m.replace(clause, m.dialect.not+m.asOperand(clause)))
			}
		}
	}
}

// asOperand returns the text of an expression, in parentheses if it has several operands.
func (s *Source) asOperand(p span) string {
	if len(s.operands(p)) > 1 {
		return "(" + s.textOf(p) + ")"
	}
	return s.textOf(p)
}

package edit

import (
	"slices"
	"strings"
)

// Expressions are known at three levels. In `if (a[i] + 1 < n && isOpen)`:
//
//	the condition   a[i] + 1 < n && isOpen
//	its clauses     a[i] + 1 < n,  isOpen
//	the formulas    a[i] + 1,  i,  n,  isOpen
//	the operands    a[i],  1,  i,  n,  isOpen

var (
	arithmetic  = words("+ - * / // % ** << >> >>> & | ^")
	comparisons = words("< <= > >= == != === !==")
	assignments = words("= += -= *= /= //= %= &= |= ^= <<= >>= :=")
	signs       = words("+ -")
	commutative = words("+ * & | ^")
	steps       = words("++ --")
	connectives = words("&& || and or")
	// operandParts are the operators that may stand within an operand.
	operandParts = words(". ?. -> :: ++ -- ~")
	streams      = words("cin cout cerr")
)

// endsOperand reports whether a token may be the last of an operand.
func (s *Source) endsOperand(i int) bool {
	switch t := s.at(i); t.kind {
	case name, member, number, literal:
		return true
	case closing:
		isCast := s.at(i-1).kind == typeName && t.text == ")" && s.at(t.partner-1).kind != name
		return !s.isBlock[i] && !isCast && (s.statementAt[i] == nil || !s.statementAt[i].isHeader || s.statementAt[i].last != i)
	}
	return steps[s.at(i).text] && s.endsOperand(i-1)
}

// isArithmetic reports whether a token is an arithmetic operator between two operands.
func (s *Source) isArithmetic(i int) bool {
	t := s.at(i)
	if t.kind != operator || !arithmetic[t.text] || !s.endsOperand(i-1) {
		return false
	}
	st := s.statementAt[i]
	isStream := (t.text == "<<" || t.text == ">>") && t.parent == s.tokens[st.first].parent && s.find(st.span, streams) != none
	return !isStream
}

func (s *Source) isComparison(i int) bool {
	return s.at(i).kind == operator && comparisons[s.tokens[i].text]
}

// groups returns each statement, and the inside of each pair of brackets within one.
func (s *Source) groups() (groups []span) {
	for _, st := range s.statements {
		if owner := s.ownerAt[st.first]; owner != nil && owner.header.first == st.first {
			continue
		}
		if s.isBalanced(st.span) {
			groups = append(groups, st.span)
		}
		for i := st.first; i <= st.last; i++ {
			if s.tokens[i].kind == opening && s.tokens[i].partner <= st.last {
				groups = append(groups, s.inside(i))
			}
		}
	}
	return groups
}

// formulas returns the longest runs of operands and arithmetic operators whose value is used.
func (s *Source) formulas() (formulas []span) {
	separates := func(i int) bool {
		t := s.tokens[i]
		isSign := (t.text == "-" || t.text == "+" || t.text == "&" || t.text == "*") && !s.endsOperand(i-1)
		isHeaders := t.text == "(" && !s.dialect.isIndented && controlWords[s.at(i-1).text]
		isOtherOperator := t.kind == operator && !s.isArithmetic(i) && !isSign && !operandParts[t.text]
		return isOtherOperator || isHeaders || t.kind == keyword || t.kind == typeName || s.isDeclared[i]
	}
	for _, group := range s.groups() {
		formulas = append(formulas, slices.DeleteFunc(s.split(group, separates), s.isNoValue)...)
	}
	return formulas
}

// isNoValue reports whether a run of operands is assigned to, or is there only for what it does.
func (s *Source) isNoValue(p span) bool {
	st, before, first := s.statementAt[p.first], s.at(p.first-1), s.tokens[p.first]
	isOutermost := first.parent == s.tokens[st.first].parent
	isTarget := assignments[s.at(p.last+1).text] || first.text == "&" || before.text == ">>" ||
		isOutermost && !st.isHeader && !s.dialect.declaresTypes() && s.find(span{p.last + 1, st.last}, assignments) != none
	isStep := steps[first.text] || steps[s.tokens[p.last].text]
	isDeclaration := p.first > 0 && s.isDeclared[p.first-1] || before.kind == typeName || before.text == "new" || before.text == "#define"
	return p.first == st.first || isTarget || isStep || isDeclaration || s.isLoopTarget(p.first) || first.text == "*"
}

// isLoopTarget reports whether a token stands between for and in.
func (s *Source) isLoopTarget(i int) bool {
	for s.at(i).kind == name || s.at(i).text == "," {
		i--
	}
	return s.at(i).text == "for" || s.at(i).text == "lambda"
}

func (s *Source) operands(formula span) []span { return s.split(formula, s.isArithmetic) }

// notNumbers are functions and values that no number comes of.
var notNumbers = words("input split map range list sorted set str join zip enumerate reversed tuple deque dict open readline " +
	"strip rstrip next nextLine readLine toCharArray substring equals contains isEmpty endl begin end True False None true false null")

// mayBeNumber is false of an expression that is known to have another type.
func (s *Source) mayBeNumber(p span) bool {
	for _, operand := range s.operands(p) {
		first, last := s.tokens[operand.first], s.tokens[operand.last]
		called := last
		if last.text == ")" {
			called = s.at(last.partner - 1)
		}
		isList := first.text == "[" || first.text == "{" || first.text == "(" && s.find(s.inside(operand.first), comma) != none
		isSlice := last.text == "]" && s.find(s.inside(last.partner), colon) != none
		isString := first.kind == literal && (s.dialect.isIndented || !strings.HasPrefix(first.text, "'"))
		v := s.variableAt(operand.first)
		isOtherVariable := operand.length() == 1 && first.kind == name && (v == nil || !v.isNumber())
		if isList || isSlice || isString || isOtherVariable || notNumbers[called.text] {
			return false
		}
	}
	return true
}

// conditions returns those of headers and of conditional expressions.
func (s *Source) conditions() (conditions []span) {
	for n := range s.statements {
		conditions = append(conditions, s.conditionOf(&s.statements[n]))
	}
	bordersOfPython := words("if else for , = : return")
	bordersOfC := words("? : , ; = += -= return <<")
	for _, group := range s.groups() {
		if s.dialect.isIndented {
			for _, part := range s.splitAt(group, bordersOfPython) {
				if s.at(part.first-1).text == "if" && s.statementAt[part.first].first != part.first-1 {
					conditions = append(conditions, part)
				}
			}
			continue
		}
		for _, part := range s.splitAt(group, bordersOfC) {
			if s.at(part.last+1).text == "?" {
				conditions = append(conditions, s.withoutParentheses(part))
			}
		}
	}
	return slices.DeleteFunc(conditions, span.isEmpty)
}

func (s *Source) withoutParentheses(p span) span {
	if t := s.tokens[p.first]; t.text == "(" && t.partner == p.last {
		return s.inside(p.first)
	}
	return p
}

// chains returns each run of two or more clauses that && and || join, as its clauses.
func (s *Source) chains() (chains [][]span) {
	borders := words("if elif while else for return ? : , ; = += lambda assert")
	for _, group := range s.groups() {
		for _, part := range s.splitAt(group, borders) {
			if clauses := s.splitAt(part, connectives); len(clauses) > 1 {
				chains = append(chains, clauses)
			}
		}
	}
	return chains
}

// lists returns each run of two or more items with commas between them, as its items.
func (s *Source) lists() (lists [][]span) {
	borders := words("for in return if else : ; = lambda")
	for _, group := range s.groups() {
		for _, part := range s.splitAt(group, borders) {
			if items := s.splitAt(part, comma); len(items) > 1 && s.tokens[part.first].kind != typeName {
				lists = append(lists, items)
			}
		}
	}
	return lists
}

package edit

import (
	"math"
	"strings"
)

// This file has the kinds that delete or move whole parts.

var (
	printWords = words("print printf println puts putchar cout write Println Printf log WriteLine")
	jumpWords  = words("break continue return exit goto throw")
)

// body returns the statements of used code that stand within a function or a script and declare nothing.
func (m *maker) body() (statements []*statement) {
	for n := range m.statements {
		st := &m.statements[n]
		owner := m.ownerAt[st.first]
		isInFunction := owner != nil && !owner.isClass && owner.header != st || owner == nil && m.dialect.lineEndsStatement
		word := m.word(st)
		continuesAnother := words("else elif except catch finally case default #define")[word] || m.at(st.first-1).text == "else"
		if isInFunction && !continuesAnother && !m.declares(st) && m.isBalanced(st.span) && !math.IsInf(m.costOfPlace(st.first), 1) {
			statements = append(statements, st)
		}
	}
	return statements
}

// declares reports whether a simple statement gives a variable its first value.
func (s *Source) declares(st *statement) bool {
	for i := range s.outer(st.span) {
		if v := s.variableAt(i); !st.isHeader && v != nil && v.uses[0] == i && len(v.uses) > 1 {
			return true
		}
	}
	return false
}

// isFollowedByElse reports whether an if goes on after what it governs.
func (s *Source) isFollowedByElse(st *statement) bool {
	next := st.end + 1
	if s.at(next).kind == lineEnd {
		next++
	}
	isAsDeep := !s.dialect.isIndented || s.at(next).kind == nothing || s.indentOf(next) == s.indentOf(st.first)
	return st.isHeader && isAsDeep && (s.at(next).text == "else" || s.at(next).text == "elif")
}

func deleteParts(m *maker) {
	var prints []Change
	for _, st := range m.body() {
		switch {
		case m.find(st.span, printWords) != none:
			m.add(0, m.removeStatement(st))
			prints = append(prints, m.removeStatement(st))
		case m.word(st) == "break" || m.word(st) == "continue":
			m.add(-0.5, m.removeStatement(st)) // before the one is changed to the other, which often does the same
		case !st.isHeader:
			m.add(1.5, m.removeStatement(st))
		case m.word(st) == "if" && !m.isFollowedByElse(st):
			m.add(2, m.removeStatement(st))
		}
	}
	for n := 1; n < len(prints); n++ {
		m.add(2.5, prints[n-1], prints[n]) // debug prints come in runs
	}
	for _, st := range m.statements {
		if m.at(st.last+1).text == ";" && st.isHeader && m.word(&st) != "while" {
			m.add(-2, m.replace(one(st.last+1), "")) // as in: if (x); {
		}
	}
	for _, formula := range m.formulas {
		operands := m.operands(formula)
		m.deleteOneOf(operands, func(operand span) float64 { return unless(m.textOf(operand) == "1", 3) - 1.5 })
		if isBoundOfSlice := m.at(formula.first-1).text == ":" || m.at(formula.last+1).text == ":"; isBoundOfSlice && m.isIndex(formula) {
			m.add(2, m.replace(formula, ""))
		}
	}
	for _, clauses := range m.chains() {
		m.deleteOneOf(clauses, func(span) float64 { return 1 })
	}
	for _, items := range m.lists() {
		if m.dialect.isIndented || m.at(m.tokens[items[0].first].parent).text == "{" { // elsewhere the count is fixed
			m.deleteOneOf(items, func(span) float64 { return 3.5 })
		}
	}
}

// deleteOneOf deletes each of several parts, with the operator or the comma beside it.
func (m *maker) deleteOneOf(parts []span, costOf func(span) float64) {
	const maxParts = 12 // more make a table of data
	if len(parts) < 2 || len(parts) > maxParts {
		return
	}
	m.add(costOf(parts[0])+0.5, m.removeWithGapAfter(span{parts[0].first, parts[1].first - 1}))
	for _, part := range parts[1:] {
		m.add(costOf(part), m.removeWithGapBefore(span{part.first - 1, part.last}))
	}
}

func reorder(m *maker) {
	for _, formula := range m.formulas {
		operands := m.operands(formula)
		for n, operand := range operands[1:] {
			if isOrdered := !commutative[m.tokens[operand.first-1].text]; isOrdered || !m.mayBeNumber(formula) {
				m.add(1, m.swap(operands[n], operand)...)
			}
		}
	}
	for _, items := range m.lists() {
		called := m.at(m.tokens[items[0].first].parent - 1).text
		for n, item := range items[1:] {
			isFormat := m.tokens[items[n].first].kind == literal && m.tokens[item.first].kind != literal
			if !words("min max map")[called] && !isFormat {
				m.add(unless(m.tokens[item.first].kind == name, 1), m.swap(items[n], item)...)
			}
		}
	}
	for _, clauses := range m.chains() {
		m.add(2, m.swap(clauses[0], clauses[1])...) // a guard that comes too late
	}
	for n := range m.statements {
		m.exchangeVariables(&m.statements[n])
	}
	for _, st := range m.body() {
		previous := m.previousSibling(st)
		if previous != nil && !previous.isHeader && !st.isHeader && !m.declares(previous) && m.isBalanced(previous.span) {
			m.add(1.5, m.swap(previous.span, st.span)...)
		}
	}
}

// exchangeVariables writes each of two variables of a statement in all the places of the other.
func (m *maker) exchangeVariables(st *statement) {
	const maxVariables = 6
	var variables []*variable
	places := map[*variable][]int{}
	for i := st.first; i <= st.last; i++ {
		if v := m.variableAt(i); v != nil && !m.isDeclared[i] {
			if places[v] == nil {
				variables = append(variables, v)
			}
			places[v] = append(places[v], i)
		}
	}
	variables = variables[:min(len(variables), maxVariables)]
	for n, a := range variables {
		for _, b := range variables[n+1:] {
			var changes []Change
			for _, i := range places[a] {
				changes = append(changes, m.replace(one(i), b.name))
			}
			for _, i := range places[b] {
				changes = append(changes, m.replace(one(i), a.name))
			}
			if a.isLike(b) {
				m.add(1+costOfReplacing(a, b), changes...)
			}
		}
	}
}

// moveAcrossBlocks moves the last statement of a block out of it, and the one after a block into it.
func moveAcrossBlocks(m *maker) {
	body := m.body()
	for _, header := range m.statements {
		if !header.isHeader || !controlWords[m.word(&header)] || m.isFollowedByElse(&header) || m.word(&header) == "def" {
			continue
		}
		last := m.lastChild(&header)
		for _, st := range body {
			switch {
			case last == nil || m.isFollowedByElse(st):
			case st == last && !m.isLone(st):
				m.add(0, m.moveAfter(st, &header)...)
			case st.first > header.end && st.first <= header.end+2 && m.previousSibling(st) != nil:
				m.add(0.5, m.moveAfter(st, last)...)
			}
		}
	}
}

// lastChild returns the last statement that a header governs directly, or nil.
func (s *Source) lastChild(header *statement) (last *statement) {
	for n := range s.statements {
		st := &s.statements[n]
		if st.first > header.last && st.end <= header.end && (last == nil || st.first > last.end) {
			last = st
		}
	}
	return last
}

// moveAfter puts a statement after its neighbour in another block, and indents it like that.
func (m *maker) moveAfter(st, neighbour *statement) []Change {
	oldIndent, newIndent := m.indentOf(st.first), m.indentOf(neighbour.first)
	text := strings.ReplaceAll(m.textOf(st.whole()), "\n"+oldIndent, "\n"+newIndent)
	if !m.dialect.isIndented {
		return append(m.insertAfter(neighbour, text), m.removeStatement(st))
	}
	if !m.startsLine(st.first) || !m.startsLine(neighbour.first) {
		return nil
	}
	return []Change{{Start: m.lineStart(m.tokens[st.first].start), End: m.tokens[st.end].end, Text: newIndent + text}}
}

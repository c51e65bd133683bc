package edit

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// This file has the kinds that put in a statement.

func insertStatements(m *maker) {
	for n := range m.statements {
		header := &m.statements[n]
		switch word := m.word(header); {
		case !header.isHeader || math.IsInf(m.costOfPlace(header.first), 1):
		case word == "if" || word == "elif" || word == "else":
			m.insertJumps(header)
		case loopWords[word]:
			m.prepareLists(header)
			m.resetVariables(header)
		}
	}
	for n := range m.statements {
		st := &m.statements[n]
		if previous := m.previousSibling(st); labelWords[m.word(st)] && previous != nil && !jumpWords[m.word(previous)] {
			m.add(-1, m.insertAfter(previous, m.dialect.jumps[0])...)
		}
	}
	m.initializeVariables()
}

// initializeVariables gives the value 0 to each local variable that is declared without one.
func (m *maker) initializeVariables() {
	for i, t := range m.tokens {
		last := i
		for m.at(last+1).text == "[" {
			last = m.tokens[last+1].partner
		}
		isLocal := m.isDeclared[i] && functionAround(m.ownerAt[i]) != nil && m.isBlock[max(t.parent, 0)]
		if next := m.at(last + 1).text; !isLocal || next != "," && next != ";" {
			continue
		}
		// One that is first read from the input or assigned to needs none.
		uses := m.variableAt(i).uses
		isSet := len(uses) < 2 || m.at(uses[1]+1).text == "=" || m.at(uses[1]-1).text == "&" || m.at(uses[1]-1).text == ">>"
		zero := "0"
		if last != i {
			zero = "{0}"
		}
		m.add(unless(!isSet, 6)-3, m.after(last, m.spaced("=")+zero))
	}
}

// insertJumps ends a branch with a break, a continue or a return.
func (m *maker) insertJumps(branch *statement) {
	last := m.lastChild(branch)
	if last == nil || jumpWords[m.word(last)] || m.isFollowedByElse(last) || last.first == branch.last+1 && last.isHeader {
		return
	}
	isInLoop := m.loopsAround(branch.first) != nil
	prints := m.find(last.span, printWords) != none
	for _, jump := range m.dialect.jumps {
		if needsLoop := strings.HasPrefix(jump, "break") || strings.HasPrefix(jump, "continue"); !needsLoop {
			m.add(unless(prints, 3), m.insertAfter(last, jump)...)
		} else if isInLoop {
			m.add(1, m.insertAfter(last, jump)...)
		}
	}
}

// variablesOf returns those that a loop uses and that have been named before it.
func (s *Source) variablesOf(loop *statement) (variables []*variable) {
	seen := map[*variable]bool{}
	for i := loop.first; i <= loop.end; i++ {
		if v := s.variableAt(i); v != nil && v.uses[0] < loop.first && !seen[v] {
			seen[v], variables = true, append(variables, v)
		}
	}
	return variables
}

// prepareLists sorts, reverses or clears a list before a loop that uses it, or after one that fills it.
func (m *maker) prepareLists(loop *statement) {
	if m.isLone(loop) {
		return
	}
	lists := slices.DeleteFunc(m.variablesOf(loop), func(v *variable) bool { return v.isScalar() || v.rank > 1 })
	for further, template := range m.dialect.listStatements {
		cost := 1 + float64(further)
		for n, list := range lists {
			statement := fill(template, list.name, "")
			m.add(cost, m.insertBefore(loop, statement)...)
			m.add(cost+0.5, m.insertAfter(loop, statement)...)
			// A loop often splits its values between two lists, which then need the same.
			for _, other := range lists[n+1:] {
				m.add(cost+1.5, append(m.insertAfter(loop, statement), m.insertAfter(loop, fill(template, other.name, ""))...)...)
			}
		}
	}
}

// resetVariables gives a variable its first value again at the start of each round of a loop.
func (m *maker) resetVariables(loop *statement) {
	first := loop.last + 1
	for first < loop.end && m.statementAt[first] == nil {
		first++
	}
	if first > loop.end || m.statementAt[first] == nil {
		return
	}
	for _, v := range m.variablesOf(loop) {
		if value := m.firstValueOf(v); value != "" && m.isChangedIn(v, loop.whole()) {
			reset := v.name + m.spaced("=") + value
			if !m.dialect.lineEndsStatement {
				reset += ";"
			}
			m.add(0.5, m.insertBefore(m.statementAt[first], reset)...)
		}
	}
}

// firstValueOf returns the constant that a variable starts with, or "".
func (s *Source) firstValueOf(v *variable) string {
	i := v.uses[0]
	if s.at(i+1).text != "=" {
		if isGlobal := s.isDeclared[i] && functionAround(s.ownerAt[i]) == nil; isGlobal && v.isNumber() {
			return "0"
		}
		return ""
	}
	values := s.splitAt(span{i + 2, s.statementAt[i].last}, words(", ;"))
	if values == nil || s.find(values[0], words("input map list new .")) != none {
		return ""
	}
	return s.textOf(values[0])
}

func (s *Source) isChangedIn(v *variable, p span) bool {
	for _, i := range v.uses {
		next := s.at(i + 1).text
		if p.contains(i) && (assignments[next] || steps[next] || steps[s.at(i-1).text] || !v.isScalar()) {
			return true
		}
	}
	return false
}

// commentedCode matches a line that is a comment and looks like a statement. Its group is the comment's mark.
var commentedCode = regexp.MustCompile(`(?m)^[ \t]*((?://|#) ?)[ \t]*[A-Za-z_][\w.\[\]]* ?(?:\(|[-+*]?=|<<|>>|\+\+).*$`)

// restoreComments takes the mark off a line that was commented out.
func restoreComments(m *maker) {
	for _, places := range commentedCode.FindAllStringSubmatchIndex(m.Text, -1) {
		markStart, markEnd := places[2], places[3]
		isComment := (m.Text[markStart] == '#') == m.dialect.isIndented
		if isOutsideTokens := len(m.tokens) > 0 && m.tokens[m.tokenAt(markStart)].end <= markStart; isComment && isOutsideTokens {
			m.add(0, Change{Start: markStart, End: markEnd})
		}
	}
}

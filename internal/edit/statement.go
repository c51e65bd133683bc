package edit

// A statement is a simple statement with its semicolon, or the header of a block, such as `if (x)`
// or `int main()`. Statements do not nest: those of a block follow its header.
type statement struct {
	span
	isHeader bool
	// end is its last token, or for a header the last of the block or the statement that it governs.
	end int
}

// whole returns the statement with all that it governs.
func (st *statement) whole() span { return span{st.first, st.end} }

var (
	// conditionWords are followed by a condition, and controlWords by a block or a statement.
	conditionWords = words("if elif while")
	loopWords      = words("for foreach while")
	controlWords   = words("if elif while for foreach switch catch else do try finally def class with except")
	labelWords     = words("case default")
	// importWords start statements that are never edited.
	importWords = words("import from package using use global nonlocal")
	colon       = words(":")
	semicolon   = words(";")
	comma       = words(",")
)

// findBlocks tells the braces round statements from those round values.
func (s *Source) findBlocks() {
	s.isBlock = make([]bool, len(s.tokens))
	for i := len(s.tokens) - 1; i >= 0 && !s.dialect.isIndented; i-- { // inner braces first
		if s.tokens[i].text != "{" {
			continue
		}
		before := s.at(i - 1)
		isBlock := before.text == ")" || controlWords[before.text]
		for inner, t := range s.outer(s.inside(i)) {
			isBlock = isBlock || t.text == ";" || t.kind == lineEnd || t.text == "return" || s.isBlock[inner]
		}
		s.isBlock[i], s.isBlock[s.tokens[i].partner] = isBlock, isBlock
	}
}

func (s *Source) findStatements() {
	for i := 0; i < len(s.tokens); i++ {
		if t := s.tokens[i]; !s.isBlock[i] && t.kind != lineEnd && t.text != ";" {
			st := s.statementFrom(i)
			s.statements = append(s.statements, st)
			i = st.last
		}
	}
	s.statementAt = make([]*statement, len(s.tokens))
	for n := len(s.statements) - 1; n >= 0; n-- { // a header's end follows from the statements after it
		st := &s.statements[n]
		st.end = s.endOf(n)
		for i := st.first; i <= st.last; i++ {
			s.statementAt[i] = st
		}
	}
}

// statementFrom returns the statement that starts at a token.
func (s *Source) statementFrom(first int) statement {
	word, next := s.tokens[first].text, s.at(first+1)
	isControl := s.tokens[first].kind == keyword && controlWords[word]
	endsAtColon := s.dialect.isIndented && isControl || labelWords[word]
	switch {
	case endsAtColon || !isControl || word == "class":
	case next.text == "(" && word != "else" && word != "do" && s.at(next.partner+1).kind != operator,
		next.text == "(" && s.dialect.declaresTypes() && word != "else":
		return statement{span: span{first, next.partner}, isHeader: true}
	case word == "else" || word == "do":
		return statement{span: one(first), isHeader: true}
	}
	for i := first; i < len(s.tokens); i++ {
		t := s.tokens[i]
		isOutermost := t.parent == none || s.isBlock[t.parent]
		switch {
		case s.isBlock[i] || t.kind == lineEnd:
			return statement{span: span{first, i - 1}, isHeader: t.text == "{"}
		case isOutermost && t.text == ":" && endsAtColon:
			return statement{span: span{first, i}, isHeader: s.dialect.isIndented}
		case isOutermost && t.text == ";" && !isControl: // Go's for has semicolons and no parentheses
			return statement{span: span{first, i}}
		}
	}
	return statement{span: span{first, len(s.tokens) - 1}}
}

func (s *Source) endOf(n int) int {
	st, later := s.statements[n], s.statements[n+1:]
	after := st.last + 1
	if s.at(after).kind == lineEnd {
		after++
	}
	switch {
	case !st.isHeader || len(later) == 0 && s.at(after).text != "{":
		return st.last
	case s.dialect.isIndented:
		end := st.last
		for _, inner := range later {
			if s.startsLine(inner.first) && len(s.indentOf(inner.first)) <= len(s.indentOf(st.first)) {
				break
			}
			end = inner.last
		}
		return end
	case s.at(after).text == "{":
		return s.tokens[after].partner
	case later[0].first == after:
		return later[0].end
	}
	return st.last
}

// word returns the text of a statement's first token.
func (s *Source) word(st *statement) string { return s.tokens[st.first].text }

// isLone reports whether a statement is all that a header governs, with no braces round it.
func (s *Source) isLone(st *statement) bool {
	before := st.first - 1
	if s.at(before).kind == lineEnd {
		before--
	}
	if before < 0 || s.statementAt[before] == nil {
		return false
	}
	header := s.statementAt[before]
	return header.isHeader && header.end == st.end
}

// loopsAround returns the loops that govern a token, the outermost first.
func (s *Source) loopsAround(i int) (loops []*statement) {
	for n := range s.statements {
		if st := &s.statements[n]; loopWords[s.word(st)] && st.last < i && i <= st.end {
			loops = append(loops, st)
		}
	}
	return loops
}

// conditionOf returns the condition in a header, or an empty span.
func (s *Source) conditionOf(st *statement) span {
	word, rest := s.word(st), span{st.first + 1, st.last}
	switch {
	case !st.isHeader || rest.isEmpty():
		return span{0, none}
	case s.dialect.isIndented:
		rest.last-- // the colon
	case s.tokens[rest.first].partner == rest.last:
		rest = s.inside(rest.first)
	}
	if conditionWords[word] {
		return rest
	}
	if first := s.find(rest, semicolon); word == "for" && first != none {
		return span{first + 1, s.find(span{first + 1, rest.last}, semicolon) - 1}
	}
	return span{0, none}
}

// LoopGuards returns changes that make each loop evaluate an expression on each round. That must be true.
// It is for languages that put a loop's condition in parentheses.
func (s *Source) LoopGuards(guard string) (changes []Change) {
	for n := range s.statements {
		st := &s.statements[n]
		if !loopWords[s.word(st)] {
			continue
		}
		// A compiler knows that a loop on true does not end, and the code after it may rely on that.
		if condition := s.conditionOf(st); !condition.isEmpty() && s.textOf(condition) != "true" {
			// The guard comes last, since the condition may give a variable its first value.
			changes = append(changes, s.before(condition.first, "("), s.after(condition.last, ") && "+guard))
		} else if s.at(st.last+1).text == "{" {
			changes = append(changes, s.after(st.last+1, guard+";"))
		}
	}
	return changes
}

package edit

import (
	"slices"
	"strings"
)

// A variable is one declaration of a name. In a language without declarations, it is the use of a
// name within one function, or outside any.
type variable struct {
	name  string
	scope span
	// uses are the tokens that name it, in order.
	uses []int
	// base is the type of its elements, aNumber for any type of number, or "" if that is not known.
	base string
	// rank is how many indexes it takes. One that has members, such as a list or a map, may have none.
	rank       int
	hasMembers bool
}

const aNumber = "number"

func (v *variable) isScalar() bool { return v.rank == 0 && !v.hasMembers }
func (v *variable) isNumber() bool { return v.isScalar() && (v.base == aNumber || v.base == "") }

// isLike reports whether one variable could stand in the place of another.
func (v *variable) isLike(other *variable) bool {
	if v.base == "" || other.base == "" {
		return v.isScalar() == other.isScalar()
	}
	return v.base == other.base && v.rank == other.rank
}

// findTypes marks the names that are types, and the angle brackets of generic ones.
func (s *Source) findTypes() {
	if !s.dialect.declaresTypes() {
		return
	}
	types := wordSet{}
	for i, t := range s.tokens {
		if t.kind != name && t.kind != member {
			continue
		}
		next := i + 1
		if closer := s.typeArgumentsEnd(next); closer != none {
			for inner := i; inner <= closer; inner++ {
				s.markAsType(inner)
			}
			continue
		}
		for s.at(next).text == "[" && s.at(next+1).text == "]" {
			next += 2
		}
		isBeforeName := (s.at(next).kind == name || s.at(next).kind == typeName) && s.at(next).line == t.line
		types[t.text] = types[t.text] || isBeforeName && (s.at(i-1).text != "#define" || s.at(next).kind == typeName)
		if s.at(i-1).kind == typeName && s.at(i+1).text == ";" && s.isInTypedef(i) {
			types[t.text] = true
		}
	}
	for i, t := range s.tokens {
		if t.kind == name && types[t.text] && s.at(i+1).text != "." && s.at(i+1).text != "(" {
			s.markAsType(i)
		}
	}
}

func (s *Source) markAsType(i int) {
	if t := &s.tokens[i]; t.kind != opening && t.kind != closing && t.kind != number {
		t.kind = typeName
	}
}

func (s *Source) isInTypedef(i int) bool {
	for i--; s.at(i).kind == typeName; {
		i--
	}
	return s.at(i).text == "typedef"
}

var typePunctuation = words(", :: . ? * & extends super const typename class")

// typeArgumentsEnd returns the bracket that closes the < of a generic type, or none if that is a comparison.
func (s *Source) typeArgumentsEnd(open int) int {
	const maxTokens = 60
	if s.at(open).text != "<" {
		return none
	}
	depth := 0
	for i, t := range s.outer(span{open, min(open+maxTokens, len(s.tokens)-1)}) {
		switch {
		case t.text == "<":
			depth++
		case t.text == ">" || t.text == ">>" || t.text == ">>>":
			depth -= len(t.text)
		case t.kind == closing || t.kind == lineEnd || (t.kind == operator || t.kind == keyword) && !typePunctuation[t.text]:
			return none
		}
		if depth == 0 && s.at(i+1).kind != number {
			return i
		} else if depth <= 0 {
			return none
		}
	}
	return none
}

func (s *Source) findVariables() {
	s.variables, s.isDeclared = map[string][]*variable{}, make([]bool, len(s.tokens))
	if s.dialect.declaresTypes() {
		s.findDeclarations()
	} else {
		s.findFirstUses()
	}
	for i := range s.tokens {
		v := s.variableAt(i)
		if v == nil {
			continue
		}
		v.uses = append(v.uses, i)
		isMeasured := s.at(i-2).text == "len" && s.at(i+1).text == ")"
		v.hasMembers = v.hasMembers || s.at(i+1).text == "." || isMeasured
		if v.base == "" && s.at(i+1).text == "[" {
			v.rank = 1
		}
	}
}

var pointerMarks = words("* & [ ]")

// findDeclarations finds each name that follows a type, or a comma after such a name.
func (s *Source) findDeclarations() {
	numberTypes := s.numberTypes()
	latest := map[int]*variable{} // the first of the list that is being declared, by the bracket round it
	for i, t := range s.tokens {
		if t.text == ";" || t.kind == lineEnd || s.isBlock[i] {
			delete(latest, t.parent)
		}
		isFunction := s.at(i+1).text == "(" && functionAround(s.ownerAt[i]) == nil || s.ownerAt[i] != nil && s.ownerAt[i].name == t.text
		if t.kind != name || isFunction {
			continue
		}
		v := &variable{name: t.text, scope: s.scopeOfDeclaration(i)}
		before := i - 1
		for ; pointerMarks[s.at(before).text]; before-- {
			if mark := s.tokens[before].text; mark == "*" || mark == "[" {
				v.rank++
			}
		}
		switch first := latest[t.parent]; {
		case s.at(before).kind == typeName:
			v.base = s.baseType(before, numberTypes)
			latest[t.parent] = &variable{base: v.base, rank: v.rank}
		case s.at(before).text == "," && first != nil:
			v.base, v.rank = first.base, max(v.rank, first.rank)
		case s.at(before).text == "#define" && s.at(i+1).kind == number:
			v.base = aNumber
		default:
			continue
		}
		for next := i + 1; s.at(next).text == "["; next = s.tokens[next].partner + 1 {
			v.rank++
		}
		s.isDeclared[i], v.hasMembers = true, strings.HasSuffix(v.base, ">")
		s.variables[v.name] = append(s.variables[v.name], v)
	}
}

// numberTypes returns the built-in types of number, and the names that the source gives them.
func (s *Source) numberTypes() wordSet {
	types := words(s.dialect.numberTypes)
	for _, st := range s.statements {
		isAlias := words("typedef using #define")[s.word(&st)] && s.find(st.span, words("<")) == none
		if isAlias && s.find(st.span, types) != none {
			for _, t := range s.outer(st.span) {
				types[t.text] = types[t.text] || t.kind == typeName
			}
		}
	}
	return types
}

// baseType returns the text of the type that ends at a token.
func (s *Source) baseType(last int, numberTypes wordSet) (base string) {
	switch text := s.tokens[last].text; {
	case numberTypes[text]:
		return aNumber
	case text == "auto" || text == "var":
		return ""
	}
	for i := last; s.at(i).kind == typeName; i-- {
		base = s.tokens[i].text + base
	}
	return base
}

func (s *Source) scopeOfDeclaration(i int) span {
	parent := s.tokens[i].parent
	switch owner := s.ownerAt[i]; {
	case parent == none:
		return span{i, len(s.tokens) - 1}
	case owner != nil && owner.isClass:
		return owner.span
	case s.isBlock[parent] || s.statementAt[i] == nil:
		return span{i, s.tokens[parent].partner}
	}
	return span{i, s.statementAt[i].end} // a parameter, or a loop's counter
}

// builtInValues are names that are used like variables.
var builtInValues = words("True False None true false null nil int str float list map self _ print input min max len sum set __name__")

// findFirstUses takes for a variable each name that is used by itself somewhere.
func (s *Source) findFirstUses() {
	for i, t := range s.tokens {
		next := s.at(i + 1).text
		isNamedArgument := next == "=" && s.at(t.parent).text == "("
		isCandidate := t.kind == name && !builtInValues[t.text] && next != "(" && next != "." && !isNamedArgument
		if !isCandidate || importWords[s.word(s.statementAt[i])] || s.variableAt(i) != nil {
			continue
		}
		v := &variable{name: t.text, scope: s.all()}
		if function := functionAround(s.ownerAt[i]); function != nil && !s.isNamedOutsideFunctions(t.text) {
			v.scope = span{i, function.last}
		}
		s.variables[v.name] = append(s.variables[v.name], v)
	}
}

func (s *Source) isNamedOutsideFunctions(text string) bool {
	for i, t := range s.tokens {
		if t.kind == name && t.text == text && functionAround(s.ownerAt[i]) == nil {
			return true
		}
	}
	return false
}

// variableAt returns the variable that a token names, or nil.
func (s *Source) variableAt(i int) *variable {
	if s.at(i).kind != name || s.at(i-1).text == "->" && s.dialect.declaresTypes() && s.tokens[i-2].end == s.tokens[i-1].start {
		return nil
	}
	return s.lookUp(s.tokens[i].text, i)
}

// lookUp returns the innermost variable of a name that is in scope at a token, or nil.
func (s *Source) lookUp(text string, i int) *variable {
	for _, v := range slices.Backward(s.variables[text]) {
		if v.scope.contains(i) {
			return v
		}
	}
	return nil
}

// nearby returns up to count variables that are in scope at a token, and have been named by then.
// Those that are used closest to it come first.
func (s *Source) nearby(i, count int, isWanted func(*variable) bool) (found []*variable) {
	const maxDistance = 1500 // in tokens
	consider := func(j int) {
		v := s.variableAt(j)
		if v == nil || len(found) == count || slices.Contains(found, v) || s.lookUp(v.name, i) != v {
			return
		}
		isOfAnOuterScope := s.ownerAt[v.uses[0]] != s.ownerAt[i]
		if (v.uses[0] < i || isOfAnOuterScope) && isWanted(v) {
			found = append(found, v)
		}
	}
	for distance := 1; distance <= maxDistance && len(found) < count; distance++ {
		consider(i - distance)
		consider(i + distance)
	}
	return found
}

// TouchesADeclaration reports whether an edit changes a statement that declares a variable, and so may move variables in memory.
func (s *Source) TouchesADeclaration(e Edit) bool {
	return slices.ContainsFunc(e.Changes, func(c Change) bool {
		st := s.statementAt[s.tokenAt(c.Start)]
		return st != nil && !st.isHeader && slices.Contains(s.isDeclared[st.first:st.last+1], true)
	})
}

package edit

import (
	"math"
	"strings"
)

// A definition is a function or a class. Contest programs often hold a pasted library, most of
// which they never call, so it matters which definitions are used.
type definition struct {
	span
	header  *statement
	name    string
	isClass bool
	parent  *definition
	// calls is the fewest calls that lead here from where the program starts, or unused.
	calls int
}

const unused = math.MaxInt

var (
	classWords    = words("class struct interface enum union record namespace impl object")
	functionWords = words("def fun fn func function")
	// implicitNames are those of functions that are called without being named.
	implicitNames = words("main Main run compare compareTo equals hashCode toString iterator hasNext next operator begin end")
)

func (s *Source) findDefinitions() {
	s.ownerAt = make([]*definition, len(s.tokens))
	for n := range s.statements {
		header := &s.statements[n]
		d := s.definitionOf(header)
		if d == nil {
			continue
		}
		s.definitions = append(s.definitions, d)
		for i := d.first; i <= d.last; i++ {
			s.ownerAt[i] = d
		}
	}
	s.countCalls()
}

// definitionOf returns nil for a statement that starts no definition.
func (s *Source) definitionOf(header *statement) *definition {
	if !header.isHeader || !s.isBalanced(header.span) {
		return nil
	}
	d := &definition{span: header.whole(), header: header, parent: s.ownerAt[header.first], calls: unused}
	parameters := s.find(header.span, words("("))
	class := s.find(header.span, classWords)
	// Within a function, what looks like another one is a macro for a loop.
	mayBeFunction := s.dialect.declaresTypes() && functionAround(d.parent) == nil && !controlWords[s.word(header)]
	switch {
	case s.find(header.span, words("operator")) != none:
		d.name = "operator"
	case class != none && (parameters == none || parameters == class+2):
		d.name, d.isClass = s.at(class+1).text, true
	case parameters == none || s.find(span{header.first, parameters}, words("=")) != none:
		return nil
	case mayBeFunction || s.find(header.span, functionWords) != none:
		d.name = s.at(parameters - 1).text
	default:
		return nil
	}
	return d
}

// functionAround returns the outermost function that is or holds a definition, or nil.
func functionAround(d *definition) (function *definition) {
	for ; d != nil; d = d.parent {
		if !d.isClass {
			function = d
		}
	}
	return function
}

func (s *Source) countCalls() {
	for d, calls := range s.reach(s.isUsedImplicitly) {
		d.calls = calls
	}
}

// reach finds the definitions that code outside any names, then those that they name, and so on. It
// returns how many such steps lead to each. Some definitions count as named from the start.
func (s *Source) reach(isNamed func(*definition) bool) map[*definition]int {
	steps, named := map[*definition]int{}, wordSet{}
	addNames := func(owner *definition, p span) {
		for i := p.first; i <= p.last; i++ {
			if s.ownerAt[i] == owner {
				named[s.tokens[i].text] = true
			}
		}
	}
	addNames(nil, s.all())
	for step, hasGrown := 0, true; hasGrown; step++ {
		var found []*definition
		for _, d := range s.definitions { // a class comes before its methods
			_, isReached := steps[d]
			_, isParentReached := steps[d.parent]
			if !isReached && (d.parent == nil || isParentReached) && (named[d.name] || isNamed(d)) {
				steps[d], found = step, append(found, d)
			}
		}
		for _, d := range found {
			addNames(d, d.span)
		}
		hasGrown = found != nil
	}
	return steps
}

func (s *Source) isUsedImplicitly(d *definition) bool {
	if d.isClass {
		return s.holdsMain(d) || s.word(d.header) == "namespace" || s.word(d.header) == "impl"
	}
	isAnonymous := functionWords[d.name]
	return implicitNames[d.name] || strings.HasPrefix(d.name, "__") || isAnonymous
}

func (s *Source) holdsMain(class *definition) bool {
	for _, d := range s.definitions {
		if !d.isClass && strings.EqualFold(d.name, "main") && class.contains(d.first) {
			return true
		}
	}
	return false
}

// costOfPlace is higher the likelier a token is to be in a pasted library, which is seldom at fault.
// It is infinite for code that is not to be edited.
func (s *Source) costOfPlace(i int) (cost float64) {
	const forEachCall, maxCalls, forAMethod = 0.5, 4, 3
	if st := s.statementAt[i]; st != nil && importWords[s.word(st)] {
		return math.Inf(1)
	}
	d := s.ownerAt[i]
	if d == nil {
		return 0
	} else if d.calls == unused {
		return math.Inf(1)
	}
	cost = forEachCall * float64(min(d.calls, maxCalls))
	if class := d.parent; class != nil && class.isClass && !s.holdsMain(class) {
		cost += forAMethod
	}
	return cost
}

// FunctionBody returns the bytes of the function's body that holds all of an edit, with its braces.
// It is for languages that have those.
func (s *Source) FunctionBody(e Edit) (start, end int, isInOne bool) {
	first, last := e.Changes[0], e.Changes[len(e.Changes)-1]
	function := functionAround(s.ownerAt[s.tokenAt(first.Start)])
	if function == nil || s.tokens[function.last].text != "}" {
		return 0, 0, false
	}
	closer := s.tokens[function.last]
	start, end = s.tokens[closer.partner].start, closer.end
	return start, end, start < first.Start && last.End < end
}

// UnusedCode returns changes that take out definitions which are never named.
func (s *Source) UnusedCode() (changes []Change) {
	// A method that is not static may be needed to implement an interface, and then so is all that it names.
	mustStay := func(d *definition) bool {
		isSeparate := s.dialect.isIndented || d.isClass || s.find(d.header.span, words("static")) != none
		return !isSeparate || s.isUsedImplicitly(d)
	}
	kept := s.reach(mustStay)
	for _, d := range s.definitions {
		_, isKept := kept[d]
		_, isParentKept := kept[d.parent]
		switch isOutermost := d.parent == nil || isParentKept; {
		case isKept || !isOutermost:
		case s.dialect.isIndented:
			changes = append(changes, Change{Start: s.tokens[d.header.last].end, End: s.tokens[d.last].end, Text: " pass"})
		default:
			// An annotation is no token, so all that follows the token before goes too.
			changes = append(changes, s.removeWithGapBefore(d.span))
		}
	}
	return changes
}

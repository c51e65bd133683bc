package syntax

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/refute/refute/internal/i18n"
)

// The limits of a description.
const (
	MaxBytes = 64 << 10
	maxDepth = 32
)

// The limits of a problem whose description gives none.
const (
	DefaultTimeLimit = 2 * time.Second
	DefaultMemoryMB  = 512
)

type parser struct {
	scanner
	description *Description
	// open are the repeats that are being parsed, the outermost first.
	open []*Repeat
	// grid is the outermost repeat on this line of the description, or nil.
	grid *Repeat
	// vars are the names that can be used, the latest last.
	vars  []*Var
	boxes map[string]*Box // by name; those of lists are not among them
	depth int
	// itemStart is where the item that is being parsed starts.
	itemStart int
}

// Parse reads a description. A mistake in it is an [*Error], which calls the description by name.
func Parse(name, text string) (*Description, error) {
	start := Place{Line: 1, Column: 1}
	if len(text) > MaxBytes {
		return nil, &Error{name, start, i18n.M("the description is longer than %d KiB", MaxBytes>>10)}
	} else if !utf8.ValidString(text) {
		return nil, &Error{name, start, i18n.M("the description is not UTF-8 text")}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text)
	text = strings.Map(plainSpace, text)
	p := newParser(name, text)
	if failure := p.parse(); failure != nil {
		return nil, p.withSuggestion(failure)
	}
	return p.description, nil
}

func newParser(name, text string) *parser {
	d := &Description{Name: name, TimeLimit: DefaultTimeLimit, MemoryMB: DefaultMemoryMB}
	return &parser{scanner: newScanner(name, text), description: d, boxes: map[string]*Box{}}
}

// parse reads the whole text into the parser's description.
func (p *parser) parse() (failure *Error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *Error:
			failure = recovered
		default:
			panic(recovered)
		}
	}()

	start := Place{Line: 1, Column: 1}
	root := p.begin(Once, start)
	p.description.Root = root
	root.Bodies = [][]Item{p.block(noIndent)}
	if p.at < len(p.text) {
		p.fail(p.place(), i18n.M("this line is indented less than the first one"))
	}
	if len(p.description.Fields) == 0 {
		p.fail(start, i18n.M("the description has no value in it (start with a line such as: n in 1..100)"))
	}
	p.finishBoxes()
	markSizes(p.description)
	return nil
}

// plainSpace turns the unusual blanks of a pasted web page into spaces.
func plainSpace(char rune) rune {
	if char != '\n' && char != '\t' && isUnreadable(char) {
		return ' '
	}
	return char
}

// isUnreadable is true of the characters that no value can hold, since reading an input changes them.
func isUnreadable(char rune) bool {
	return char != ' ' && unicode.IsSpace(char) || unicode.IsControl(char) || char == '\ufeff'
}

func (p *parser) warn(place Place, reason i18n.Message) {
	p.description.Warnings = append(p.description.Warnings, &Error{p.name, place, reason})
}

// nest counts one more level of nesting, and returns the function that leaves it.
func (p *parser) nest() (leave func()) {
	p.depth++
	if p.depth > maxDepth {
		p.fail(p.place(), i18n.M("the description is nested deeper than %d", maxDepth))
	}
	return func() { p.depth-- }
}

func (p *parser) current() *Repeat { return p.open[len(p.open)-1] }

// begin opens a repeat inside the current one.
func (p *parser) begin(kind RepeatKind, place Place) *Repeat {
	r := &Repeat{Place: place, ID: len(p.description.Repeats), Kind: kind}
	p.description.Repeats = append(p.description.Repeats, r)
	if kind != Once {
		p.nest() // end takes this back
		r.Parent = p.current()
		r.Slot = len(r.Parent.Inner)
		r.Parent.Inner = append(r.Parent.Inner, r)
	}
	if isWrittenOnOneLine := kind == Lines || r.IsWithinALine(); isWrittenOnOneLine && p.grid == nil {
		p.grid = r
	}
	p.open = append(p.open, r)
	return r
}

// end closes the current repeat.
func (p *parser) end() {
	if p.grid == p.current() {
		p.grid = nil
	}
	p.open = p.open[:len(p.open)-1]
	p.depth--
}

// noIndent is less than the indent of any line.
const noIndent = -1

// nextLine goes to the start of the next line that is not empty, and returns how far
// that is indented, or noIndent at the end.
func (p *parser) nextLine() (indent int) {
	for {
		start := p.at
		p.skipBlanks()
		switch p.peek() {
		case endOfText:
			return noIndent
		case '\n':
			p.next()
		default:
			blanks := p.text[start:p.at]
			p.at = start
			return utf8.RuneCountInString(strings.ReplaceAll(blanks, "\t", "    "))
		}
	}
}

// block parses the lines that are indented further than outer.
func (p *parser) block(outer int) (items []Item) {
	indent := p.nextLine()
	for here := indent; here > outer; here = p.nextLine() {
		if here != indent {
			p.fail(p.place(),
				i18n.M("this line is indented unlike those before it (only lines under times: or until: go further in)"))
		}
		items = append(items, p.line(indent)...)
	}
	return items
}

// line parses items up to the end of a line, and any block that they open.
func (p *parser) line(indent int) (items []Item) {
	for {
		if p.accept(";") {
			continue
		} else if p.atEndOfItem() {
			return items
		}
		p.itemStart = p.at
		if kind := p.repeatAhead(); kind == Times || kind == Until {
			return append(items, p.blockRepeat(kind, indent)...)
		}
		items = append(items, p.item()...)
		if !p.atEndOfItem() {
			p.unexpected(i18n.M(`a comma, a trait such as distinct, where, or the end of the line`))
		}
	}
}

// repeatAhead returns the kind of the repeat that starts here, or Once.
func (p *parser) repeatAhead() (kind RepeatKind) {
	first := p.peekWord()
	if first == "until" {
		return Until
	} else if slices.Contains(itemKeywords, first) {
		return Once
	}
	p.lookAhead(`"[(`, func(rest string, startsWord bool) bool {
		switch {
		case rest[0] == ',' || rest[0] == ':' || rest[0] == ')':
			return false
		case !startsWord:
		case startsWithWord(rest, "times"):
			kind = Times
		case startsWithWord(rest, "lines") || startsWithWord(rest, "line"):
			kind = Lines
		case startsWithWord(rest, "of"):
			kind = Group
		case startsWithWord(rest, "in"):
			return false
		}
		return kind == Once
	})
	return kind
}

var itemKeywords = []string{"blank", "where", "promise", "output", "limits"}

func (p *parser) item() []Item {
	switch {
	case p.acceptWord("blank"):
		return []Item{EndOfLine{}}
	case p.acceptWord("where"):
		return p.conditions()
	case p.acceptWord("promise"):
		p.description.Promises = append(p.description.Promises, p.quoted())
	case p.acceptWord("output"):
		p.output()
	case p.acceptWord("limits"):
		p.limits()
	case p.repeatAhead() == Lines:
		return p.lines()
	default:
		return p.row()
	}
	return nil
}

// blockRepeat parses times: or until:, whose items are the rest of the line and the
// lines indented below it.
func (p *parser) blockRepeat(kind RepeatKind, indent int) []Item {
	place := p.place()
	var count *Expr
	var lastLine string
	if p.acceptWord("until") {
		if !p.acceptWord("EOF") {
			lastLine = p.lastLine()
		}
	} else {
		count = p.count()
		p.expect("times", i18n.Verbatim("times"))
	}
	p.expectSign(":")
	r := p.begin(kind, place)
	r.Count, r.LastLine = count, lastLine
	body := append(p.line(indent), p.block(indent)...)
	hasALine := slices.Contains(body, Item(EndOfLine{})) || len(r.Inner) > 0
	if !hasALine {
		p.fail(place, i18n.M("this repeat has no line of input (put its lines after the colon, or indented below)"))
	}
	p.end()
	return p.withTotalsOutside(r, body)
}

func (p *parser) lastLine() string {
	if !p.sees(`"`) {
		p.unexpected(i18n.M(`EOF, or the last line in quotes, as in: until "0 0":`))
	}
	return p.literal().Text
}

// lines parses n lines: and its rows.
func (p *parser) lines() []Item {
	place := p.place()
	count := p.count()
	if !p.acceptWord("lines") && !p.acceptWord("line") {
		p.unexpected(i18n.Verbatim("lines"))
	}
	p.expectSign(":")
	if p.atEndOfItem() {
		p.fail(p.place(),
			i18n.M("lines: takes its row on the same line; for several lines at a time write times: and indent them"))
	}
	r := p.begin(Lines, place)
	r.Count = count
	before := len(p.vars)
	var ofAllForms []*Var
	for more := true; more; more = p.acceptOr() {
		p.itemStart = p.at
		r.BodyPlaces = append(r.BodyPlaces, p.place())
		r.Bodies = append(r.Bodies, p.row())
		// One form of a row cannot use the names of another.
		ofAllForms = append(ofAllForms, p.vars[before:]...)
		p.vars = p.vars[:before]
	}
	p.vars = append(p.vars, ofAllForms...)
	p.end()
	if len(r.Bodies) > 1 {
		return []Item{r}
	}
	return p.withTotalsOutside(r, r.Bodies[0])
}

// acceptOr goes past the or that starts the next form of a row, if there is one.
func (p *parser) acceptOr() bool {
	start := p.at
	for p.accept(";") || p.accept("\n") {
		continue
	}
	if p.acceptWord("or") {
		return true
	}
	p.at = start
	return false
}

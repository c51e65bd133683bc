package problem

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/refute/refute/internal/i18n"
)

var (
	errTwoReadings = i18n.Errorf("an invisible character between two digits lets this line be read in two ways " +
		"(remove it, or type a space)")
	errPartlyCommented = i18n.Errorf("only some lines of this case are commented, " +
		"so they may or may not belong to it (comment all or none)")
)

// A grammar is the layout of one game's input: a header, then rows.
type grammar struct {
	header     int // how many numbers the header has
	headerName i18n.Message
	// numbers checks a header and says how many numbers follow it.
	numbers func(header []int) (int, error)
	// isRow reports whether the numbers could be a row of a board as wide as they are.
	isRow func(values []int) bool
	body  func(header []int, next rowSource) (Case, error)
}

// A rowSource returns the next row, which should have want numbers and is item
// i of n of its kind. The row is valid until the next call.
type rowSource func(want int, kind i18n.Message, i, n int) ([]int, error)

// A Reader reads cases one after another in constant memory. Besides the clean
// form it takes what people paste: other encodings, line ends, spaces and
// separators, a whole case on one line, comment marks, code fences, titles, and
// an answer after a case. It refuses text that can be read in two ways.
type Reader struct {
	name    string
	grammar *grammar
	scanner scanner
	ahead   []line // classified, not yet taken; never blank
	current line   // the line last taken
	end     error  // what follows the last line of ahead
	cases   int
	start   int // the line on which the last case starts

	claim   int  // the answer after the last case
	claimed bool // there is such an answer
	sought  bool // the lines after the last case have been searched for it
	err     error
}

// NewTilesReader reads [Tiles] from src. Errors give name as the file's name.
func NewTilesReader(name string, src io.Reader) *Reader {
	return &Reader{name: name, grammar: &tilesGrammar, scanner: scanner{src: src}}
}

// NewStacksReader reads [Stacks] from src. Errors give name as the file's name.
func NewStacksReader(name string, src io.Reader) *Reader {
	return &Reader{name: name, grammar: &stacksGrammar, scanner: scanner{src: src}}
}

// An Error is a fault in the text, as opposed to a failure to read it.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Next returns the next case, which is valid, or io.EOF after the last one.
// Text without any case is an [*Error]. After an error Next only repeats it.
func (r *Reader) Next() (Case, error) {
	if r.cases > 0 {
		r.Claim() // takes the lines that belong to the last case
	}
	if r.err != nil {
		return nil, r.err
	}
	c, err := r.readCase()
	if err != nil {
		r.fail(err)
		return nil, r.err
	}
	r.cases++
	r.scanner.linesSinceCase, r.scanner.bytesSinceCase = 0, 0
	r.claim, r.claimed = r.current.claim, r.current.hasClaim
	r.sought = false
	return c, nil
}

// Line returns the number of the line on which the last case starts.
func (r *Reader) Line() int { return r.start }

// Claim returns the answer that the text gives after the last case, if any.
// It may wait for more input; a fault that it meets is returned by Next.
func (r *Reader) Claim() (answer int, ok bool) {
	for !r.sought && r.err == nil {
		l := r.peek(0)
		switch {
		case l == nil || l.kind == dataLine || l.kind == brokenLine:
			r.sought = true
		case l.kind == claimLine:
			r.setClaim(r.take().claim)
		case l.kind == headingLine:
			r.take()
			next := r.peek(0)
			loneNumber := next != nil && next.kind == dataLine && len(next.values) == 1
			if loneNumber {
				r.setClaim(r.take().values[0])
			}
		default:
			r.take()
		}
	}
	return r.claim, r.claimed
}

func (r *Reader) setClaim(answer int) {
	if r.claimed && r.claim != answer {
		r.fail(i18n.Errorf("a second answer, %d, follows the answer %d (a case has one)", answer, r.claim))
		return
	}
	r.claim, r.claimed = answer, true
}

func (r *Reader) fail(err error) {
	switch {
	case errors.Is(err, errLongLine), errors.Is(err, errEndless):
		r.err = &Error{File: r.name, Line: r.scanner.count + 1, Err: err}
	case errors.Is(err, io.EOF):
		r.err = io.EOF
	case errors.Is(err, r.end): // a failure to read, which has no line
		r.err = i18n.Errorf("%s: %w", r.name, err)
	default:
		r.err = &Error{File: r.name, Line: max(r.current.number, 1), Err: err}
	}
}

// peek returns the i-th line not yet taken, or nil if the text ends before it.
// The line is valid until the next peek or take.
func (r *Reader) peek(i int) *line {
	for n := len(r.ahead); n <= i; n++ {
		grown := slices.Grow(r.ahead, 1)[:n+1]
		found := r.scan(&grown[n])
		if !found {
			return nil
		}
		r.ahead = grown
	}
	return &r.ahead[i]
}

// take makes the next line current and returns it, or nil at the end.
func (r *Reader) take() *line {
	if len(r.ahead) == 0 {
		found := r.scan(&r.current)
		if !found {
			return nil
		}
		return &r.current
	}
	// The memory of the line that was current goes to the slot that falls free.
	spare := r.current.values
	last := len(r.ahead) - 1
	r.current = r.ahead[0]
	copy(r.ahead, r.ahead[1:])
	r.ahead[last].values = spare
	r.ahead = r.ahead[:last]
	return &r.current
}

// scan reads the next line that is not blank into l. At the end of the text l
// keeps its number.
func (r *Reader) scan(l *line) bool {
	for r.end == nil {
		var text []byte
		text, r.end = r.scanner.next()
		if r.end != nil {
			break
		}
		if r.scanner.isFarFromACase() {
			r.end = errEndless
			break
		}
		l.parse(text)
		if l.kind != blankLine {
			l.number = r.scanner.count
			return true
		}
	}
	return false
}

func (r *Reader) readCase() (Case, error) {
	for {
		l := r.take()
		switch {
		case l == nil && r.cases == 0 && errors.Is(r.end, io.EOF):
			return nil, i18n.Errorf("found no case (one starts with %s on a line)", r.grammar.headerName)
		case l == nil:
			return nil, r.end
		case l.kind == brokenLine:
			return nil, l.err
		case l.kind == claimLine:
			return nil, i18n.Errorf("the answer %d has no case before it (an answer follows its case)", l.claim)
		case l.kind == dataLine && !r.isNumberedTitle(l):
			r.start = l.number
			return r.readFrom(l)
		}
	}
}

// isNumberedTitle tells "#1" or "[1]" above a plain case from a header that is
// marked like its rows.
func (r *Reader) isNumberedTitle(l *line) bool {
	marked := l.commented || l.bracketed
	if !marked || len(l.values) != 1 {
		return false
	}
	next := r.peek(0)
	if next == nil || next.kind != dataLine {
		return false
	}
	commentedAlone := l.commented && !next.commented
	bracketedAlone := l.bracketed && !next.bracketed
	return commentedAlone || bracketedAlone
}

// readFrom reads the case whose first line is l.
func (r *Reader) readFrom(l *line) (Case, error) {
	g, values := r.grammar, l.values
	if l.joined != nil && g.checkFirstLine(l.joined) == nil {
		if g.checkFirstLine(values) == nil {
			return nil, errTwoReadings
		}
		values = l.joined
	}
	if err := g.checkFirstLine(values); err != nil {
		if r.cases > 0 && len(values) == 1 {
			return nil, leftoverError(values[0], err)
		}
		return nil, err
	}
	header := slices.Clone(values[:g.header]) // the next line overwrites values
	rest := values[g.header:]
	if len(rest) == 0 {
		return g.body(header, r.rowsBelow(header, l.commented))
	}
	if r.startsBoard(values) {
		return nil, i18n.Errorf("this may be a case on one line, or the first of %d rows of a board without N "+
			"(put N on a line of its own)", len(values))
	}
	// The whole case is on this line, and its rows are cut from it.
	return g.body(header, func(want int, _ i18n.Message, _, _ int) (row []int, _ error) {
		row, rest = rest[:want], rest[want:]
		return row, nil
	})
}

// checkFirstLine accepts a header alone or a whole case.
func (g *grammar) checkFirstLine(values []int) error {
	if len(values) >= g.header {
		body, err := g.numbers(values[:g.header])
		headerAlone := len(values) == g.header
		wholeCase := err == nil && len(values) == g.header+body
		if headerAlone || wholeCase {
			return err
		}
	}
	return i18n.Errorf("found %s where a case should start (%s alone on the line, or a whole case)",
		countNumbers(len(values)), g.headerName)
}

// startsBoard reports whether values and the lines after it form a square board.
func (r *Reader) startsBoard(values []int) bool {
	if r.current.hasClaim || !r.grammar.isRow(values) {
		return false
	}
	for i := range len(values) - 1 {
		l := r.peek(i)
		if l == nil || l.kind != dataLine || len(l.values) != len(values) || !r.grammar.isRow(l.values) {
			return false
		}
	}
	return true
}

func leftoverError(v int, why error) error {
	return i18n.Errorf("%d is left over after the case (write an answer as \"=> %d\"; it starts no new case: %w)",
		v, v, why)
}

// rowsBelow takes a case's rows from the lines under its header.
func (r *Reader) rowsBelow(header []int, commented bool) rowSource {
	return func(want int, kind i18n.Message, i, n int) ([]int, error) {
		if r.current.hasClaim {
			return nil, i18n.Errorf("found an answer before %s %d of %d (an answer follows its case)", kind, i+1, n)
		}
		l := r.take()
		for l != nil && l.kind == titleLine && l.commented && !commented {
			l = r.take() // past a remark between plain rows
		}
		switch {
		case l == nil && !errors.Is(r.end, io.EOF):
			return nil, r.end
		case l == nil:
			err := i18n.Errorf("the text ends before %s %d of %d", kind, i+1, n)
			loneNumber := len(header) == 1 && r.current.number == r.start
			if r.cases > 0 && loneNumber {
				err = leftoverError(header[0], err)
			}
			return nil, err
		case l.err != nil:
			return nil, l.err
		case l.kind != dataLine:
			return nil, i18n.Errorf("found an answer where %s %d of %d should be", kind, i+1, n)
		case l.commented != commented:
			return nil, errPartlyCommented
		case len(l.joined) == want:
			return l.joined, nil
		}
		return l.values, nil
	}
}

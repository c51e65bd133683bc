package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A reader builds the tree of a text, and checks each value as it comes. It accepts extra spaces, extra blank
// lines and a missing empty line, but not a value on the wrong line.
type reader struct {
	*Context
	cursor
	description  *syntax.Description
	name         string
	size, digits int
	emptyRows    int
}

func newReader(d *syntax.Description, name, text string) *reader {
	r := &reader{Context: NewContext(d), cursor: cursor{text: text, place: place{line: 1}}, description: d, name: name}
	r.isLenient = true
	return r
}

// readWhole reads a case that must be all of the text.
func (r *reader) readWhole() *Case {
	c := r.read()
	if c.HasTree() && !r.skipBlankLines() {
		return r.invalid(r.leftOver())
	}
	return c
}

func (r *reader) read() *Case {
	r.size, r.digits, r.Work = 1, 0, 0
	r.FollowBoxes(r.description)
	root, err := r.table(r.description.Root)
	if err != nil {
		return r.invalid(err)
	}
	return &Case{Description: r.description, root: just(root), text: sync.OnceValue(root.Text), size: r.size, digits: r.digits}
}

// A ValidationError says which rule of a description an input breaks.
type ValidationError struct {
	// Rule is where the description states the rule.
	Rule syntax.Place
	Err  error
	line int // of the input, if that is not the reader's current one
}

func (e *ValidationError) Error() string { return e.Err.Error() }

func (e *ValidationError) Unwrap() error { return e.Err }

// Translatable implements [i18n.Translatable].
func (e *ValidationError) Translatable() i18n.Message { return i18n.MessageOf(e.Err) }

// invalid returns a case that has no tree, and whose error has the line at which reading failed.
func (r *reader) invalid(err error) *Case {
	line := r.line
	if isPastLastLine := r.at == len(r.text) && strings.HasSuffix(r.text, "\n"); isPastLastLine {
		line--
	}
	if broken, ok := errors.AsType[*ValidationError](err); ok && broken.line > 0 {
		line = broken.line
	}
	return &Case{text: just(""), err: &problem.Error{File: r.name, Line: line, Err: err}}
}

func (r *reader) leftOver() error {
	return i18n.Errorf("%.20q is left over after the case", r.token())
}

// WithRule says which rule an error breaks, unless the error is nil or says so already.
func WithRule(rule syntax.Place, err error) error {
	if err == nil || hasRule(err) {
		return err
	}
	return &ValidationError{Rule: rule, Err: err}
}

func hasRule(err error) bool {
	_, has := errors.AsType[*ValidationError](err)
	return has
}

func (r *reader) table(repeat *syntax.Repeat) (*Table, error) {
	t := NewTable(repeat)
	t.line = r.line
	minRows, maxRows, err := r.RowsAllowed(repeat)
	const bytesPerRow = 2
	t.Reserve(min(minRows, (len(r.text)-r.at)/bytesPerRow))
	for err == nil && t.Rows < maxRows && (t.Rows < minRows || r.hasMoreRows(repeat)) {
		if err = r.row(t); err == nil {
			r.plainRows(t, maxRows)
		}
	}
	if err == nil && repeat.LastLine != "" {
		err = errors.Join(r.literal(repeat.LastLine), r.endOfLine())
	}
	if err == nil {
		err = r.checkTraits(t)
	}
	r.size = max(r.size, t.Rows)
	return t, WithRule(repeat.Place, err)
}

// RowsAllowed works out how many rows a repeat may have here.
func (c *Context) RowsAllowed(r *syntax.Repeat) (minRows, maxRows int, err error) {
	switch r.Kind {
	case syntax.Once:
		return 1, 1, nil
	case syntax.Until:
		return 0, MaxBytes, nil
	}
	minRows, err = c.Count(r.Count)
	if err != nil || r.MaxCount == nil {
		return minRows, minRows, err
	}
	maxRows, err = c.Count(r.MaxCount)
	if err == nil && maxRows < minRows {
		err = i18n.Errorf("the range of lengths %d..%d is empty", minRows, maxRows)
	}
	return minRows, maxRows, err
}

func (r *reader) hasMoreRows(repeat *syntax.Repeat) bool {
	ahead := r.cursor
	switch {
	case repeat.EndWord != "":
		next := ahead.token()
		return next != repeat.EndWord && next != ""
	case repeat.Kind != syntax.Until:
		return !r.atEndOfLine()
	}
	// A blank line may be the start of a row, so this only looks ahead.
	if ended := ahead.skipBlankLines(); ended {
		return false
	}
	return repeat.LastLine == "" || strings.Join(strings.Fields(ahead.restOfLine()), " ") != repeat.LastLine
}

// maxEmptyRows bounds the rows that take up no text, since the limit on an input's bytes cannot.
const maxEmptyRows = 1_000_000

// row reads a row by the first body that fits. If none does, it returns the error of the one that got furthest.
func (r *reader) row(t *Table) error {
	start, furthest, mark := r.place, place{at: -1}, r.Mark()
	var furthestErr error
	for body, items := range t.Repeat.Bodies {
		row := Row{t, t.AddRow(body)}
		r.StartRow(row)
		err := r.items(row, items)
		if err == nil && r.at == start.at {
			r.emptyRows++
		}
		if r.emptyRows > maxEmptyRows {
			return i18n.Errorf("too many rows have nothing in them")
		} else if err == nil {
			return nil
		}
		// A rule that is broken says more than that another word was expected.
		if r.at > furthest.at || r.at == furthest.at && hasRule(err) && !hasRule(furthestErr) {
			furthest, furthestErr = r.place, err
		}
		t.Truncate(row.Index)
		r.Undo(mark)
		r.place = start
	}
	r.place = furthest
	return furthestErr
}

func (r *reader) items(row Row, items []syntax.Item) (err error) {
	lastLine := r.line
	for _, item := range items {
		switch item := item.(type) {
		case *syntax.Field:
			err = r.field(row, item)
			row.noteLine(r.line)
		case *syntax.Repeat:
			row.Table.Inner[item.Slot][row.Index], err = r.table(item)
			lastLine = max(r.line-1, 1)
		case syntax.Literal:
			err = r.literal(item.Text)
		case syntax.Take:
			err = r.Take(item)
		case syntax.EndOfLine:
			lastLine = r.line
			err = r.endOfLine()
		case *syntax.Condition:
			if why := r.Check(item); why != nil {
				err = &ValidationError{Rule: item.Place, Err: why, line: lastLine}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteLine records the line of a row's first value, for errors that are found later.
func (r Row) noteLine(line int) {
	t := r.Table
	if t.Repeat.IsWithinALine() {
		t.line = line
		return
	}
	for len(t.lines) <= r.Index {
		t.lines = append(t.lines, int32(line))
	}
}

func (r *reader) endOfLine() error {
	if r.atEndOfLine() {
		r.nextLine()
	} else if r.isMidLine {
		return i18n.Errorf("found %.20q where the line should end", r.token())
	}
	return nil
}

func (r *reader) literal(text string) error {
	for want := range strings.SplitSeq(text, " ") {
		if got := r.token(); got == "" {
			return i18n.Errorf("%s before %q", r.whatEnded(), want)
		} else if got != want {
			return i18n.Errorf("found %.20q where %q should be", got, want)
		}
	}
	return nil
}

func (r *reader) whatEnded() i18n.Message {
	if r.isMidLine {
		return i18n.M("the line ends")
	}
	return i18n.M("the text ends")
}

func (r *reader) field(row Row, f *syntax.Field) error {
	domain, err := r.Domain(f)
	if err != nil {
		return WithRule(f.Place, err)
	}
	for _, v := range f.Vars {
		token, found, ok := r.value(f, domain)
		if !ok {
			return WithRule(f.Place, &lazyError{r.whyInvalid(row, v, token, domain)})
		}
		if err := r.UseBoxes(v, found); err != nil {
			return WithRule(f.Place, err)
		}
		*row.Cell(v) = found
		if found.IsText() {
			r.size = max(r.size, Length(found))
		} else if len(token) > r.digits && !v.IsSize {
			whole, _, _ := strings.Cut(strings.TrimPrefix(token, "-"), ".")
			r.digits = max(r.digits, len(whole))
		}
	}
	return WithRule(f.Place, CheckRow(row, f))
}

func (r *reader) value(f *syntax.Field, domain *Domain) (token string, v value.Value, ok bool) {
	if f.From != nil {
		return r.drawnValue(f, domain)
	}
	if len(domain.Patterns) > 0 && r.atEndOfLine() {
		// An empty text, or one of spaces, is no blank line to pass over.
		if v, ok = domain.Parse(r.restOfLine()); ok {
			return r.takeLine(), v, true
		} else if v, ok = domain.Parse(""); ok {
			return "", v, true
		}
	}
	if !f.TakesLine {
		token = r.token()
		v, ok = domain.Parse(token)
		return token, v, ok
	}
	if ended := r.skipBlankLines(); ended {
		return "", v, false
	}
	line := r.takeLine()
	for _, token = range []string{line, strings.TrimRight(line, " "), strings.Trim(line, " ")} {
		if v, ok = domain.Parse(token); ok {
			break
		}
	}
	return token, v, ok
}

func (r *reader) drawnValue(f *syntax.Field, domain *Domain) (token string, v value.Value, ok bool) {
	if f.TakesLine && !r.skipBlankLines() {
		token = strings.TrimRight(r.takeLine(), " ")
	} else {
		token = r.token()
	}
	v = r.parseDrawn(f, token)
	return token, v, token != "" && !slices.ContainsFunc(domain.Not, v.Equal)
}

// A lazyError is formatted only if it is printed. Most are not: they reject a candidate
// of the generator or the shrinker.
type lazyError struct{ i18n.Message }

func (e lazyError) Error() string              { return e.String() }
func (e lazyError) Translatable() i18n.Message { return e.Message }

// whyInvalid says why a token is not a value of its domain.
func (r *reader) whyInvalid(row Row, v *syntax.Var, token string, domain *Domain) i18n.Message {
	name := Location{Row: row, Var: v, Char: WholeValue}.Name()
	allowed := domain.spelled(v.Field.From)
	digits := strings.TrimPrefix(token, "-")
	switch _, isNumber := value.Parse(token); {
	case token == "":
		return i18n.M("%s before %s (allowed: %.80s)", r.whatEnded(), name, allowed)
	case len(domain.Patterns) == 0 && !isNumber && strings.HasPrefix(digits, "0") && strings.Trim(digits, "0123456789") == "":
		return i18n.M("%s is %.40s, and a number has no leading zero or minus zero (allowed: %.80s)", name, token, allowed)
	case isNumber && len(domain.Patterns) == 0:
		return i18n.M("%s is %.40s (allowed: %.80s)", name, token, allowed)
	case len(domain.Spans) > 0 && len(digits) > value.MaxDigits && strings.Trim(digits, ".0123456789") == "":
		return i18n.M("%s: %w", name, value.ErrTooLong)
	case len(domain.Patterns) > 0:
		return i18n.M("%s is %.40q, of %d characters (allowed: %.80s)", name, token, Length(value.Text(token)), allowed)
	}
	return i18n.M("%s is %.40q (allowed: %.80s)", name, token, allowed)
}

// Name is what messages call the value at a location: n, or a[3] in an array.
func (l Location) Name() string {
	if l.Row.Table.Repeat.IsWithinALine() {
		return fmt.Sprintf("%s[%d]", l.Var.Name, l.Row.Index+1)
	}
	return l.Var.Name
}

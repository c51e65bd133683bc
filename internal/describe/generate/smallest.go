package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// An Enumerator lists the inputs of a description in order, the smallest first.
//
// An input follows from a list of picks: for each length, number and character in turn, how far it is
// from the simplest one. The lists come in the order of their sums, by a breadth-first search in
// which a list leads to those that are one higher at its last raised place, or at a later one.
type Enumerator struct {
	generator *Generator
	queue     [][]int
	// left is how many more lists may be tried.
	left int
}

const (
	maxLists = 12_000
	// maxPicks keeps to inputs that are so short that the first thousands differ in more than one place.
	maxPicks = 24
)

// Enumerate returns a new enumerator.
func (g *Generator) Enumerate() *Enumerator {
	return &Enumerator{generator: g, queue: [][]int{nil}, left: maxLists}
}

// PercentToEnumerate is the share of the small cases that are best taken in order. It is high if
// an input is only a few numbers, since the first thousands then have most of the special ones.
func (g *Generator) PercentToEnumerate() int {
	if len(g.description.Repeats) == 1 && !slices.ContainsFunc(g.description.Fields, (*syntax.Field).IsText) {
		return 70
	}
	return 20
}

// Next returns the next valid case, or nil at the end.
func (e *Enumerator) Next() *input.Case {
	for ; len(e.queue) > 0 && e.left > 0; e.left-- {
		d := e.generator.description
		p := &picker{Context: input.NewContext(d), maxSize: e.generator.maxSize, picks: e.queue[0]}
		e.queue = e.queue[1:]
		p.FollowBoxes(d)
		root, isWhole := p.table(d.Root)
		for place := max(len(p.picks)-1, 0); place < len(p.counts) && len(e.queue) < e.left; place++ {
			raised := append(slices.Clone(p.picks), make([]int, place+1-len(p.picks))...)
			if raised[place]++; raised[place] < p.counts[place] {
				e.queue = append(e.queue, raised)
			}
		}
		if !isWhole {
			continue
		}
		if c := input.Check(d, root); c.Validate() == nil {
			e.left--
			return c
		}
	}
	return nil
}

// A picker builds the tree that a list of picks stands for. The picks after the end of the list are 0.
type picker struct {
	*input.Context
	maxSize int
	picks   []int
	// counts has how many choices there were at each place.
	counts []int
}

// pick returns a number below count, or false if there is none or the input is too long.
func (p *picker) pick(count int) (int, bool) {
	place := len(p.counts)
	if count < 1 || place == maxPicks {
		return 0, false
	}
	p.counts = append(p.counts, count)
	if place < len(p.picks) {
		return p.picks[place], true
	}
	return 0, true
}

// length picks how often something comes.
func (p *picker) length(minLength, maxLength int) (int, bool) {
	if p.maxSize > 0 {
		maxLength = min(maxLength, max(p.maxSize, minLength))
	}
	if minLength == maxLength {
		return minLength, minLength <= maxPicks
	}
	more, ok := p.pick(maxLength - minLength + 1)
	return minLength + more, ok && minLength <= maxPicks
}

func (p *picker) table(r *syntax.Repeat) (*input.Table, bool) {
	minRows, maxRows, err := p.RowsAllowed(r)
	if r.Kind == syntax.Until {
		minRows = 1 // as in any generated case
	}
	t := input.NewTable(r)
	rows, ok := p.length(minRows, maxRows)
	for ok = ok && err == nil; ok && t.Rows < rows; {
		body := 0
		if len(r.Bodies) > 1 {
			body, ok = p.pick(len(r.Bodies))
		}
		row := input.Row{Table: t, Index: t.AddRow(body)}
		p.StartRow(row)
		for _, item := range t.Body(row.Index) {
			ok = ok && p.item(row, item)
		}
	}
	return t, ok
}

func (p *picker) item(row input.Row, item syntax.Item) (ok bool) {
	switch item := item.(type) {
	case *syntax.Repeat:
		row.Table.Inner[item.Slot][row.Index], ok = p.table(item)
		return ok
	case syntax.Take:
		return p.Take(item) == nil
	case *syntax.Field:
		domain, err := p.Domain(item)
		for _, v := range item.Vars {
			if err != nil {
				return false
			}
			if *row.Cell(v), ok = p.valueOf(v, domain); !ok {
				return false
			}
			err = p.UseBoxes(v, *row.Cell(v))
		}
		return err == nil
	}
	return true
}

func (p *picker) valueOf(name *syntax.Var, domain *input.Domain) (v value.Value, ok bool) {
	if box := name.Field.From; box != nil {
		ok = true
		v, found := p.Draw(box, func(count int) (index int) {
			index, ok = p.pick(count)
			return index
		})
		return v, found && ok
	}
	v, ok = p.value(domain)
	if v.IsText() {
		return v, ok && HasPlainSpacing(domain.Patterns[0], v.String())
	}
	return v, ok && (!name.IsSize || p.maxSize == 0 || !value.Int(p.maxSize).Less(v))
}

func (p *picker) value(domain *input.Domain) (v value.Value, ok bool) {
	choice, ok := 0, domain.Choices() > 0
	if domain.Choices() > 1 {
		choice, ok = p.pick(domain.Choices())
	}
	switch {
	case !ok:
		return v, false
	case choice < len(domain.Spans):
		return p.number(domain.Spans[choice])
	}
	return p.text(domain.Patterns[choice-len(domain.Spans)])
}

// number goes outward from the one nearest to zero: 0, 1, -1, 2, -2 and so on.
func (p *picker) number(span input.Span) (value.Value, bool) {
	capped := func(count value.Value) int { return value.Min(count, value.Int(maxLists)).AsInt() }
	middle := span.IndexOf(span.Nearest(value.Value{}))
	below, above := capped(middle), capped(span.Last().Sub(middle))
	distance, ok := p.pick(below + above + 1)
	offset := distance - min(below, above) // once one side has run out
	switch {
	case distance <= 2*min(below, above) && distance%2 == 1:
		offset = (distance + 1) / 2
	case distance <= 2*min(below, above):
		offset = -distance / 2
	case below > above:
		offset = -offset
	}
	return span.At(middle.Add(value.Int(offset))), ok
}

func (p *picker) text(pattern input.Pattern) (value.Value, bool) {
	text := ""
	for _, piece := range pattern {
		times, ok := p.length(piece.MinCount, piece.MaxCount)
		for ; ok && times > 0; times-- {
			part := value.Text(piece.Text)
			if piece.Group != nil {
				part, ok = p.value(piece.Group)
			} else if piece.Class != nil {
				var index int
				index, ok = p.pick(len(piece.Class.Chars))
				part = value.Text(string(piece.Class.Chars[index]))
			}
			text += part.String()
		}
		if ok = ok && len(text) <= maxPicks*maxPicks; !ok {
			return value.Value{}, false
		}
	}
	return value.Text(text), true
}

package shrink

import (
	"slices"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A dimension is a sequence of positions that can be deleted: what a size counts, the rows of a repeat that
// has no count, or the characters of a text.
type dimension struct {
	length int
	// At least minLength positions must stay, and they are deleted in multiples of step.
	minLength, step int
	// cuts are the ways to delete some positions, the likeliest first.
	cuts []func(*draft, interval)
	// size is the name that counts the positions, or nil.
	size *syntax.Var
	// name is what a clue calls its length, or "" if that is no length.
	name string
}

// An interval is the positions from start up to end, counted from 0.
type interval struct{ start, end int }

func (v interval) length() int { return v.end - v.start }

func (v interval) has(position int) bool { return v.start <= position && position < v.end }

// scaled maps the interval, which is part of a dimension with the given number of positions, onto a list of
// have items. It returns the items to delete so that want of them stay.
func (v interval) scaled(positions, have, want int) interval {
	start := v.start
	if itemsPerPosition := have / max(positions, 1); itemsPerPosition > 1 {
		start *= itemsPerPosition
	}
	start = min(start, want)
	return interval{start, start + have - want}
}

// dimensions lists those of the best case: outer ones before inner ones, and within a
// row the last first, since queries come after what they ask about.
func (k *shrinker) dimensions() (all []dimension) {
	d := newDraft(k.description, k.best.Root())
	d.Walk(d.root, func(t *input.Table) {
		if t.Repeat.IsFree() {
			all = append(all, freeRows(d, t))
		}
		if !slices.ContainsFunc(t.Repeat.Vars, k.mayBeDimension) {
			return
		}
		for i := 0; i < t.Rows && len(all) < maxDimensions; i++ {
			row := input.Row{Table: t, Index: i}
			d.Enter(row)
			for _, v := range slices.Backward(t.Repeat.Vars) {
				if dim, is := k.dimensionOf(d, row, v); is {
					all = append(all, dim)
				}
			}
		}
	})
	return all
}

// maxDimensions keeps the list short for a huge case. There is never time to try more.
const maxDimensions = 2000

func (k *shrinker) mayBeDimension(v *syntax.Var) bool {
	return v.Field.From == nil && (v.IsSize || v.Field.Chars() != nil || v.IsUsed && k.indexesOf(v) != nil)
}

func (k *shrinker) dimensionOf(d *draft, row input.Row, v *syntax.Var) (dim dimension, is bool) {
	cell := *row.Cell(v)
	domain, err := d.Domain(v.Field)
	if err != nil || cell.IsAbsent() || !k.mayBeDimension(v) {
		return dim, false
	}
	at := addressOf(d.Context, row)
	if cell.IsText() {
		return characters(v, at, cell, domain)
	}
	if !cell.IsWhole() || cell.Sign() <= 0 || value.PowerOfTwo(30).Less(cell) {
		return dim, false
	}
	if domain.Spans == nil {
		return dim, false
	}
	span := domain.Spans[0]
	dim = dimension{length: cell.AsInt(), minLength: max(span.Low.AsInt(), 0), step: max(span.Step.AsInt(), 1), size: v}
	if v.IsSize {
		dim.name = v.Name
	}
	indexes := k.indexesOf(v)
	for _, mode := range modesFor(indexes) {
		dim.cuts = append(dim.cuts, func(d *draft, deleted interval) {
			(&deletion{draft: d, size: v, at: at, deleted: deleted, indexes: indexes, mode: mode}).apply()
		})
	}
	return dim, true
}

func freeRows(d *draft, t *input.Table) dimension {
	r := t.Repeat
	minLength, _, _ := d.RowsAllowed(r) // the case is valid
	if r.Kind == syntax.Until {
		minLength = 1 // the description does not say if none is allowed
	}
	at := addressOf(d.Context, d.Row(r.Parent))
	drop := func(d *draft, deleted interval) { d.enter(r.Parent, at).Inner(r).Drop(deleted.has) }
	return dimension{length: t.Rows, minLength: minLength, step: 1, cuts: []func(*draft, interval){drop}}
}

// characters returns the dimension of a text, unless the text is as short as its pattern allows.
func characters(v *syntax.Var, at address, text value.Value, domain *input.Domain) (dim dimension, is bool) {
	dim = dimension{length: input.Length(text), step: 1, name: "len(" + v.Name + ")"}
	pattern := domain.Patterns[0]
	if len(domain.Patterns) == 1 && pattern.IsPlain() {
		dim.minLength = pattern[0].MinCount
	}
	shortened := func(d *draft, deleted interval) value.Value {
		short := without(text, deleted)
		d.isAbandoned = generate.HasPlainSpacing(pattern, text.String()) && !generate.HasPlainSpacing(pattern, short.String())
		return short
	}
	here := func(d *draft, deleted interval) {
		*d.enter(v.Field.Owner, at).Cell(v) = shortened(d, deleted)
		if v.IsUsed {
			d.fitLengths(deleted, dim.length)
		}
	}
	// A text may matter only in that it equals another.
	everywhere := func(d *draft, deleted interval) {
		short := shortened(d, deleted)
		d.eachValue(func(row input.Row, other *syntax.Var) {
			if cell := row.Cell(other); cell.IsText() && cell.Equal(text) {
				*cell = short
			}
		})
	}
	dim.cuts = []func(*draft, interval){here, everywhere}
	if v.Field.Balanced {
		dim.cuts = append(dim.cuts, func(d *draft, deleted interval) {
			*d.enter(v.Field.Owner, at).Cell(v) = withoutUnmatched(without(text, deleted))
		})
	}
	return dim, dim.length > dim.minLength
}

func without(text value.Value, deleted interval) value.Value {
	return value.Text(string(slices.Delete([]rune(text.String()), deleted.start, deleted.end)))
}

// withoutUnmatched removes the brackets that have lost their partners.
func withoutUnmatched(text value.Value) value.Value {
	const removed = 0 // no value holds this control character
	bytes := []byte(text.String())
	for _, offset := range input.UnmatchedBrackets(text.String()) {
		bytes[offset] = removed
	}
	return value.Text(string(slices.DeleteFunc(bytes, func(b byte) bool { return b == removed })))
}

package input

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A Domain is the values that a field may take in one place of an input.
type Domain struct {
	Spans    []Span // each has at least one number
	Patterns []Pattern
	Not      []value.Value
}

// ErrEmptyRange is the error for a field that can take no value in its place.
var ErrEmptyRange = i18n.Errorf("there is no value to choose")

// A Span is the numbers Low, Low+Step and so on up to High, which is one of them.
type Span struct {
	Low, High, Step value.Value
	places          int // how many digits its numbers have after the point
}

// Domain works out the domain of a field in the current row of its owner. If the field draws
// from a box, that has only the values which are excluded.
func (c *Context) Domain(f *syntax.Field) (*Domain, error) {
	table := c.Row(f.Owner).Table
	if cached := c.domains[f.ID]; !f.Varies && cached.table == table && cached.domain != nil {
		return cached.domain, nil
	}
	step := value.Int(1)
	if f.Step != nil {
		var err error
		if step, err = c.Number(f.Step); err != nil || step.Sign() <= 0 {
			return nil, errors.Join(err, i18n.Errorf("the step of %s is not above 0", f.Vars[0].Name))
		}
	}
	choices := f.Choices
	if f.From != nil {
		choices = nil
	}
	d, err := c.resolve(choices, step)
	for _, e := range f.Not {
		excluded, evalErr := c.Eval(e)
		d.Not, err = append(d.Not, excluded), errors.Join(err, evalErr)
	}
	if err != nil {
		return nil, err
	}
	c.domains[f.ID] = cachedDomain{table, d}
	return d, nil
}

func (c *Context) resolve(choices []syntax.Choice, step value.Value) (*Domain, error) {
	d := &Domain{}
	for _, choice := range choices {
		if choice.Pattern != nil {
			pattern, err := c.pattern(choice.Pattern)
			if err != nil {
				return d, err
			}
			d.Patterns = append(d.Patterns, pattern)
			continue
		}
		low, lowErr := c.Number(choice.Low)
		high, highErr := c.Number(choice.High)
		if err := errors.Join(lowErr, highErr); err != nil {
			return d, err
		}
		if !high.Less(low) {
			span := Span{Low: low, Step: step, places: max(low.Places(), step.Places())}
			span.High = span.At(span.IndexOf(high))
			d.Spans = append(d.Spans, span)
		}
	}
	return d, nil
}

// At returns the number that is index steps above Low.
func (s Span) At(index value.Value) value.Value {
	return s.Low.Add(index.Mul(s.Step)).WithPlaces(s.places)
}

// IndexOf returns how many whole steps a number is above Low.
func (s Span) IndexOf(v value.Value) value.Value { return v.Sub(s.Low).Div(s.Step) }

// Last is the index of High.
func (s Span) Last() value.Value { return s.IndexOf(s.High) }

// Nearest returns the number of the span that is at or next below v, or else Low.
func (s Span) Nearest(v value.Value) value.Value {
	return s.At(s.IndexOf(value.Max(s.Low, value.Min(v, s.High))))
}

// Has reports whether a number is in the span, and written as its numbers are.
func (s Span) Has(v value.Value) bool {
	if v.Less(s.Low) || s.High.Less(v) || s.places == 0 && v.HasPoint() {
		return false
	}
	return v.Sub(s.Low).Mod(s.Step).Sign() == 0
}

// Choices is the number of spans and patterns. A domain with none is empty.
func (d *Domain) Choices() int { return len(d.Spans) + len(d.Patterns) }

// Has reports whether a value is in the domain.
func (d *Domain) Has(v value.Value) bool {
	if slices.ContainsFunc(d.Not, v.Equal) {
		return false
	}
	if v.IsNumber() {
		return slices.ContainsFunc(d.Spans, func(s Span) bool { return s.Has(v) })
	}
	return slices.ContainsFunc(d.Patterns, func(p Pattern) bool { return p.Matches(v.String()) })
}

// Parse returns the value of the domain that a token stands for.
func (d *Domain) Parse(token string) (v value.Value, ok bool) {
	if len(d.Spans) > 0 {
		if v, ok = value.Parse(token); ok && d.Has(v) {
			return v, true
		}
	}
	v = value.Text(token)
	return v, d.Has(v)
}

// Nearest returns a number of the domain's spans that is near v. There must be a span.
func (d *Domain) Nearest(v value.Value) value.Value {
	best := d.Spans[0].Nearest(v)
	for _, s := range d.Spans[1:] {
		if near := s.Nearest(v); near.Sub(v).Abs().Less(best.Sub(v).Abs()) {
			best = near
		}
	}
	return best
}

// spelled writes the domain as a description would, with its names worked out. The box may be nil.
func (d *Domain) spelled(from *syntax.Box) i18n.Message {
	var choices []i18n.Message
	if from != nil {
		choices = append(choices, i18n.M("a value in %s", from.Name))
	}
	for _, s := range d.Spans {
		choices = append(choices, i18n.M("%v", s))
	}
	for _, p := range d.Patterns {
		choices = append(choices, p.spelled())
	}
	if choices == nil {
		return i18n.M("nothing, as its range is empty")
	}
	parts := []i18n.Message{i18n.Join("|", choices...)}
	for _, v := range d.Not {
		parts = append(parts, i18n.M("%v", v))
	}
	return i18n.Join(" not ", parts...)
}

func (s Span) String() string {
	switch {
	case s.Low.Equal(s.High):
		return s.Low.String()
	case s.Step.Equal(value.Int(1)):
		return fmt.Sprintf("%v..%v", s.Low, s.High)
	}
	return fmt.Sprintf("%v..%v step %v", s.Low, s.High, s.Step)
}

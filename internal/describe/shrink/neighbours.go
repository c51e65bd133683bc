package shrink

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// The functions here make valid cases next to a shrunk one, to show what its failure depends on.

// A Threshold is a length or a value at which a failure may begin, with the cases on both sides of it.
type Threshold struct {
	Name string
	// At is the length or the value in the case, and Before is the next one toward zero.
	At, Before value.Value
	// Below are cases nearer to zero, the one with Before first. Above is empty if the range ends at At.
	Below, Above []*input.Case
}

// A smaller length or value than these is unlikely to be the limit of an array or a type.
const (
	minThresholdLength = 10
	minThresholdValue  = 100
	maxThresholds      = 6
)

// EachAlone returns a case for each row of the input's only repeat, if it has a few.
func EachAlone(d *syntax.Description, c *input.Case) (parts []*input.Case) {
	const maxParts = 20
	if len(d.Root.Inner) != 1 {
		return nil
	}
	r := d.Root.Inner[0]
	rows := input.Row{Table: c.Root()}.Inner(r).Rows
	if r.IsWithinALine() || rows < 2 || rows > maxParts {
		return nil
	}
	for kept := range rows {
		part := edited(d, c, func(d *draft) {
			d.enter(r.Parent, address{0}).Inner(r).Select([]int{kept})
			d.isAbandoned = !r.IsFree() && !d.Solve(r.Count, 1)
		})
		if part == nil {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

// Lengths returns the long dimensions of a case, each without its last position and
// without its first.
func Lengths(d *syntax.Description, c *input.Case) (thresholds []Threshold) {
	k := &shrinker{description: d, best: c}
	for _, dim := range k.dimensions() {
		if dim.length < minThresholdLength || dim.name == "" || len(thresholds) == maxThresholds {
			continue
		}
		threshold := Threshold{Name: dim.name, At: value.Int(dim.length), Before: value.Int(dim.length - dim.step)}
		for _, deleted := range []interval{{dim.length - dim.step, dim.length}, {0, dim.step}} {
			threshold.Below = appendValid(threshold.Below, edited(d, c, func(d *draft) { dim.cuts[len(dim.cuts)-1](d, deleted) }))
		}
		thresholds = append(thresholds, threshold)
	}
	return thresholds
}

// Values returns the large whole numbers of a case, each a step or two nearer to zero
// and one further.
func Values(d *syntax.Description, c *input.Case) (thresholds []Threshold) {
	k := &shrinker{description: d, best: c}
	for place, number := range k.cells(value.Value.IsNumber) {
		isLabel := number.v.Field.IsGraph() || number.v.Field.Choices[0].High.Vars() != nil
		if isLabel || !number.value.IsWhole() || number.value.Abs().Less(value.Int(minThresholdValue)) || len(thresholds) == maxThresholds {
			continue
		}
		outward := number.domain.Spans[0].Step.Mul(value.Int(number.value.Sign()))
		moved := func(steps int) *input.Case {
			to := number.value.Add(outward.Mul(value.Int(steps)))
			if !number.domain.Has(number.near(to)) || !number.near(to).Equal(to) {
				return nil
			}
			onlyThis := func(i int, old value.Value) value.Value { return choose(i == place, number.near(to), old) }
			return edited(d, c, func(d *draft) { d.setCells(true, onlyThis) })
		}
		if next := moved(-1); next != nil {
			name := input.Location{Row: number.row, Var: number.v}.Name()
			threshold := Threshold{Name: name, At: number.value, Before: number.value.Sub(outward)}
			threshold.Below = appendValid([]*input.Case{next}, moved(-2))
			threshold.Above = appendValid(nil, moved(+1))
			thresholds = append(thresholds, threshold)
		}
	}
	// A value that can go both ways is better evidence than one at the end of its range.
	slices.SortStableFunc(thresholds, func(a, b Threshold) int { return len(b.Above) - len(a.Above) })
	return thresholds
}

func appendValid(cases []*input.Case, c *input.Case) []*input.Case {
	if c == nil {
		return cases
	}
	return append(cases, c)
}

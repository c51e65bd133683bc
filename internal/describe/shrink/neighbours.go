package shrink

import (
	"iter"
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
	// Further yields cases that are nearer still to zero, the nearest to At first.
	Further iter.Seq[*input.Case]
}

// A smaller length or value than these is unlikely to be the limit of an array or a type.
const (
	minThresholdLength = 10
	minThresholdValue  = 100
	maxThresholds      = 6
)

// WithFirst returns a case that [EachAlone] takes, with one of those rows moved to the front. It
// returns nil if that is not valid.
func WithFirst(description *syntax.Description, c *input.Case, row int) *input.Case {
	return edited(description, c, func(d *draft) {
		table := input.Row{Table: d.root}.Inner(description.Root.Inner[0])
		order := []int{row}
		for other := range table.Rows {
			if other != row {
				order = append(order, other)
			}
		}
		table.Select(order)
	})
}

// EachAlone returns a case for each row of the input's only repeat, if it has a few.
func EachAlone(description *syntax.Description, c *input.Case) (parts []*input.Case) {
	const maxParts = 20
	if len(description.Root.Inner) != 1 {
		return nil
	}
	r := description.Root.Inner[0]
	rows := input.Row{Table: c.Root()}.Inner(r).Rows
	if r.IsWithinALine() || rows < 2 || rows > maxParts {
		return nil
	}
	for kept := range rows {
		part := edited(description, c, func(d *draft) {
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
func Lengths(description *syntax.Description, c *input.Case) (thresholds []Threshold) {
	s := &shrinker{description: description, best: c}
	for _, dim := range s.dimensions() {
		if dim.length < minThresholdLength || dim.name == "" || len(thresholds) == maxThresholds {
			continue
		}
		threshold := Threshold{Name: dim.name, At: value.Int(dim.length), Before: value.Int(dim.length - dim.step)}
		for _, deleted := range []interval{{dim.length - dim.step, dim.length}, {0, dim.step}} {
			threshold.Below = appendValid(threshold.Below, edited(description, c, func(d *draft) { dim.cuts[len(dim.cuts)-1](d, deleted) }))
		}
		threshold.Further = further(value.Int((dim.length-dim.minLength)/dim.step), func(steps value.Value) *input.Case {
			deleted := interval{dim.length - steps.AsInt()*dim.step, dim.length}
			return edited(description, c, func(d *draft) { dim.cuts[len(dim.cuts)-1](d, deleted) })
		})
		thresholds = append(thresholds, threshold)
	}
	return thresholds
}

// further yields the valid cases that are from 2 up to maxSteps steps toward zero. It takes
// each of the first and the last few, and halves the rest of the way in between.
func further(maxSteps value.Value, caseAt func(steps value.Value) *input.Case) iter.Seq[*input.Case] {
	one, few := value.Int(1), value.Int(16)
	return func(yield func(*input.Case) bool) {
		for steps := value.Int(2); !maxSteps.Less(steps); {
			if c := caseAt(steps); c != nil && !yield(c) {
				return
			}
			if left := maxSteps.Sub(steps); few.Less(steps) && few.Less(left) {
				steps = steps.Add(value.Min(left.Div(value.Int(2)), left.Sub(few)))
			} else {
				steps = steps.Add(one)
			}
		}
	}
}

// Values returns the large whole numbers of a case, each a step or two nearer to zero
// and one further.
func Values(description *syntax.Description, c *input.Case) (thresholds []Threshold) {
	s := &shrinker{description: description, best: c}
	for place, number := range s.cells(value.Value.IsNumber) {
		isLabel := number.v.Field.IsGraph() || number.v.Field.Choices[0].High.Vars() != nil
		isLargeAndWhole := number.value.IsWhole() && !number.value.Abs().Less(value.Int(minThresholdValue))
		if isLabel || !isLargeAndWhole || len(thresholds) == maxThresholds {
			continue
		}
		outward := number.domain.Spans[0].Step.Mul(value.Int(number.value.Sign()))
		moved := func(steps value.Value) *input.Case {
			to := number.value.Add(outward.Mul(steps))
			if !number.domain.Has(number.near(to)) || !number.near(to).Equal(to) {
				return nil
			}
			onlyThis := func(i int, old value.Value) value.Value { return choose(i == place, number.near(to), old) }
			return edited(description, c, func(d *draft) { d.setCells(true, onlyThis) })
		}
		if next := moved(value.Int(-1)); next != nil {
			name := input.Location{Row: number.row, Var: number.v}.Name()
			threshold := Threshold{Name: name, At: number.value, Before: number.value.Sub(outward)}
			threshold.Below = appendValid([]*input.Case{next}, moved(value.Int(-2)))
			threshold.Above = appendValid(nil, moved(value.Int(+1)))
			threshold.Further = further(number.value.Div(outward), func(steps value.Value) *input.Case { return moved(steps.Neg()) })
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

package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// lowerBounds tell from a description alone how small an input can be. So one whose every
// input is too large is refused before any is made. No bound is above the truth.
type lowerBounds struct {
	// ofField has the least value of each field of numbers for which that is known.
	ofField map[*syntax.Field]value.Value
}

// checkLeastSize returns an error at the item with which every input passes the limit, if there is one.
func checkLeastSize(d *syntax.Description) *input.ValidationError {
	b := lowerBounds{ofField: map[*syntax.Field]value.Value{}}
	for _, f := range d.Fields {
		if least, isKnown := b.leastChoice(f.Choices); isKnown {
			b.ofField[f] = least
		}
	}
	if b.rowBytes(d.Root) <= input.MaxBytes {
		return nil
	}
	return &input.ValidationError{Rule: b.placeOfExcess(d.Root), Err: errTooLarge}
}

// placeOfExcess returns the item at which one row of a repeat passes the limit, or else the repeat's own place.
func (b lowerBounds) placeOfExcess(r *syntax.Repeat) syntax.Place {
	if b.rowBytes(r) <= input.MaxBytes {
		return r.Place
	}
	bytes := 0
	for _, item := range r.Bodies[0] {
		if bytes += b.itemBytes(item); bytes <= input.MaxBytes {
			continue
		}
		switch item := item.(type) {
		case *syntax.Field:
			return item.Place
		case *syntax.Repeat:
			return b.placeOfExcess(item)
		}
		break
	}
	return r.Place
}

func (b lowerBounds) rowBytes(r *syntax.Repeat) int {
	least := input.TooManyBytes
	for _, body := range r.Bodies {
		bytes := 0
		for _, item := range body {
			bytes = input.AddBytes(bytes, 1, b.itemBytes(item))
		}
		least = min(least, bytes)
	}
	return least
}

// itemBytes includes the space or the line break that follows each token.
func (b lowerBounds) itemBytes(item syntax.Item) int {
	switch item := item.(type) {
	case syntax.Literal:
		return len(item.Text) + 1
	case *syntax.Field:
		if bytes := b.valueBytes(item.Choices); bytes > 0 {
			return input.AddBytes(0, len(item.Vars), bytes+1)
		}
	case *syntax.Repeat:
		rows := 1 // the generator gives a repeat without a count at least one
		if item.Count != nil {
			rows = b.count(item.Count)
		}
		return input.AddBytes(b.digitsToDiffer(item, rows), rows, b.rowBytes(item))
	}
	return 0
}

// digitsToDiffer is how many more digits a permutation or a tree needs than if each of its
// rows could have the shortest number.
func (b lowerBounds) digitsToDiffer(r *syntax.Repeat, rows int) (digits int) {
	for _, f := range r.Covered {
		hasNewValueInEachRow := f.Tree || f.Distinct && len(f.Vars) == 1
		low, isKnown := b.ofField[f]
		if !hasNewValueInEachRow || f.Owner != r || f.Scope != r || len(r.Bodies) > 1 || !isKnown || low.Sign() < 0 {
			continue
		}
		// Only so many numbers have at most that length. Each of the others has one more digit.
		for length, numbers := 1, 10; numbers < rows; length, numbers = length+1, numbers*10 {
			if length >= input.WholeDigits(low) {
				digits = input.AddBytes(digits, rows-numbers, 1)
			}
		}
	}
	return digits
}

func (b lowerBounds) valueBytes(choices []syntax.Choice) int {
	least := input.TooManyBytes
	for _, choice := range choices {
		if choice.Pattern != nil {
			least = min(least, b.patternBytes(choice.Pattern))
		} else if low, isKnown := b.least(choice.Low); isKnown && low.Sign() > 0 {
			least = min(least, input.WholeDigits(low))
		} else {
			least = min(least, 1)
		}
	}
	return least
}

func (b lowerBounds) patternBytes(pieces []*syntax.Piece) (bytes int) {
	for _, piece := range pieces {
		each := len(piece.Text)
		if piece.Class != nil {
			each = piece.Class.LeastBytes
		} else if piece.Group != nil {
			each = b.valueBytes(piece.Group)
		}
		bytes = input.AddBytes(bytes, b.count(piece.MinCount), each)
	}
	return bytes
}

// count returns the least that a count can be, or 0 if nothing is known.
func (b lowerBounds) count(e *syntax.Expr) int {
	least, isKnown := b.least(e)
	if !isKnown || least.Sign() < 0 {
		return 0
	}
	return value.Min(least, value.Int(input.TooManyBytes)).AsInt()
}

func (b lowerBounds) leastChoice(choices []syntax.Choice) (least value.Value, isKnown bool) {
	var lows []value.Value
	for _, choice := range choices {
		if choice.Pattern != nil {
			return least, false
		}
		low, isKnown := b.least(choice.Low)
		if !isKnown {
			return least, false
		}
		lows = append(lows, low)
	}
	return slices.MinFunc(lows, value.Compare), true
}

// least returns the least value of an expression. That is known where the expression
// can only grow with the names in it.
func (b lowerBounds) least(e *syntax.Expr) (least value.Value, isKnown bool) {
	switch e.Op {
	case syntax.Constant:
		return e.Value, e.Value.IsNumber()
	case syntax.Name:
		least, isKnown = b.ofField[e.Var.Field]
		return least, isKnown
	case syntax.Add, syntax.Subtract, syntax.Multiply, syntax.Divide, syntax.Power:
		left, knowsLeft := b.least(e.Args[0])
		right, knowsRight := b.least(e.Args[1])
		if knowsLeft && knowsRight && onlyGrows(e, left, right) {
			least, err := syntax.Calculate(e.Op, left, right)
			return least, err == nil
		}
	}
	return least, false
}

// onlyGrows reports whether an operation grows with its operands, from their least values on.
func onlyGrows(e *syntax.Expr, left, right value.Value) bool {
	isRightConstant := e.Args[1].Op == syntax.Constant
	switch e.Op {
	case syntax.Subtract:
		return isRightConstant
	case syntax.Divide:
		return isRightConstant && right.Sign() > 0
	case syntax.Multiply:
		return left.Sign() >= 0 && right.Sign() >= 0
	case syntax.Power:
		return !left.Less(value.Int(1)) && right.Sign() >= 0
	}
	return e.Op == syntax.Add
}

package shrink

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A cell is a value that can be lowered by itself. Lowering values leaves the shape of a case
// alone, so the n-th cell of a case is the n-th of each candidate.
type cell struct {
	v      *syntax.Var
	row    input.Row
	value  value.Value
	domain *input.Domain
}

// cells lists the numbers of the best case, or its texts.
func (k *shrinker) cells(kind func(value.Value) bool) (cells []cell) {
	d := newDraft(k.description, k.best.Root())
	d.eachValue(func(row input.Row, v *syntax.Var) {
		if kind(*row.Cell(v)) && isCell(v) {
			domain, err := d.Domain(v.Field)
			if cell := *row.Cell(v); err != nil || cell.IsNumber() && domain.Spans == nil { // it starts at the size of a box
				domain = &input.Domain{Spans: []input.Span{{Low: cell, High: cell, Step: value.Int(1)}}}
			}
			cells = append(cells, cell{v: v, row: row, value: *row.Cell(v), domain: domain})
		}
	})
	return cells
}

// isCell is false of a size, and of a value from a box, which follows the one that was put there.
func isCell(v *syntax.Var) bool { return !v.IsSize && v.Field.From == nil }

func isOfField(f *syntax.Field) func(cell) bool { return func(c cell) bool { return c.v.Field == f } }

func sortedValues(cells []cell, isChosen func(cell) bool) (values []value.Value) {
	for _, c := range cells {
		if isChosen(c) {
			values = append(values, c.value)
		}
	}
	value.Sort(values)
	return values
}

// change tries the case in which cell i has the value to(i, cell). If that case is kept, it updates cells.
func (k *shrinker) change(cells []cell, to func(i int, c cell) value.Value) bool {
	if k.Spent() {
		return false
	}
	changed := make([]value.Value, len(cells))
	differs := false
	for i, c := range cells {
		changed[i] = to(i, c)
		differs = differs || !changed[i].Equal(c.value)
	}
	if !differs {
		return false
	}
	isNumber := cells[0].value.IsNumber()
	succeeded := k.try(func(d *draft) {
		d.setCells(isNumber, func(i int, _ value.Value) value.Value { return changed[i] })
	})
	if succeeded {
		// The repair may have changed other cells too, and their ranges.
		copy(cells, k.cells(func(v value.Value) bool { return v.IsNumber() == isNumber }))
	}
	return succeeded
}

// setCells changes each cell that is a number, or each that is a text.
func (d *draft) setCells(numbers bool, to func(i int, old value.Value) value.Value) {
	next := 0
	d.eachValue(func(row input.Row, v *syntax.Var) {
		if cell := row.Cell(v); cell.IsNumber() == numbers && isCell(v) {
			*cell = to(next, *cell)
			next++
		}
	})
}

// near returns the valid number that is nearest to a target, or else the next above.
func (c cell) near(target value.Value) value.Value {
	near := c.domain.Nearest(target)
	for range c.domain.Not {
		if !c.domain.Has(near) {
			near = c.domain.Nearest(near.Add(c.domain.Spans[0].Step))
		}
	}
	return near
}

func (c cell) simplest() value.Value { return c.near(value.Value{}) }

func (c cell) isSimplest() bool { return c.value.Equal(c.simplest()) }

// maxOneByOne is how many values get a search of their own.
const maxOneByOne = 300

// lowerNumbers goes from steps that change many numbers to those that change one.
func (k *shrinker) lowerNumbers() {
	cells := k.cells(value.Value.IsNumber)
	if len(cells) == 0 {
		return
	}
	k.simplifyChunks(cells)
	k.rank(cells, func(cell) bool { return true })
	for _, f := range k.description.Fields {
		k.rank(cells, isOfField(f))
		k.subtractOffset(cells, isOfField(f))
	}
	k.subtractOffset(cells, func(c cell) bool { return !c.isSimplest() })
	k.lowerEqualOnes(cells)
	searches := 0
	for i := 0; i < len(cells) && searches < maxOneByOne && !k.Spent(); i++ {
		if !cells[i].isSimplest() {
			k.lower(cells, i, func(other int) bool { return other == i })
			searches++
		}
	}
	k.sortFields(cells)
}

// simplifyChunks makes all the numbers as simple as can be, then each half, and so on.
func (k *shrinker) simplifyChunks(cells []cell) {
	misses := 0
	for chunk := len(cells); chunk > 1 && misses < maxMisses; chunk = (chunk + 1) / 2 {
		for start := 0; start < len(cells) && misses < maxMisses; start += chunk {
			chosen := interval{start, min(start+chunk, len(cells))}
			if !slices.ContainsFunc(cells[chosen.start:chosen.end], func(c cell) bool { return !c.isSimplest() }) {
				continue
			}
			misses++
			if k.change(cells, func(i int, c cell) value.Value { return choose(chosen.has(i), c.simplest(), c.value) }) {
				misses = 0
			}
		}
	}
}

func choose(first bool, a, b value.Value) value.Value {
	if first {
		return a
	}
	return b
}

// rank replaces the chosen numbers by the smallest ones that are in the same order:
// first whatever their signs, and then with each sign kept.
func (k *shrinker) rank(cells []cell, isChosen func(cell) bool) {
	sorted := slices.CompactFunc(sortedValues(cells, isChosen), value.Value.Equal)
	if len(sorted) < 2 {
		return
	}
	zero, hasZero := slices.BinarySearchFunc(sorted, value.Value{}, value.Compare)
	for _, keepsSigns := range []bool{false, true} {
		ranked := func(_ int, c cell) value.Value {
			if !isChosen(c) {
				return c.value
			}
			rank, _ := slices.BinarySearchFunc(sorted, c.value, value.Compare)
			if !keepsSigns {
				return c.near(c.simplest().Add(value.Int(rank).Mul(c.domain.Spans[0].Step)))
			} else if rank >= zero && !hasZero {
				rank++
			}
			return c.near(value.Int(rank - zero))
		}
		if k.change(cells, ranked) {
			return
		}
	}
}

// subtractOffset moves the chosen numbers toward zero together, and keeps their differences.
func (k *shrinker) subtractOffset(cells []cell, isChosen func(cell) bool) {
	var chosen []int
	for i, c := range cells {
		if isChosen(c) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) < 2 {
		return
	}
	nearest := slices.MinFunc(chosen, func(a, b int) int { return value.Compare(cells[a].value.Abs(), cells[b].value.Abs()) })
	k.lower(cells, nearest, func(i int) bool {
		_, found := slices.BinarySearch(chosen, i)
		return found
	})
}

func (k *shrinker) lowerEqualOnes(cells []cell) {
	firstAt, isLowered := map[value.Key]int{}, map[value.Key]bool{}
	for i := 0; i < len(cells) && len(isLowered) < maxOneByOne && !k.Spent(); i++ {
		shared := cells[i].value
		first, isRepeated := firstAt[shared.Key()]
		if !isRepeated {
			firstAt[shared.Key()] = i
		} else if !isLowered[shared.Key()] && !cells[i].isSimplest() && cells[first].value.Equal(shared) {
			isLowered[shared.Key()] = true
			before := slices.Clone(cells)
			k.lower(cells, i, func(other int) bool { return before[other].value.Equal(shared) })
		}
	}
}

// lower searches for the value of one cell that is nearest to zero. The cells that move with it change by as much.
func (k *shrinker) lower(cells []cell, place int, moves func(i int) bool) {
	lead := cells[place]
	to := func(target value.Value) bool {
		change := lead.near(target).Sub(cells[place].value)
		return k.change(cells, func(i int, c cell) value.Value {
			if !moves(i) {
				return c.value
			}
			return c.near(c.value.Add(change))
		})
	}
	if lead.value.Sign() < 0 {
		to(lead.value.Neg())
	}
	// Distances are counted in steps from the simplest number.
	origin, step := lead.simplest(), lead.domain.Spans[0].Step
	if cells[place].value.Less(origin) {
		step = step.Neg()
	}
	distance := cells[place].value.Sub(origin).Div(step)
	search(distance, func(d value.Value) bool { return to(origin.Add(d.Mul(step))) })
}

// search looks for the least distance that fails, starting from one that does. If the two below it pass, the
// exact number probably matters, and only a few guesses are tried.
func search(distance value.Value, fails func(value.Value) bool) {
	one, two := value.Int(1), value.Int(2)
	for _, small := range []value.Value{{}, one, two} {
		if !small.Less(distance) || fails(small) {
			return
		}
	}
	var stride value.Value // 1, or 2 if only every other distance fails
	for _, next := range []value.Value{one, two} {
		if stride.Sign() == 0 && fails(distance.Sub(next)) {
			stride, distance = next, distance.Sub(next)
		}
	}
	if stride.Sign() == 0 {
		const fewToTry = 12
		for small := value.Int(3); small.Less(value.Min(distance, value.Int(fewToTry))); small = small.Add(one) {
			if fails(small) {
				return
			}
		}
		for _, divisor := range []value.Value{two, value.Int(10)} {
			for two.Less(distance) && fails(distance.Div(divisor)) {
				distance = distance.Div(divisor)
			}
		}
		return
	}
	parity := distance.Mod(stride)
	bisect(distance.Div(stride), func(n value.Value) bool { return fails(n.Mul(stride).Add(parity)) })
}

// bisect finds the least number that fails: first its length in bits, since a limit is
// often a power of two or small, and then the rest.
func bisect(failing value.Value, fails func(value.Value) bool) {
	one := value.Int(1)
	var passing value.Value
	try := func(n value.Value) {
		if !passing.Less(n) || !n.Less(failing) {
			return
		}
		if fails(n) {
			failing = n
		} else {
			passing = n
		}
	}
	for low, high := 0, failing.Bits(); high-low > 1; {
		middle := (low + high) / 2
		try(value.PowerOfTwo(middle))
		if passing.Less(value.PowerOfTwo(middle)) {
			high = middle
		} else {
			low = middle
		}
	}
	try(failing.Sub(one))
	try(passing.Add(one))
	for one.Less(failing.Sub(passing)) {
		try(passing.Add(failing).Div(value.Int(2)))
	}
}

// sortFields puts the values of each name in order, which reads more easily.
func (k *shrinker) sortFields(cells []cell) {
	for _, f := range k.description.Fields {
		sorted := sortedValues(cells, isOfField(f))
		k.change(cells, func(_ int, c cell) value.Value {
			if c.v.Field != f || len(f.Vars) > 1 {
				return c.value
			}
			next := sorted[0]
			sorted = sorted[1:]
			return next
		})
	}
}

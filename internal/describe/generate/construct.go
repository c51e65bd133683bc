package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// Random values would seldom meet a condition such as sum(a) = m. So for the common forms of
// condition, the values that have been drawn are changed until it holds.

// A constraint is a comparison read as a demand on one of its sides, the subject.
type constraint struct {
	subject *syntax.Expr
	op      syntax.Op
	other   *syntax.Expr
}

func (c constraint) limitsFromAbove() bool {
	return c.op == syntax.AtMost || c.op == syntax.Less || c.op == syntax.Equal
}

// constraintsOf lists each comparison in e twice, once with each side as the subject.
func constraintsOf(e *syntax.Expr) []constraint {
	switch e.Op {
	case syntax.Prime:
		return nil
	case syntax.Both:
		return append(constraintsOf(e.Args[0]), constraintsOf(e.Args[1])...)
	}
	return []constraint{{e.Args[0], e.Op, e.Args[1]}, {e.Args[1], e.Op.Flipped(), e.Args[0]}}
}

// satisfy tries to make a condition that fails hold, by changing the items before it. It returns an
// error if it still fails.
func (m *maker) satisfy(c *syntax.Condition, before []syntax.Item) error {
	// A size may change only while no repeat has been built for it.
	sizesAreFixed := slices.ContainsFunc(before, is[*syntax.Repeat])
	constraints := constraintsOf(pick(m.random, c.AnyOf))
	_ = m.Each(c.List, func() error { // the check below meets the error too
		for _, constraint := range constraints {
			m.construct(constraint, sizesAreFixed)
		}
		return nil
	})
	m.ClearCache()
	return m.Check(c)
}

func (m *maker) construct(c constraint, sizesAreFixed bool) {
	have, haveErr := m.Eval(c.subject)
	other, otherErr := m.Eval(c.other)
	if haveErr != nil || otherErr != nil || c.op.Holds(have, other) {
		return
	}
	if c.subject.Op == syntax.Name {
		if !c.subject.Var.IsSize || c.op == syntax.Equal && !sizesAreFixed {
			m.force(c, other)
		}
		return
	}
	isTotal := c.subject.Op == syntax.Sum || c.subject.Op == syntax.Count && len(c.subject.Args) > 1
	if !isTotal || !other.IsNumber() || c.subject.Args[0].Op != syntax.Name || c.subject.Args[0].Var.IsSize {
		return
	}
	name, wanted := c.subject.Args[0], m.totalFor(c.op, other)
	if c.subject.Op == syntax.Sum {
		m.setSum(name.Var, m.rowsOf(name), wanted)
	} else if target, err := m.TargetOf(c.subject); err == nil {
		count := value.Min(wanted, value.Int(input.MaxBytes)).AsInt()
		grid := input.NewGrid(name.Var, m.rowsOf(name), target.ByCharacter)
		m.setCount(name.Var.Field, grid, target, count)
		grid.WriteBack()
	}
	m.ClearCache()
}

// rowsOf lists the rows that hold the values of a name, which may be a list.
func (m *maker) rowsOf(name *syntax.Expr) (rows []input.Row) {
	_ = m.Each(name.List, func() error { // it has been worked out once
		location, err := m.Locate(name)
		if err == nil {
			rows = append(rows, location.Row)
		}
		return err
	})
	return rows
}

// totalFor picks a total for which "total op limit" holds. It is often the limit itself.
func (m *maker) totalFor(op syntax.Op, limit value.Value) value.Value {
	one := value.Int(1)
	switch op {
	case syntax.Less:
		return m.totalFor(syntax.AtMost, limit.Sub(one))
	case syntax.Greater, syntax.Unequal:
		return limit.Add(one)
	case syntax.AtMost:
		if limit.Sign() > 0 && limit.IsWhole() && m.chance(50) {
			return m.upTo(limit)
		}
	}
	return limit
}

// force changes the subject of a constraint, a value or a character, so that its comparison with other holds.
func (m *maker) force(c constraint, other value.Value) {
	const tries = 30
	location, err := m.Locate(c.subject)
	if err != nil || m.locked[location] {
		return
	}
	f := location.Var.Field
	wanted := other
	for try := 0; try < tries && !c.op.Holds(wanted, other); try++ {
		wanted = m.anyCell(f, location.Char != input.WholeValue)
		if other.IsNumber() && try == tries/2 {
			wanted = other.Add(value.Int(oneOf(m.random, -1, 1)))
		}
	}
	domain := m.fields[f.ID].domain
	wanted, isValid := asCell(domain, wanted, location.Char != input.WholeValue)
	if !isValid && !f.Varies {
		return
	}
	// If values must be distinct, the row that had the wanted value gets the old one in exchange.
	for i := 0; f.Distinct && i < location.Row.Table.Rows; i++ {
		if cell := (input.Row{Table: location.Row.Table, Index: i}).Cell(location.Var); cell.Equal(wanted) {
			*cell = *location.Cell()
		}
	}
	location.Set(wanted)
	if !c.subject.IsPlainName() {
		m.locked[location] = true
	}
	m.ClearCache()
}

// asCell spells a value as the domain does, and reports whether it is in it.
func asCell(domain *input.Domain, v value.Value, isCharacter bool) (value.Value, bool) {
	if isCharacter {
		return value.Text(v.String()), input.Length(v) == 1
	}
	if v.IsNumber() && len(domain.Spans) > 0 && domain.Nearest(v).Equal(v) {
		v = domain.Nearest(v)
	}
	return domain.Parse(v.String())
}

// anyCell draws a value of a field, or one character of such a value.
func (m *maker) anyCell(f *syntax.Field, isCharacter bool) value.Value {
	state := &m.fields[f.ID]
	m.draws++
	if isCharacter {
		return value.Text(string(m.anyChar(f)))
	}
	if state.distribution == nil {
		state.distribution = m.distributionFor(f)
	}
	try := oneOf(m.random, 1, triesByDistribution, triesWithinBounds)
	v, _ := m.value(f.Vars[0], state, try) // after an error, the reader rejects the case
	return v
}

// setSum changes the values of a name until they add up to total, if they can.
func (m *maker) setSum(v *syntax.Var, rows []input.Row, total value.Value) {
	domain := m.fields[v.Field.ID].domain
	if len(rows) == 0 || len(domain.Patterns) > 0 || len(domain.Spans) == 0 {
		return
	}
	low := domain.Spans[0].Low
	minSum := low.Mul(value.Int(len(rows)))
	total = value.Max(total, minSum)
	var sum value.Value
	for _, row := range rows {
		sum = sum.Add(*row.Cell(v))
	}
	// A surplus is taken from all values in proportion. What is then missing goes to any that can still grow.
	above, wantedAbove := sum.Sub(minSum), total.Sub(minSum)
	for i := 0; wantedAbove.Less(above) && i < len(rows); i++ {
		cell := rows[i].Cell(v)
		scaled := domain.Nearest(low.Add(cell.Sub(low).Mul(wantedAbove).Div(above)))
		sum, *cell = sum.Add(scaled.Sub(*cell)), scaled
	}
	shuffle(m.random, rows)
	for _, isLastRound := range []bool{false, true} {
		for i, row := range rows {
			missing, cell := total.Sub(sum), row.Cell(v)
			if !isLastRound && missing.Sign() > 0 && missing.IsWhole() {
				twiceAShare := missing.Mul(value.Int(2)).Div(value.Int(len(rows) - i))
				missing = m.upTo(value.Min(missing, twiceAShare.Add(value.Int(1))))
			}
			raised := domain.Nearest(cell.Add(missing))
			sum, *cell = sum.Add(raised.Sub(*cell)), raised
		}
	}
}

package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// Luck alone would seldom meet a condition such as sum(a) = m, so the common forms
// are constructed: values that are drawn already are changed until it holds.

// A claim is a comparison as seen from one of its sides.
type claim struct {
	subject *syntax.Expr
	op      syntax.Op
	other   *syntax.Expr
}

func (c claim) limitsFromAbove() bool {
	return c.op == syntax.AtMost || c.op == syntax.Less || c.op == syntax.Equal
}

// claimsOf lists each comparison in e from both sides.
func claimsOf(e *syntax.Expr) []claim {
	switch e.Op {
	case syntax.Prime:
		return nil
	case syntax.Both:
		return append(claimsOf(e.Args[0]), claimsOf(e.Args[1])...)
	}
	return []claim{{e.Args[0], e.Op, e.Args[1]}, {e.Args[1], e.Op.Flipped(), e.Args[0]}}
}

// satisfy tries to make a condition hold that follows some items, and returns why it
// does not.
func (m *maker) satisfy(c *syntax.Condition, before []syntax.Item) error {
	// A size may change only while nothing has been counted by it.
	sizesAreFixed := slices.ContainsFunc(before, isRepeat)
	if m.Check(c) != nil {
		claims := claimsOf(pick(m.dice, c.AnyOf))
		_ = m.Each(c.List, func() error { // the check below meets the error too
			for _, claim := range claims {
				m.construct(claim, sizesAreFixed)
			}
			return nil
		})
		m.Forget()
	}
	return m.Check(c)
}

func (m *maker) construct(c claim, sizesAreFixed bool) {
	have, haveErr := m.Eval(c.subject)
	other, otherErr := m.Eval(c.other)
	if haveErr != nil || otherErr != nil || c.op.Holds(have, other) {
		return
	}
	if c.subject.Op == syntax.Name {
		if !c.subject.Var.IsSize || c.op == syntax.Equal && !sizesAreFixed {
			m.pin(c, other)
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
	} else if sought, err := m.SoughtBy(c.subject); err == nil {
		count, _ := value.Min(wanted, value.Int(input.MaxBytes)).Int64()
		grid := input.NewGrid(name.Var, m.rowsOf(name), sought.ByCharacter)
		m.setCount(name.Var.Field, grid, sought, int(count))
		grid.WriteBack()
	}
	m.Forget()
}

// rowsOf lists the rows that hold the values of a name, which may be a list.
func (m *maker) rowsOf(name *syntax.Expr) (rows []input.Row) {
	_ = m.Each(name.List, func() error { // it has been worked out once
		spot, err := m.Locate(name)
		if err == nil {
			rows = append(rows, spot.Row)
		}
		return err
	})
	return rows
}

// totalFor returns a total that stands to a limit as op says. It is often the limit itself.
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

// pin changes one value, or one character, so that it stands to another as a claim says.
func (m *maker) pin(c claim, other value.Value) {
	const tries = 30
	spot, err := m.Locate(c.subject)
	if err != nil || m.locked[spot] {
		return
	}
	f := spot.Var.Field
	wanted := other
	for try := 0; try < tries && !c.op.Holds(wanted, other); try++ {
		wanted = m.anyCell(f, spot.Char != input.WholeValue)
		if other.IsNumber() && try == tries/2 {
			wanted = other.Add(value.Int(oneOf(m.dice, -1, 1)))
		}
	}
	domain := m.fields[f.ID].domain
	wanted, isValid := asCell(domain, wanted, spot.Char != input.WholeValue)
	if !isValid && !f.Varies {
		return
	}
	// Where values must differ, the one that had it takes the old one.
	for i := 0; f.Distinct && i < spot.Row.Table.Rows; i++ {
		if cell := (input.Row{Table: spot.Row.Table, Index: i}).Cell(spot.Var); cell.Equal(wanted) {
			*cell = *spot.Cell()
		}
	}
	spot.Set(wanted)
	if !c.subject.IsPlainName() {
		m.locked[spot] = true
	}
	m.Forget()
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
		return value.Text(string((&writer{maker: m, field: f}).anyLetter()))
	}
	if state.habit == nil {
		state.habit = m.newHabit()
	}
	v, _ := m.value(f.Vars[0], state, oneOf(m.dice, 1, triesInHabit, triesInReach)) // the reader refuses what this leaves
	return v
}

// setSum changes the values of a name until they add up to total, if they can.
func (m *maker) setSum(v *syntax.Var, rows []input.Row, total value.Value) {
	domain := m.fields[v.Field.ID].domain
	if len(rows) == 0 || len(domain.Patterns) > 0 {
		return
	}
	low := domain.Spans[0].Low
	least := low.Mul(value.Int(len(rows)))
	total = value.Max(total, least)
	var sum value.Value
	for _, row := range rows {
		sum = sum.Add(*row.Cell(v))
	}
	// Too much is taken from all in proportion. What then remains goes to any that have room.
	above, wantedAbove := sum.Sub(least), total.Sub(least)
	for i := 0; wantedAbove.Less(above) && i < len(rows); i++ {
		cell := rows[i].Cell(v)
		scaled := domain.Nearest(low.Add(cell.Sub(low).Mul(wantedAbove).Div(above)))
		sum, *cell = sum.Add(scaled.Sub(*cell)), scaled
	}
	shuffle(m.dice, rows)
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

package generate

import (
	"cmp"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/engine"
)

// Mutate returns a valid case that differs a little from a small one, or nil if it
// finds none. The level is for the values that it draws.
func (g *Generator) Mutate(source engine.Choices, c *input.Case, level Level) *input.Case {
	return g.vary(random{source}, c, level, func(m *maker, root *input.Table) {
		for range oneOf(m.random, 1, 1, 2, 3, 5) {
			m.inAnyRow(root, m.mutate)
		}
	})
}

// Extend is [Generator.Mutate] for a case that has one more row.
func (g *Generator) Extend(source engine.Choices, c *input.Case, level Level) *input.Case {
	return g.vary(random{source}, c, level, func(m *maker, root *input.Table) {
		m.inAnyRow(root, m.insertRow)
		m.lengthen(root)
	})
}

// vary makes a change to copies of a case, until one gives another valid case.
func (g *Generator) vary(rng random, c *input.Case, level Level, change func(*maker, *input.Table)) *input.Case {
	const attempts = 20
	level.Fill = AnyValues
	for range attempts {
		root := c.Root().Clone()
		mender := input.NewMender(g.description, root)
		change(g.newMaker(rng, level), root)
		mender.Mend()
		mutant := input.Check(g.description, root)
		isTooLarge := g.maxSize > 0 && mutant.Size() > max(g.maxSize, g.fallback.Size())
		if mutant.Validate() == nil && mutant.String() != c.String() && !isTooLarge {
			return mutant
		}
	}
	return nil
}

// grow extends a valid case row by row, up to about the size of a level. It is for a description
// whose conditions nearly every new case of that size breaks.
func (g *Generator) grow(rng random, c *input.Case, level Level) *input.Case {
	const maxRows, maxBytes = 60, 4000
	wanted := min(level.SizeBound, maxRows)
	for steps := 0; steps < 2*wanted && c.Size() < wanted && len(c.String()) < maxBytes; steps++ {
		longer := g.Extend(rng, c, level)
		if longer == nil {
			break
		}
		c = longer
	}
	if len(c.String()) < maxBytes {
		return cmp.Or(g.Mutate(rng, c, level), c)
	}
	return c
}

// inAnyRow calls change with a row of one table. Those with more values are likelier.
func (m *maker) inAnyRow(root *input.Table, change func(input.Row)) {
	var chosen *input.Table
	total := 0
	m.Walk(root, func(t *input.Table) {
		weight := t.Rows * max(len(t.Columns), 1)
		total += weight
		if weight > 0 && m.below(total) < weight {
			chosen = t
		}
	})
	m.ClearCache()
	m.Walk(root, func(t *input.Table) {
		if t == chosen {
			change(input.Row{Table: t, Index: m.below(t.Rows)})
		}
	})
}

func (m *maker) mutate(row input.Row) {
	t := row.Table
	if t.Repeat.Kind != syntax.Once && (len(t.Columns) == 0 || m.chance(30)) {
		m.mutateRows(row)
	} else if len(t.Columns) > 0 {
		m.mutateValue(row, pick(m.random, t.Repeat.Vars))
	}
}

// mutateRows drops a row, or repeats it elsewhere, or moves it.
func (m *maker) mutateRows(row input.Row) {
	const drop, repeat, move = 0, 1, 2
	t, change := row.Table, m.Between(drop, move)
	if change == drop && !m.resize(t, t.Rows-1) || change == repeat && !m.resize(t, t.Rows+1) {
		return
	}
	if change != drop {
		place := m.Between(0, t.Rows)
		t.InsertCopy(row.Index, place)
		if place <= row.Index {
			row.Index++
		}
	}
	if change != repeat {
		t.Drop(func(i int) bool { return i == row.Index })
	}
}

// resize changes the count of a table's repeat, and reports whether it could.
func (m *maker) resize(t *input.Table, rows int) bool {
	if t.Repeat.IsFree() {
		return 0 < rows && rows <= maxFreeRows
	}
	return t.Repeat.Count != nil && m.Solve(t.Repeat.Count, rows)
}

// insertRow puts a new row after one. Its numbers often lie between those of its neighbours,
// since many rules are about the order of rows.
func (m *maker) insertRow(row input.Row) {
	t := row.Table
	if !m.resize(t, t.Rows+1) {
		return
	}
	t.InsertCopy(row.Index, row.Index+1)
	added, next := input.Row{Table: t, Index: row.Index + 1}, input.Row{Table: t, Index: (row.Index + 2) % t.Rows}
	if m.chance(35) {
		for _, v := range t.Repeat.Vars {
			m.mutateValue(added, v)
		}
		return
	}
	var numbers []*syntax.Var
	two, distance := value.Int(2), value.Int(2) // between the neighbours
	for _, v := range t.Repeat.Vars {
		if a, b := *row.Cell(v), *next.Cell(v); a.IsNumber() && b.IsNumber() && !v.IsSize {
			numbers, distance = append(numbers, v), distance.Add(a.Sub(b).Abs().Div(value.Int(1)))
		}
	}
	m.Enter(added)
	reach := m.logUpTo(distance)
	for _, v := range numbers {
		if domain, err := m.Domain(v.Field); err == nil && domain.Spans != nil {
			middle, offset := row.Cell(v).Add(*next.Cell(v)).Div(two), m.upTo(reach.Mul(two)).Sub(reach)
			*added.Cell(v) = domain.Nearest(middle.Add(offset))
		}
	}
}

// lengthen repeats rows and characters of what has become too short, since it shares its count with a table that has grown.
func (m *maker) lengthen(root *input.Table) {
	const maxAdded = 200
	m.ClearCache()
	m.Walk(root, func(t *input.Table) {
		minRows, _, _ := m.RowsAllowed(t.Repeat) // after an error, the reader rejects the case
		for 0 < t.Rows && t.Rows < minRows && minRows-t.Rows <= maxAdded {
			t.InsertCopy(m.below(t.Rows), m.Between(0, t.Rows))
		}
		for i := range t.Rows {
			row := input.Row{Table: t, Index: i}
			m.Enter(row)
			for _, v := range t.Repeat.Vars {
				m.lengthenText(row.Cell(v), v.Field)
			}
		}
	})
}

func (m *maker) lengthenText(cell *value.Value, f *syntax.Field) {
	if !cell.IsText() {
		return
	}
	domain, err := m.Domain(f)
	if err == nil && len(domain.Patterns) == 1 && domain.Patterns[0].IsPlain() && input.Length(*cell) < domain.Patterns[0][0].MinCount {
		chars := []rune(cell.String())
		*cell = value.Text(string(slices.Insert(chars, m.Between(0, len(chars)), m.anyChar(f))))
	}
}

func (m *maker) mutateValue(row input.Row, v *syntax.Var) {
	cell, state := row.Cell(v), &m.fields[v.Field.ID]
	m.Enter(row)
	domain, err := m.Domain(v.Field)
	if err != nil || cell.IsAbsent() || v.IsSize || domain.Choices() == 0 {
		return
	}
	state.domain = domain
	other := input.Row{Table: row.Table, Index: m.below(row.Table.Rows)}.Cell(v)
	switch {
	case other != cell && !other.IsAbsent() && m.chance(30):
		if v.Field.Distinct || m.chance(50) {
			*cell, *other = *other, *cell
		} else {
			*cell = *other
		}
	case cell.IsText() && m.chance(80):
		text := string(m.withTypo([]rune(cell.String()), func() rune { return m.anyChar(v.Field) }))
		if len(domain.Patterns) > 0 && HasPlainSpacing(domain.Patterns[0], text) {
			*cell = value.Text(text)
		}
	case cell.IsNumber() && len(domain.Spans) > 0 && m.chance(50):
		step := domain.Spans[0].Step.Mul(value.Int(oneOf(m.random, -2, -1, -1, 1, 1, 2)))
		*cell = domain.Nearest(cell.Add(step))
	default:
		*cell = m.anyCell(v.Field, false)
	}
}

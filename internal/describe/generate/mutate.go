package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/engine"
)

// Mutate returns a valid case that differs a little from a small one, or nil if it
// finds none. The level is for the values that it draws.
func (g *Generator) Mutate(source engine.Choices, c *input.Case, level Level) *input.Case {
	const attempts = 20
	for range attempts {
		m := g.newMaker(random{source}, level)
		root := c.Root().Clone()
		for range oneOf(m.random, 1, 1, 2, 3, 5) {
			m.mutateOnce(root)
		}
		mutant := input.Check(g.description, root)
		isTooLarge := g.maxSize > 0 && mutant.Size() > max(g.maxSize, g.fallback.Size())
		if mutant.Validate() == nil && mutant.String() != c.String() && !isTooLarge {
			return mutant
		}
	}
	return nil
}

// mutateOnce changes one table. Those with more values are likelier.
func (m *maker) mutateOnce(root *input.Table) {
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
		if t != chosen {
			return
		}
		row := input.Row{Table: t, Index: m.below(t.Rows)}
		if t != root && (len(t.Columns) == 0 || m.chance(30)) {
			m.mutateRows(row)
		} else if len(t.Columns) > 0 {
			m.mutateValue(row, pick(m.random, t.Repeat.Vars))
		}
	})
}

// mutateRows drops a row, or repeats it elsewhere, or moves it.
func (m *maker) mutateRows(row input.Row) {
	t := row.Table
	order := make([]int, t.Rows)
	for i := range order {
		order[i] = i
	}
	const drop, repeat, move = 0, 1, 2
	change := m.Between(drop, move)
	if change != repeat {
		order = slices.Delete(order, row.Index, row.Index+1)
	}
	if change != drop {
		order = slices.Insert(order, m.Between(0, len(order)), row.Index)
	}
	isFree := t.Repeat.IsFree() && len(order) > 0 && len(order) <= maxFreeRows
	if change == move || isFree || !t.Repeat.IsFree() && m.Solve(t.Repeat.Count, len(order)) {
		t.Select(order)
		*t = *t.Clone() // a repeated row must not share its inner tables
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

package generate

import (
	"errors"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A maker is one attempt at a case. It goes through the description as a reader
// does, and constructs what luck would not give. The reader has the last word.
type maker struct {
	*Generator
	*input.Context
	dice
	level Level

	spent        int // in bytes
	draws        int // of tuples and cells
	largestReach int // that any size has had
	// unmade is about how many more bytes a case would have taken, had it not been given up.
	unmade float64
	// retries counts how often the items at hand have failed their condition.
	retries int
	planned []int // the rows that each repeat is to have, by its ID

	fields []fieldState // by the field's ID
	// locked are spots that were set on purpose, and must stay.
	locked map[input.Spot]bool
	taste
}

// A fieldState is what is kept from one value of a field to the next.
type fieldState struct {
	habit  *habit
	domain *input.Domain // the latest
	// These start anew with each table of the field's scope.
	taken *input.TupleSet
	deck  *deck
	last  input.Tuple
	edges []input.Tuple // drawn ahead, for each row
	// used is what its values or their lengths have taken of an allowance.
	used map[*syntax.Var]value.Value
}

func (g *Generator) newMaker(d dice, level Level) *maker {
	m := &maker{
		Generator: g,
		Context:   input.NewContext(g.description),
		dice:      d,
		level:     level,
		planned:   make([]int, len(g.description.Repeats)),
		fields:    make([]fieldState, len(g.description.Fields)),
		locked:    map[input.Spot]bool{},
	}
	m.chooseTaste()
	return m
}

var errTooLarge = i18n.Errorf("the input would be larger than %d MiB", input.MaxBytes>>20)

func (m *maker) make() (*input.Case, error) {
	root, err := m.table(m.description.Root)
	if err != nil {
		return nil, err
	}
	c := input.Check(m.description, root)
	if len(c.String()) > input.MaxBytes {
		return nil, errTooLarge
	}
	return c, c.Validate()
}

// spend counts the room that a value takes.
func (m *maker) spend(v value.Value) {
	bytes := 2
	if small, fits := v.Int64(); !fits {
		bytes += len(v.String())
	} else {
		for ; small >= 10 || small <= -10; small /= 10 {
			bytes++
		}
	}
	if !m.level.takesAllRoom {
		bytes = max(bytes, minValueBytes)
	}
	m.spent += bytes
}

func (m *maker) hasRoomFor(bytes int) bool { return m.spent+bytes <= m.level.room() }

func (m *maker) table(r *syntax.Repeat) (*input.Table, error) {
	t := input.NewTable(r)
	rows, err := m.plan(t)
	if err == nil {
		err = m.fill(t, rows)
	}
	// A count that cannot be met is lowered, as m is for a simple graph of few vertices.
	if errors.Is(err, errUsedUp) && t.Rows > 0 && (r.IsFree() || m.Solve(r.Count, t.Rows-1)) {
		t.Truncate(t.Rows - 1)
		err = nil
	}
	if err != nil {
		return nil, input.Breaks(r.Place, err)
	}
	m.arrange(t)
	return t, nil
}

// maxFreeRows bounds a repeat until the end, since the description does not.
const maxFreeRows = 100

// plan decides how many rows a table gets, and draws ahead what spans them.
func (m *maker) plan(t *input.Table) (rows int, err error) {
	r := t.Repeat
	least, most, err := m.RowsAllowed(r)
	if err != nil {
		return 0, err
	}
	if r.Kind == syntax.Until {
		least, most = 1, maxFreeRows
	}
	rows = m.length(least, most, m.level.SizeBound)
	const minRowBytes = 2
	if !m.hasRoomFor(rows * minRowBytes) {
		return 0, errTooLarge
	}
	for _, f := range r.Covered {
		if f.Scope == r {
			state := &m.fields[f.ID]
			state.taken, state.deck, state.last = input.NewTupleSet(f, 0), nil, nil
		}
	}
	for v, a := range m.allowances {
		if a.across == r {
			m.fields[v.Field.ID].used = nil
		}
	}
	for _, v := range r.Vars {
		if err == nil && v == v.Field.Vars[0] {
			rows, err = m.planGraph(t, v.Field, rows)
		}
	}
	m.planned[r.ID] = rows
	return rows, err
}

// The first rows tell early if all of them will be far too much.
const rowsToJudgeBy = 8

func (m *maker) fill(t *input.Table, rows int) error {
	// Test cases share what one would have had.
	if t.Repeat == m.tests && rows > maxFewTests && !m.level.Full {
		defer func(reach int) { m.level.SizeBound = reach }(m.level.SizeBound)
		m.level.SizeBound = max(m.level.SizeBound/rows, min(m.level.SizeBound, 5))
	}
	t.Reserve(rows)
	weights := m.weights(len(t.Repeat.Bodies))
	spentBefore := m.spent
	for t.Rows < rows {
		row := input.Row{Table: t, Index: t.AddRow(weights.draw(m.dice))}
		m.Enter(row)
		if err := m.items(row, t.Body(row.Index)); err != nil {
			m.foresee(m.spent-spentBefore, t.Rows, rows)
			return err
		}
		m.spent++
		bytesPerRow := (m.spent - spentBefore) / t.Rows
		stillToSpend := 0
		switch t.Rows {
		case rowsToJudgeBy:
			stillToSpend = bytesPerRow * (rows - t.Rows) * 3 / 4
		case sampleRows:
			m.continueArray(t, rows, bytesPerRow)
		}
		if !m.hasRoomFor(stillToSpend) {
			m.foresee(m.spent-spentBefore, t.Rows, rows)
			return errTooLarge
		}
	}
	return nil
}

// foresee counts the rows that were not made as if they were like those begun.
func (m *maker) foresee(spent, begun, rows int) {
	perRow := (float64(spent) + m.unmade) / float64(begun)
	m.unmade += perRow * float64(rows-begun)
}

// excess is about how many times its room a case would have taken.
func (m *maker) excess() float64 {
	return (float64(m.spent) + m.unmade) / float64(m.level.room())
}

// How often items are drawn again for a condition on them.
const (
	retriesOfValues  = 200
	retriesOfRepeats = 3
)

func (m *maker) items(row input.Row, items []syntax.Item) (err error) {
	outerRetries, retries := m.retries, 0
	for i := 0; i < len(items) && err == nil; i++ {
		switch item := items[i].(type) {
		case *syntax.Field:
			err = input.Breaks(item.Place, m.field(row, item))
		case *syntax.Repeat:
			row.Table.Inner[item.Slot][row.Index], err = m.table(item)
		case *syntax.Condition:
			err = input.Breaks(item.Place, m.satisfy(item, items[:i]))
			from := firstMentioned(item, items[:i])
			if err != nil && from >= 0 && retries < maxRetries(items[from:i]) {
				retries++
				m.retries, err = retries, nil
				m.Forget()
				i = from - 1
			}
		}
	}
	m.retries = outerRetries
	return err
}

func isRepeat(item syntax.Item) bool {
	_, is := item.(*syntax.Repeat)
	return is
}

func maxRetries(items []syntax.Item) int {
	if slices.ContainsFunc(items, isRepeat) {
		return retriesOfRepeats
	}
	return retriesOfValues
}

// firstMentioned returns the first of the items that holds a name of a condition, or -1.
func firstMentioned(c *syntax.Condition, items []syntax.Item) int {
	mentioned := map[syntax.Item]bool{}
	for _, comparison := range c.AnyOf {
		for _, v := range comparison.Vars() {
			mentioned[v.Field] = true
			for r := v.Field.Owner; r != nil; r = r.Parent {
				mentioned[r] = true
			}
		}
	}
	return slices.IndexFunc(items, func(item syntax.Item) bool { return mentioned[item] })
}

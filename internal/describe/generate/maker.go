package generate

import (
	"errors"
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A maker is one attempt at a case. It goes through the description as the reader does, and draws each
// value. What chance would seldom give, such as a tree, it constructs. The result may still be invalid, so it is read back.
type maker struct {
	*Generator
	*input.Context
	random
	level Level

	bytesUsed    int // by the case so far
	draws        int // how many tuples and cells have been drawn
	largestBound int // the largest that any size has been drawn with
	// unbuiltBytes estimates how many more bytes the case would have taken, had it not been given up.
	unbuiltBytes float64
	// retries counts how often the items at hand have failed their condition.
	retries int
	planned []int // the rows that each repeat is to have, by its ID

	fields []fieldState // by the field's ID
	// locked has the values that were set to satisfy a rule, and must not change again.
	locked map[input.Location]bool
	caseDistribution
}

// A fieldState is what is kept from one value of a field to the next.
type fieldState struct {
	distribution *distribution
	domain       *input.Domain // that of the latest row
	// taken, unused and last start anew with each table of the field's scope.
	taken  *input.TupleSet
	unused *shuffledRange
	last   input.Tuple
	ahead  []input.Tuple // the edges of a graph or the corners of a polygon, which are drawn before their rows
	// used is how much of its sumLimit each name has taken, by its values or their lengths.
	used map[*syntax.Var]value.Value
}

func (g *Generator) newMaker(rng random, level Level) *maker {
	m := &maker{
		Generator: g,
		Context:   input.NewContext(g.description),
		random:    rng,
		level:     level,
		planned:   make([]int, len(g.description.Repeats)),
		fields:    make([]fieldState, len(g.description.Fields)),
		locked:    map[input.Location]bool{},
	}
	m.chooseCaseDistribution()
	return m
}

var errTooLarge = i18n.Errorf("the input would be larger than %d MiB", input.MaxBytes>>20)

func (m *maker) make() (*input.Case, error) {
	m.FollowBoxes(m.description)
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

// countBytes adds a value's bytes to bytesUsed.
func (m *maker) countBytes(v value.Value) {
	bytes := 2
	if small, fits := v.Int64(); !fits {
		bytes += len(v.String())
	} else {
		for ; small >= 10 || small <= -10; small /= 10 {
			bytes++
		}
	}
	if !m.level.hasFullBudget {
		bytes = max(bytes, minValueBytes)
	}
	m.bytesUsed += bytes
}

func (m *maker) hasRoomFor(bytes int) bool { return m.bytesUsed+bytes <= m.level.byteBudget() }

func (m *maker) table(r *syntax.Repeat) (*input.Table, error) {
	t, mark := input.NewTable(r), m.Mark()
	rows, err := m.plan(t)
	if err == nil {
		err = m.fill(t, rows)
	}
	if err != nil {
		return nil, input.WithRule(r.Place, err)
	}
	m.arrange(t)
	if r.FillsBoxes && !r.ReadsBoxes { // its values may have changed since they went in
		m.Undo(mark)
		return t, m.RefillTable(t)
	}
	return t, nil
}

// maxFreeRows bounds a repeat until the end, since the description does not.
const maxFreeRows = 100

// plan decides how many rows a table gets, and draws in advance what spans the rows, such as a graph.
func (m *maker) plan(t *input.Table) (rows int, err error) {
	r := t.Repeat
	minRows, maxRows, err := m.RowsAllowed(r)
	if err != nil {
		return 0, err
	}
	if r.Kind == syntax.Until {
		minRows, maxRows = 1, maxFreeRows
	}
	rows = m.length(minRows, maxRows, m.level.SizeBound)
	const minRowBytes = 2
	if !m.hasRoomFor(rows * minRowBytes) {
		return 0, errTooLarge
	}
	for _, f := range r.Covered {
		if f.Scope == r {
			state := &m.fields[f.ID]
			state.taken, state.unused, state.last = input.NewTupleSet(f, 0), nil, nil
		}
	}
	for v, a := range m.sumLimits {
		if a.across == r {
			m.fields[v.Field.ID].used = nil
		}
	}
	for _, v := range r.Vars {
		switch f := v.Field; {
		case err != nil || v != f.Vars[0]:
		case f.Polygon:
			rows, err = m.planPolygon(t, f, rows)
		default:
			rows, err = m.planGraph(t, f, rows)
		}
	}
	m.planned[r.ID] = rows
	return rows, err
}

// After rowsToJudgeBy rows, a table is given up if at that rate all its rows would be far over the budget.
const rowsToJudgeBy = 8

func (m *maker) fill(t *input.Table, rows int) error {
	// Many test cases divide the size bound among them.
	if t.Repeat == m.tests && rows > maxFewTests && !m.level.Full {
		defer func(sizeBound int) { m.level.SizeBound = sizeBound }(m.level.SizeBound)
		m.level.SizeBound = max(m.level.SizeBound/rows, min(m.level.SizeBound, 5))
	}
	t.Reserve(rows)
	weights := m.weights(len(t.Repeat.Bodies))
	bytesBefore := m.bytesUsed
	for t.Rows < rows {
		if err := m.addRow(t, weights.draw(m.random)); err != nil {
			hasRunOut := errors.Is(err, errTooFewValues) || errors.Is(err, input.ErrEmptyRange)
			if hasRunOut && m.setRows(t.Repeat, rows, t.Rows) {
				return nil
			}
			m.extrapolate(m.bytesUsed-bytesBefore, t.Rows+1, rows)
			return err
		}
		m.bytesUsed++
		bytesPerRow := (m.bytesUsed - bytesBefore) / t.Rows
		bytesToCome := 0
		switch t.Rows {
		case rowsToJudgeBy:
			bytesToCome = bytesPerRow * (rows - t.Rows) * 3 / 4
		case sampleRows:
			m.continueArray(t, rows, bytesPerRow)
		}
		if !m.hasRoomFor(bytesToCome) {
			m.extrapolate(m.bytesUsed-bytesBefore, t.Rows, rows)
			return errTooLarge
		}
	}
	return nil
}

// addRow tries one form of row after another, starting with a given one. It adds none if none can occur here.
func (m *maker) addRow(t *input.Table, firstBody int) (err error) {
	bodies, mark := len(t.Repeat.Bodies), m.Mark()
	for n := 0; n < bodies && !errors.Is(err, errTooLarge); n++ {
		row := input.Row{Table: t, Index: t.AddRow((firstBody + n) % bodies)}
		m.StartRow(row)
		if err = m.items(row, t.Body(row.Index)); err == nil {
			return nil
		}
		m.Undo(mark)
		t.Truncate(row.Index)
	}
	return err
}

// setRows changes the count of a repeat, which is now before, and reports whether the description allows that.
func (m *maker) setRows(r *syntax.Repeat, before, rows int) bool {
	if r.IsFree() {
		minRows, _, _ := m.RowsAllowed(r) // it has been worked out once
		return rows >= max(minRows, 1)
	}
	if r.Count == nil || !m.Solve(r.Count, rows) {
		return false
	}
	isOutOfRange := func(v *syntax.Var) bool {
		if row := m.Row(v.Field.Owner); v.IsSize && !v.Field.Owner.IsWithinALine() && row.Table != nil && row.Index < row.Table.Rows {
			domain, err := m.Domain(v.Field)
			return err != nil || !domain.Has(*row.Cell(v))
		}
		return false
	}
	if slices.ContainsFunc(r.Count.Vars(), isOutOfRange) {
		m.Solve(r.Count, before)
		return false
	}
	return true
}

// extrapolate adds the rows that were not built to unbuiltBytes, as if they were like those that were begun.
func (m *maker) extrapolate(bytes, begun, rows int) {
	perRow := (float64(bytes) + m.unbuiltBytes) / float64(begun)
	m.unbuiltBytes += perRow * float64(rows-begun)
}

// excess estimates how many times its byte budget the whole case would have taken.
func (m *maker) excess() float64 {
	return (float64(m.bytesUsed) + m.unbuiltBytes) / float64(m.level.byteBudget())
}

// How often items are drawn again for a condition on them.
const (
	retriesOfValues  = 200
	retriesOfRepeats = 3
	// A row that has other forms soon takes one of those.
	retriesOfOneForm = 10
)

func (m *maker) items(row input.Row, items []syntax.Item) (err error) {
	outerRetries, retries := m.retries, 0
	var marks []int // of the boxes, before each item
	for i := 0; i < len(items) && err == nil; i++ {
		if m.description.Boxes != nil {
			marks = append(marks[:i], m.Mark())
		}
		switch item := items[i].(type) {
		case *syntax.Field:
			err = input.WithRule(item.Place, m.field(row, item))
		case *syntax.Repeat:
			row.Table.Inner[item.Slot][row.Index], err = m.table(item)
		case syntax.Take:
			err = m.Take(item)
		case *syntax.Condition:
			if m.Check(item) == nil {
				continue
			}
			from := firstMentioned(item, items[:i])
			if from >= 0 && marks != nil {
				m.Undo(marks[from])
			}
			err = input.WithRule(item.Place, m.satisfy(item, items[:i]))
			if err == nil && from >= 0 && marks != nil {
				err = m.Refill(row, items[from:i]...)
			} else if err != nil && from >= 0 && retries < maxRetries(row.Table.Repeat, items[from:i]) {
				retries++
				m.retries, err = retries, nil
				m.ClearCache()
				i = from - 1
			}
		}
	}
	m.retries = outerRetries
	return err
}

func is[T syntax.Item](item syntax.Item) bool {
	_, hasType := item.(T)
	return hasType
}

func maxRetries(r *syntax.Repeat, items []syntax.Item) int {
	switch {
	case slices.ContainsFunc(items, is[*syntax.Repeat]):
		return retriesOfRepeats
	case len(r.Bodies) > 1:
		return retriesOfOneForm
	}
	return retriesOfValues
}

// firstMentioned returns the first of the items that holds a name of a condition, or -1.
func firstMentioned(c *syntax.Condition, items []syntax.Item) int {
	return slices.IndexFunc(items, func(item syntax.Item) bool {
		return slices.ContainsFunc(c.Vars, func(v *syntax.Var) bool { return holds(item, v) })
	})
}

// holds reports whether a name is declared in an item.
func holds(item syntax.Item, v *syntax.Var) bool {
	for r := v.Field.Owner; r != nil; r = r.Parent {
		if item == r {
			return true
		}
	}
	return item == v.Field
}

package shrink

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// A deletion lowers a size. It takes some positions out of everything that the size counts,
// and renumbers the values that are indexes of positions.
//
//	5            4
//	a b c d e    a b d e     position 3 is deleted
//	2 4          2 3         values above it fall
//	3 5          2 4         a 3 moves down, or its row is dropped
type deletion struct {
	*draft
	size    *syntax.Var
	at      address
	deleted interval
	indexes []*syntax.Field
	mode    mode

	row       input.Row // that holds the size
	positions int       // before the deletion
}

// A mode says what becomes of an index that points at a deleted position.
type mode int

const (
	dropsItsRow mode = iota
	movesDown
	// contracts gives the edges of a deleted vertex to a neighbour. A graph that must be connected always does that.
	contracts
	// staysPut treats indexes as plain values, which change only if they are out of range.
	staysPut
)

func modesFor(indexes []*syntax.Field) []mode {
	isNoGraph := func(f *syntax.Field) bool { return !f.IsGraph() }
	canFallApart := func(f *syntax.Field) bool { return f.MayBeEdges() && !f.Tree && !f.Connected }
	modes := []mode{dropsItsRow}
	switch {
	case indexes == nil:
		return []mode{staysPut}
	case slices.ContainsFunc(indexes, canFallApart):
		modes = append(modes, contracts)
	}
	modes = append(modes, movesDown)
	if slices.ContainsFunc(indexes, isNoGraph) {
		modes = append(modes, staysPut)
	}
	return modes
}

// indexesOf lists the fields that may be indexes into what a name counts, as their range ends at that name.
func (k *shrinker) indexesOf(v *syntax.Var) (indexes []*syntax.Field) {
	for _, f := range k.description.Fields {
		isBounded := func(c syntax.Choice) bool { return c.High.Mentions(v) }
		isRepeated := f.Owner != v.Field.Owner
		if isCell(f.Vars[0]) && slices.ContainsFunc(f.Choices, isBounded) && (isRepeated || v.IsSize) {
			indexes = append(indexes, f)
		}
	}
	return indexes
}

func (d *deletion) apply() {
	d.row = d.enter(d.size.Field.Owner, d.at)
	d.positions = d.row.Cell(d.size).AsInt()
	if d.mode != staysPut {
		d.eachTable(d.renumber)
	}
	*d.row.Cell(d.size) = value.Int(d.positions - d.deleted.length())
	d.fitLengths(d.deleted, d.positions)
	d.eachTable(d.rankAgain)
}

// eachTable visits the tables in which the size is in scope.
func (d *deletion) eachTable(visit func(*input.Table)) {
	owner := d.size.Field.Owner
	d.ClearCache()
	d.Walk(d.root, func(t *input.Table) {
		isBelow := t.Repeat != owner && slices.Contains(t.Repeat.PathFrom(nil), owner)
		if t == d.row.Table || isBelow && d.Row(owner) == d.row {
			visit(t)
		}
	})
}

// rowsOf lists the rows of a table that have a field, and in which the size is in scope.
func (d *deletion) rowsOf(t *input.Table, f *syntax.Field) []input.Row {
	if t != d.row.Table {
		return t.RowsOf(f)
	}
	if d.row.Has(f) {
		return []input.Row{d.row}
	}
	return nil
}

// renumber changes the indexes in a table, and drops the rows that become invalid.
func (d *deletion) renumber(t *input.Table) {
	unwanted := make([]bool, t.Rows)
	for _, f := range d.indexes {
		if f.Owner != t.Repeat || isPermutation(f) && t.Repeat.Count.Mentions(d.size) {
			continue
		}
		rows := d.rowsOf(t, f)
		if len(rows) == 0 {
			continue
		}
		d.Enter(rows[0])
		n, isKnown := d.numberingOf(f)
		if !isKnown {
			continue
		}
		if f.Tree || f.Connected || d.mode == contracts && f.MayBeEdges() {
			n.mergedInto = contractions(f, rows, n)
		}
		n.apply(f, rows, d.mode == dropsItsRow && d.canLoseRows(t) && n.mergedInto == nil, unwanted)
	}
	if t == d.row.Table || !slices.Contains(unwanted, true) {
		return
	}
	t.Drop(func(row int) bool { return unwanted[row] })
	if d.canLoseRows(t) && !t.Repeat.IsFree() {
		d.isAbandoned = d.isAbandoned || !d.Solve(t.Repeat.Count, t.Rows)
	}
}

// canLoseRows reports whether a table's count can fall without a change to the size.
func (d *deletion) canLoseRows(t *input.Table) bool {
	count := t.Repeat.Count
	return t != d.row.Table && (t.Repeat.IsFree() || count.Vars() != nil && !count.Mentions(d.size))
}

func isPermutation(f *syntax.Field) bool { return f.Distinct && len(f.Vars) == 1 }

// numberingOf works out which values of an index stand for the deleted positions.
func (d *deletion) numberingOf(f *syntax.Field) (n numbering, isKnown bool) {
	i := slices.IndexFunc(f.Choices, func(c syntax.Choice) bool { return c.High.Mentions(d.size) })
	cell := d.row.Cell(d.size)
	low, lowErr := d.Count(f.Choices[i].Low)
	high, highErr := d.Count(f.Choices[i].High)
	*cell = value.Int(d.positions - d.deleted.length())
	newHigh, err := d.Number(f.Choices[i].High)
	*cell = value.Int(d.positions)
	if lowErr != nil || highErr != nil || err != nil || high > input.MaxBytes || high < newHigh.AsInt() {
		return n, false
	}
	// With 1..n and 0..n the first position is 1; with 0..n-1 it is 0.
	first := min(max(high-d.positions+1, 0), 1)
	have := high - first + 1
	deleted := d.deleted.scaled(d.positions, have, have-(high-newHigh.AsInt()))
	return numbering{deleted: interval{first + deleted.start, first + deleted.end}, low: low}, true
}

// fitLengths cuts every list and text that is longer than its count now says, where
// the deleted positions were.
func (d *draft) fitLengths(deleted interval, positions int) {
	d.ClearCache()
	d.Walk(d.root, func(t *input.Table) {
		if _, maxRows, err := d.RowsAllowed(t.Repeat); err == nil && maxRows < t.Rows {
			t.Drop(deleted.scaled(positions, t.Rows, maxRows).has)
			d.ClearCache()
		}
	})
	d.eachValue(func(row input.Row, v *syntax.Var) {
		cell := row.Cell(v)
		if !cell.IsText() {
			return
		}
		domain, err := d.Domain(v.Field)
		if err != nil || domain.Has(*cell) || len(domain.Patterns) == 0 {
			return
		}
		have := input.Length(*cell)
		want := max(have-deleted.length(), 0)
		if pattern := domain.Patterns[0]; pattern.IsPlain() {
			want = min(have, pattern[0].MaxCount)
		}
		*cell = without(*cell, deleted.scaled(positions, have, want))
		if v.Field.Balanced && !input.IsBalanced(cell.String()) {
			d.isAbandoned = true
		}
	})
}

// rankAgain closes the gaps that a permutation has once its range is smaller.
func (d *deletion) rankAgain(t *input.Table) {
	for _, f := range d.indexes {
		if f.Owner != t.Repeat || !isPermutation(f) || t == d.row.Table || t.Rows == 0 {
			continue
		}
		d.Enter(input.Row{Table: t})
		domain, err := d.Domain(f)
		if err != nil || len(domain.Spans) == 0 {
			continue
		}
		span, v := domain.Spans[len(domain.Spans)-1], f.Vars[0]
		rows := slices.DeleteFunc(t.RowsOf(f), func(row input.Row) bool {
			return !row.Cell(v).IsNumber() || row.Cell(v).Less(span.Low)
		})
		slices.SortFunc(rows, func(a, b input.Row) int { return value.Compare(*b.Cell(v), *a.Cell(v)) })
		// From the top down, each takes the highest value that is free, if its own is not.
		highestFree := span.High
		for _, row := range rows {
			*row.Cell(v) = value.Min(*row.Cell(v), highestFree)
			highestFree = row.Cell(v).Sub(span.Step)
		}
	}
}

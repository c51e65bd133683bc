package input

import (
	"errors"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A Context is a position in an input: the current row of each enclosing repeat. It gives names their values.
type Context struct {
	rows []Row // by the repeat's ID
	// Domains and totals are slow to work out for every row, so they are cached for as long as their table stays.
	domains []cachedDomain // by the field's ID
	totals  map[*syntax.Expr]cachedTotal
	// Work counts the rows of lists that have been visited, so that a slow condition can be given up.
	Work int

	boxes
	// isLenient is set for a user's own case. It may rely on what a description leaves open.
	isLenient bool
}

type cachedDomain struct {
	table  *Table
	domain *Domain
}

type cachedTotal struct {
	table *Table
	total value.Value
}

// NewContext returns a context that is in no row yet.
func NewContext(d *syntax.Description) *Context {
	return &Context{
		rows:    make([]Row, len(d.Repeats)),
		domains: make([]cachedDomain, len(d.Fields)),
		totals:  map[*syntax.Expr]cachedTotal{},
	}
}

// Enter makes a row the current one of its repeat.
func (c *Context) Enter(row Row) { c.rows[row.Table.Repeat.ID] = row }

// Row returns the current row of a repeat.
func (c *Context) Row(r *syntax.Repeat) Row { return c.rows[r.ID] }

// ClearCache must be called after a value is changed that others may depend on.
func (c *Context) ClearCache() {
	clear(c.domains)
	clear(c.totals)
}

// Walk calls visit with a table and then with each below it, in the input's order. The context is then in the
// rows that enclose the table. visit may change the table.
func (c *Context) Walk(t *Table, visit func(*Table)) {
	if t == nil {
		return
	}
	visit(t)
	for i := 0; i < t.Rows && len(t.Inner) > 0; i++ {
		for _, tables := range t.Inner {
			c.Enter(Row{t, i})
			c.Walk(tables[i], visit)
		}
	}
}

// errNoValue is the error for a name that its row lacks, because the row takes another body.
var errNoValue = i18n.Errorf("a row has no such value")

// descend follows the first repeats on a name's path, and returns the row that it reaches.
func (c *Context) descend(name *syntax.Expr, repeats int) (Row, error) {
	if len(name.Path) == 0 {
		return c.Row(name.Var.Field.Owner), nil
	}
	row := c.Row(name.Path[0].Parent)
	for depth, r := range name.Path[:repeats] {
		table := row.Inner(r)
		if table == nil {
			return row, errNoValue
		}
		row = Row{table, c.Row(r).Index}
		if depth < len(name.Args) {
			var err error
			if row.Index, err = c.index(name, depth, table.Rows); err != nil {
				return row, err
			}
		}
	}
	return row, nil
}

// index works out one index of a name, and counts it from 0.
func (c *Context) index(name *syntax.Expr, which, length int) (int, error) {
	index, err := c.Eval(name.Args[which])
	if err != nil {
		return 0, err
	}
	if n, fits := index.Int64(); fits && 1 <= n && n <= int64(length) {
		return int(n) - 1, nil
	}
	return 0, i18n.Errorf("%s has no element %.20s (it has %d)", name.Var.Name, index, length)
}

// tableOf returns the table of one of the repeats on a name's path.
func (c *Context) tableOf(name *syntax.Expr, depth int) (*Table, error) {
	row, err := c.descend(name, depth)
	if err != nil {
		return nil, err
	}
	if table := row.Inner(name.Path[depth]); table != nil {
		return table, nil
	}
	return nil, errNoValue
}

// Locate returns the location that a name and its indexes stand for.
func (c *Context) Locate(name *syntax.Expr) (Location, error) {
	row, err := c.descend(name, len(name.Path))
	if err != nil {
		return Location{}, err
	}
	location := Location{Row: row, Var: name.Var, Char: WholeValue}
	if location.Cell().IsAbsent() {
		return location, errNoValue
	}
	if picksACharacter := len(name.Args) > len(name.Path); picksACharacter {
		location.Char, err = c.index(name, len(name.Path), location.length())
	}
	return location, err
}

// maxWork bounds the Work of checking one input. That much takes some seconds.
const maxWork = 200_000_000

// Each calls visit in each row of a list, or once if the list is nil. It passes over
// rows that lack a value.
func (c *Context) Each(list *syntax.List, visit func() error) error {
	if list == nil {
		return visit()
	}
	return c.each(list.Name, len(list.Name.Args), len(list.Repeats), visit)
}

func (c *Context) each(name *syntax.Expr, depth, levels int, visit func() error) error {
	if levels == 0 {
		return visit()
	}
	table, err := c.tableOf(name, depth)
	if err != nil {
		return err
	}
	c.Work += table.Rows
	if c.Work > maxWork {
		return i18n.Errorf("the conditions take too long to work out")
	}
	// An outer list may be going through the same rows.
	before := c.Row(table.Repeat)
	defer func() { c.rows[table.Repeat.ID] = before }()
	for i := range table.Rows {
		c.Enter(Row{table, i})
		if err := c.each(name, depth+1, levels-1, visit); err != nil && !errors.Is(err, errNoValue) {
			return err
		}
	}
	return nil
}

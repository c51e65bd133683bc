package shrink

import (
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
)

// A draft is a copy of a case that is being edited. It need not be valid meanwhile.
type draft struct {
	*input.Context
	root *input.Table
	// isAbandoned is set by an edit that finds that it cannot give a useful case.
	isAbandoned bool
}

func newDraft(description *syntax.Description, root *input.Table) *draft {
	return &draft{Context: input.NewContext(description), root: root}
}

// edited returns what an edit makes of a case, or nil if that is not valid.
func edited(description *syntax.Description, c *input.Case, edit func(*draft)) *input.Case {
	d := newDraft(description, c.Root().Clone())
	mender := input.NewMender(description, d.root)
	edit(d)
	if d.isAbandoned {
		return nil
	}
	d.repair()
	mender.Mend()
	if result := input.Check(description, d.root); result.Validate() == nil {
		return result
	}
	return nil
}

// An address finds a row in a case and in its copies: it lists the row taken in
// each table on the way down from the root, the root's own first.
type address []int

func addressOf(c *input.Context, row input.Row) (a address) {
	for _, r := range row.Table.Repeat.Parent.PathFrom(nil) {
		a = append(a, c.Row(r).Index)
	}
	return append(a, row.Index)
}

// enter goes to the row of a repeat that has an address.
func (d *draft) enter(r *syntax.Repeat, a address) input.Row {
	row := input.Row{Table: d.root}
	for depth, repeat := range r.PathFrom(nil) {
		if depth > 0 {
			row = input.Row{Table: row.Inner(repeat), Index: a[depth]}
		}
		d.Enter(row)
	}
	return row
}

// eachValue calls visit with each value in the draft, in the context of its row.
func (d *draft) eachValue(visit func(row input.Row, v *syntax.Var)) {
	d.Walk(d.root, func(t *input.Table) {
		for i := 0; i < t.Rows && len(t.Columns) > 0; i++ {
			row := input.Row{Table: t, Index: i}
			d.Enter(row)
			for _, v := range t.Repeat.Vars {
				if !row.Cell(v).IsAbsent() {
					visit(row, v)
				}
			}
		}
	})
}

// repair fixes the usual damage of an edit. It moves a number back into its range, and works out again a name
// that a condition sets equal to something.
func (d *draft) repair() {
	d.ClearCache()
	d.eachValue(func(row input.Row, v *syntax.Var) {
		cell := row.Cell(v)
		if !cell.IsNumber() || v.IsSize {
			return
		}
		if domain, err := d.Domain(v.Field); err == nil && len(domain.Spans) > 0 && !domain.Has(*cell) {
			*cell = domain.Nearest(*cell)
		}
	})
	d.Walk(d.root, func(t *input.Table) {
		for i := 0; i < t.Rows && t.Repeat.Kind != syntax.Array; i++ {
			d.Enter(input.Row{Table: t, Index: i})
			for _, item := range t.Body(i) {
				if c, isCondition := item.(*syntax.Condition); isCondition {
					d.repairEquality(c)
				}
			}
		}
	})
}

// repairEquality works m out again in a condition such as sum(a) = m.
func (d *draft) repairEquality(c *syntax.Condition) {
	equality := c.AnyOf[0]
	if len(c.AnyOf) > 1 || equality.Op != syntax.Equal || c.List != nil {
		return
	}
	name, other := equality.Args[1], equality.Args[0]
	if !name.IsPlainName() {
		name, other = other, name
	}
	if !name.IsPlainName() || name.Var.IsSize {
		return
	}
	if v, err := d.Eval(other); err == nil && v.IsNumber() {
		*d.Row(name.Var.Field.Owner).Cell(name.Var) = v
		d.ClearCache()
	}
}

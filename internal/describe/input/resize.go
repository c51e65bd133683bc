package input

import (
	"slices"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// Solve changes one name in a count, the last that will do, so that the count comes to rows: n becomes 6 for
// n-1 to be 5. It reports whether it could; if not, nothing has changed. The count must grow with the name.
func (c *Context) Solve(count *syntax.Expr, rows int) bool {
	var names []*syntax.Expr
	count.Visit(func(e *syntax.Expr) {
		if e.IsPlainName() && !e.Var.Field.IsText() {
			names = append(names, e)
		}
	})
	defer c.ClearCache()
	for _, name := range slices.Backward(names) {
		cell := c.Row(name.Var.Field.Owner).Cell(name.Var)
		before := *cell
		if c.bisect(cell, count, rows) {
			return true
		}
		*cell = before
	}
	return false
}

func (c *Context) bisect(cell *value.Value, count *syntax.Expr, rows int) bool {
	low, high := 0, 4*MaxBytes
	for low <= high {
		middle := (low + high) / 2
		*cell = value.Int(middle)
		got, err := c.Number(count)
		switch order := value.Compare(got, value.Int(rows)); {
		case err != nil || order > 0: // the error is a number too long
			high = middle - 1
		case order < 0:
			low = middle + 1
		default:
			return true
		}
	}
	return false
}

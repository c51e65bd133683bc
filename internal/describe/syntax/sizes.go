package syntax

import "github.com/refute/refute/internal/describe/value"

// markSizes sets IsSize, IsExponent and IsUsed of every name.
func markSizes(d *Description) {
	for _, r := range d.Repeats {
		markSize(r.Count)
		markSize(r.MaxCount)
	}
	for _, f := range d.Fields {
		f.visit(func(e *Expr) {
			if e.Op == Name {
				e.Var.IsUsed = true
			}
		})
		markBound := func(*Expr) {}
		if f.IsGraph() || f.MayBeEdges() && isOfFewVertices(f.Choices[0].High) {
			markBound = markSize // it counts the vertices
		}
		visitChoices(f.Choices, markBound, markSize)
	}
}

// MayBeEdges is true of two names that range up to an earlier value, in each row of a repeat. Most
// graphs are described so, with no trait.
func (f *Field) MayBeEdges() bool {
	isPairOfNumbers := len(f.Vars) == 2 && f.From == nil && len(f.Choices) == 1 && f.Step == nil
	return isPairOfNumbers && f.Owner.Kind != Once && !f.Varies && !f.Polygon && len(f.Choices[0].High.Vars()) > 0
}

// isOfFewVertices is false of a bound that may be too large for any program to have an array of
// that length. The pairs below it are then coordinates or times.
func isOfFewVertices(bound *Expr) bool {
	const maxVertices = 2_000_000
	for _, v := range bound.Vars() {
		for _, c := range v.Field.Choices {
			if c.isNumbers() && c.High.Op == Constant && value.Int(maxVertices).Less(c.High.Value) {
				return false
			}
		}
	}
	return true
}

// markSize marks the numbers in a count, and those that bound them.
func markSize(count *Expr) {
	count.Visit(func(e *Expr) {
		if e.Op == Power {
			exponent := e.Args[1]
			for _, v := range exponent.Vars() {
				v.IsExponent = true
			}
		}
		if e.Op != Name {
			return
		}
		e.Var.IsUsed = true
		f := e.Var.Field
		if e.Var.IsSize || f.IsText() || f.From != nil {
			return
		}
		for _, v := range f.Vars {
			v.IsSize = v.IsSize || v == e.Var || f.Relation != "" // the two of k<=n are drawn together
		}
		visitChoices(f.Choices, markSize, markSize)
	})
}

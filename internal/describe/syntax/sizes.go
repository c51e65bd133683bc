package syntax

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
		if f.IsGraph() {
			markBound = markSize // it counts the vertices
		}
		visitChoices(f.Choices, markBound, markSize)
	}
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
		if !e.Var.IsSize && !e.Var.Field.IsText() {
			e.Var.IsSize = true
			visitChoices(e.Var.Field.Choices, markSize, markSize)
		}
	})
}

package syntax

import (
	"slices"

	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// An Op is what an expression does.
type Op string

// The operations. Those that are written have their spelling as their value.
const (
	Constant Op = "constant"
	Name     Op = "name"     // of Var, with Args as its indexes
	Position Op = "position" // in Repeat, from 1

	Add       Op = "+"
	Subtract  Op = "-"
	Multiply  Op = "*"
	Divide    Op = "/"
	Remainder Op = "%"
	Power     Op = "^"

	Equal   Op = "="
	Unequal Op = "!="
	Less    Op = "<"
	AtMost  Op = "<="
	Greater Op = ">"
	AtLeast Op = ">="
	Both    Op = "both" // of two comparisons, as in 1 <= a <= b

	Len   Op = "len"
	Sum   Op = "sum"
	Count Op = "count" // of Args[0], or of those equal to Args[1], or from Args[1] to Args[2]
	Min   Op = "min"
	Max   Op = "max"
	Abs   Op = "abs"
	GCD   Op = "gcd"
	Prime Op = "prime"

	BoxSize Op = "box size" // of Box, written len(box)
)

// An Expr is a number or a text that is worked out from earlier values. A
// comparison gives 1 or 0.
type Expr struct {
	Place
	Op    Op
	Args  []*Expr
	Value value.Value
	Var   *Var
	// Path lists the repeats that enclose Var and have ended before this place, the outermost first. Each
	// index picks a row in one of them, and a further index picks a character.
	Path   []*Repeat
	Repeat *Repeat
	Box    *Box
	// List is not nil if the expression has a value for each row of some repeats.
	List *List
}

// A List is the values of a name that has fewer indexes than its Path has repeats. Repeats are those that no
// index picks a row from.
type List struct {
	Name    *Expr
	Repeats []*Repeat
}

func constant(v value.Value) *Expr { return &Expr{Op: Constant, Value: v} }

// Visit calls visit with e, which may be nil, and with all its parts.
func (e *Expr) Visit(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	for _, arg := range e.Args {
		arg.Visit(visit)
	}
}

// Vars lists the names in e, which may be nil.
func (e *Expr) Vars() (vars []*Var) {
	e.Visit(func(part *Expr) {
		if part.Op == Name && !slices.Contains(vars, part.Var) {
			vars = append(vars, part.Var)
		}
	})
	return vars
}

// Mentions reports whether a name is in e, which may be nil.
func (e *Expr) Mentions(v *Var) bool { return slices.Contains(e.Vars(), v) }

// IsPlainName reports whether e is a name with no index that stands for a single value.
func (e *Expr) IsPlainName() bool { return e.Op == Name && len(e.Path) == 0 && len(e.Args) == 0 }

func (e *Expr) isNameOfText() bool { return e.Op == Name && e.Var.Field.IsText() }

// Calculate does one step of arithmetic, or compares.
func Calculate(op Op, a, b value.Value) (result value.Value, err error) {
	switch op {
	case Equal, Unequal, Less, AtMost, Greater, AtLeast:
		return Truth(op.Holds(a, b)), nil
	}
	if !a.IsNumber() || !b.IsNumber() {
		return result, i18n.Errorf("a text is used as a number")
	}
	if (op == Divide || op == Remainder) && b.Sign() == 0 {
		return result, i18n.Errorf("a number is divided by 0")
	}
	switch op {
	case Add:
		result = a.Add(b)
	case Subtract:
		result = a.Sub(b)
	case Multiply, Both: // the product of two truths is their "and"
		result = a.Mul(b)
	case Divide:
		result = a.Div(b)
	case Remainder:
		result = a.Mod(b)
	case Power:
		return a.Pow(b)
	}
	return result, result.CheckLength()
}

// Holds reports whether a comparison is true of two values.
func (op Op) Holds(a, b value.Value) bool {
	switch op {
	case Equal:
		return a.Equal(b)
	case Unequal:
		return !a.Equal(b)
	case Less:
		return a.Less(b)
	case AtMost:
		return !b.Less(a)
	case Greater:
		return b.Less(a)
	case AtLeast:
		return !a.Less(b)
	}
	return false
}

// Flipped returns the comparison that says the same with its sides exchanged.
func (op Op) Flipped() Op {
	switch op {
	case Less:
		return Greater
	case AtMost:
		return AtLeast
	case Greater:
		return Less
	case AtLeast:
		return AtMost
	}
	return op
}

// Truth returns 1 for true and 0 for false.
func Truth(holds bool) value.Value {
	if holds {
		return value.Int(1)
	}
	return value.Int(0)
}

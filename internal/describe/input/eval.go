package input

import (
	"errors"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// Eval works out an expression. If it is a list, the context is in one of its rows.
func (c *Context) Eval(e *syntax.Expr) (v value.Value, err error) {
	switch e.Op {
	case syntax.Constant:
		return e.Value, nil
	case syntax.Position:
		return value.Int(c.Row(e.Repeat).Index + 1), nil
	case syntax.Name:
		location, err := c.Locate(e)
		if err != nil {
			return v, err
		}
		return location.Get(), nil
	case syntax.Len:
		return c.length(e.Args[0])
	case syntax.BoxSize:
		return value.Int(c.sizeOf(e.Box)), nil
	case syntax.Sum, syntax.Count, syntax.Min, syntax.Max, syntax.GCD:
		return c.cachedTotal(e)
	case syntax.Abs:
		if v, err = c.Number(e.Args[0]); err != nil {
			return v, err
		}
		return v.Abs(), nil
	case syntax.Prime:
		v, err = c.Eval(e.Args[0])
		c.Work += primeWork(v)
		return syntax.Truth(err == nil && v.IsPrime()), err
	}
	a, err := c.Eval(e.Args[0])
	if err != nil {
		return v, err
	}
	b, err := c.Eval(e.Args[1])
	if err != nil {
		return v, err
	}
	return syntax.Calculate(e.Op, a, b)
}

// primeWork estimates the cost of a primality test, in the units of [Context.Work].
func primeWork(v value.Value) int {
	if !v.IsNumber() {
		return 0
	}
	words := v.Bits()/64 + 1
	return 20 * words * words
}

// Number works out an expression that must be a number.
func (c *Context) Number(e *syntax.Expr) (value.Value, error) {
	v, err := c.Eval(e)
	if err == nil && !v.IsNumber() {
		return value.Value{}, i18n.Errorf("the text %.20q is used as a number", v.String())
	}
	return v, err
}

// Count works out a number of rows or characters. One above MaxBytes, which no input can have, is MaxBytes+1.
func (c *Context) Count(e *syntax.Expr) (int, error) {
	v, err := c.Number(e)
	if err != nil {
		return 0, err
	}
	if !v.IsWhole() || v.Sign() < 0 {
		return 0, i18n.Errorf("the count on line %d of the description comes to %.20s (allowed: 0 or more)", e.Line, v)
	}
	return value.Min(v, value.Int(TooManyBytes)).AsInt(), nil
}

// length is that of a text, or of the innermost list of a name.
func (c *Context) length(name *syntax.Expr) (value.Value, error) {
	if name.Var.Field.IsText() {
		text, err := c.Eval(name)
		return value.Int(Length(text)), err
	}
	table, err := c.tableOf(name, len(name.Path)-1)
	if err != nil {
		return value.Value{}, err
	}
	return value.Int(table.Rows), nil
}

// cachedTotal caches what a function gives for a whole list, so that max(a) in each of many rows costs no more than in one.
func (c *Context) cachedTotal(e *syntax.Expr) (value.Value, error) {
	of := e.Args[0]
	isOfAWholeList := len(e.Args) == 1 && of.Op == syntax.Name && of.List != nil && len(of.Args) == 0
	if !isOfAWholeList {
		return c.total(e)
	}
	table, _ := c.tableOf(of, 0) // total meets the error too
	if cached, known := c.totals[e]; known && cached.table == table {
		return cached.total, nil
	}
	total, err := c.total(e)
	if err == nil {
		c.totals[e] = cachedTotal{table, total}
	}
	return total, err
}

func (c *Context) total(e *syntax.Expr) (total value.Value, err error) {
	if e.Op == syntax.Count {
		return c.count(e)
	}
	isFirst := true
	add := func(term *syntax.Expr) error {
		v, err := c.Number(term)
		switch {
		case err != nil:
			return err
		case e.Op == syntax.GCD && !v.IsWhole():
			return i18n.Errorf("gcd takes whole numbers")
		case e.Op == syntax.GCD:
			total, isFirst = value.GCD(total, v), false
		case isFirst:
			total, isFirst = v, false
		case e.Op == syntax.Sum:
			total = total.Add(v)
		case e.Op == syntax.Min:
			total = value.Min(total, v)
		default:
			total = value.Max(total, v)
		}
		return nil
	}
	if len(e.Args) == 1 {
		err = c.Each(e.Args[0].List, func() error { return add(e.Args[0]) })
	} else {
		for _, term := range e.Args {
			err = errors.Join(err, add(term))
		}
	}
	if err == nil && isFirst && e.Op != syntax.Sum && e.Op != syntax.GCD {
		err = i18n.Errorf("%s is asked of an empty list", e.Op)
	}
	return total, err
}

// A Target is what the function count looks for: the values from Low to High, or any value.
type Target struct {
	Low, High value.Value
	IsAny     bool
	// ByCharacter is set if it looks at each character of a text.
	ByCharacter bool
}

// Matches reports whether a value, or a character, is counted.
func (t Target) Matches(v value.Value) bool {
	if t.IsAny || v.Equal(t.Low) {
		return true
	}
	if v.IsText() && t.Low.IsNumber() {
		v, isNumber := value.Parse(v.String())
		return isNumber && t.Matches(v)
	}
	return !v.Less(t.Low) && !t.High.Less(v)
}

// TargetOf works out what a call of count looks for.
func (c *Context) TargetOf(count *syntax.Expr) (s Target, err error) {
	if len(count.Args) == 1 {
		return Target{IsAny: true}, nil
	}
	if s.Low, err = c.Eval(count.Args[1]); err != nil {
		return s, err
	}
	s.High, err = c.Eval(count.Args[len(count.Args)-1])
	among := count.Args[0]
	s.ByCharacter = among.Op == syntax.Name && ByCharacter(among.Var.Field, s.Low)
	return s, err
}

func (c *Context) count(e *syntax.Expr) (value.Value, error) {
	target, err := c.TargetOf(e)
	if err != nil {
		return value.Value{}, err
	}
	found := 0
	matches := map[rune]bool{}
	err = c.Each(e.Args[0].List, func() error {
		v, err := c.Eval(e.Args[0])
		switch {
		case err != nil:
		case target.ByCharacter:
			for _, char := range v.String() {
				if _, known := matches[char]; !known {
					matches[char] = target.Matches(value.Text(string(char)))
				}
				if matches[char] {
					found++
				}
			}
		case target.Matches(v):
			found++
		}
		return err
	})
	return value.Int(found), err
}

// Check returns why a condition does not hold, or nil.
func (c *Context) Check(condition *syntax.Condition) error {
	return c.Each(condition.List, func() error {
		var why error
		for _, comparison := range condition.AnyOf {
			truth, err := c.Eval(comparison)
			if err == nil && truth.Sign() != 0 {
				return nil
			}
			why = errors.Join(why, err)
		}
		if why != nil {
			return i18n.Errorf("the condition %s cannot be checked: %w", condition.Text, why)
		}
		return i18n.Errorf("the condition %s does not hold", condition.Text)
	})
}

package syntax

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// conditions parses what follows where.
func (p *parser) conditions() (items []Item) {
	for more := true; more; more = p.accept(",") || p.acceptWord("and") {
		items = append(items, p.condition())
	}
	return items
}

func (p *parser) condition() *Condition {
	c := &Condition{Place: p.place()}
	start := p.at
	for more := true; more; more = p.acceptWord("or") {
		comparison := p.comparison()
		c.AnyOf, c.Vars = append(c.AnyOf, comparison), append(c.Vars, comparison.Vars()...)
		c.List = p.sharedList(c.List, comparison.List)
	}
	text, _, _ := strings.Cut(p.text[start:p.at], " //")
	c.Text = strings.TrimSpace(text)
	return c
}

// comparison parses a < b, a chain such as 1 <= a <= b, or prime(a).
func (p *parser) comparison() (all *Expr) {
	left := p.sum()
	for op := p.comparator(); op != ""; op = p.comparator() {
		right := p.sum()
		this := &Expr{Place: left.Place, Op: op, Args: []*Expr{left, right}, List: p.sharedList(left.List, right.List)}
		if all != nil {
			this = p.combine(Both, all, this)
		}
		all, left = this, right
	}
	if all == nil && left.Op == Prime {
		return left
	} else if all == nil {
		p.unexpected(i18n.M("a comparison: = != < <= > >="))
	}
	return all
}

func (p *parser) comparator() Op {
	if p.accept("==") {
		return Equal
	}
	return p.acceptOp(Equal, Unequal, AtMost, Less, AtLeast, Greater)
}

// withTotalsOutside gives a repeat that has just ended its body, and returns it with
// the conditions that follow it. Those are the ones in the body that sum or count a
// single value, as does the last item of
//
//	t times: n in 1..9; a[n] in 0..1; where sum(n) <= 20
//
// They can only mean all the rows, so they are parsed again, outside.
func (p *parser) withTotalsOutside(r *Repeat, body []Item) []Item {
	items := []Item{r}
	r.Bodies = [][]Item{nil}
	for _, item := range body {
		if c, ok := item.(*Condition); ok && slices.ContainsFunc(c.AnyOf, totalsOneValue) {
			items = append(items, p.parseAgain(c))
		} else {
			r.Bodies[0] = append(r.Bodies[0], item)
		}
	}
	return items
}

// parseAgain reads a condition as it would be read here, and does not move.
func (p *parser) parseAgain(c *Condition) *Condition {
	resume := p.at
	p.at = slices.Index(p.places, c.Place)
	again := p.condition()
	p.at = resume
	return again
}

func totalsOneValue(comparison *Expr) (found bool) {
	comparison.Visit(func(e *Expr) {
		isTotal := e.Op == Sum || e.Op == Count
		if !isTotal || e.Args[0].List != nil {
			return
		}
		countsCharacters := e.Op == Count && len(e.Args) > 1 && e.Args[0].isNameOfText()
		found = found || !countsCharacters
	})
	return found
}

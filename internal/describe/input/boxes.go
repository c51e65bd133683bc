package input

import (
	"slices"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A bag is what a box holds at one point of an input.
//
// A [syntax.Take] removes a value without saying which, so a bag keeps the least and the most copies
// of each value that it may have. A case of refute's own making must be valid whichever value went.
// A user's case need only be valid for some choice.
type bag struct {
	size   int
	copies map[value.Key]copies
	// takes counts the values that were removed without being named.
	takes int
	// added has every value that is surely in the bag, and perhaps some that have left it.
	added []value.Value
}

// copies are the bounds on how often a value is in a bag. Each take since takesBefore lowers least by one.
type copies struct{ least, most, takesBefore int }

func newBag() *bag { return &bag{copies: map[value.Key]copies{}} }

func (b *bag) copiesOf(v value.Value) copies {
	n := b.copies[v.Key()]
	return copies{least: max(n.least-(b.takes-n.takesBefore), 0), most: n.most, takesBefore: b.takes}
}

// boxes are the state of a walk through an input in its own order.
type boxes struct {
	bags []*bag // by the box's ID
	// undo has a function for each change, which takes it back.
	undo []func()
}

// FollowBoxes makes the context keep track of the boxes from the start of an input. Without that,
// it can go through rows in any order, and takes every box for very large.
func (c *Context) FollowBoxes(d *syntax.Description) {
	c.boxes = boxes{bags: make([]*bag, len(d.Boxes))}
}

// Mark returns the point that [Context.Undo] can take the boxes back to.
func (c *Context) Mark() int { return len(c.undo) }

// Undo takes back the changes to the boxes since a mark.
func (c *Context) Undo(mark int) {
	for _, undo := range slices.Backward(c.undo[mark:]) {
		undo()
	}
	c.undo = c.undo[:mark]
}

// StartRow enters a row, and empties the boxes that start anew in it.
func (c *Context) StartRow(row Row) {
	c.Enter(row)
	for _, box := range row.Table.Repeat.Boxes {
		c.empty(box)
	}
}

func (c *Context) empty(box *syntax.Box) {
	before := c.bags[box.ID]
	c.bags[box.ID] = newBag()
	c.undo = append(c.undo, func() { c.bags[box.ID] = before })
}

func (c *Context) sizeOf(box *syntax.Box) int {
	if c.bags == nil {
		return MaxBytes
	}
	return c.bags[box.ID].size
}

// change adds a copy of a value to a box if by is 1, and removes one if it is -1.
func (c *Context) change(box *syntax.Box, v value.Value, by int) {
	b := c.bags[box.ID]
	before := b.copiesOf(v)
	b.copies[v.Key()] = copies{least: max(before.least+by, 0), most: before.most + by, takesBefore: b.takes}
	b.size += by
	if by > 0 {
		b.added = append(b.added, v)
	}
	c.undo = append(c.undo, func() {
		b.copies[v.Key()], b.size = before, b.size-by
		if by < 0 {
			b.added = append(b.added, v)
		}
	})
	c.forgetIfEmpty(box)
}

// forgetIfEmpty ends all doubt about a box that has nothing left.
func (c *Context) forgetIfEmpty(box *syntax.Box) {
	if b := c.bags[box.ID]; b.size == 0 && b.takes > 0 {
		c.empty(box)
	}
}

// Take removes any one value from a box.
func (c *Context) Take(take syntax.Take) error {
	b := c.bags[take.Box.ID]
	if b.size == 0 {
		return &ValidationError{Rule: take.Place, Err: lazyError{i18n.M("%s is empty, so nothing can be taken", take.Box.Name)}}
	}
	b.size, b.takes = b.size-1, b.takes+1
	c.undo = append(c.undo, func() { b.size, b.takes = b.size+1, b.takes-1 })
	c.forgetIfEmpty(take.Box)
	return nil
}

// UseBoxes checks a name's value against the boxes that it depends on, and then changes the boxes as its field says.
func (c *Context) UseBoxes(name *syntax.Var, v value.Value) error {
	f := name.Field
	for _, box := range f.NotIn {
		if n := c.bags[box.ID].copiesOf(v); n.least > 0 || n.most > 0 && !c.isLenient {
			return lazyError{i18n.M("%s is %.40s, which is in %s already", name.Name, v, box.Name)}
		}
	}
	if f.From != nil {
		if n := c.bags[f.From.ID].copiesOf(v); n.most == 0 || n.least == 0 && !c.isLenient {
			return lazyError{i18n.M("%s is %.40s, which is not in %s here", name.Name, v, f.From.Name)}
		}
	}
	if f.IsTaken {
		c.change(f.From, v, -1)
	}
	for _, box := range name.Into {
		c.change(box, v, +1)
	}
	return nil
}

// Draw returns a value that is surely in a box, if there is one. It calls choose for an index below
// a count. The higher that is, the more recently the value has been added, roughly.
func (c *Context) Draw(box *syntax.Box, choose func(count int) int) (v value.Value, found bool) {
	b := c.bags[box.ID]
	for len(b.added) > 0 {
		i, last := choose(len(b.added)), len(b.added)-1
		if b.copiesOf(b.added[i]).least > 0 {
			return b.added[i], true
		}
		b.added[i] = b.added[last]
		b.added = b.added[:last]
	}
	return v, false
}

// parseDrawn returns the value that a token stands for in a field that draws from a box.
func (c *Context) parseDrawn(f *syntax.Field, token string) value.Value {
	text := value.Text(token)
	number, isNumber := value.Parse(token)
	if isNumber && !f.IsText() && c.bags[f.From.ID].copiesOf(text).most == 0 {
		return number
	}
	return text
}

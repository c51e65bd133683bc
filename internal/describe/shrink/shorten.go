package shrink

// A long dimension that yields nothing is given up: its length is what fails.
const (
	shortEnough      = 64 // to try every position of
	fruitlessInARow  = 16 // chunks of one length
	fruitlessLengths = 3
)

// shorten deletes positions from each dimension in turn.
func (k *shrinker) shorten() {
	c := &cutter{shrinker: k, all: k.dimensions()}
	for ; c.index < len(c.all) && !k.Spent(); c.index++ {
		c.keepFirstFew()
		c.deleteChunks()
	}
}

// A cutter works on one of the dimensions of the best case, as that changes.
type cutter struct {
	*shrinker
	all   []dimension
	index int
	// isGone is set when the dimension has no more to lose, and another has its place.
	isGone bool
}

func (c *cutter) length() int {
	if c.isGone || c.index >= len(c.all) {
		return 0
	}
	return c.all[c.index].length
}

// delete reports whether the case still fails without some positions.
func (c *cutter) delete(gone interval) bool {
	if c.length() == 0 {
		return false
	}
	dim := c.all[c.index]
	count := min(gone.length(), dim.length-gone.start, dim.length-dim.least)
	count -= count % dim.step
	if count <= 0 {
		return false
	}
	gone.end = gone.start + count
	for _, cut := range dim.cuts {
		if c.try(func(d *draft) { cut(d, gone) }) {
			c.all = c.dimensions()
			c.isGone = c.length() != dim.length-count
			return true
		}
	}
	return false
}

// keepFirstFew is a short cut for a failure that nearly any part shows. It also finds
// one that a slow reference can answer.
func (c *cutter) keepFirstFew() {
	c.isGone = false
	for kept := 1; kept < c.length()/16; kept *= 8 {
		if c.delete(interval{kept, c.length()}) {
			return
		}
	}
}

// deleteChunks deletes halves, quarters and so on, from the back. A case in which k
// positions matter takes about 2k runs for each halving.
func (c *cutter) deleteChunks() {
	if c.length() == 0 || c.delete(interval{c.all[c.index].least, c.length()}) {
		return
	}
	step := c.all[c.index].step
	fruitless := 0
	for chunk := c.length(); chunk > step && c.length() > 0; {
		chunk = max((min(chunk, c.length())+1)/2, step)
		if c.deleteEach(chunk) {
			fruitless = 0
			continue
		}
		fruitless++
		if fruitless == fruitlessLengths && c.length() > shortEnough {
			if !c.bisectLength() {
				return
			}
			chunk, fruitless = c.length(), 0
		}
	}
}

func (c *cutter) deleteEach(chunk int) (deleted bool) {
	fruitless := 0
	for start := (c.length() - 1) / chunk * chunk; start >= 0 && !c.Spent(); start -= chunk {
		if c.delete(interval{start, start + chunk}) {
			deleted, fruitless = true, 0
			continue
		}
		fruitless++
		if fruitless == fruitlessInARow && c.length() > shortEnough {
			break
		}
	}
	return deleted
}

// bisectLength finds the shortest start that fails, and reports whether that is shorter.
func (c *cutter) bisectLength() bool {
	before, step := c.length(), c.all[c.index].step
	if !c.delete(interval{before - step, before}) {
		return false
	}
	for passes := 0; c.length()-passes > step && !c.Spent(); {
		middle := (passes + c.length()) / 2
		if !c.delete(interval{middle, c.length()}) {
			passes = middle
		}
	}
	return true
}

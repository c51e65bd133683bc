package shrink

// A miss is a candidate that is not kept. After too many misses a long dimension is given up, since the
// failure probably depends on its length.
const (
	shortLength      = 64 // up to this length, every position is tried
	maxMisses        = 16 // among the chunks of one length
	maxMissedLengths = 3  // chunk lengths in a row that gave only misses
)

// shorten deletes positions from each dimension in turn.
func (k *shrinker) shorten() {
	c := &cutter{shrinker: k, all: k.dimensions()}
	for ; c.index < len(c.all) && !k.Spent(); c.index++ {
		c.keepFirstFew()
		c.deleteChunks()
	}
}

// A cutter deletes positions from one dimension of the best case. It lists them all again after each deletion.
type cutter struct {
	*shrinker
	all   []dimension
	index int
	// isExhausted is set when the dimension has dropped out of the list, so that its index now means another.
	isExhausted bool
}

func (c *cutter) length() int {
	if c.isExhausted || c.index >= len(c.all) {
		return 0
	}
	return c.all[c.index].length
}

// delete tries the case without some positions, and reports whether it was kept.
func (c *cutter) delete(deleted interval) bool {
	if c.length() == 0 {
		return false
	}
	dim := c.all[c.index]
	count := min(deleted.length(), dim.length-deleted.start, dim.length-dim.minLength)
	count -= count % dim.step
	if count <= 0 {
		return false
	}
	deleted.end = deleted.start + count
	for _, cut := range dim.cuts {
		if c.try(func(d *draft) { cut(d, deleted) }) {
			c.all = c.dimensions()
			c.isExhausted = c.length() != dim.length-count
			return true
		}
	}
	return false
}

// keepFirstFew tries a short prefix. That saves many runs if nearly any part of the case fails, and gives a
// case that a slow reference can answer.
func (c *cutter) keepFirstFew() {
	c.isExhausted = false
	for kept := 1; kept < c.length()/16; kept *= 8 {
		if c.delete(interval{kept, c.length()}) {
			return
		}
	}
}

// deleteChunks deletes halves, quarters and so on, from the back. A case in which k
// positions matter takes about 2k runs for each halving.
func (c *cutter) deleteChunks() {
	if c.length() == 0 || c.delete(interval{c.all[c.index].minLength, c.length()}) {
		return
	}
	step := c.all[c.index].step
	misses := 0
	for chunk := c.length(); chunk > step && c.length() > 0; {
		chunk = max((min(chunk, c.length())+1)/2, step)
		if c.deleteEach(chunk) {
			misses = 0
			continue
		}
		misses++
		if misses == maxMissedLengths && c.length() > shortLength {
			if !c.bisectLength() {
				return
			}
			chunk, misses = c.length(), 0
		}
	}
}

func (c *cutter) deleteEach(chunk int) (anyDeleted bool) {
	misses := 0
	for start := (c.length() - 1) / chunk * chunk; start >= 0 && !c.Spent(); start -= chunk {
		if c.delete(interval{start, start + chunk}) {
			anyDeleted, misses = true, 0
			continue
		}
		misses++
		if misses == maxMisses && c.length() > shortLength {
			break
		}
	}
	return anyDeleted
}

// bisectLength finds the shortest prefix that fails, and reports whether the dimension got shorter.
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

package tiles

// A wrongBound reports whether a search gives up on a board, given the exponent of
// its largest tile and the moves left, of which there is at least one.
type wrongBound func(s *search, top uint8, left int) bool

// oneDoublingShort allows for one move fewer than are left, but always makes the last
// move. Without that exception it would answer as too-few-moves does.
func oneDoublingShort(s *search, top uint8, left int) bool {
	return left > 1 && int(top)+left-1 <= int(s.best)
}

// behindTheRecord gives up on a board if another of the same depth had a larger tile.
func behindTheRecord(s *search, top uint8, left int) bool {
	s.records[left] = max(s.records[left], top)
	return top < s.records[left]
}

func (p puzzle) tightBounds() []variant {
	var solvers []solver
	add := func(name string, bound wrongBound) {
		m := p.scoringBy(name, scoring{})
		m.isTooTight = bound
		solvers = append(solvers, m, m.skippingIdle())
	}
	add("behind the best of its depth", behindTheRecord)
	if p == easy { // with ten moves, it is wrong too seldom to be told from a right search
		add("one doubling short", oneDoublingShort)
	}
	return inEveryOrder(solvers)
}

package tiles

import "github.com/refute/refute/internal/games/game"

// A wrongBound reports whether a search gives up on a board, given the exponent of
// its largest tile and the moves left, of which there is at least one.
type wrongBound func(s *search, top uint8, left int) bool

// oneDoublingShort allows for one move fewer than are left.
func oneDoublingShort(s *search, top uint8, left int) bool { return int(top)+left-1 <= int(s.best) }

func oneDoublingShortButLast(s *search, top uint8, left int) bool {
	return left > 1 && oneDoublingShort(s, top, left)
}

// behindTheRecord takes a board never to catch up with a better one of the same depth.
func behindTheRecord(s *search, top uint8, left int) bool {
	s.records[left] = max(s.records[left], top)
	return top < s.records[left]
}

// tightBounds leaves out oneDoublingShort in a search that scores every board. That
// never makes its last move, so it is too-few-moves.
func (p puzzle) tightBounds() []variant {
	bounding := func(name string, bound wrongBound, rule scoring) solver {
		m := p.scoringBy(name, rule)
		m.isTooTight = bound
		return m
	}
	short := bounding("one doubling short", oneDoublingShort, scoring{onlyAtEnd: true})
	shortFromInput := bounding("one doubling short", oneDoublingShort, scoring{onlyAtEnd: true, countsInput: true})
	shortButLast := bounding("one doubling short before the last move", oneDoublingShortButLast, scoring{})
	behind := bounding("behind the best of its depth", behindTheRecord, scoring{})
	all := []solver{short, behind, shortFromInput.skippingIdle(), behind.skippingIdle()}
	if p == easy { // with ten moves, it is too seldom wrong to be told
		all = append(all, shortButLast, shortButLast.skippingIdle())
	}
	return game.Unplanned(inEveryOrder(all)...)
}

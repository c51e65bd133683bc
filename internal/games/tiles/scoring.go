package tiles

// scoring says which tiles a solver takes for its answer. The zero scoring takes the
// largest tile of every board.
type scoring struct {
	onlyAtEnd  bool // only after the last move
	onlyMerges bool // only what the move has just made
	// countsInput starts from the largest tile of the input, instead of from nothing.
	countsInput bool
}

// points returns the exponent that the current board scores, given its largest one.
func (s *search) points(top uint8, left int) uint8 {
	switch {
	case s.onlyAtEnd && left > 0:
		return 0
	case !s.onlyMerges:
		return top
	case left == s.moves: // no move has been made
		return 0
	default:
		return largestMerge(s.boards[left+1], s.boards[left])
	}
}

// largestMerge returns the largest exponent that a move made, or 0. It is the largest
// whose count differs: no tile of it can have merged, or a larger one would differ too.
func largestMerge(before, after []uint8) uint8 {
	var gained [32]int16 // by exponent; a whole board adds up to less than 2^32
	for i := range before {
		gained[before[i]]--
		gained[after[i]]++
	}
	for exponent := len(gained) - 1; exponent > 0; exponent-- {
		if gained[exponent] != 0 {
			return uint8(exponent)
		}
	}
	return 0
}

// scoringBy has the usual bound, which changes no answer and saves the model time.
func (p puzzle) scoringBy(name string, rule scoring) solver {
	m := p.missing(name, exploreAll)
	m.scoring = rule
	m.bound = true
	return m
}

func (p puzzle) scoringLastMerges() []variant {
	fromNothing := p.scoringBy("from 0", scoring{onlyMerges: true, onlyAtEnd: true})
	fromInput := p.scoringBy("from the input's largest tile", scoring{onlyMerges: true, onlyAtEnd: true, countsInput: true})
	return variants(fromNothing, fromInput, fromNothing.skippingIdle(), fromInput.skippingIdle())
}

package input

import "github.com/refute/refute/internal/describe/value"

// TooManyBytes stands for any size over the limit.
const TooManyBytes = MaxBytes + 1

// AddBytes returns bytes + times*each, but no more than [TooManyBytes], so that it never overflows.
func AddBytes(bytes, times, each int) int {
	return int(min(int64(bytes)+int64(times)*int64(each), TooManyBytes))
}

// WholeDigits is how many digits a number has before its point.
func WholeDigits(number value.Value) int { return len(number.Abs().Div(value.Int(1)).String()) }

// LeastBytes is the length of the shortest text that the pattern matches, or less.
func (p Pattern) LeastBytes() (bytes int) {
	for _, piece := range p {
		bytes = AddBytes(bytes, piece.MinCount, piece.LeastBytes)
	}
	return bytes
}

func (p Piece) leastBytesOnce() int {
	switch {
	case p.Class != nil:
		return p.Class.LeastBytes
	case p.Group == nil:
		return len(p.Text)
	case p.Group.Choices() == 0:
		return 0
	}
	least := TooManyBytes
	for _, pattern := range p.Group.Patterns {
		least = min(least, pattern.LeastBytes())
	}
	for _, span := range p.Group.Spans {
		nearestToZero := value.Max(span.Low, value.Min(span.High, value.Int(0)))
		least = min(least, WholeDigits(nearestToZero))
	}
	return least
}

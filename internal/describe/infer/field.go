package infer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/describe/value"
)

// A field is a guess at one name of a description, or at a pair.
type field struct {
	names    []string
	relation string // between the two of a pair
	length   string // of a list
	// low and high are the ends of a range, or of the length of a text of some class.
	low, high, class string
	// words, if not nil, are all that it may be.
	words  []string
	traits []string

	seen summary
	// earlier are the scalars that it may depend on.
	earlier []*field
	// isSize is set if it is the count or the bound of something.
	isSize bool
	// longestRun is the most values that it has in one place.
	longestRun int
}

// A summary is what has been seen of a field's tokens.
type summary struct {
	count              int
	hasWord            bool
	minValue, maxValue value.Value
	places             int // behind the point, at most
	hasOdd             bool
	// The rest is for a field that turns out to be a text.
	shortest, longest int
	chars             map[rune]bool
	different         map[string]bool // the first few
}

const fewWords = 8

func (s *summary) add(token string) {
	number, isNumber := value.Parse(token)
	length := utf8.RuneCountInString(token)
	if s.count == 0 {
		s.minValue, s.maxValue, s.shortest = number, number, length
		s.chars, s.different = map[rune]bool{}, map[string]bool{}
	}
	s.count++
	s.hasWord = s.hasWord || !isNumber
	s.minValue, s.maxValue = value.Min(s.minValue, number), value.Max(s.maxValue, number)
	if _, fraction, hasPoint := strings.Cut(token, "."); hasPoint {
		s.places = max(s.places, len(fraction))
	}
	s.hasOdd = s.hasOdd || number.Mod(value.Int(2)).Sign() != 0
	s.shortest, s.longest = min(s.shortest, length), max(s.longest, length)
	for _, char := range token {
		s.chars[char] = true
	}
	if len(s.different) <= fewWords {
		s.different[token] = true
	}
}

// isText is true of words, and also of very long rows of digits, and of strings of bits.
func (s *summary) isText() bool {
	const longestNumber, shortestBits, minBitStrings = 20, 3, 3
	isOnesAndZeros := s.chars['1'] && (len(s.chars) == 1 || len(s.chars) == 2 && s.chars['0'])
	isBits := isOnesAndZeros && s.shortest >= shortestBits && len(s.different) >= minBitStrings
	isTooLong := s.longest > longestNumber && s.places == 0 && !s.chars['-']
	return s.hasWord || isBits || isTooLong
}

// isText is false until the domain has been spelled.
func (f *field) isText() bool { return f.class != "" }

func (f *field) isList() bool { return f.length != "" }

// isNatural is true of whole numbers that are not negative.
func (s *summary) isNatural() bool { return s.places == 0 && s.minValue.Sign() >= 0 }

// spellDomain sets a first domain, which holds all that was seen.
func (f *field) spellDomain(purpose Purpose) {
	switch s := &f.seen; {
	case s.count == 0:
		f.low, f.high = "1", "1"
	case s.isText() && !f.isSize:
		f.spellText(purpose)
	default:
		f.spellRange(purpose)
	}
}

func (f *field) spellRange(purpose Purpose) {
	s, one := &f.seen, value.Int(1)
	low, high := s.minValue, s.maxValue
	if f.isSize || purpose != Narrow {
		low = value.Min(low, one)
	}
	if purpose == Draft {
		high = roundedUp(high)
		if high.Equal(low) {
			high = value.Int(10)
		}
		if low.Sign() < 0 {
			high = value.Max(high, roundedUp(low.Neg()))
			low = high.Neg()
		} else if s.places > 0 {
			low = value.Int(0)
		}
	}
	isAlwaysEven := !s.hasOdd && len(s.different) > fewWords && purpose == Narrow
	switch {
	case s.places > 0:
		f.traits = []string{fmt.Sprintf("step 1e-%d", s.places)}
	case isAlwaysEven:
		low = low.Add(low.Mod(value.Int(2))) // the steps count from here
		f.traits = []string{"step 2"}
	}
	f.low, f.high = low.String(), high.String()
}

// roundedUp is the next power of ten.
func roundedUp(v value.Value) value.Value {
	power := value.Int(1)
	for power.Less(v) {
		power = power.Mul(value.Int(10))
	}
	return power
}

func (f *field) spellText(purpose Purpose) {
	const seenEach = 3
	s := &f.seen
	f.class, f.low, f.high = classOf(s.chars, purpose), "1", fmt.Sprint(s.longest)
	isAFewWords := len(s.different) <= fewWords && s.count >= seenEach*len(s.different) && s.shortest > 1
	switch {
	case isAFewWords && s.hasWord:
		f.words = slices.Sorted(maps.Keys(s.different))
	case s.shortest == s.longest && purpose != Wide && (s.count > 1 || s.longest == 1):
		f.low = f.high
	case purpose == Draft:
		f.high = roundedUp(value.Int(s.longest)).String()
	}
}

// classOf gives a draft the whole alphabet where it has seen a good part of it.
func classOf(chars map[rune]bool, purpose Purpose) string {
	const goodPart = 5
	chars = maps.Clone(chars)
	class := ""
	for _, alphabet := range []string{"a-z", "A-Z", "0-9"} {
		first, last := rune(alphabet[0]), rune(alphabet[2])
		isIn := func(char rune, _ bool) bool { return first <= char && char <= last }
		others := maps.Clone(chars)
		maps.DeleteFunc(others, isIn)
		found := len(chars) - len(others)
		if isWhole := found == int(last-first)+1; isWhole || found >= goodPart && purpose == Draft {
			class, chars = class+alphabet, others
		}
	}
	// The first character is the one that shrinking prefers.
	if chars['.'] {
		class += "."
		delete(chars, '.')
	}
	for _, char := range slices.Sorted(maps.Keys(chars)) {
		if strings.ContainsRune(`\]-^["`, char) {
			class += `\`
		}
		class += string(char)
	}
	return "[" + class + "]"
}

func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

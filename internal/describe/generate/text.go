package generate

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A textStyle is a way to draw a text.
type textStyle int

const (
	ofLetters    textStyle = iota // from a small alphabet
	ofOneWord                     // a short word again and again
	ofRuns                        // long runs of one letter
	ofWords                       // known words with letters between them
	wholeWords                    // often a known word alone
	likeEarlier                   // often an earlier text, or nearly
	ofAllLetters                  // every letter of the class before any comes again
	ofRanges                      // a few runs, each from one range of the class, such as its digits
)

func (m *maker) anyTextStyle() textStyle {
	if len(m.hints.words) > 0 && m.chance(55) {
		return oneOf(m.random, ofWords, wholeWords)
	}
	return oneOf(m.random, ofLetters, ofLetters, ofLetters, ofOneWord, ofRuns, likeEarlier, ofAllLetters)
}

// A textDistribution is the random choices that all the texts of one case share.
type textDistribution struct {
	alphabets map[string]*alphabet // by the characters of their class
	// vocabularies are the words from the hints that each field uses.
	vocabularies map[*syntax.Field][]string
	// These are the chances of a word and of a typo in it, in percent. They are drawn with the first vocabulary.
	wordRate, typoRate int
}

// An alphabet is some characters of a class, some likelier than others.
type alphabet struct {
	chars   []rune
	weights weights
}

func (a *alphabet) draw(rng random) rune { return a.chars[a.weights.draw(rng)] }

func (m *maker) alphabetOf(class *syntax.Class, fill Fill) *alphabet {
	const maxCompared = 128
	switch chars := class.Chars; fill {
	case AllHighest:
		return &alphabet{chars: chars[len(chars)-1:]}
	case AllLowest, AllZero:
		return &alphabet{chars: chars[:1]}
	}
	key := string(class.Chars[:min(len(class.Chars), maxCompared)])
	if a := m.alphabets[key]; a != nil && class.Has(a.chars[len(a.chars)-1]) {
		return a
	}
	chars := class.Chars
	size := oneOf(m.random, 1, 2, 2, 3, 3, 4, 5, len(chars), len(chars), len(chars))
	if fill == AllEqual {
		size = 1
	}
	if size < len(chars) {
		chars = m.someOf(class, size)
	}
	m.alphabets[key] = &alphabet{chars: chars, weights: m.weights(len(chars))}
	return m.alphabets[key]
}

// someOf picks up to size characters of a class. It favours the first and the last, and those in the hints.
func (m *maker) someOf(class *syntax.Class, size int) (chars []rune) {
	const maxTries = 30
	all := class.Chars
	for try := 0; len(chars) < size && try < maxTries; try++ {
		char := oneOf(m.random, all[len(chars)], all[len(chars)], all[len(all)-1], pick(m.random, all), pick(m.random, all))
		if len(m.hints.chars) > 0 && m.chance(30) {
			char = pick(m.random, m.hints.chars)
		} else if class.Has(' ') && m.chance(20) {
			char = ' '
		}
		if class.Has(char) && !slices.Contains(chars, char) {
			chars = append(chars, char)
		}
	}
	if chars == nil {
		return all
	}
	return chars
}

// text draws a value that matches a pattern.
func (m *maker) text(v *syntax.Var, pattern input.Pattern, try int) (value.Value, error) {
	f, dist := v.Field, m.fields[v.Field.ID].distribution
	w := textBuilder{maker: m, field: f, style: dist.textStyle, fill: dist.fill, sizeBound: m.textSizeBound(f) + try}
	if hasRanges := pattern.IsPlain() && len(pattern[0].Class.Ranges) > 1; hasRanges && dist.prefersRanges {
		w.style = ofRanges
	}
	w.usesWholeClass = try >= triesByDistribution
	pattern = m.withinLengthLimit(v, pattern)
	if try == 0 && m.retries == 0 {
		if text, found := w.reusedText(pattern, dist); found {
			return value.Text(text), nil
		}
	}
	const triesAtPlainSpacing = 6
	// Where one line of text is all the input, its spaces are what the problem is about.
	mayHaveAnySpacing := len(m.description.Fields) == 1 && f.Owner.Kind == syntax.Once && m.chance(25)
	for range triesAtPlainSpacing {
		w.chars = w.chars[:0]
		if err := w.pattern(pattern); err != nil {
			return value.Value{}, err
		}
		if mayHaveAnySpacing || HasPlainSpacing(pattern, string(w.chars)) {
			break
		}
		w.style, w.usesWholeClass = ofLetters, true
	}
	text := value.Text(string(w.chars))
	if len(dist.pool) < dist.poolSize {
		dist.pool = append(dist.pool, text)
	}
	return text, nil
}

// HasPlainSpacing reports whether a text has no space at an end and no two in a row. Few statements allow such
// spaces, and few programs expect them. A text of fixed length, such as a row of a picture, may have any.
func HasPlainSpacing(pattern input.Pattern, text string) bool {
	isPicture := pattern.IsPlain() && pattern[0].MinCount == pattern[0].MaxCount
	return isPicture || strings.Trim(text, " ") == text && !strings.Contains(text, "  ")
}

// withinMaxSize returns the chosen pattern, or the shortest if the chosen is always longer than the user's limit.
func (m *maker) withinMaxSize(patterns []input.Pattern, chosen int) input.Pattern {
	isTooLong := func(piece input.Piece) bool { return piece.MinCount > m.maxSize }
	if m.maxSize > 0 && slices.ContainsFunc(patterns[chosen], isTooLong) {
		return slices.MinFunc(patterns, func(a, b input.Pattern) int { return a.LeastBytes() - b.LeastBytes() })
	}
	return patterns[chosen]
}

// textSizeBound is the size bound for a field's lengths. Where there are many texts, it is usually that of a word.
func (m *maker) textSizeBound(f *syntax.Field) int {
	const few, wordLength = 3, 12
	if m.level.Full || f.Owner.Kind == syntax.Once || m.planned[f.Owner.ID] <= few || m.chance(10) {
		return m.level.SizeBound
	}
	return min(m.level.SizeBound, wordLength)
}

func (m *maker) withinLengthLimit(v *syntax.Var, pattern input.Pattern) input.Pattern {
	if _, isLimited := m.sumLimits[v]; !isLimited || !pattern.IsPlain() {
		return pattern
	}
	piece := pattern[0]
	span := m.withinSumLimit(v, input.Span{Low: value.Int(piece.MinCount), High: value.Int(piece.MaxCount), Step: value.Int(1)})
	piece.MinCount, piece.MaxCount = span.Low.AsInt(), span.High.AsInt()
	return input.Pattern{piece}
}

// A textBuilder builds one text.
type textBuilder struct {
	*maker
	field     *syntax.Field
	style     textStyle
	fill      Fill
	sizeBound int
	// usesWholeClass is set once the small alphabets have failed to give a usable text.
	usesWholeClass bool
	chars          []rune
	steps          int
}

func (w *textBuilder) pattern(pattern input.Pattern) error {
	if !w.hasRoomFor(len(w.chars) + pattern.LeastBytes()) {
		return errTooLarge
	}
	for _, piece := range pattern {
		if piece.MaxCount < piece.MinCount {
			return i18n.Errorf("a range of lengths is empty")
		}
		times := w.length(piece.MinCount, piece.MaxCount, w.sizeBound)
		if w.style == ofRanges && !w.level.Full && w.chance(50) {
			times = w.Between((piece.MinCount+times)/2, times) // such a text is often a code of a certain length
		}
		w.steps += times
		if !w.hasRoomFor(max(input.AddBytes(len(w.chars), times, piece.LeastBytes), w.steps)) {
			return errTooLarge
		}
		if piece.Class != nil {
			w.class(piece, times)
			continue
		}
		for range times {
			if err := w.piece(piece, times); err != nil {
				return err
			}
		}
	}
	return nil
}

// piece writes one of the repetitions of a text or a group. times is how many there are.
func (w *textBuilder) piece(piece input.Piece, times int) error {
	group := piece.Group
	if group == nil {
		w.chars = append(w.chars, []rune(piece.Text)...)
		return nil
	}
	if group.Choices() == 0 {
		return i18n.Errorf("a range in a pattern is empty")
	}
	choice := w.below(group.Choices())
	if choice < len(group.Spans) {
		number := w.number(w.anyStyle(), &distribution{spread: 2}, group.Spans[choice])
		w.chars = append(w.chars, []rune(number.String())...)
		return nil
	}
	// The repetitions divide the size bound among them.
	defer func(sizeBound int) { w.sizeBound = sizeBound }(w.sizeBound)
	w.sizeBound = max(w.sizeBound/times, min(w.sizeBound, 3))
	return w.pattern(group.Patterns[choice-len(group.Spans)])
}

// class writes count characters of a class, or more to finish a word if the piece allows that.
func (w *textBuilder) class(piece input.Piece, count int) {
	letters := w.alphabetOf(piece.Class, w.fill)
	if w.usesWholeClass {
		letters = &alphabet{chars: piece.Class.Chars, weights: w.weights(len(piece.Class.Chars))}
	}
	if w.field.Balanced {
		w.brackets(piece, count)
		return
	} else if w.style == ofRanges && !w.usesWholeClass {
		w.runsOfRanges(piece.Class, count)
		return
	}
	start := len(w.chars)
	var unused *shuffledRange
	period, runLength := w.Between(1, 4), w.Between(1, count/2+1)
	for written := 0; written < count; written = len(w.chars) - start {
		switch {
		case w.style == ofOneWord && written >= period && !w.chance(2):
			w.chars = append(w.chars, w.chars[len(w.chars)-period])
		case w.style == ofRuns && written > 0 && w.below(runLength+1) > 0:
			w.chars = append(w.chars, w.chars[len(w.chars)-1])
		case w.style == ofAllLetters:
			if unused == nil || unused.left == 0 {
				unused = newShuffledRange(len(piece.Class.Chars))
			}
			w.chars = append(w.chars, piece.Class.Chars[unused.next(w.random)])
		case w.style == ofWords && w.wantsWord():
			w.chars = append(w.chars, w.wordIn(piece.Class, letters)...)
		default:
			w.chars = append(w.chars, letters.draw(w.random))
		}
	}
	maxLength := piece.MaxCount
	if w.maxSize > 0 {
		maxLength = min(maxLength, max(w.maxSize, piece.MinCount))
	}
	w.chars = w.chars[:min(len(w.chars), start+maxLength)]
}

// runsOfRanges writes count characters such as K4096Z. The runs at the ends are often short.
func (w *textBuilder) runsOfRanges(class *syntax.Class, count int) {
	runs, last := oneOf(w.random, 1, 2, 3, 3, 3, 4), w.below(len(class.Ranges))
	for left := count; left > 0; runs-- {
		length := left
		if runs > 1 {
			allButOneForEachLaterRun := max(left-(runs-1), 1)
			length = oneOf(w.random, 1, allButOneForEachLaterRun, w.Between(1, allButOneForEachLaterRun))
		}
		last = (last + w.Between(1, len(class.Ranges)-1)) % len(class.Ranges)
		chars := class.Ranges[last]
		for range length {
			w.chars = append(w.chars, oneOf(w.random, chars[0], chars[len(chars)-1], pick(w.random, chars), pick(w.random, chars)))
		}
		left -= length
	}
}

// brackets writes count characters whose brackets match, or one more or fewer if the length must be even.
func (w *textBuilder) brackets(piece input.Piece, count int) {
	var kinds []int
	var others []rune
	for _, char := range piece.Class.Chars {
		if kind := strings.IndexRune(input.Openers, char); kind >= 0 && piece.Class.Has(rune(input.Closers[kind])) {
			kinds = append(kinds, kind)
		} else if !strings.ContainsRune(input.Openers+input.Closers, char) {
			others = append(others, char)
		}
	}
	if isOdd := count%2 == 1; isOdd && others == nil && count < piece.MaxCount {
		count++
	} else if isOdd && others == nil {
		count--
	}
	opening := oneOf(w.random, 20, 50, 50, 90)
	var open []int
	for left := count; left > 0; left-- {
		canOpen := kinds != nil && left >= len(open)+2
		switch {
		case others != nil && left > len(open) && (w.chance(25) || !canOpen && len(open) == 0):
			w.chars = append(w.chars, pick(w.random, others))
		case canOpen && (len(open) == 0 || w.chance(opening)):
			open = append(open, pick(w.random, kinds))
			w.chars = append(w.chars, rune(input.Openers[open[len(open)-1]]))
		case len(open) > 0:
			w.chars = append(w.chars, rune(input.Closers[open[len(open)-1]]))
			open = open[:len(open)-1]
		}
	}
}

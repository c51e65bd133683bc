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
)

func (m *maker) anyTextStyle() textStyle {
	if len(m.hints.words) > 0 && m.chance(55) {
		return oneOf(m.dice, ofWords, wholeWords)
	}
	return oneOf(m.dice, ofLetters, ofLetters, ofLetters, ofOneWord, ofRuns, likeEarlier, ofAllLetters)
}

// A spelling is what the texts of a case have in common.
type spelling struct {
	alphabets map[string]*alphabet // by the characters of their class
	// themes are the known words that each field draws on.
	themes map[*syntax.Field][]string
	// These are percentages, drawn with the first theme.
	wordRate, missRate int
}

// An alphabet is some characters of a class, some likelier than others.
type alphabet struct {
	chars   []rune
	weights weights
}

func (a *alphabet) draw(d dice) rune { return a.chars[a.weights.draw(d)] }

func (m *maker) alphabetOf(class *syntax.Class) *alphabet {
	const maxCompared = 128
	key := string(class.Chars[:min(len(class.Chars), maxCompared)])
	if a := m.alphabets[key]; a != nil && class.Has(a.chars[len(a.chars)-1]) {
		return a
	}
	chars := class.Chars
	if size := oneOf(m.dice, 1, 2, 2, 3, 3, 4, 5, len(chars), len(chars), len(chars)); size < len(chars) {
		chars = m.someOf(class, size)
	}
	if m.alphabets == nil {
		m.alphabets = map[string]*alphabet{}
	}
	m.alphabets[key] = &alphabet{chars: chars, weights: m.weights(len(chars))}
	return m.alphabets[key]
}

// someOf favours the first and last characters of a class, and those that programs name.
func (m *maker) someOf(class *syntax.Class, size int) (chars []rune) {
	const maxTries = 30
	all := class.Chars
	for try := 0; len(chars) < size && try < maxTries; try++ {
		char := oneOf(m.dice, all[len(chars)], all[len(chars)], all[len(all)-1], pick(m.dice, all), pick(m.dice, all))
		if len(m.hints.chars) > 0 && m.chance(30) {
			char = pick(m.dice, m.hints.chars)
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
	f, h := v.Field, m.fields[v.Field.ID].habit
	w := writer{maker: m, field: f, style: h.textStyle, reach: m.textReach(f) + try, isFree: try >= triesInHabit}
	pattern = m.withinLengthAllowance(v, pattern)
	if try == 0 && m.retries == 0 {
		if text, found := w.borrowed(pattern, h); found {
			return value.Text(text), nil
		}
	}
	const triesAtTidiness = 6
	// Where one line of text is all the input, its spaces are what the problem is about.
	mayBeUntidy := len(m.description.Fields) == 1 && f.Owner.Kind == syntax.Once && m.chance(25)
	for range triesAtTidiness {
		w.chars = w.chars[:0]
		if err := w.pattern(pattern); err != nil {
			return value.Value{}, err
		}
		if mayBeUntidy || IsTidy(pattern, string(w.chars)) {
			break
		}
		w.style, w.isFree = ofLetters, true
	}
	text := value.Text(string(w.chars))
	if len(h.pool) < h.poolSize {
		h.pool = append(h.pool, text)
	}
	return text, nil
}

// IsTidy reports whether a text has no space at an end and no two in a row, unless
// it is a row of a picture. Few statements allow such spaces, and few programs expect them.
func IsTidy(pattern input.Pattern, text string) bool {
	isPicture := pattern.IsPlain() && pattern[0].Least == pattern[0].Most
	return isPicture || strings.Trim(text, " ") == text && !strings.Contains(text, "  ")
}

// textReach keeps texts short where there are many of them, most of the time.
func (m *maker) textReach(f *syntax.Field) int {
	const few, wordLength = 3, 12
	if m.level.Full || f.Owner.Kind == syntax.Once || m.planned[f.Owner.ID] <= few || m.chance(10) {
		return m.level.SizeBound
	}
	return min(m.level.SizeBound, wordLength)
}

func (m *maker) withinLengthAllowance(v *syntax.Var, pattern input.Pattern) input.Pattern {
	if _, isLimited := m.allowances[v]; !isLimited || !pattern.IsPlain() {
		return pattern
	}
	piece := pattern[0]
	span := m.withinAllowance(v, input.Span{Low: value.Int(piece.Least), High: value.Int(piece.Most), Step: value.Int(1)})
	least, _ := span.Low.Int64()
	most, _ := span.High.Int64()
	piece.Least, piece.Most = int(least), int(most)
	return input.Pattern{piece}
}

// A writer writes one text.
type writer struct {
	*maker
	field *syntax.Field
	style textStyle
	reach int
	// isFree draws from whole classes, since their alphabets have not been enough.
	isFree bool
	chars  []rune
	steps  int
}

func (w *writer) pattern(pattern input.Pattern) error {
	for _, piece := range pattern {
		if piece.Most < piece.Least {
			return i18n.Errorf("a range of lengths is empty")
		}
		times := w.length(piece.Least, piece.Most, w.reach)
		w.steps += times
		if !w.hasRoomFor(max(len(w.chars)+times, w.steps)) {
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

// piece writes a text or a group once, of so many times.
func (w *writer) piece(piece input.Piece, times int) error {
	group := piece.Group
	if group == nil {
		w.chars = append(w.chars, []rune(piece.Text)...)
		return nil
	}
	choices := len(group.Spans) + len(group.Patterns)
	if choices == 0 {
		return i18n.Errorf("a range in a pattern is empty")
	}
	choice := w.below(choices)
	if choice < len(group.Spans) {
		number := w.number(w.anyStyle(), &habit{spread: 2}, group.Spans[choice])
		w.chars = append(w.chars, []rune(number.String())...)
		return nil
	}
	// The repetitions share the reach.
	defer func(reach int) { w.reach = reach }(w.reach)
	w.reach = max(w.reach/times, min(w.reach, 3))
	return w.pattern(group.Patterns[choice-len(group.Spans)])
}

// class writes about so many characters. A word is finished if the piece has room for it.
func (w *writer) class(piece input.Piece, count int) {
	letters := w.alphabetOf(piece.Class)
	if w.isFree {
		letters = &alphabet{chars: piece.Class.Chars, weights: w.weights(len(piece.Class.Chars))}
	}
	if w.field.Balanced {
		w.brackets(piece, count)
		return
	}
	start := len(w.chars)
	var unused deck
	period, runLength := w.Between(1, 4), w.Between(1, count/2+1)
	for written := 0; written < count; written = len(w.chars) - start {
		switch {
		case w.style == ofOneWord && written >= period && !w.chance(2):
			w.chars = append(w.chars, w.chars[len(w.chars)-period])
		case w.style == ofRuns && written > 0 && w.below(runLength+1) > 0:
			w.chars = append(w.chars, w.chars[len(w.chars)-1])
		case w.style == ofAllLetters:
			if unused.left == 0 {
				unused = deck{left: len(piece.Class.Chars), moved: map[int]int{}}
			}
			w.chars = append(w.chars, piece.Class.Chars[unused.deal(w.dice)])
		case w.style == ofWords && w.wantsWord():
			w.chars = append(w.chars, w.wordIn(piece.Class, letters)...)
		default:
			w.chars = append(w.chars, letters.draw(w.dice))
		}
	}
	most := piece.Most
	if w.maxSize > 0 {
		most = min(most, max(w.maxSize, piece.Least))
	}
	w.chars = w.chars[:min(len(w.chars), start+most)]
}

// brackets writes about so many characters whose brackets match.
func (w *writer) brackets(piece input.Piece, count int) {
	var kinds []int
	var others []rune
	for _, char := range piece.Class.Chars {
		if kind := strings.IndexRune(input.Openers, char); kind >= 0 && piece.Class.Has(rune(input.Closers[kind])) {
			kinds = append(kinds, kind)
		} else if !strings.ContainsRune(input.Openers+input.Closers, char) {
			others = append(others, char)
		}
	}
	if isOdd := count%2 == 1; isOdd && others == nil && count < piece.Most {
		count++
	} else if isOdd && others == nil {
		count--
	}
	opening := oneOf(w.dice, 20, 50, 50, 90)
	var open []int
	for left := count; left > 0; left-- {
		canOpen := kinds != nil && left >= len(open)+2
		switch {
		case others != nil && left > len(open) && (w.chance(25) || !canOpen && len(open) == 0):
			w.chars = append(w.chars, pick(w.dice, others))
		case canOpen && (len(open) == 0 || w.chance(opening)):
			open = append(open, pick(w.dice, kinds))
			w.chars = append(w.chars, rune(input.Openers[open[len(open)-1]]))
		case len(open) > 0:
			w.chars = append(w.chars, rune(input.Closers[open[len(open)-1]]))
			open = open[:len(open)-1]
		}
	}
}

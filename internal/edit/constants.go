package edit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file has the kinds that change a number or a text.

// An integer is a literal such as 1_000LL.
type integer struct {
	value  int64
	suffix string
	// separator is what stands between its groups of digits, if anything.
	separator string
}

var integerPattern = regexp.MustCompile(`^(\d+(?:([_'])\d+)*)((?:\.0*)?[a-df-zA-DF-Z]*)$`)

func parseInteger(text string) (n integer, isInteger bool) {
	parts := integerPattern.FindStringSubmatch(text)
	if parts == nil {
		return n, false
	}
	digits := parts[1]
	n.separator, n.suffix = parts[2], parts[3]
	var err error
	n.value, err = strconv.ParseInt(strings.ReplaceAll(digits, n.separator, ""), 10, 64)
	return n, err == nil
}

// spell writes another value in the same way.
func (n integer) spell(value int64) string {
	const groupLength = 3
	digits := strconv.FormatInt(value, 10)
	for end := len(digits) - groupLength; end > 0 && value > 0; end -= groupLength {
		digits = digits[:end] + n.separator + digits[end:]
	}
	return digits + n.suffix
}

func changeConstants(m *maker) {
	for i, t := range m.tokens {
		n, isInteger := parseInteger(t.text)
		if t.kind != number || !isInteger {
			continue
		}
		isTerm := m.isArithmetic(i-1) && signs[m.tokens[i-1].text] && !m.bindsTighterThanSum(i+1)
		isUsualBase := n.value == 10 && m.at(i+1).text == "**"
		add := func(value int64, cost float64) {
			switch {
			case isUsualBase:
			case value == 0 && isTerm, (value == 0 || value == 1) && m.bindsTighterThanSum(i-1): // that is a deletion
			case value < 0 && m.at(i-1).kind == operator && arithmetic[m.tokens[i-1].text]:
			default:
				m.add(cost+unless(value >= 0, 1.5), m.replace(one(i), n.spell(value)))
			}
		}
		add(n.value+1, 0)
		add(n.value-1, 0)
		add(n.value+2, 4)
		add(n.value-2, 4)
		add(0, 3.5)
		add(1, 3.5)
		add(-1, 4)
		if m.shortfall != 0 {
			add(n.value+m.shortfall, 3.5)
		}
		for further, other := range m.otherConstants(i) {
			add(other, 4.5+forEachFurther*float64(further))
		}
		isPlainSign := m.at(i-1).text == "-" && !m.isArithmetic(i-1)
		if isPlainSign {
			m.add(2, m.replace(span{i - 1, i}, t.text))
			m.add(1, m.replace(span{i - 1, i}, "0"))
		}
	}
}

// bindsTighterThanSum reports whether a token is an operator such as *.
func (s *Source) bindsTighterThanSum(i int) bool {
	return s.isArithmetic(i) && strings.ContainsAny(s.tokens[i].text, "*/%")
}

// otherConstants returns a few integers above 1 that are written near a token, and those of the input.
func (m *maker) otherConstants(i int) (values []int64) {
	const maxDistance, maxValues = 60, 4
	consider := func(text string) {
		n, isInteger := parseInteger(text)
		if isInteger && n.value > 1 && !slices.Contains(values, n.value) {
			values = append(values, n.value)
		}
	}
	for distance := 1; distance <= maxDistance && len(values) < maxValues; distance++ {
		consider(m.at(i - distance).text)
		consider(m.at(i + distance).text)
	}
	for _, text := range m.inputNumbers {
		consider(text)
	}
	return values
}

// usualModuli are those that contest problems ask for.
var usualModuli = []int64{998244353, 1000000007, 1000000009}

// changeLimits is for the constants that stand for a size, a modulus or infinity.
func changeLimits(m *maker) {
	const minLimit, minInfinity, minModulus = 20, 90, 1e6
	for i, t := range m.tokens {
		n, isInteger := parseInteger(t.text)
		if t.kind != number || !isInteger || n.value < minLimit || n.value > math.MaxInt64/100 {
			continue
		}
		m.addEach(one(i), []option{
			{n.spell(n.value + 10), 2.5}, {n.spell(n.value * 2), 2}, {n.spell(n.value * 10), 1.5},
			{n.spell(n.value * 100), 3.5}, {n.spell(n.value / 10), 4},
		})
		if hasZeros := strings.Contains(t.text, "00") && n.value%10 != 0; hasZeros { // such as 100005
			m.add(1, m.replace(one(i), strings.Replace(t.text, "00", "000", 1)))
			m.add(3, m.replace(one(i), strings.Replace(t.text, "00", "0", 1)))
		}
	}
	for _, formula := range m.formulas {
		if m.tokens[formula.first].text == "-" {
			formula.first++
		}
		size := m.sizeOfConstant(formula)
		if size >= minModulus {
			isOdd := strings.ContainsAny(m.textOf(one(formula.last)), "357")
			for _, modulus := range usualModuli {
				m.add(unless(isOdd, 5), m.replace(formula, fmt.Sprint(modulus)))
			}
		}
		for wider, infinity := range m.dialect.infinities {
			if size >= minInfinity && !m.isIndex(formula) {
				m.add(unless(size >= minModulus, 2)+float64(wider)/2, m.replace(formula, infinity))
			}
		}
	}
	for i, t := range m.tokens {
		if mantissa, exponent, isScientific := strings.Cut(t.text, "e"); isScientific && t.kind == number {
			power, _ := strconv.Atoi(exponent)
			m.addEach(one(i), []option{
				{fmt.Sprint(mantissa, "e", power+1), 0.5}, {fmt.Sprint("2e", power), 0.5},
				{fmt.Sprint(mantissa, "e", power-1), 3}, {fmt.Sprint(mantissa, "e", 2*power), 1.5},
			})
		}
	}
}

func (s *Source) isIndex(p span) bool {
	parent := s.tokens[p.first].parent
	return s.at(parent).text == "[" && s.endsOperand(parent-1)
}

var largestValues = words("MAX_VALUE MIN_VALUE INT_MAX INT_MIN")

// sizeOfConstant returns a rough value of a formula that has only constants, and 0 for any other.
func (s *Source) sizeOfConstant(formula span) (size float64) {
	if formula.isEmpty() {
		return 0
	}
	const tokensOfQualifiedName = 3 // Integer . MAX_VALUE
	if formula.length() <= tokensOfQualifiedName && largestValues[s.tokens[formula.last].text] {
		return math.MaxInt32
	}
	for i := formula.first; i <= formula.last; i++ {
		t := s.tokens[i]
		if t.kind == name || t.kind == literal || t.text == "[" || t.text == "{" || t.text == "," {
			return 0
		}
		value, _ := strconv.ParseFloat(strings.TrimRight(strings.ReplaceAll(t.text, "_", ""), "lLuU"), 64)
		switch s.at(i - 1).text {
		case "**":
			value = math.Pow(10, value)
		case "<<":
			value = math.Pow(2, value)
		}
		size = max(size, value)
	}
	return size
}

var (
	// quoted has the opening quotes, the content and the closing quotes as its groups.
	quoted    = regexp.MustCompile(`^(\w*["'])([^"'\n]*)(["'])$`)
	precision = regexp.MustCompile(`(%|:)(?:\.\d*)?([lL]?f)`)
)

func changeTexts(m *maker) {
	for i, t := range m.tokens {
		parts := quoted.FindStringSubmatch(t.text)
		if t.kind != literal || parts == nil {
			continue
		}
		open, content, closer := parts[1], parts[2], parts[3]
		isCharacter := open == "'" && m.dialect.declaresTypes()
		for _, o := range m.otherContents(i, content) {
			if !isCharacter || len(o.text) == 1 {
				m.add(o.cost, m.replace(one(i), open+o.text+closer))
			}
		}
	}
}

// otherContents returns what may have been meant between the quotes of a literal.
func (m *maker) otherContents(i int, content string) (options []option) {
	const maxForLetters = 8
	word := strings.TrimSpace(strings.TrimSuffix(content, `\n`))
	add := func(otherWord string, cost float64) {
		options = append(options, option{strings.Replace(content, word, otherWord, 1), cost})
	}
	if strings.ContainsAny(word, "%{") {
		return m.otherFormats(content)
	}
	// A word that is itself a right answer somewhere is less likely to be misspelt.
	misspelt := unless(!slices.Contains(m.answerWords, word), 2.5)
	if isPlain(m.wanted) && slices.Contains(strings.Fields(word), m.printed) {
		add(strings.Replace(word, m.printed, m.wanted, 1), misspelt)
	}
	for _, other := range m.answerWords {
		add(other, misspelt+unless(strings.EqualFold(word, other), 3)+unless(word != "", 4))
	}
	for _, other := range m.inputWords {
		add(other, 6)
	}
	for further, other := range m.otherTexts(i) {
		add(other, 5+forEachFurther*float64(further))
	}
	add(strings.ToLower(word), 6)
	add(strings.ToUpper(word), 6)
	if isPlain(word) && len(word) <= maxForLetters {
		for at, letter := range word {
			add(word[:at]+word[at+len(string(letter)):], 6)
		}
	}
	if content == "" {
		options = append(options, option{" ", 5})
	}
	return options
}

func (m *maker) otherFormats(format string) []option {
	options := []option{
		{precision.ReplaceAllString(format, "${1}.12${2}"), 2},
		{strings.ReplaceAll(format, "%I64", "%ll"), 3},
		{strings.ReplaceAll(format, "%c", " %c"), 4},
		{format + " ", 6},
		{format + `\n`, 6},
	}
	if m.dialect.wideSuffix == "LL" {
		options = append(options, option{widenFormat(format), 4})
	}
	return options
}

// otherTexts returns the contents of a few literals near a token that have as many bytes, give or take one.
func (m *maker) otherTexts(i int) (texts []string) {
	const maxDistance, maxTexts = 80, 3
	for distance := 1; distance <= maxDistance && len(texts) < maxTexts; distance++ {
		for _, t := range []token{m.at(i - distance), m.at(i + distance)} {
			parts := quoted.FindStringSubmatch(t.text)
			if parts == nil || t.text == m.tokens[i].text {
				continue
			}
			isAsLong := math.Abs(float64(len(t.text)-len(m.tokens[i].text))) <= 1
			if content := parts[2]; isAsLong && isPlain(content) && !slices.Contains(texts, content) {
				texts = append(texts, content)
			}
		}
	}
	return texts
}

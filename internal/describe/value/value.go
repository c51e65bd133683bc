// Package value is what a described input is made of: exact numbers and texts.
package value

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// MaxDigits is the length of the longest number.
const MaxDigits = 10_000

// A Value is an exact number of any size, whole or decimal, or a text. It never changes. A whole number that
// fits 64 bits is held in small, and boxed is nil; nearly all values are of this kind, and cost no allocation.
// The zero Value is the number 0.
type Value struct {
	small int64
	boxed *boxed
}

type boxed struct {
	number *big.Rat // nil for a text
	text   string   // the text, or how the number is spelled if that is fixed
}

// Absent is the value of a name in a row that does not have that name. It is neither a number nor a text.
var Absent = Value{boxed: &boxed{}}

// Int returns a whole number.
func Int[T int | int64](n T) Value { return Value{small: int64(n)} }

// Text returns a text.
func Text(text string) Value { return Value{boxed: &boxed{text: text}} }

// Big returns a whole number of any size.
func Big(n *big.Int) Value { return fromRat(new(big.Rat).SetInt(n)) }

func fromRat(r *big.Rat) Value {
	if r.IsInt() && r.Num().IsInt64() {
		return Value{small: r.Num().Int64()}
	}
	return Value{boxed: &boxed{number: r}}
}

func (v Value) rat() *big.Rat {
	if v.boxed == nil {
		return new(big.Rat).SetInt64(v.small)
	}
	return v.boxed.number
}

// IsAbsent reports whether v is [Absent].
func (v Value) IsAbsent() bool { return v.boxed == Absent.boxed }

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return v.boxed == nil || v.boxed.number != nil }

// IsText reports whether v is a text.
func (v Value) IsText() bool { return !v.IsNumber() && !v.IsAbsent() }

// IsWhole reports whether v is a whole number.
func (v Value) IsWhole() bool { return v.boxed == nil || v.IsNumber() && v.boxed.number.IsInt() }

// HasPoint reports whether v is a number that is written with a decimal point.
func (v Value) HasPoint() bool {
	return v.boxed != nil && v.IsNumber() && (!v.IsWhole() || v.boxed.text != "")
}

// Int64 returns v, if it is a whole number that fits.
func (v Value) Int64() (n int64, fits bool) {
	if v.boxed != nil && v.IsNumber() {
		v = fromRat(v.boxed.number)
	}
	return v.small, v.boxed == nil
}

// AsInt returns a whole number that is known to fit, such as a size or a position.
func (v Value) AsInt() int {
	n, _ := v.Int64()
	return int(n)
}

// BigInt returns a whole number.
func (v Value) BigInt() *big.Int { return new(big.Int).Set(v.rat().Num()) }

// Places returns how many decimal places a number needs.
func (v Value) Places() int {
	if v.boxed == nil {
		return 0
	}
	places, _ := v.boxed.number.FloatPrec()
	return places
}

// WithPlaces returns the same number, written with the given number of decimal places.
func (v Value) WithPlaces(places int) Value {
	if places == 0 {
		return v
	}
	r := v.rat()
	return Value{boxed: &boxed{number: r, text: r.FloatString(places)}}
}

// Append adds v to a text, spelled as in an input.
func (v Value) Append(text []byte) []byte {
	if v.boxed == nil {
		return strconv.AppendInt(text, v.small, 10)
	}
	return append(text, v.String()...)
}

func (v Value) String() string {
	switch {
	case v.boxed == nil:
		return strconv.FormatInt(v.small, 10)
	case v.boxed.number == nil || v.boxed.text != "":
		return v.boxed.text
	}
	return v.boxed.number.FloatString(v.Places())
}

// Compare orders numbers by size, and after them texts by their bytes.
func Compare(a, b Value) int {
	switch {
	case a.boxed == nil && b.boxed == nil:
		return cmp.Compare(a.small, b.small)
	case a.IsNumber() && b.IsNumber():
		return a.rat().Cmp(b.rat())
	case a.IsNumber():
		return -1
	case b.IsNumber():
		return +1
	}
	return strings.Compare(a.boxed.text, b.boxed.text)
}

// Sort puts values in the order of [Compare].
func Sort(values []Value) {
	if slices.ContainsFunc(values, func(v Value) bool { return v.boxed != nil }) {
		slices.SortFunc(values, Compare)
		return
	}
	numbers := make([]int64, len(values)) // which sort several times as fast
	for i, v := range values {
		numbers[i] = v.small
	}
	slices.Sort(numbers)
	for i, number := range numbers {
		values[i].small = number
	}
}

// Less reports whether v comes before other.
func (v Value) Less(other Value) bool { return Compare(v, other) < 0 }

// Equal reports whether two values are the same. A digit of a text equals its
// number, since nobody can tell them apart in an input.
func (v Value) Equal(other Value) bool {
	if v.IsNumber() != other.IsNumber() {
		return v.String() == other.String()
	}
	return Compare(v, other) == 0
}

// A Key stands for a value in a map.
type Key struct {
	small int64
	rest  string
}

// Key is the same for two numbers, or two texts, that are equal.
func (v Value) Key() Key {
	if n, fits := v.Int64(); fits {
		return Key{small: n}
	}
	if v.IsNumber() {
		return Key{rest: "#" + v.boxed.number.RatString()}
	}
	return Key{rest: `"` + v.boxed.text}
}

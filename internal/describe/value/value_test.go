package value_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe/value"
)

// number parses a number that the test has spelled right.
func number(text string) value.Value {
	v, ok := value.Parse(text)
	if !ok {
		panic("no number: " + text)
	}
	return v
}

func TestWhichTokensAreNumbers(t *testing.T) {
	for _, row := range []struct {
		why, token string
		isNumber   bool
	}{
		{"zero", "0", true},
		{"the longest that is scanned as an int64", "-999999999999999999", true},
		{"one above the largest int64", "9223372036854775808", true},
		{"trailing zeros are kept", "1.50", true},
		{"the longest number", strings.Repeat("9", value.MaxDigits), true},
		{"a digit more", strings.Repeat("9", value.MaxDigits+1), false},
		{"nothing", "", false},
		{"a sign alone", "-", false},
		{"a plus", "+5", false},
		{"a leading zero", "07", false},
		{"minus zero", "-0", false},
		{"nothing before the point", ".5", false},
		{"nothing behind it", "5.", false},
		{"an exponent", "1e3", false},
		{"a fraction", "1/2", false},
	} {
		if v, isNumber := value.Parse(row.token); isNumber != row.isNumber || isNumber && v.String() != row.token {
			t.Errorf("%s: got %.30s and %v", row.why, v, isNumber)
		}
	}
}

func TestArithmeticIsExact(t *testing.T) {
	const maxInt64, minInt64 = "9223372036854775807", "-9223372036854775808"
	add, sub, mul, div, mod := value.Value.Add, value.Value.Sub, value.Value.Mul, value.Value.Div, value.Value.Mod
	for _, row := range []struct {
		why        string
		operation  func(a, b value.Value) value.Value
		a, b, want string
	}{
		{"a sum leaves 64 bits", add, maxInt64, "1", "9223372036854775808"},
		{"a difference leaves them", sub, minInt64, "1", "-9223372036854775809"},
		{"a product wraps to zero in them", mul, "4294967296", "4294967296", "18446744073709551616"},
		{"a quotient leaves them", div, minInt64, "-1", "9223372036854775808"},
		{"tenths are not binary", add, "0.1", "0.2", "0.3"},
		{"decimals can come to a whole number", mul, "2.5", "4", "10"},
		{"a negative quotient is rounded down", div, "-7", "2", "-4"},
		{"so is one by a negative divisor", div, "7", "-2", "-4"},
		{"an exact one is not", div, "-6", "2", "-3"},
		{"one of decimals is", div, "-0.7", "0.2", "-4"},
		{"a remainder has the divisor's sign", mod, "-7", "2", "1"},
	} {
		if got := row.operation(number(row.a), number(row.b)).String(); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}

func TestPowers(t *testing.T) {
	const tooLong, badExponent = "a number has more than 10000 digits", "an exponent is negative or not whole"
	for _, row := range []struct{ why, base, exponent, want string }{
		{"beyond 64 bits", "2", "64", "18446744073709551616"},
		{"an odd power keeps the sign", "-3", "3", "-27"},
		{"ten has negative powers", "10", "-3", "0.001"},
		{"no other base has", "2", "-1", badExponent},
		{"there are no roots", "4", "0.5", badExponent},
		{"the longest power of ten", "10", "9999", "1" + strings.Repeat("0", 9999)},
		{"the next one", "10", "10000", tooLong},
		{"a huge power is not worked out", "9", "1000000000000", tooLong},
	} {
		power, err := number(row.base).Pow(number(row.exponent))
		got := power.String()
		if err != nil {
			got = err.Error()
		}
		if got != row.want {
			t.Errorf("%s: got %.40s, want %.40s", row.why, got, row.want)
		}
	}
}

func TestWhichValuesAreTheSame(t *testing.T) {
	for _, row := range []struct {
		why                 string
		a, b                value.Value
		areEqual, shareAKey bool
	}{
		{"the spelling does not count", number("2.0"), value.Int(2), true, true},
		{"nor does it in a decimal", number("0.50"), number("0.5"), true, true},
		{"nor does the way to a number", value.PowerOfTwo(64).Div(value.PowerOfTwo(63)), value.Int(2), true, true},
		{"a digit of a text equals its number", value.Text("7"), value.Int(7), true, false},
		{"an empty text is not zero", value.Text(""), value.Int(0), false, false},
		{"large numbers differ", value.PowerOfTwo(64), value.PowerOfTwo(65), false, false},
	} {
		areEqual, shareAKey := row.a.Equal(row.b), row.a.Key() == row.b.Key()
		if areEqual != row.areEqual || shareAKey != row.shareAKey {
			t.Errorf("%s: equal is %v, and the same key %v", row.why, areEqual, shareAKey)
		}
	}
}

func TestSort(t *testing.T) {
	for _, row := range []struct {
		why    string
		values []value.Value
		want   string
	}{
		{"small numbers alone", []value.Value{value.Int(10), value.Int(-3), value.Int(9)}, "[-3 9 10]"},
		{"numbers of any kind", []value.Value{value.PowerOfTwo(64), value.Int(1), number("0.5")}, "[0.5 1 18446744073709551616]"},
		{"texts go last, by their bytes", []value.Value{value.Text("9"), value.Text("10"), value.Int(99)}, "[99 10 9]"},
	} {
		value.Sort(row.values)
		if got := fmt.Sprint(row.values); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}

func TestWhichNumbersArePrime(t *testing.T) {
	for _, row := range []struct {
		why, number string
		want        bool
	}{
		{"the least", "2", true},
		{"one", "1", false},
		{"a negative", "-7", false},
		{"a decimal whose numerator is prime", "2.5", false},
		{"a Carmichael number", "561", false},
		{"2^89-1", "618970019642690137449562111", true},
	} {
		if got := number(row.number).IsPrime(); got != row.want {
			t.Errorf("%s: got %v", row.why, got)
		}
	}
}

package value

import (
	"math/big"
	"strings"
)

// safeDigits is how many digits always fit 64 bits.
const safeDigits = 18

// ScanInt reads the whole number that a text starts with, and also returns its length in bytes and in digits.
// All three are 0 if there is no such number, or if it has more than safeDigits digits.
func ScanInt(text string) (number int64, length, digits int) {
	unsigned, isNegative := strings.CutPrefix(text, "-")
	for ; digits < len(unsigned) && isDigit(unsigned[digits]); digits++ {
		number = number*10 + int64(unsigned[digits]-'0')
	}
	if digits == 0 || digits > safeDigits {
		return 0, 0, 0
	}
	if hasSpareZero := unsigned[0] == '0' && (digits > 1 || isNegative); hasSpareZero {
		return 0, 0, 0
	}
	if isNegative {
		return -number, len("-") + digits, digits
	}
	return number, digits, digits
}

// Parse reads a number of an input: an optional minus, digits with no leading zero, and an optional point with
// more digits. It may have [MaxDigits] digits. The value prints as the token was spelled.
func Parse(token string) (v Value, ok bool) {
	if small, length, _ := ScanInt(token); length > 0 && length == len(token) {
		return Int(small), true
	}
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(token, "-"), ".")
	isSpelledRight := areDigits(whole) && (!hasPoint || areDigits(fraction))
	hasSpareZero := len(whole) > 1 && whole[0] == '0' || token == "-0"
	if !isSpelledRight || hasSpareZero || len(whole)+len(fraction) > MaxDigits {
		return v, false
	}
	number, _ := new(big.Rat).SetString(token)
	if !hasPoint {
		return fromRat(number), true
	}
	return Value{boxed: &boxed{number: number, text: token}}, true
}

func areDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

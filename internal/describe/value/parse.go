package value

import (
	"math/big"
	"strings"
)

// safeDigits is how many digits always fit 64 bits.
const safeDigits = 18

// Parse reads a number as an input has it: perhaps a minus, no leading zero, perhaps
// a point and more digits, and at most [MaxDigits] digits. It keeps the spelling.
func Parse(token string) (v Value, ok bool) {
	digits, isNegative := strings.CutPrefix(token, "-")
	var small int64
	whole := 0
	for ; whole < len(digits) && isDigit(digits[whole]); whole++ {
		small = small*10 + int64(digits[whole]-'0')
	}
	hasLeadingZero := whole > 1 && digits[0] == '0'
	if whole == 0 || hasLeadingZero || token == "-0" {
		return v, false
	}
	if whole == len(digits) && whole <= safeDigits {
		if isNegative {
			small = -small
		}
		return Int(small), true
	}

	fraction, hasPoint := strings.CutPrefix(digits[whole:], ".")
	isFraction := hasPoint && fraction != "" && strings.Trim(fraction, "0123456789") == ""
	if whole < len(digits) && !isFraction || whole+len(fraction) > MaxDigits {
		return v, false
	}
	number, _ := new(big.Rat).SetString(token)
	if !hasPoint {
		return fromRat(number), true
	}
	return Value{rare: &rare{number: number, text: token}}, true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

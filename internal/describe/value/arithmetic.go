package value

import (
	"math"
	"math/big"

	"github.com/refute/refute/internal/i18n"
)

// The functions here take numbers only.

// areHalfSize reports whether a and b are so small that their sum and their
// difference fit 64 bits.
func areHalfSize(a, b Value) bool {
	const limit = math.MaxInt64 / 2
	return a.boxed == nil && b.boxed == nil && -limit < min(a.small, b.small) && max(a.small, b.small) < limit
}

// Add returns v + other.
func (v Value) Add(other Value) Value {
	if areHalfSize(v, other) {
		return Int(v.small + other.small)
	}
	return fromRat(new(big.Rat).Add(v.rat(), other.rat()))
}

// Sub returns v - other.
func (v Value) Sub(other Value) Value {
	if areHalfSize(v, other) {
		return Int(v.small - other.small)
	}
	return fromRat(new(big.Rat).Sub(v.rat(), other.rat()))
}

// Mul returns v × other.
func (v Value) Mul(other Value) Value {
	if areHalfSize(v, other) {
		product := v.small * other.small
		if other.small == 1 || v.small == 0 || product/v.small == other.small {
			return Int(product)
		}
	}
	return fromRat(new(big.Rat).Mul(v.rat(), other.rat()))
}

// Div returns v / other, rounded down. other is not 0.
func (v Value) Div(other Value) Value {
	if areHalfSize(v, other) {
		if other.small == 1 {
			return v
		}
		quotient := v.small / other.small
		if wasRoundedUp := v.small%other.small != 0 && (v.small < 0) != (other.small < 0); wasRoundedUp {
			quotient--
		}
		return Int(quotient)
	}
	exact := new(big.Rat).Quo(v.rat(), other.rat())
	return Big(new(big.Int).Div(exact.Num(), exact.Denom()))
}

// Mod returns the remainder of [Value.Div].
func (v Value) Mod(other Value) Value { return v.Sub(v.Div(other).Mul(other)) }

// Neg returns -v.
func (v Value) Neg() Value { return Value{}.Sub(v) }

// Sign returns -1, 0 or +1.
func (v Value) Sign() int { return Compare(v, Value{}) }

// Abs returns |v|.
func (v Value) Abs() Value {
	if v.Sign() < 0 {
		return v.Neg()
	}
	return v
}

// Min returns the lesser value.
func Min(a, b Value) Value {
	if b.Less(a) {
		return b
	}
	return a
}

// Max returns the greater value.
func Max(a, b Value) Value {
	if a.Less(b) {
		return b
	}
	return a
}

// GCD returns the greatest common divisor of two whole numbers. It is not negative, and that of 0 and 0 is 0.
func GCD(a, b Value) Value {
	for b.Sign() != 0 {
		a, b = b, a.Mod(b)
	}
	return a.Abs()
}

// Bits returns the length in bits of the whole part of |v|.
func (v Value) Bits() int { return v.Abs().Div(Int(1)).rat().Num().BitLen() }

// PowerOfTwo returns a power of two.
func PowerOfTwo(exponent int) Value {
	if exponent < 63 {
		return Int(int64(1) << exponent)
	}
	return Big(new(big.Int).Lsh(big.NewInt(1), uint(exponent)))
}

// maxBits is the length in bits of a number of MaxDigits digits.
const maxBits = MaxDigits*3322/1000 + 1

// ErrTooLong is the error for a number of more than [MaxDigits] digits.
var ErrTooLong = i18n.Errorf("a number has more than %d digits", MaxDigits)

// CheckLength returns [ErrTooLong] if v has too many digits.
func (v Value) CheckLength() error {
	if v.boxed == nil {
		return nil
	}
	numerator, denominator := v.boxed.number.Num(), v.boxed.number.Denom()
	// Counting the digits is slow, so it is done only near the limit.
	const margin = 8
	isNearLimit := numerator.BitLen() > maxBits-margin
	hasTooManyBits := max(numerator.BitLen(), denominator.BitLen()) > maxBits
	if hasTooManyBits || isNearLimit && len(new(big.Int).Abs(numerator).String()) > MaxDigits {
		return ErrTooLong
	}
	return nil
}

// Pow returns v to a whole power, which may be negative only if v is 10.
func (v Value) Pow(exponent Value) (Value, error) {
	if !exponent.IsWhole() || exponent.Sign() < 0 && !v.Equal(Int(10)) {
		return v, i18n.Errorf("an exponent is negative or not whole")
	}
	base, times := v.rat(), exponent.Abs().BigInt()
	growth := Int(max(base.Num().BitLen(), base.Denom().BitLen()) - 1)
	if Int(maxBits).Less(growth.Mul(exponent.Abs())) {
		return v, ErrTooLong
	}
	numerator := new(big.Int).Exp(base.Num(), times, nil)
	denominator := new(big.Int).Exp(base.Denom(), times, nil)
	if exponent.Sign() < 0 {
		numerator, denominator = denominator, numerator
	}
	power := fromRat(new(big.Rat).SetFrac(numerator, denominator))
	return power, power.CheckLength()
}

// IsPrime reports whether v is a prime. It is exact below 2^64, and above that no
// number is known that it gets wrong.
func (v Value) IsPrime() bool { return v.IsWhole() && v.BigInt().ProbablyPrime(0) }

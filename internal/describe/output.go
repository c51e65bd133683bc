package describe

import (
	"math"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/describe/syntax"
)

// sameToken returns how tokens are compared, or nil if only a checker can tell.
func sameToken(o syntax.Output) func(want, got string) bool {
	if o.Any {
		return nil
	}
	return func(want, got string) bool {
		return want == got || o.NoCase && strings.EqualFold(want, got) || o.IsFloat && isClose(want, got, o.Tolerance)
	}
}

// isClose allows an absolute or a relative error, and what rounding adds to it.
func isClose(want, got string, tolerance float64) bool {
	const rounding = 1e-15
	right, isRightANumber := parseFloat(want)
	given, isGivenANumber := parseFloat(got)
	return isRightANumber && isGivenANumber && math.Abs(given-right) <= (tolerance+rounding)*max(1, math.Abs(right))
}

// parseFloat takes decimals only: no infinity, NaN or hexadecimal.
func parseFloat(token string) (float64, bool) {
	number, err := strconv.ParseFloat(token, 64)
	return number, err == nil && strings.Trim(token, "0123456789+-.eE") == ""
}

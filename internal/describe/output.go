package describe

import (
	"math"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/describe/syntax"
)

// Tolerance returns how the description has tokens compared, and whether it says so itself.
// The tolerance is nil for `output any`, where only a checker can tell.
func (in *Inputs) Tolerance() (t *Tolerance, isStated bool) {
	if in.Description == nil {
		return &Tolerance{}, false
	}
	o := in.Description.Output
	if o.Any {
		return nil, true
	}
	return &Tolerance{IsFloat: o.IsFloat, Absolute: o.Tolerance, Relative: o.Tolerance, NoCase: o.NoCase}, o != syntax.Output{}
}

// A Tolerance says how far a token may be from the right one.
type Tolerance struct {
	// If IsFloat, a number may have either error.
	IsFloat            bool
	Absolute, Relative float64
	NoCase             bool
}

// SameToken compares two tokens.
func (t Tolerance) SameToken(want, got string) bool {
	return want == got || t.NoCase && lowerASCII(want) == lowerASCII(got) || t.IsFloat && t.isClose(want, got)
}

// lowerASCII leaves other letters as they are, as Kattis does.
func lowerASCII(token string) string {
	lower := []byte(token)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b - 'A' + 'a'
		}
	}
	return string(lower)
}

func (t Tolerance) isClose(want, got string) bool {
	const rounding = 1e-15
	right, isRightANumber := parseFloat(want)
	given, isGivenANumber := parseFloat(got)
	allowed := max(t.Absolute, t.Relative*math.Abs(right)) + rounding*max(1, math.Abs(right))
	return isRightANumber && isGivenANumber && math.Abs(given-right) <= allowed
}

// parseFloat takes decimals only: no infinity, NaN or hexadecimal.
func parseFloat(token string) (float64, bool) {
	number, err := strconv.ParseFloat(token, 64)
	return number, err == nil && strings.Trim(token, "0123456789+-.eE") == ""
}

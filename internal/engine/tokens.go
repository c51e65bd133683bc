package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/refute/refute/problem"
)

// isSpace knows ASCII spaces only, as a judge does.
func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

// SameTokens reports whether two texts differ in nothing but white space.
func SameTokens(a, b string) bool {
	return a == b || slices.Equal(strings.FieldsFunc(a, isSpace), strings.FieldsFunc(b, isSpace))
}

// Trim removes the white space round an output.
func Trim(output string) string { return strings.TrimFunc(output, isSpace) }

// EqualTokens is the usual [Checker].
func EqualTokens(_ context.Context, _ problem.Case, want, got string) (string, error) {
	if SameTokens(want, got) {
		return "", nil
	}
	return fmt.Sprintf("got %.40s, want %.40s", Trim(got), Trim(want)), nil
}

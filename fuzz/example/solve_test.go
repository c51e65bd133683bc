package example

import (
	"testing"

	"github.com/refute/refute/fuzz"
)

func TestSolve(t *testing.T) { fuzz.P12100.Check(t, solve) }
func FuzzSolve(f *testing.F) { fuzz.P12100.Fuzz(f, solve) }

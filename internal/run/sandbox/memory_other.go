//go:build !linux

package sandbox

import "math"

// Other systems swap before they refuse a program.

func freeMemoryKB() (kb int64, isKnown bool) { return 0, false }

func largestMappingKB() int64 { return math.MaxInt64 }

//go:build !linux

package sandbox

import "math"

// Other systems swap rather than refuse a program memory, so free memory explains no failure there.

func freeMemoryKB() (kb int64, isKnown bool) { return 0, false }

func largestMappingKB() int64 { return math.MaxInt64 }

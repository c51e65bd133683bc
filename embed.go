// Package refute holds the files that the command carries with it, which go:embed
// can reach only from here. The harness is in packages fuzz and oracle; the
// command is cmd/refute.
package refute

import "embed"

// Files holds testdata/suites and the C++ solutions in testdata/baseline.
//
//go:embed testdata/suites testdata/baseline/*.cpp
var Files embed.FS

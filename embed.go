// Package refute holds the built-in suites, which go:embed can reach only from
// here. The harness is in packages fuzz and oracle; the command is cmd/refute.
package refute

import "embed"

// Suites is the tree testdata/suites.
//
//go:embed testdata/suites
var Suites embed.FS

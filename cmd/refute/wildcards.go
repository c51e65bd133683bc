package main

import (
	"os"
	"path/filepath"
	"strings"
)

// expanded does for paths such as *.py what the shells of Windows leave to each program.
// A pattern that matches nothing stays, to be reported as a file that is not there.
func expanded(paths []string) (all []string) {
	for _, path := range paths {
		var matches []string
		if _, err := os.Lstat(path); err != nil && strings.ContainsAny(path, "*?") {
			// Brackets are common in names, and are no pattern on Windows.
			matches, _ = filepath.Glob(strings.ReplaceAll(path, "[", "[[]"))
		}
		if matches == nil {
			matches = []string{path}
		}
		all = append(all, matches...)
	}
	return all
}

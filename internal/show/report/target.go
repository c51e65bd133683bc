package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// HoldsSomethingElse reports whether a report that is written to path would replace a folder,
// or a file that is not empty and has none of the report's extensions.
func HoldsSomethingElse(path string, extensions ...string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false // nothing is there to lose; the writing reports any other trouble
	}
	isOfItsKind := slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
	return info.IsDir() || info.Size() > 0 && !isOfItsKind
}

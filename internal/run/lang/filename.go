package lang

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// nameOfCopy matches the name under which a source is compiled and run, such as main.cpp, along with
// the scratch folder if that is given. Its group is the character before, which is no part of a path.
var nameOfCopy = sync.OnceValue(func() *regexp.Regexp {
	const (
		before = `(^|[^\w./\\-])`
		folder = `\./|[^\s"'(]*[/\\]scratch[/\\]`
		file   = `main\.(?:c|cpp|cs|go|rs|py|kt|[cm]js)\b`
	)
	return regexp.MustCompile(before + `(?:` + folder + `)?` + file)
})

// RestoreFileName puts the base name of a source's path into what a compiler or a runtime printed, which
// names the copy that refute made. The path "", which a command has, changes nothing.
func RestoreFileName(text, path string) string {
	if path == "" || !strings.Contains(text, "main.") { // every run comes here, and the search is slow
		return text
	}
	literalName := strings.ReplaceAll(filepath.Base(path), "$", "$$")
	return nameOfCopy().ReplaceAllString(text, "${1}"+literalName)
}

package submission

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/run/lang"
)

// The functions here tell a student's programs from the files that those use.

func textOf(path string) []byte {
	text, _ := lang.ReadSource(path) // building reports a file that cannot be read
	return text
}

var mainFunction = regexp.MustCompile(`\b[mM]ain\s*\(`)

func hasMain(path string) bool { return mainFunction.Match(textOf(path)) }

// isHelper is true of a script that another imports, and of other code that has no main.
func isHelper(path string, sources []string) bool {
	if id := lang.OfFile(path).ID; id != "python" && id != "javascript" {
		return !hasMain(path)
	}
	module := regexp.QuoteMeta(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	imports := regexp.MustCompile(`(?m)^\s*(?:from|import)\s+` + module + `\b|require\(["']\./` + module + `\b`)
	return slices.ContainsFunc(sources, func(other string) bool { return other != path && imports.Match(textOf(other)) })
}

func programsAmong(sources []string) []string {
	return slices.DeleteFunc(slices.Clone(sources), func(source string) bool { return isHelper(source, sources) })
}

// isHelperAmong is for the files that lie among the students. One that has no main may
// be a student's broken program, so it is a helper only if it is a header, a compiled
// class, or a module or a class that another file uses.
func isHelperAmong(path, dir string, names []string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".h", ".hpp", ".class":
		return true
	case ".py":
		return isImportedAmong(path, dir, names)
	case ".java":
		return !hasMain(path) && isClassNamedAmong(path, dir, names)
	}
	return false
}

func isClassNamedAmong(path, dir string, names []string) bool {
	const ext = ".java"
	class := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.TrimSuffix(filepath.Base(path), ext)) + `\b`)
	namesIt := func(other string) bool {
		return other != filepath.Base(path) && strings.HasSuffix(other, ext) && class.Match(textOf(filepath.Join(dir, other)))
	}
	return slices.ContainsFunc(names, namesIt)
}

var readsInputs = regexp.MustCompile(`\binput\b|stdin|open\(0`)

// isImportedAmong keeps a student's queue.py from passing for the module that classmates import.
func isImportedAmong(path, dir string, names []string) bool {
	var scripts []string
	for _, name := range names {
		if strings.HasSuffix(name, ".py") {
			scripts = append(scripts, filepath.Join(dir, name))
		}
	}
	return !readsInputs.Match(textOf(path)) && isHelper(path, scripts)
}

// linkedWith returns the C or C++ files beside a program that have no main and that it
// does not include.
func linkedWith(program string, sources []string) (linked []string) {
	language := lang.OfFile(program)
	if !language.IsCOrCpp() {
		return nil
	}
	text := string(textOf(program))
	for _, other := range sources {
		isBeside := other != program && filepath.Dir(other) == filepath.Dir(program) && lang.OfFile(other) == language
		isIncluded := strings.Contains(text, filepath.Base(other)+`"`)
		if isBeside && !isIncluded && !hasMain(other) {
			absolute, _ := filepath.Abs(other) // it has just been read
			linked = append(linked, absolute)
		}
	}
	return linked
}

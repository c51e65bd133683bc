package lang

import (
	"path/filepath"
	"regexp"
	"strings"
)

// Files beside a source are taken along only if it cannot do without them. The folder
// may hold a whole class, or a queue.py that is no module.

const maxCompanions = 100

// readBeside returns "" for a file that is not there.
func (j *job) readBeside(name string) string {
	raw, err := ReadSource(filepath.Join(j.dir, name))
	if err != nil || j.Strict || name == j.stem+j.ext {
		return ""
	}
	text, _ := clean(raw)
	return j.withConstants(text + "\n")
}

// addCompanion adds a file to those of a source. Only the first gets a note.
func (j *job) addCompanion(files map[string]string, name, text string) {
	if hasOnlyTheSource := len(files) == 1; hasOnlyTheSource {
		j.noteCompanion(name)
	}
	files[name] = text
}

var pythonImport = regexp.MustCompile(`(?m)^\s*(?:from\s+(\w+)\s+import\b|import\s+([\w ,]+))`)

// addModules adds the modules that a Python text imports from beside the source.
func (j *job) addModules(files map[string]string, text string) {
	for _, match := range pythonImport.FindAllStringSubmatch(text, -1) {
		modules := match[1] + match[2] // one of the two is empty
		for imported := range strings.SplitSeq(modules, ",") {
			module, _, _ := strings.Cut(strings.TrimSpace(imported), " ")
			name := module + ".py"
			source := j.readBeside(name)
			if source == "" || files[name] != "" || len(files) > maxCompanions || j.hasModule(module) {
				continue
			}
			j.addCompanion(files, name, source)
			j.addModules(files, source)
		}
	}
}

// hasModule reports whether the interpreter has a module of its own by a name.
func (j *job) hasModule(name string) bool {
	_, err := ask(j.tool, "-I", "-c", "import importlib.util, sys; assert importlib.util.find_spec(sys.argv[1])", name)
	return err == nil
}

var javaSymbol = regexp.MustCompile(`symbol: +(?:class|variable) (\w+)|package (\w+) does not exist`)

// addClasses adds the files of the classes that javac missed, and reports whether there were any.
func (j *job) addClasses(files map[string]string, complaint string) (added bool) {
	for _, match := range javaSymbol.FindAllStringSubmatch(complaint, -1) {
		name := match[1] + match[2] + ".java" // one of the two is empty
		if source := j.readBeside(name); source != "" && files[name] == "" && len(files) <= maxCompanions {
			j.addCompanion(files, name, source)
			added = true
		}
	}
	return added
}

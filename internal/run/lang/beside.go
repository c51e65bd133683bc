package lang

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A companion is a file beside the source that is built with it. A file becomes one only if the source
// cannot do without it, since the folder may hold other students' work, or a queue.py that is no module.

const maxCompanions = 100

// readBeside returns the cleaned text of a file beside the source, or "" if there is none to use.
func (j *job) readBeside(name string) string {
	raw, err := ReadSource(filepath.Join(j.dir, name))
	if err != nil || j.Strict || name == j.stem+j.ext || j.hasExtraFile(name) {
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

func (j *job) noteCompanion(name string) {
	j.notes = append(j.notes, i18n.M("The source uses %s, which lies beside it. A judge takes one file.", name))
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
	_, err := outputOf(j.tool, "-I", "-c", "import importlib.util, sys; assert importlib.util.find_spec(sys.argv[1])", name)
	return err == nil
}

var javaSymbol = regexp.MustCompile(`symbol: +(?:class|variable) (\w+)|package (\w+) does not exist`)

// addClasses adds the files of the classes that javac could not find, and reports whether there were any.
func (j *job) addClasses(files map[string]string, output string) (added bool) {
	for _, match := range javaSymbol.FindAllStringSubmatch(output, -1) {
		name := match[1] + match[2] + ".java" // one of the two is empty
		if source := j.readBeside(name); source != "" && files[name] == "" && len(files) <= maxCompanions {
			j.addCompanion(files, name, source)
			j.classes = append(slices.Clip(j.classes), name)
			added = true
		}
	}
	return added
}

package lang

import (
	_ "embed"
	"regexp"
	"runtime"
	"slices"

	"github.com/refute/refute/internal/i18n"
)

//go:embed assets/forkserver.py
var pythonForkServer string

// script checks a script's syntax, as a judge does. The script runs from the
// scratch folder, where the files that it expects beside it can be put.
func (j *job) script(name string, check ...string) (*Program, error) {
	files := map[string]string{name: j.source}
	start := append([]string{j.tool}, j.flags...)
	var err error
	if !j.Temporary { // which gets no verdict, and may as well fail when it is run
		_, err = j.compile(step{argv: slices.Concat(start, check, []string{name}), files: files})
	}
	return &Program{Argv: slices.Concat(start, []string{name}), Scripts: files}, err
}

var asksForPython2 = regexp.MustCompile(`\A#!.*python2`)

func buildPython(j *job) (*Program, error) {
	p, err := j.script("main.py", "-m", "py_compile")
	j.addModules(p.Scripts, j.source)
	if asksForPython2.MatchString(j.source) {
		j.notes = append(j.notes, i18n.M("The first line asks for Python 2, but the source was run as Python 3, "+
			"where division and input work differently."))
	}
	p.Server = slices.Concat([]string{j.tool}, j.flags, []string{"-c", pythonForkServer})
	p.Env = []string{"PYTHONHASHSEED=0"} // so that the order of a set is the same in every run
	p.HasShortStack = runtime.GOOS == "windows"
	return p, err
}

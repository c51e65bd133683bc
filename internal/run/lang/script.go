package lang

import (
	_ "embed"
	"runtime"
	"slices"
)

//go:embed assets/forkserver.py
var pythonForkServer string

// script checks a script's syntax, as a judge does. The script runs from the
// scratch folder, where the files that it expects beside it can be put.
func (j *job) script(name string, check ...string) (*Program, error) {
	files := map[string]string{name: j.source}
	start := append([]string{j.tool}, j.flags...)
	_, err := j.compile(step{argv: slices.Concat(start, check, []string{name}), files: files})
	return &Program{Argv: slices.Concat(start, []string{name}), Scripts: files}, err
}

func buildPython(j *job) (*Program, error) {
	p, err := j.script("main.py", "-m", "py_compile")
	j.addModules(p.Scripts, j.source)
	p.Server = slices.Concat([]string{j.tool}, j.flags, []string{"-c", pythonForkServer})
	p.Env = []string{"PYTHONHASHSEED=0"} // so that the order of a set is the same in every run
	p.HasShortStack = runtime.GOOS == "windows"
	return p, err
}

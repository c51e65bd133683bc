package lang

import (
	"maps"
	"slices"
	"strings"
)

// ExtraFiles are the texts of files that belong to a program besides its source, by their paths
// from its folder, with slashes. They are there when it is built and when it runs. Unlike
// companions, they are what a problem's folder prescribes, so a strict build has them too.
type ExtraFiles map[string]string

// extraFiles returns the program's own, and over them those that its problem includes.
func (j *job) extraFiles() ExtraFiles {
	files := ExtraFiles{}
	if !j.isProbe {
		maps.Copy(files, j.Extra)
		maps.Copy(files, j.Included[j.Language.ID])
	}
	return files
}

func (j *job) hasExtraFile(name string) bool {
	_, has := j.extraFiles()[name]
	return has
}

// mustBeListed reports whether the compiler needs an extra file on its command line. The other
// languages find a module when the source imports it.
func (l *Language) mustBeListed(name string) bool {
	switch l.ID {
	case "c", "cpp", "java", "kotlin", "csharp":
		return l.Reads(name)
	case "go":
		return l.Reads(name) && !strings.Contains(name, "/")
	}
	return false
}

// withExtraFiles adds the extra files to the step that compiles the source.
func (j *job) withExtraFiles(s step) step {
	isSource := func(word string) bool {
		_, isFile := s.files[word]
		return isFile && j.Language.Reads(word)
	}
	afterSource := slices.IndexFunc(s.argv, isSource) + 1
	extra := j.extraFiles()
	s.files = maps.Clone(s.files)
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		if _, isTaken := s.files[name]; isTaken {
			continue
		}
		s.files[name] = extra[name]
		if j.Language.mustBeListed(name) {
			s.argv = slices.Concat(s.argv[:afterSource], []string{"./" + name}, s.argv[afterSource:])
		}
	}
	return s
}

// addExtraScripts has the extra files put in the folder that the program runs in.
func (j *job) addExtraScripts(p *Program) {
	scripts := j.extraFiles()
	maps.DeleteFunc(scripts, func(name, _ string) bool { return j.Language.mustBeListed(name) })
	maps.Copy(scripts, p.Scripts)
	p.Scripts = scripts
	for name := range scripts {
		if isInAFolder := strings.Contains(name, "/"); isInAFolder {
			p.Server, p.HasLinkedServer = nil, false // folders are removed between warm runs
		}
	}
}

// FlagsWith returns the language's usual flags, followed by more.
func (l *Language) FlagsWith(more string) string { return l.flags + " " + more }

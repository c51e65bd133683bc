package folder

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/run/lang"
)

// Solutions are the right and wrong programs in a problem's folder.
type Solutions []Solution

// A Solution is a program as its folder says to build it.
type Solution struct {
	custom.Program
	// Root is the path of its one file, or of the folder of its files.
	Root string
	// IsWrong is set if the folder says that some test should fail it.
	IsWrong bool
	// Err, if not nil, says why it cannot be built.
	Err error
}

const (
	wrongFolders   = "{wrong_answer,time_limit_exceeded,run_time_error,rejected}"
	wrongSolutions = "rejected* {,submissions/}" + wrongFolders + "/*"
)

// At returns the solution whose root or main file is at a path, however that is spelled. Its
// Path is then spelled in the same way.
func (all Solutions) At(path string) (Solution, bool) {
	wanted, err := os.Stat(path)
	isAt := func(other string) bool {
		info, otherErr := os.Stat(other)
		return err == nil && otherErr == nil && os.SameFile(wanted, info)
	}
	for _, s := range all {
		switch {
		case isAt(s.Path):
			s.Path = path
			return s, true
		case isAt(s.Root):
			s.Path = filepath.Join(path, strings.TrimPrefix(s.Path, s.Root))
			return s, true
		}
	}
	return Solution{}, false
}

// addSolutions lists the solutions among some files and folders, and returns those that can be
// run. The others are named only if they are submitted, since one reference is enough.
func (l *loader) addSolutions(names []string, sourceOf func(name string) source) (programs []custom.Program) {
	for _, name := range names {
		program, err := l.programOf(sourceOf(name))
		if errors.Is(err, errNoProgram) {
			continue
		}
		l.markUsed(name)
		solution := Solution{Program: program, Root: l.path(name), IsWrong: matchesAny(wrongSolutions, name), Err: err}
		l.Solutions = append(l.Solutions, solution)
		if err == nil {
			programs = append(programs, program)
		}
	}
	return programs
}

// addReferences adds solutions that are right. It names them if there is still no reference.
func (l *loader) addReferences(names []string, sourceOf func(name string) source) {
	programs := l.addSolutions(names, sourceOf)
	slices.SortStableFunc(programs, func(a, b custom.Program) int { return cmp.Compare(rankOf(a.Language), rankOf(b.Language)) })
	l.Candidates = append(l.Candidates, programs...)
	if l.Candidates == nil {
		l.programs(names, sourceOf, effect{liftedBy: "reference"})
	}
}

// preferredLanguages start quickly, and their old programs still build.
var preferredLanguages = []string{"cpp", "c", "rust", "go", "java", "pypy", "python"}

func rankOf(language *lang.Language) int {
	if i := slices.Index(preferredLanguages, language.ID); i >= 0 {
		return i
	}
	return len(preferredLanguages)
}

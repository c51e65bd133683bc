// Package folder reads a problem's folder: a user's own, one of testcase.ac's, or a
// Kattis package. It finds the files and reads the settings; package custom builds and runs the programs.
//
// Nothing is passed over in silence. The code of a format takes each file and each key that it
// obeys. What is left is looked up in that format's table of rules, and is named to the user unless
// a rule says that it does not matter.
package folder

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A Folder is a problem whose description has not been read yet.
type Folder struct {
	custom.Spec
	// Description is the path of the description, or "" if there is none.
	Description string
	// These hold for every submission, and are as in [lang.Options].
	Included       map[string]lang.ExtraFiles
	AllowsAnyClass bool
	// Solutions are the folder's own, right and wrong.
	Solutions Solutions
}

// A loader fills in a Folder from the files in dir. In its methods, a name is a path from dir with slashes.
type loader struct {
	Folder
	dir, absoluteDir string
	// uses says which files and folders are accounted for, by their names.
	uses map[string]use
	// solution is the name of the program under test, if that lies in the folder itself.
	solution string
	// solutionPath is that of the program under test wherever it lies, or "".
	solutionPath string
	// isAnothers has the names of the files and folders that belong to other solutions beside it.
	isAnothers map[string]bool
	// constants is nil unless the folder is a package that has some.
	constants *strings.Replacer
	// err is the first fault that was found. Reading goes on after it, but its result is not used.
	err error
}

// Read finds the parts of the problem in a folder.
func Read(dir string) (Folder, error) { return ReadFor(dir, "") }

// ReadFor is [Read] for one solution, which may lie in the folder among those of other problems.
func ReadFor(dir, solution string) (Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	l := &loader{dir: dir, absoluteDir: absolute, uses: map[string]use{}, solutionPath: solution}
	l.ID = filepath.Base(absolute)
	isPackage := l.find(packageMarkers...) != nil
	if !isPackage {
		l.setSolution(solution)
	}
	l.readDescription()
	if isPackage {
		l.readPackage()
	} else {
		l.readPlainFolder()
	}
	if l.err != nil {
		return Folder{}, l.err
	}
	return l.Folder, nil
}

func (l *loader) fail(err error) { l.err = cmp.Or(l.err, err) }

func (l *loader) readDescription() {
	paths := l.paths(l.take("*" + describe.Extension))
	if len(paths) > 1 {
		l.fail(i18n.Errorf("%s has several descriptions (%s); give one of those as the problem", l.dir, strings.Join(paths, ", ")))
	}
	if len(paths) == 1 {
		l.Description = paths[0]
	}
}

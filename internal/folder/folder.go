// Package folder reads a problem's folder: a user's own, one of testcase.ac's, or a
// Kattis package. It finds the files and reads the settings; package custom builds and runs the programs.
package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
)

// A layout says where one kind of folder keeps the parts of a problem. Its lists hold glob
// patterns, relative to the folder. What an earlier pattern matches comes first.
type layout struct {
	// markers identify the layout: a folder has it if any of them matches.
	markers []string

	references, generators, validators, checkers []string
	// singleGenerators are programs that take no seed and print one test.
	singleGenerators []string
	// testFolders are searched for tests, in the way that testSearch says.
	testFolders []string
	testSearch  testset.Search
	// readSettings reads the name, the limits and the arguments, after the files have been found.
	readSettings func(*loader) error
}

var kattisLayout = layout{
	markers:      []string{"problem.yaml", "submissions/accepted", "data/secret"},
	references:   []string{"submissions/accepted/*"},
	validators:   []string{"input_validators/*", "input_format_validators/*"},
	checkers:     []string{"output_validator", "output_validators/*"},
	testFolders:  []string{"data/sample", "data/secret"},
	testSearch:   testset.Search{OnlyDotIn: true, Skip: isNotKattisTest},
	readSettings: readKattisSettings,
}

// plainLayout is that of a user's own folder and of testcase.ac's. It is the default, and so has no markers.
var plainLayout = layout{
	references:       []string{"reference*", "correct*"},
	generators:       []string{"generator*"},
	validators:       []string{"validator.*"},
	checkers:         []string{"checker.*"},
	singleGenerators: []string{"singlegen*"},
	testFolders:      []string{"."},
	testSearch:       testset.Search{AmongOtherFiles: true, Skip: isNotPlainTest},
	readSettings:     readMetadata,
}

// A Folder is a problem whose description has not been read yet.
type Folder struct {
	custom.Spec
	// Description is the path of the description, or "" if there is none.
	Description string
	// ProgramAt, if not nil, returns a submission that lies in the folder, as the folder says to build it.
	ProgramAt func(path string) (custom.Program, bool)
}

// A loader fills in a Folder from the files in dir.
type loader struct {
	Folder
	dir    string
	layout layout
}

// Read finds the parts of the problem in a folder.
func Read(dir string) (Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	l := &loader{dir: dir, layout: plainLayout}
	l.ID = filepath.Base(absolute)
	if l.find(kattisLayout.markers...) != nil {
		l.layout = kattisLayout
	}
	if err := l.findDescription(); err != nil {
		return Folder{}, err
	}
	l.findPrograms()
	if err := l.findTests(); err != nil {
		return Folder{}, err
	}
	if err := l.layout.readSettings(l); err != nil {
		return Folder{}, err
	}
	if l.Description == "" && l.Candidates == nil && l.Generators == nil && l.Tests == nil {
		return Folder{}, i18n.Errorf("%s is no problem's folder: "+
			"it has no *.refute, reference*, correct*, generator*, *.in or problem.yaml", dir)
	}
	return l.Folder, nil
}

func (l *loader) findDescription() error {
	paths := l.find("*" + describe.Extension)
	if len(paths) > 1 {
		return i18n.Errorf("%s has several descriptions (%s); give one of those as the problem", l.dir, strings.Join(paths, ", "))
	}
	if len(paths) == 1 {
		l.Description = paths[0]
	}
	return nil
}

// find returns the paths that match the patterns, except those of hidden files. The folder's
// own path is not part of a pattern, so it may hold characters such as [ and *.
func (l *loader) find(patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(l.dir), pattern) // the patterns are well formed
		for _, name := range names {
			if !strings.HasPrefix(filepath.Base(name), ".") {
				paths = append(paths, filepath.Join(l.dir, name))
			}
		}
	}
	return paths
}

func (l *loader) note(m i18n.Message) { l.Notes = append(l.Notes, m) }

func (l *loader) lacksChecker() {
	what := i18n.M("the problem may have several right outputs, and its folder has no checker (give --checker)")
	l.Limitations = append(l.Limitations, engine.Limitation{What: what, Affects: []engine.Verdict{engine.WA}, LiftedBy: "checker"})
}

// notUsed is the note for a part of the folder that refute leaves out.
func notUsed(what i18n.Message) i18n.Message { return i18n.M("Not used: %v", what) }

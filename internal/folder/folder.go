// Package folder reads a problem's folder: one of our own, one of testcase.ac's, or a
// Kattis package. It finds the files and reads the settings; package jury does the rest.
package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/i18n"
)

// A layout says where a kind of folder keeps what. A pattern is matched from the folder,
// and the first of a list goes first.
type layout struct {
	// knownBy are the files by which it is known. The last layout needs none.
	knownBy []string

	references, generators, validators, checkers []string
	// tests are folders that are searched for cases, and makers print one case each.
	tests, makers []string
	// settle reads the limits and the like, once the files are found.
	settle func(*reading) error
}

var layouts = []layout{
	{
		knownBy:    []string{"problem.yaml", "submissions/accepted", "data/secret"},
		references: []string{"submissions/accepted/*"},
		validators: []string{"input_validators/*", "input_format_validators/*"},
		checkers:   []string{"output_validator", "output_validators/*"},
		tests:      []string{"data/sample", "data/secret"},
		settle:     settleKattis,
	},
	{
		references: []string{"reference*", "correct*"},
		generators: []string{"generator*"},
		validators: []string{"validator.*"},
		checkers:   []string{"checker.*"},
		tests:      []string{"."},
		makers:     []string{"singlegen*"},
		settle:     settleMetadata,
	},
}

// A Folder is a problem whose description has not been read yet.
type Folder struct {
	custom.Spec
	// Description is the path of one, or "".
	Description string
}

// A reading is a Folder that is being filled in.
type reading struct {
	Folder
	dir string
}

// Read finds the parts of the problem in a folder.
func Read(dir string) (Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	r := &reading{dir: dir}
	r.ID = filepath.Base(absolute)
	l := layouts[slices.IndexFunc(layouts, r.hasLayout)]
	if err := r.findDescription(); err != nil {
		return Folder{}, err
	}
	r.findPrograms(l)
	if err := r.findTests(l); err != nil {
		return Folder{}, err
	}
	if err := l.settle(r); err != nil {
		return Folder{}, err
	}
	if r.Description == "" && r.Candidates == nil && r.Generators == nil && r.Tests == nil {
		return Folder{}, i18n.Errorf("%s is no problem's folder: "+
			"it has no *.refute, reference*, correct*, generator*, *.in or problem.yaml", dir)
	}
	return r.Folder, nil
}

func (r *reading) hasLayout(l layout) bool { return l.knownBy == nil || r.find(l.knownBy...) != nil }

func (r *reading) findDescription() error {
	paths := r.find("*" + describe.Extension)
	if len(paths) > 1 {
		return i18n.Errorf("%s has several descriptions (%s); give one of those as the problem", r.dir, strings.Join(paths, ", "))
	}
	if len(paths) == 1 {
		r.Description = paths[0]
	}
	return nil
}

// find passes over hidden files. The folder's own name is no pattern.
func (r *reading) find(patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(r.dir), pattern) // the patterns are well formed
		for _, name := range names {
			if !strings.HasPrefix(filepath.Base(name), ".") {
				paths = append(paths, filepath.Join(r.dir, name))
			}
		}
	}
	return paths
}

func (r *reading) note(m i18n.Message) { r.Notes = append(r.Notes, m) }

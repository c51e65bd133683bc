package submission

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// A Class is what a course site exports. It must be closed.
type Class struct {
	// Students has one submission for each entry, whatever that holds.
	Students []Submission
	// Skipped names the files that were taken for no student's: helpers, and those beside a wrapper.
	Skipped []string

	problemID string
	language  *lang.Language
	unpacker
}

// OpenClass takes each entry of some folders or zips for a student.
func OpenClass(roots []string, problemID string, language *lang.Language) (*Class, error) {
	c := &Class{problemID: problemID, language: language, unpacker: newUnpacker()}
	for _, root := range roots {
		if err := c.addRoot(root); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

// An entry is a file, a folder or a zip, which is a student's unless it is a wrapper.
type entry struct {
	// name is what a report calls it, and path is where it can be read.
	name, path string
	// depth is how many zips lie round it.
	depth int
	// sources are all those in it, and err is why there may be more.
	sources []string
	err     error
	// isHelper is set for a file that the programs beside it use.
	isHelper bool
}

func (e entry) isFolderOrZip() bool { return isFolder(e.path) || isZip(e.path) }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *Class) addRoot(root string) error {
	entries, err := c.entriesOf(entry{name: root, path: root})
	if err != nil {
		return err
	}
	// The one folder that a zip often has round everything is left out of the names.
	if isZip(root) && len(entries) == 1 && isFolder(entries[0].path) && c.wrapperAmong(entries) != nil {
		entries[0].name = root
	}
	before := len(c.Students)
	c.add(entries)
	if len(c.Students) == before {
		return i18n.Errorf("%s holds no student", root)
	}
	return nil
}

// add adds a student for each entry, or the students in it if it is a wrapper.
func (c *Class) add(entries []entry) {
	wrapper := c.wrapperAmong(entries)
	for _, e := range entries {
		isStray := wrapper != nil && e.sources == nil && e.err == nil && !e.isFolderOrZip()
		switch {
		case wrapper != nil && e.path == wrapper.path:
			c.add(wrapper.inside)
		case e.isHelper || isStray:
			c.Skipped = append(c.Skipped, e.name)
		default:
			c.addStudent(e)
		}
	}
}

// entriesOf lists a folder or a zip.
func (c *Class) entriesOf(outer entry) (entries []entry, err error) {
	dir, depth := outer.path, outer.depth
	if isZip(dir) {
		depth++
		if dir, err = c.unpack(outer.path, depth); err != nil {
			return nil, err
		}
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, i18n.Errorf("--class takes a folder or a zip: %w", err)
	}
	var names []string
	for _, file := range files {
		if !testset.IsHidden(file.Name()) {
			names = append(names, file.Name())
		}
	}
	for _, name := range names {
		e := entry{path: filepath.Join(dir, name), depth: depth}
		e.name = filepath.Join(outer.name, c.entryAt(e.path).name)
		e.sources, e.err = c.sourcesIn(e.path, depth)
		e.isHelper = e.err == nil && !isFolder(e.path) && isHelperAmong(e.path, dir, names)
		entries = append(entries, e)
	}
	order := collate.New(language.Und, collate.Numeric) // student2 comes before student10
	slices.SortStableFunc(entries, func(a, b entry) int { return order.CompareString(a.name, b.name) })
	return entries, nil
}

// addStudent gives one more row to each source whose name came twice in a zip, since that may
// be another student's.
func (c *Class) addStudent(e entry) {
	var sources, duplicates []string
	for _, source := range e.sources {
		if source != e.path && c.entryAt(source).isDuplicate {
			duplicates = append(duplicates, source)
		} else {
			sources = append(sources, source)
		}
	}
	c.Students = append(c.Students, c.student(e.name, sources, e.err))
	helpers := slices.DeleteFunc(slices.Clone(sources), func(source string) bool {
		return duplicates == nil || !isHelper(source, sources)
	})
	for _, duplicate := range duplicates {
		name := filepath.Join(e.name, c.entryAt(duplicate).name)
		if isHelper(duplicate, e.sources) {
			c.Students = append(c.Students, Submission{Name: name, Err: errDuplicateHelper})
		} else {
			c.Students = append(c.Students, c.student(name, append([]string{duplicate}, helpers...), nil))
		}
	}
}

var errDuplicateHelper = i18n.Errorf("the zip has two files of this name, and this second one is no program, so it was not used")

// maxCandidates is how many of a student's programs are tried.
const maxCandidates = 4

// student returns the likeliest program among some sources, which holds the others to try. If
// a file was unreadable, the student may pass but is not blamed.
func (c *Class) student(name string, sources []string, unreadable error) Submission {
	if sources == nil {
		return Submission{Name: name, Err: cmp.Or(unreadable, errNothingToRun)}
	}
	programs := programsAmong(sources)
	if len(programs) == 0 {
		programs = slices.Clone(sources)
	}
	slices.SortStableFunc(programs, func(a, b string) int { return c.likeliness(b) - c.likeliness(a) })
	var candidates []Submission
	if unreadable != nil {
		candidates = append(candidates, Submission{Name: name, Err: unreadable})
	}
	for _, program := range programs[:min(len(programs), maxCandidates)] {
		s := Submission{Name: name, Path: program, Linked: linkedWith(program, sources), isOneOfSeveral: len(programs) > 1}
		if c.language != nil && c.language.Reads(program) {
			s.Language = c.language
		}
		candidates = append(candidates, s)
	}
	candidates[0].others = candidates[1:]
	return candidates[0]
}

var errNothingToRun = i18n.Errorf("there is no source file to run")

// sourcesIn looks in a file, a folder or a zip. An error may come with what was found elsewhere.
func (c *Class) sourcesIn(root string, depth int) (sources []string, firstErr error) {
	if isFolder(root) {
		root += string(filepath.Separator) // so that the walk follows a link
	}
	_ = filepath.WalkDir(root, func(path string, file fs.DirEntry, err error) error { // errors go to firstErr
		switch {
		case err != nil:
		case path != root && testset.IsHidden(file.Name()) && file.IsDir():
			return fs.SkipDir
		case file.IsDir() || testset.IsHidden(file.Name()):
		case c.entryAt(path).err != nil:
			err = c.entryAt(path).err
		case lang.OfFile(path) != nil:
			if err = c.checkSize(path); err == nil {
				sources = append(sources, path)
			}
		case isZip(path):
			var dir string
			var inner []string
			if dir, err = c.unpack(path, depth+1); err == nil {
				inner, err = c.sourcesIn(dir, depth+1)
			}
			sources = append(sources, inner...)
		}
		firstErr = cmp.Or(firstErr, err)
		return nil //nolint:nilerr // the rest of the student's files still count
	})
	return sources, firstErr
}

func (c *Class) checkSize(source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	return lang.CheckSourceSize(c.entryAt(source).name, uint64(info.Size()))
}

// likeliness says by its name how likely a program is to be the one for the problem.
func (c *Class) likeliness(path string) int {
	const anyName, usualName, problemsName = 0, 1, 2
	switch name := strings.ToLower(c.entryAt(path).name); {
	case strings.Contains(name, strings.ToLower(c.problemID)):
		return problemsName
	case hasUsualName(path):
		return usualName
	}
	return anyName
}

// hasUsualName is true of a name such as main.c or Solution.java.
func hasUsualName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return strings.HasPrefix(name, "main") || strings.HasPrefix(name, "sol")
}

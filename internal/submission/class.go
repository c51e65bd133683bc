package submission

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// A Class is what a course site exports. It must be closed.
type Class struct {
	// Students has one submission for each entry, whatever that holds.
	Students []Submission

	problemID string
	language  *lang.Language
	unpacker
}

// OpenClass takes each entry of some folders or zips for a student.
func OpenClass(roots []string, problemID string, language *lang.Language) (*Class, error) {
	c := &Class{problemID: problemID, language: language}
	for _, root := range roots {
		if err := c.add(root); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

func (c *Class) add(root string) (err error) {
	dir, depth := root, 0 // the depth is how many zips lie round a file
	if isZip(root) {
		depth++
		if dir, err = c.unpack(root, depth); err != nil {
			return err
		}
		dir = unwrapped(dir)
	}
	names, err := entriesOf(dir)
	if err != nil {
		return i18n.Errorf("--class takes a folder or a zip: %w", err)
	}
	before := len(c.Students)
	for _, name := range names {
		if path := filepath.Join(dir, name); !isHelperAmong(path, dir, names) {
			c.Students = append(c.Students, c.student(filepath.Join(root, name), path, depth))
		}
	}
	if len(c.Students) == before {
		return i18n.Errorf("%s holds no student", root)
	}
	return nil
}

func entriesOf(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !testset.IsHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// unwrapped goes into the one folder that a zip often has round everything.
func unwrapped(dir string) string {
	if names, _ := entriesOf(dir); len(names) == 1 {
		if inner, _ := entriesOf(filepath.Join(dir, names[0])); inner != nil {
			return filepath.Join(dir, names[0])
		}
	}
	return dir
}

// maxCandidates is how many of a student's programs are tried.
const maxCandidates = 4

// student returns the likeliest program of an entry, which holds the others to try.
func (c *Class) student(name, path string, depth int) Submission {
	sources, err := c.sourcesIn(path, depth)
	if sources == nil {
		return Submission{Name: name, Err: cmp.Or(err, errNothingToRun)}
	}
	programs := slices.DeleteFunc(slices.Clone(sources), func(source string) bool { return isHelper(source, sources) })
	if len(programs) == 0 {
		programs = sources
	}
	slices.SortStableFunc(programs, func(a, b string) int { return c.likeliness(b) - c.likeliness(a) })
	var candidates []Submission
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
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		root += string(filepath.Separator) // so that the walk follows a link
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // errors go to firstErr
		switch {
		case err != nil:
		case path != root && testset.IsHidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || testset.IsHidden(entry.Name()):
		case lang.OfFile(path) != nil:
			sources = append(sources, path)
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

// likeliness says by its name how likely a program is to be the one for the problem.
func (c *Class) likeliness(path string) int {
	const anyName, usualName, problemsName = 0, 1, 2
	switch name := strings.ToLower(filepath.Base(path)); {
	case strings.Contains(name, strings.ToLower(c.problemID)):
		return problemsName
	case strings.HasPrefix(name, "main") || strings.HasPrefix(name, "sol"):
		return usualName
	}
	return anyName
}

func textOf(path string) []byte {
	text, _ := lang.ReadSource(path) // building reports a file that cannot be read
	return text
}

var mainFunction = regexp.MustCompile(`\b[mM]ain\s*\(`)

func hasMain(path string) bool { return mainFunction.Match(textOf(path)) }

// isHelper is true of a script that another imports, and of other code that has no main.
func isHelper(path string, sources []string) bool {
	if id := lang.OfFile(path).ID; id != "python" && id != "javascript" {
		return !hasMain(path)
	}
	module := regexp.QuoteMeta(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	imports := regexp.MustCompile(`(?m)^\s*(?:from|import)\s+` + module + `\b|require\(["']\./` + module + `\b`)
	return slices.ContainsFunc(sources, func(other string) bool { return other != path && imports.Match(textOf(other)) })
}

// isHelperAmong is for the files that lie among the students. One that has no main may
// be a student's broken program, so it is a helper only if it is a header, a compiled
// class, or a module or a class that another file uses.
func isHelperAmong(path, dir string, names []string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".h", ".hpp", ".class":
		return true
	case ".py":
		return isImportedAmong(path, dir, names)
	case ".java":
		return !hasMain(path) && isClassNamedAmong(path, dir, names)
	}
	return false
}

func isClassNamedAmong(path, dir string, names []string) bool {
	const ext = ".java"
	class := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.TrimSuffix(filepath.Base(path), ext)) + `\b`)
	namesIt := func(other string) bool {
		return other != filepath.Base(path) && strings.HasSuffix(other, ext) && class.Match(textOf(filepath.Join(dir, other)))
	}
	return slices.ContainsFunc(names, namesIt)
}

var readsInputs = regexp.MustCompile(`\binput\b|stdin|open\(0`)

// isImportedAmong keeps a student's queue.py from passing for the module that classmates import.
func isImportedAmong(path, dir string, names []string) bool {
	var scripts []string
	for _, name := range names {
		if strings.HasSuffix(name, ".py") {
			scripts = append(scripts, filepath.Join(dir, name))
		}
	}
	return !readsInputs.Match(textOf(path)) && isHelper(path, scripts)
}

// linkedWith returns the C or C++ files beside a program that have no main and that it
// does not include.
func linkedWith(program string, sources []string) (linked []string) {
	language := lang.OfFile(program)
	if !language.IsCOrCpp() {
		return nil
	}
	text := string(textOf(program))
	for _, other := range sources {
		isBeside := other != program && filepath.Dir(other) == filepath.Dir(program) && lang.OfFile(other) == language
		isIncluded := strings.Contains(text, filepath.Base(other)+`"`)
		if isBeside && !isIncluded && !hasMain(other) {
			absolute, _ := filepath.Abs(other) // it has just been read
			linked = append(linked, absolute)
		}
	}
	return linked
}

package folder

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

func (r *reading) findPrograms(l layout) {
	r.Candidates, _ = r.programs(l.references, noteIfNoneRuns)
	slices.SortStableFunc(r.Candidates, byPreference)
	r.Generators, _ = r.programs(l.generators, noteAlways)
	r.Validators, r.HasUnusedValidator = r.programs(l.validators, noteAlways)
	var checkers []custom.Program
	checkers, r.LacksChecker = r.programs(l.checkers, noteAlways)
	if checkers != nil {
		r.Checker = &checkers[0]
	}
}

// A noting says when the programs that cannot be run get a note.
type noting int

const (
	noteAlways noting = iota
	noteIfNoneRuns
)

// notPrograms are the extensions of what lies beside programs.
var notPrograms = []string{
	"", ".h", ".hpp", ".in", ".out", ".ans", ".txt", ".md", ".yaml", ".refute", ".class", ".exe", ".o", ".pyc",
}

// programs returns those that can be run, and reports whether there were others.
func (r *reading) programs(patterns []string, when noting) (sources []custom.Program, hasOthers bool) {
	var others []i18n.Message
	for _, path := range r.find(patterns...) {
		source, err := sourceOf(path)
		if err == nil {
			sources = append(sources, source)
		} else if !errors.Is(err, errNoProgram) {
			others = append(others, i18n.M("Not used: %v", path+": "+err.Error()))
		}
	}
	if when == noteAlways || sources == nil {
		r.Notes = append(r.Notes, others...)
	}
	return sources, others != nil
}

var (
	errNoProgram = i18n.Errorf("it is no program")
	errLanguage  = i18n.Errorf("refute cannot run that kind of program")
	hasMain      = regexp.MustCompile(`\bmain\s*\(|__main__`)
)

// sourceOf takes a file, or a folder that is one program.
func sourceOf(path string) (custom.Program, error) {
	source := custom.Program{Path: path, IsFound: true}
	entries, err := os.ReadDir(path)
	if isFile := err != nil; isFile {
		switch {
		case lang.OfFile(path) != nil:
			return source, nil
		case slices.Contains(notPrograms, filepath.Ext(path)):
			return source, errNoProgram
		}
		return source, errLanguage
	}

	var files []string
	for _, entry := range entries {
		if lang.OfFile(entry.Name()) != nil {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	isOneFolder := len(entries) == 1 && entries[0].IsDir()
	switch {
	case isOneFolder:
		return sourceOf(filepath.Join(path, entries[0].Name()))
	case len(entries) == 0 || filepath.Base(path) == "__pycache__":
		return source, errNoProgram
	case files == nil:
		return source, errLanguage
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(likenessToMain(b), likenessToMain(a)) })
	source.Path = files[0]
	for _, other := range files[1:] {
		language := lang.OfFile(other)
		isLinkable := language.IsCOrCpp() && language == lang.OfFile(source.Path) // both are C, or both C++
		if isLinkable && likenessToMain(other) == 0 {
			absolute, _ := filepath.Abs(other) // the folder's own path has been made absolute before
			source.Linked = append(source.Linked, absolute)
		}
	}
	return source, nil
}

func likenessToMain(path string) (likeness int) {
	const byText, byName = 1, 2
	name := strings.ToLower(filepath.Base(path))
	if strings.HasPrefix(name, "__main__.") || strings.HasPrefix(name, "main.") {
		likeness += byName
	}
	if text, _ := lang.ReadSource(path); hasMain.Match(text) {
		likeness += byText
	}
	return likeness
}

// byPreference puts a folder's own reference first, and then languages that are quick to
// start and have not changed much.
func byPreference(a, b custom.Program) int {
	rank := func(s custom.Program) int {
		if strings.HasPrefix(filepath.Base(s.Path), "reference") {
			return 0
		}
		i := slices.Index([]string{"cpp", "c", "rust", "go", "java", "python"}, lang.OfFile(s.Path).ID)
		if i < 0 {
			return len(lang.Languages)
		}
		return 1 + i
	}
	return cmp.Compare(rank(a), rank(b))
}

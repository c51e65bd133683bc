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

// findPrograms finds the references, generators, validators and checker.
func (l *loader) findPrograms() {
	references, unusableReferences := l.programs(l.layout.references)
	generators, unusableGenerators := l.programs(l.layout.generators)
	validators, unusableValidators := l.programs(l.layout.validators)
	checkers, unusableCheckers := l.programs(l.layout.checkers)

	slices.SortStableFunc(references, byPreference)
	l.Candidates, l.Generators, l.Validators = references, generators, validators
	if checkers != nil {
		l.Checker = &checkers[0]
	}
	l.HasUnusedValidator = unusableValidators != nil
	if unusableCheckers != nil && checkers == nil {
		l.lacksChecker()
	}

	// One reference is enough, so the others get a note only if none can be run.
	if references != nil {
		unusableReferences = nil
	}
	l.Notes = slices.Concat(l.Notes, unusableReferences, unusableGenerators, unusableValidators, unusableCheckers)
}

// programs returns the matching programs that refute can run, and a note for each that it cannot.
func (l *loader) programs(patterns []string) (programs []custom.Program, unusable []i18n.Message) {
	for _, path := range l.find(patterns...) {
		program, err := programAt(path)
		if err == nil {
			programs = append(programs, program)
		} else if !errors.Is(err, errNoProgram) {
			unusable = append(unusable, notUsed(i18n.M("%s: %w", path, err)))
		}
	}
	return programs, unusable
}

var (
	errNoProgram = i18n.Errorf("it is no program")
	errLanguage  = i18n.Errorf("refute cannot run that kind of program")
)

// nonProgramExtensions are those of the headers, data and build products that are kept beside programs.
var nonProgramExtensions = []string{
	"", ".h", ".hpp", ".in", ".out", ".ans", ".txt", ".md", ".yaml", ".refute", ".class", ".exe", ".o", ".pyc",
}

// programAt returns the program in a source file, or in a folder that holds the files of one program.
func programAt(path string) (custom.Program, error) {
	entries, err := os.ReadDir(path)
	switch isFolder := err == nil; {
	case isFolder:
		return programInFolder(path, entries)
	case lang.OfFile(path) != nil:
		return custom.Program{Path: path, IsFound: true}, nil
	case slices.Contains(nonProgramExtensions, strings.ToLower(filepath.Ext(path))):
		return custom.Program{}, errNoProgram
	}
	return custom.Program{}, errLanguage
}

// programInFolder picks the main source file. In C and C++, the files without a main function are linked with it.
func programInFolder(dir string, entries []os.DirEntry) (custom.Program, error) {
	var sources []string
	for _, entry := range entries {
		if lang.OfFile(entry.Name()) != nil {
			sources = append(sources, filepath.Join(dir, entry.Name()))
		}
	}
	wrapsAnotherFolder := len(entries) == 1 && entries[0].IsDir()
	switch {
	case wrapsAnotherFolder:
		return programAt(filepath.Join(dir, entries[0].Name()))
	case len(entries) == 0 || filepath.Base(dir) == "__pycache__":
		return custom.Program{}, errNoProgram
	case sources == nil:
		return custom.Program{}, errLanguage
	}

	slices.SortStableFunc(sources, func(a, b string) int { return cmp.Compare(mainScore(b), mainScore(a)) })
	program := custom.Program{Path: sources[0], IsFound: true}
	for _, other := range sources[1:] {
		language := lang.OfFile(other)
		isLinkable := language.IsCOrCpp() && language == lang.OfFile(program.Path) // both are C, or both C++
		if isLinkable && mainScore(other) == 0 {
			absolute, _ := filepath.Abs(other) // this cannot fail, since it did not in Read
			program.Linked = append(program.Linked, absolute)
		}
	}
	return program, nil
}

var mainFunction = regexp.MustCompile(`\bmain\s*\(|__main__`)

// mainScore is higher the likelier a file is to be where its program starts, and 0 if nothing suggests so.
func mainScore(path string) (score int) {
	const forFunction, forName = 1, 2
	name := strings.ToLower(filepath.Base(path))
	if strings.HasPrefix(name, "__main__.") || strings.HasPrefix(name, "main.") {
		score += forName
	}
	if text, _ := lang.ReadSource(path); mainFunction.Match(text) {
		score += forFunction
	}
	return score
}

// preferredLanguages start quickly, and their old programs still build.
var preferredLanguages = []string{"cpp", "c", "rust", "go", "java", "python"}

// byPreference orders references: those named reference* first, and the rest by their language.
func byPreference(a, b custom.Program) int {
	rank := func(p custom.Program) int {
		if strings.HasPrefix(filepath.Base(p.Path), "reference") {
			return 0
		}
		i := slices.Index(preferredLanguages, lang.OfFile(p.Path).ID)
		if i < 0 {
			return len(lang.Languages)
		}
		return 1 + i
	}
	return cmp.Compare(rank(a), rank(b))
}

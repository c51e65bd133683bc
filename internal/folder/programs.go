package folder

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A source is a file or a folder that may hold one program, with what the settings say of it.
type source struct {
	name string
	// language and flags are nil, and entry is "", unless a setting gives them.
	language *lang.Language
	flags    *string
	// entry is the name or the stem of the file in which the program starts.
	entry string
	// err, if not nil, says why the settings ask for what refute cannot do.
	err error
}

var (
	errNoProgram = i18n.Errorf("it is no program")
	errLanguage  = i18n.Errorf("refute cannot run that kind of program")
	errPython2   = i18n.Errorf("it is in Python 2, which refute cannot run")
)

// These files are kept beside programs, and are none themselves.
const (
	buildProducts = "**/*.{class,exe,o,pyc} **/a.out"
	nonPrograms   = buildProducts + " **/*.{h,hpp,in,out,ans,txt,md,yaml,refute} **/{readme,license,makefile}"
	// scripts say how a package's validator is built and run. The rules of a package name them.
	scripts = "**/{build,run}"
)

var (
	python2Line  = regexp.MustCompile(`\A#!.*(?:python2|pypy2)`)
	mainFunction = regexp.MustCompile(`(?m)^[^/\n]*(?:\b[mM]ain\s*\(|__main__)`) // but not in a comment
)

// programOf returns the program in a source, and accounts for the files that it is made of.
func (l *loader) programOf(s source) (custom.Program, error) {
	files := l.filesIn(s.name)
	entry, err := l.entryAmong(files, s)
	if err != nil {
		return custom.Program{}, err
	}
	p := custom.Program{Path: l.path(entry), IsFound: true, Language: cmp.Or(s.language, lang.OfFile(entry)), Flags: s.flags}
	p.Constants = l.constants
	if len(files) > 1 {
		p.Extra, err = l.otherFilesOf(entry, files, p.Language)
	}
	if err != nil {
		return custom.Program{}, err
	}
	l.markUsed(entry)
	for name := range p.Extra {
		l.markUsed(path.Join(path.Dir(entry), name))
	}
	return p, nil
}

// otherFilesOf reads the rest of a program of several files.
func (l *loader) otherFilesOf(entry string, files []string, language *lang.Language) (lang.ExtraFiles, error) {
	folder := path.Dir(entry)
	extra := l.readExtraFiles(folder, files)
	for _, file := range files {
		name := strings.TrimPrefix(file, folder+"/")
		text, isRead := extra[name]
		isSource := lang.OfFile(file) == lang.OfFile(entry)
		switch {
		case file == entry && language.Reads(".py"): // its modules may import it
		case file == entry, isSource && language.IsCOrCpp() && mainFunction.MatchString(text):
			delete(extra, name)
		case isSource && matches("main.*", name): // package lang gives that name to the entry
			return nil, i18n.Errorf("refute cannot build a program that has a %s and starts in another file", name)
		case !isRead && (isSource || matches("**/*.{h,hpp}", file)):
			_, unreadable := lang.ReadSource(l.path(file))
			return nil, cmp.Or(unreadable, i18n.Errorf("%s is not in or below the folder of %s", l.path(file), path.Base(entry)))
		}
	}
	return extra, nil
}

// entryAmong picks the file in which a program starts.
func (l *loader) entryAmong(files []string, s source) (string, error) {
	isNoSource := func(name string) bool {
		isGivenALanguage := s.language != nil && name == s.name
		return lang.OfFile(name) == nil && !isGivenALanguage
	}
	sources := slices.DeleteFunc(slices.Clone(files), isNoSource)
	switch {
	case s.err != nil:
		return "", s.err
	case len(sources) == 0 && !slices.ContainsFunc(files, l.mayBeAProgram):
		return "", errNoProgram
	case len(sources) == 0:
		return "", errLanguage
	}
	entry := slices.MaxFunc(sources, func(a, b string) int { return cmp.Compare(l.entryScore(a, s), l.entryScore(b, s)) })
	if s.entry != "" && len(sources) > 1 && !isNamedBy(s.entry, entry) {
		return "", i18n.Errorf("no file is its entry point %s", s.entry)
	}
	if s.language == nil && python2Line.Match(l.textOrNothing(entry)) {
		return "", errPython2
	}
	return entry, nil
}

func (l *loader) mayBeAProgram(name string) bool {
	if path.Ext(name) == "" {
		return strings.HasPrefix(string(l.textOrNothing(name)), "#!")
	}
	return !matchesAny(nonPrograms, name)
}

func (l *loader) textOrNothing(name string) []byte {
	text, _ := lang.ReadSource(l.path(name)) // building reports a file that cannot be read
	return text
}

// isNamedBy reports whether an entry point is a file, or its class in Java or Kotlin.
func isNamedBy(entry, name string) bool {
	class := entry[strings.LastIndex(entry, ".")+1:]
	return path.Base(entry) == path.Base(name) || strings.EqualFold(strings.TrimSuffix(class, "Kt"), stem(name))
}

// entryScore is higher the likelier a file is to be where its program starts. Each sign
// outweighs all those before it.
func (l *loader) entryScore(name string, s source) (score int) {
	signs := []bool{
		strings.EqualFold(stem(name), path.Base(s.name)),
		!l.isImported(name),
		mainFunction.Match(l.textOrNothing(name)),
		path.Dir(name) == s.name,
		matches("main", stem(name)),
		stem(name) == "__main__",
		s.entry != "" && isNamedBy(s.entry, name),
	}
	for i, isThere := range signs {
		if isThere {
			score += 1 << i
		}
	}
	return score
}

// isImported reports whether a file is a module of another beside it.
func (l *loader) isImported(name string) bool {
	imports := regexp.MustCompile(`(?:from|import|require\()\s*["'./]*` + regexp.QuoteMeta(strings.ToValidUTF8(stem(name), "")) + `\b`)
	return stem(name) == "__init__" || slices.ContainsFunc(l.list(path.Dir(name)), func(other string) bool {
		return other != name && lang.OfFile(other) != nil && imports.Match(l.textOrNothing(other))
	})
}

// readExtraFiles reads those of some files that lie in a folder, with the constants filled in.
// It leaves out what is too large for a source, and the files that a build makes.
func (l *loader) readExtraFiles(folder string, files []string) lang.ExtraFiles {
	extra := lang.ExtraFiles{}
	for _, file := range files {
		name, isInFolder := strings.CutPrefix(file, folder+"/")
		text, err := lang.ReadSource(l.path(file))
		if isInFolder && err == nil && !matchesAny(buildProducts+" "+scripts, name) {
			extra[name] = l.withConstants(string(text))
		}
	}
	return extra
}

func (l *loader) withConstants(text string) string {
	if l.constants == nil {
		return text
	}
	return l.constants.Replace(text)
}

// programs returns the programs that refute can run among some files and folders. It names
// each of the others with the given effect.
func (l *loader) programs(names []string, sourceOf func(name string) source, unusable effect) (programs []custom.Program, areAllUsed bool) {
	areAllUsed = true
	for _, name := range names {
		program, err := l.programOf(sourceOf(name))
		if err == nil {
			programs = append(programs, program)
		} else if !errors.Is(err, errNoProgram) {
			unusable.why, areAllUsed = i18n.MessageOf(err), false
			l.leaveOutFiles([]string{name}, unusable)
		}
	}
	return programs, areAllUsed
}

func (l *loader) setValidators(names []string, sourceOf func(name string) source) {
	validators, areAllUsed := l.programs(names, sourceOf, effect{liftedBy: "validator"})
	l.Validators, l.HasUnusedValidator = validators, !areAllUsed
}

// unusableChecker is the effect of a checker that cannot be run. Equal tokens still pass.
var unusableChecker = effect{affects: wrongAnswers, liftedBy: "checker"}

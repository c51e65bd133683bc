package lang

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Source is the text of a program.
type Source struct {
	// Name is the path that messages use. Headers, modules and classes are looked for beside it.
	// No file need be there.
	Name string
	Text string
}

// Options say how to build.
type Options struct {
	Language *Language // nil goes by the extension
	Compiler string    // in place of the one on PATH
	Flags    *string   // in place of the language's usual flags
	Strict   bool      // forgive nothing that a judge would reject
	Sanitize bool      // with AddressSanitizer and UBSan, for C and C++
	MemoryMB int       // the problem's limit
	// IsJudgeProgram is for a problem's own programs, such as a reference or a checker. They may
	// include testlib.h, and be in any standard of C++.
	IsJudgeProgram bool
	// Unoptimized is for a program that takes longer to build than to run.
	Unoptimized bool
	// Linked are the paths of further C or C++ sources of the program.
	Linked []string
	// Extra are the other files of a program of several. Included are those that its problem adds
	// to every submission, by the id of the language.
	Extra    ExtraFiles
	Included map[string]ExtraFiles
	// AllowsAnyClass is set if the judge does not need the main class of a Java program to be Main.
	AllowsAnyClass bool
	// Constants, if not nil, changes the text of the source and of its headers.
	Constants *strings.Replacer

	// Temporary keeps the build out of the cache; [Program.Discard] removes it. The compiler runs just
	// once, with no retry and no check of the toolchain, so a [CompileError] is no ground for a verdict.
	Temporary bool
	// Original, if not nil, is the build of a similar text with the same Language, Compiler and Flags.
	// This build starts from what that one found out by retrying, such as its standard of C++.
	Original *Program
}

// A CompileError says that the source is at fault, and not the compiler or the machine.
type CompileError struct {
	Message i18n.Message
	// Hint, if not nil, names a likely cause.
	Hint *i18n.Message
	// Library, if not "", is one that the source needs and this machine lacks.
	Library string
}

func (e *CompileError) Error() string { return e.Message.String() }

// Translatable implements [i18n.Translatable].
func (e *CompileError) Translatable() i18n.Message { return e.Message }

// A recipe is the part of a build that may take several runs of the compiler to find.
type recipe struct {
	flags   []string
	classes []string // names of the Java files beside the source that it needs
}

// A job is one build in progress.
type job struct {
	Options
	recipe
	ctx   context.Context
	cache *Cache
	tool  string // the path of the compiler or interpreter

	source    string // the text to compile
	path      string // as in [Source.Name]
	dir       string // the absolute path of its folder
	stem, ext string // the parts of its base name
	// flagFiles describes the files that the flags name, for the key in the cache.
	flagFiles []string
	// isProbe is set for a build that only checks the toolchain. Its output is not kept.
	isProbe bool
	// chooser, if not "", is the source that picks a copy in a bundle of C or C++.
	chooser string
	// precompiled are the flags by which a bundle uses a precompiled header, if it does.
	precompiled []string
	// needsAllHeaders is set once a bundle has turned out not to build with a light header.
	needsAllHeaders bool

	notes        []i18n.Message
	temporaryDir string // holds the output of a temporary build
}

// BuildFile builds the text of a file, which it never changes.
func (c *Cache) BuildFile(ctx context.Context, path string, o Options) (*Program, error) {
	text, err := ReadSource(path)
	if err != nil {
		return nil, err
	}
	return c.Build(ctx, Source{Name: path, Text: string(text)}, o)
}

// Build compiles a source, or finds its build in the cache.
func (c *Cache) Build(ctx context.Context, source Source, o Options) (*Program, error) {
	j := &job{Options: o, ctx: ctx, cache: c, source: source.Text, path: source.Name}
	if err := j.setUp(); err != nil {
		return nil, err
	}
	var files []FileUse
	if !o.Strict {
		j.source, j.notes = clean([]byte(j.source))
		j.source, files = findFiles(j.source)
	}
	j.source = j.withConstants(j.source)

	p, err := j.build()
	if failure, ok := errors.AsType[*stepError](err); ok {
		library := MissingLibrary(failure.output, j.source)
		return nil, &CompileError{Message: failure.message(j.path), Hint: j.hintFor(failure.output), Library: library}
	} else if err != nil {
		_ = os.RemoveAll(j.temporaryDir) // what is left goes when the cache is closed
		return nil, err
	}
	j.addExtraScripts(p)
	p.Language, p.Name, p.Source = j.Language, j.path, j.source
	p.Files, p.Notes = files, j.notes
	p.recipe, p.temporaryDir = j.recipe, j.temporaryDir
	return p, nil
}

// setUp chooses the language, the tool and the flags.
func (j *job) setUp() (err error) {
	if j.Language == nil {
		j.Language = OfFile(j.path)
	}
	if j.Language == nil && strings.EqualFold(filepath.Ext(j.path), ".py2") {
		return i18n.Errorf("%s is in Python 2, and refute runs Python 3 (give --lang python to try that, or run it with -- python2 FILE)",
			j.path)
	}
	if j.Language == nil {
		return i18n.Errorf("%s: the extension names no language (give --lang: %s; or run a program with -- COMMAND)",
			j.path, strings.Join(IDs(), ", "))
	}
	ext := filepath.Ext(j.path)
	j.stem, j.ext = strings.TrimSuffix(filepath.Base(j.path), ext), strings.ToLower(ext)
	if j.dir, err = filepath.Abs(filepath.Dir(j.path)); err != nil {
		return err
	}
	if j.tool, err = j.Language.Tool(j.Compiler); err != nil {
		return err
	}
	j.flags = strings.Fields(j.Language.flags)
	if j.Flags != nil {
		err = j.setFlags(*j.Flags)
	}
	if j.Original != nil {
		j.recipe = j.Original.recipe
	}
	return err
}

// build blames the source for a failure only if the same tool and flags can build an empty program.
// That check never uses the cache, since the toolchain may have broken since. Many systems lack static
// libraries, so if the check fails, it also tries without those.
func (j *job) build() (*Program, error) {
	p, err := j.Language.build(j)
	if !isStepError(err) || j.Temporary {
		return p, err
	}
	probe := *j
	probe.source, probe.Linked, probe.classes, probe.isProbe = j.Language.empty, nil, nil, true
	_, probeErr := j.Language.build(&probe)
	switch {
	case probeErr == nil:
		return nil, err
	case !isStepError(probeErr):
		return nil, probeErr
	case slices.Contains(j.flags, "-static"):
		j.flags = without(j.flags, "-static")
		return j.build()
	}
	// The error is not wrapped, or it would be taken for the source's.
	return nil, i18n.Errorf("%s cannot build even an empty program with the flags %q:\n%v",
		j.tool, j.flags, i18n.MessageOf(probeErr))
}

// mayRetry reports whether a source that does not build may be tried in another version of its language.
func (j *job) mayRetry() bool { return j.Flags == nil && !j.Strict && !j.Temporary && !j.isProbe }

func without(flags []string, flag string) []string {
	return slices.DeleteFunc(slices.Clone(flags), func(f string) bool { return f == flag })
}

func (o Options) withConstants(text string) string {
	if o.Constants == nil {
		return text
	}
	return o.Constants.Replace(text)
}

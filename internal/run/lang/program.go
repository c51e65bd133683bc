package lang

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Program is ready to be run from a scratch folder.
type Program struct {
	Language *Language
	// Name is the path of its source, or "" for a command.
	Name     string
	Argv     []string
	Env      []string
	Writable []string // folders besides the scratch folder
	// Host, if not nil, starts a process that runs the program many times over. It
	// takes the most bytes that a run may print as a last argument.
	Host []string
	// IsOwnHost is set if the host is linked into the program. It then takes no argument,
	// nor passes any to a run, and serves only with [HostVariable] in its environment.
	IsOwnHost bool
	// Scripts are files, and Links are symbolic links, that the folder must hold.
	Scripts, Links map[string]string
	Files          []FileUse
	Notes          []i18n.Message
	// UsersDir is the folder that the Links lead to, if they all do.
	UsersDir string
	// HasShortStack is set if it cannot be given the stack that a judge gives it.
	HasShortStack bool
	// Source is its text, if it was built from one.
	Source string
}

// HostVariable is in the environment of a host.
const HostVariable = "REFUTE_HOST=1"

// Options say how to build.
type Options struct {
	Language *Language // nil goes by the extension
	Compiler string    // in place of the one on PATH
	Flags    *string   // in place of the table's
	Strict   bool      // forgive nothing that a judge would reject
	Sanitize bool      // with AddressSanitizer and UBSan, for C and C++
	MemoryMB int       // the problem's limit
	// IsJudgeProgram is for a reference, a checker and their like. They may include testlib.h, and
	// be in any standard of C++.
	IsJudgeProgram bool
	// Unoptimized is for a program that takes longer to build than to run.
	Unoptimized bool
	// Linked are further C or C++ sources of the program.
	Linked []string
	// Constants, if not nil, changes the text of the source and of its headers.
	Constants *strings.Replacer
}

// A CompileError says that the source is at fault, and not the compiler or the machine.
type CompileError struct {
	Message i18n.Message
	// Hint, if not nil, names a likely cause.
	Hint *i18n.Message
}

func (e *CompileError) Error() string { return e.Message.String() }

// Translatable implements [i18n.Translatable].
func (e *CompileError) Translatable() i18n.Message { return e.Message }

// A job is one build.
type job struct {
	Options
	ctx       context.Context
	cache     *Cache
	tool      string
	flags     []string
	source    string
	path      string // of the source
	dir       string // that the source is in
	stem, ext string // of the file's name
	notes     []i18n.Message
	// named is the state of the files that the flags name.
	named []string
	// isProbe is set for a build that only shows whether one is possible now.
	isProbe bool
}

// BuildFile compiles a source file, or finds it in the cache. It never changes the file.
func (c *Cache) BuildFile(ctx context.Context, path string, o Options) (*Program, error) {
	raw, err := ReadSource(path)
	if err != nil {
		return nil, err
	}
	if o.Language == nil {
		if o.Language = OfFile(path); o.Language == nil {
			return nil, i18n.Errorf("%s: the extension names no language (give --lang: %s; or run a program with -- COMMAND)",
				path, strings.Join(IDs(), ", "))
		}
	}
	j := &job{Options: o, ctx: ctx, cache: c, path: path, source: string(raw), flags: strings.Fields(o.Language.flags)}
	j.stem, j.ext = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), strings.ToLower(filepath.Ext(path))
	if j.dir, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if j.tool, err = o.Language.Tool(o.Compiler); err != nil {
		return nil, err
	}
	if o.Flags != nil {
		err = j.setFlags(*o.Flags)
	}
	if err != nil {
		return nil, err
	}
	var files []FileUse
	if !o.Strict {
		j.source, j.notes = clean(raw)
		j.source, files = findFiles(j.source)
	}
	j.source = j.withConstants(j.source)
	p, err := j.build()
	if failure, ok := errors.AsType[*stepError](err); ok {
		return nil, &CompileError{Message: failure.message(path), Hint: j.hintAt(failure.output)}
	} else if err != nil {
		return nil, err
	}
	p.Language, p.Name, p.Source = o.Language, path, j.source
	p.Files, p.Notes = files, j.notes
	return p, nil
}

// build blames the source only if the same tool and flags can build an empty
// program, and now: the cache says nothing of that. Many systems lack static
// libraries, so it also tries without those.
func (j *job) build() (*Program, error) {
	p, err := j.Language.build(j)
	if !isStepError(err) {
		return p, err
	}
	empty := *j
	empty.source, empty.Linked, empty.isProbe = j.Language.empty, nil, true
	_, emptyErr := j.Language.build(&empty)
	switch {
	case emptyErr == nil:
		return nil, err
	case !isStepError(emptyErr):
		return nil, emptyErr
	case slices.Contains(j.flags, "-static"):
		j.flags = without(j.flags, "-static")
		return j.build()
	}
	return nil, i18n.Errorf("%s cannot build even an empty program with the flags %q:\n%v", j.tool, j.flags, i18n.MessageOf(emptyErr))
}

func without(flags []string, flag string) []string {
	return slices.DeleteFunc(slices.Clone(flags), func(f string) bool { return f == flag })
}

func (o Options) withConstants(text string) string {
	if o.Constants == nil {
		return text
	}
	return o.Constants.Replace(text)
}

func (j *job) noteCompanion(name string) {
	j.notes = append(j.notes, i18n.M("The source uses %s, which lies beside it. A judge takes one file.", name))
}

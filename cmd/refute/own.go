package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// ownFlags give a problem of the user's own, or replace parts of the one in a file or a folder.
type ownFlags struct {
	cmd   *cobra.Command
	names []string // of the flags that the command has

	input, generator, validator, checker string
	references                           []string
	size                                 int
}

// addOwnFlags gives a command some of the flags.
func addOwnFlags(cmd *cobra.Command, names ...string) *ownFlags {
	f := &ownFlags{cmd: cmd, names: names}
	all := pflag.NewFlagSet("", pflag.PanicOnError)
	all.StringVar(&f.input, "input", "", "the description of the input, as `TEXT` or a file")
	all.StringArrayVar(&f.references, "reference", nil, "a `PROGRAM` that is right, however slow; two check each other")
	all.StringVar(&f.generator, "generator", "", "a `PROGRAM` that gets a seed as its argument, and prints a case")
	all.StringVar(&f.validator, "validator", "", "a `PROGRAM` that exits with 0 or 42 if the case on its stdin is legal")
	all.StringVar(&f.checker, "checker", "", "a `PROGRAM` that judges an output, as testlib's do")
	all.IntVar(&f.size, "size", 0, "no size in a generated case goes above `N`")
	for _, name := range names {
		cmd.Flags().AddFlag(all.Lookup(name))
	}
	return f
}

// isOwn reports whether a PROBLEM is a path. The id of a built-in one goes first.
func isOwn(argument string) bool {
	if _, err := games.Lookup(argument); err == nil {
		return false
	}
	_, err := os.Stat(argument)
	return err == nil || strings.HasSuffix(argument, describe.Extension) || strings.ContainsAny(argument, `/\`)
}

// An action is what a command does with a problem and its other arguments.
type action[P any] func(problem P, args []string) error

// onProblem completes a command whose first argument is any PROBLEM, and which takes
// from least to most more.
func (f *ownFlags) onProblem(least, most int, builtIn action[game.Game], own action[custom.Spec]) *cobra.Command {
	return onArguments(f.cmd, least, most, func(argument string, args []string) error {
		if isOwn(argument) {
			spec, err := f.specOf(argument)
			if err != nil {
				return err
			}
			return own(spec, args)
		}
		p, err := games.Lookup(argument)
		if err != nil {
			return err
		}
		for _, name := range f.names {
			isForBoardsToo := name == "size" && f.cmd.Name() == "gen"
			if f.cmd.Flags().Changed(name) && !isForBoardsToo {
				return i18n.Errorf("--%s is for a problem of your own, and %s is built in", name, argument)
			}
		}
		return builtIn(p, args)
	})
}

// specOf returns the problem in a file or a folder, or in the flags alone if the path is "".
func (f *ownFlags) specOf(path string) (spec custom.Spec, err error) {
	found, err := f.problemAt(path)
	if err = cmp.Or(atLeast(f.cmd, "size", f.size, 1), err); err != nil {
		return spec, err
	}
	spec = found.Spec
	switch {
	case f.input != "" && !namesAFile(f.input):
		spec.Inputs, err = describe.Parse("--input", f.input, f.size)
	case f.input != "" || found.Description != "":
		spec.Inputs, err = describe.ParseFile(cmp.Or(f.input, found.Description), f.size)
	case f.size > 0:
		err = i18n.Errorf("--size needs a description: give --input")
	default:
		spec.Inputs = &describe.Inputs{}
	}

	for _, reference := range f.references {
		spec.References = append(spec.References, custom.Program{Path: reference})
	}
	if f.generator != "" {
		spec.Generators = []custom.Program{{Path: f.generator}}
	}
	if f.validator != "" {
		spec.Validators, spec.HasUnusedValidator = []custom.Program{{Path: f.validator}}, false
	}
	if f.checker != "" {
		spec.Checker = &custom.Program{Path: f.checker}
	}
	return spec, err
}

// problemAt names a problem so that no two share their saved cases.
func (f *ownFlags) problemAt(path string) (found folder.Folder, err error) {
	switch {
	case path != "":
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			return folder.Read(path)
		}
		found.ID, found.Description = stem(path), path
		return found, err
	case namesAFile(f.input):
		found.ID = stem(f.input)
	case f.input != "":
		found.ID = hashOf(f.input)
	default:
		found.ID, err = hashOfFile(cmp.Or(f.generator, f.references[0]))
	}
	return found, err
}

// namesAFile tells the path of a description from its text.
func namesAFile(input string) bool {
	if _, err := os.Stat(input); err == nil {
		return true
	}
	return strings.HasSuffix(input, describe.Extension) && !strings.ContainsAny(input, " \n")
}

// stem is a file's name without its extension, if that makes a folder's name.
func stem(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if strings.Trim(name, ". ") == "" {
		return hashOf(path)
	}
	return name
}

func hashOf(text string) string {
	const bytes = 6
	hash := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", hash[:bytes])
}

func hashOfFile(path string) (string, error) {
	text, err := lang.ReadSource(path)
	return hashOf(string(text)), err
}

// arguments returns the flags that were given, for a command line that repeats this one.
func (f *ownFlags) arguments() (args []string) {
	for _, reference := range f.references {
		args = append(args, "--reference", reference)
	}
	for _, name := range f.names {
		if flag := f.cmd.Flag(name); flag.Changed && name != "reference" {
			args = append(args, "--"+name, flag.Value.String())
		}
	}
	return args
}

// withJury builds a problem's programs for a command that runs no submission.
func withJury(cmd *cobra.Command, spec custom.Spec, use func(*custom.Jury) error) error {
	sources := slices.Concat(spec.References, spec.Candidates, spec.Generators, spec.Validators)
	hasPrograms := len(sources) > 0 || spec.Checker != nil || spec.Tests != nil // a test may be a program
	needsTimeToCleanUp.Store(hasPrograms)
	options := custom.Options{Jobs: runtime.GOMAXPROCS(0)}
	if hasPrograms {
		cache, err := lang.OpenCache()
		if err != nil {
			return err
		}
		defer cache.Close()
		options.Cache = cache
	}
	progress := newProgress(styleOf(cmd), 1)
	options.Progress = progress.show
	j, err := custom.Open(cmd.Context(), spec, options)
	progress.finishOne(func() {})
	if err != nil {
		return err
	}
	defer j.Close()
	err = use(j)
	for _, note := range j.Notes() {
		warn(cmd, note)
	}
	return err
}

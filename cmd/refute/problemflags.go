package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// problemFlags give the parts of a user's problem, or replace those in a file or a folder.
type problemFlags struct {
	cmd   *cobra.Command
	names []string // of the flags that the command has
	// use says what the command does with the problem, once its flags are parsed.
	use func() custom.Use
	// repeat, if not nil, decides how often the command runs. It gets the arguments.
	repeat func(args []string, run func() error) error

	input, generator, validator, checker string
	generatorArgs, interactor            string
	references                           []string
	// solution is the path of the only submission, or "".
	solution string
	// cache, if not nil, is shared by several runs, and stays open.
	cache *lang.Cache
	size  int
}

// addProblemFlags gives a command some of the flags.
func addProblemFlags(cmd *cobra.Command, use custom.Use, names ...string) *problemFlags {
	f := &problemFlags{cmd: cmd, names: names, use: func() custom.Use { return use }}
	all := pflag.NewFlagSet("", pflag.PanicOnError)
	all.StringVar(&f.input, "input", "", "the description of the input, as `TEXT` or a file")
	all.StringArrayVar(&f.references, "reference", nil, "a `PROGRAM` that is right, however slow; two check each other")
	all.StringVar(&f.generator, "generator", "", "a `PROGRAM` that gets a seed as its argument, and prints a case")
	all.StringVar(&f.generatorArgs, "generator-args", "", "the generator's own `OPTIONS`, which it gets before the seed")
	all.StringVar(&f.validator, "validator", "", "a `PROGRAM` that exits with 0 or 42 if the case on its stdin is legal")
	all.StringVar(&f.checker, "checker", "", "a `PROGRAM` that judges an output, as testlib's do")
	all.StringVar(&f.interactor, "interactor", "", "a `PROGRAM` that talks to the solution, as testlib's do")
	all.IntVar(&f.size, "size", 0, "no size in a generated case goes above `N`")
	for _, name := range names {
		cmd.Flags().AddFlag(all.Lookup(name))
	}
	return f
}

// allParts names all the flags.
var allParts = []string{"reference", "input", "generator", "generator-args", "validator", "checker", "interactor", "size"}

// anyNumber is no limit on the arguments of a command.
const anyNumber = -1

// onProblem completes a command whose first argument is a PROBLEM, and which takes from
// minArgs to maxArgs more.
func (f *problemFlags) onProblem(minArgs, maxArgs int, run func(p *openedProblem, args []string) error) *cobra.Command {
	f.cmd.ValidArgsFunction = completeProblem
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) <= minArgs:
			return missingArgument(cmd, len(args))
		case args[0] == "":
			return missingArgument(cmd, 0)
		case maxArgs != anyNumber && len(args) > maxArgs+1:
			return usageError(cmd, i18n.Errorf("the argument %q is one too many", args[maxArgs+1]))
		}
		rest := args[1:]
		if takesPaths := maxArgs == anyNumber && cmd.ArgsLenAtDash() < 0; takesPaths {
			rest = expanded(rest)
		}
		return f.withProblem(args[0], rest, run)
	}
	return f.cmd
}

func (f *problemFlags) withProblem(argument string, args []string, run func(*openedProblem, []string) error) error {
	if len(args) == 1 && f.use() == custom.ToJudge {
		f.solution = args[0]
	}
	if f.repeat != nil {
		return f.repeat(slices.Concat([]string{argument}, args), func() error { return f.runOnce(argument, args, run) })
	}
	return f.runOnce(argument, args, run)
}

func (f *problemFlags) runOnce(argument string, args []string, run func(*openedProblem, []string) error) error {
	p, err := f.openProblem(argument)
	if err != nil {
		return err
	}
	defer p.Close()
	return run(p, args)
}

func completeProblem(_ *cobra.Command, args []string, typed string) (ids []string, _ cobra.ShellCompDirective) {
	if mayBeAPath := strings.Trim(typed, "0123456789") != ""; len(args) > 0 || mayBeAPath {
		return nil, cobra.ShellCompDirectiveDefault
	}
	for _, p := range games.All {
		ids = append(ids, p.Facts().ID+"\t"+p.Facts().Name)
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// refuseParts returns an error if a flag would replace a part of a built-in problem.
func (f *problemFlags) refuseParts(id string) error {
	for _, name := range f.names {
		isForBoardsToo := name == "size" && f.cmd.Name() == "gen"
		if f.cmd.Flags().Changed(name) && !isForBoardsToo {
			return errBuiltIn(name, id)
		}
	}
	return nil
}

func errBuiltIn(flag, id string) error {
	return i18n.Errorf("--%s is for a problem of your own, and %s is built in", flag, id)
}

// isStrict reports whether outputs are to be compared as a judge does. To validate, --strict means another thing.
func (f *problemFlags) isStrict() bool {
	isStrict, _ := f.cmd.Flags().GetBool("strict") // not every command has it
	return isStrict && f.use() == custom.ToJudge
}

// partsOf returns the problem in a file or a folder, or in the flags alone if the path is "".
// A zip is unpacked into scratch.
func (f *problemFlags) partsOf(path, scratch string) (found folder.Folder, err error) {
	found, err = f.problemAt(path, scratch)
	if err = cmp.Or(atLeast(f.cmd, "size", f.size, 1), err); err != nil {
		return found, err
	}
	tests, _ := f.cmd.Flags().GetStringArray("tests") // not every command has it
	for _, path := range expanded(tests) {
		if companion := testset.ReadCompanion(path); companion != nil {
			found.TakeLimits(companion)
		}
	}
	spec := &found.Spec
	spec.IsStrict = f.isStrict()
	isLifted := func(l engine.Limitation) bool { return f.cmd.Flags().Changed(l.LiftedBy) }
	spec.Limitations = slices.DeleteFunc(spec.Limitations, isLifted)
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
	err = cmp.Or(err, f.giveArguments(spec.Generators))
	if f.validator != "" {
		spec.Validators, spec.HasUnusedValidator = []custom.Program{{Path: f.validator}}, false
	}
	if f.interactor != "" {
		spec.Interactor = &custom.Program{Path: f.interactor}
	}
	if f.checker != "" {
		spec.Checker = &custom.Program{Path: f.checker}
		for _, g := range spec.Groups {
			g.CheckerArgs = nil // they were meant for the folder's checker
		}
	}
	return found, err
}

func (f *problemFlags) giveArguments(generators []custom.Program) error {
	args, err := lang.SplitWords("--generator-args", f.generatorArgs)
	if args != nil && generators == nil {
		return i18n.Errorf("--generator-args needs a generator: give --generator")
	}
	for i := range generators {
		generators[i].Args = args
	}
	return err
}

// problemAt gives a problem that has no file a hash for its id.
func (f *problemFlags) problemAt(path, scratch string) (found folder.Folder, err error) {
	switch {
	case folder.IsZip(path):
		return folder.ReadZip(path, scratch)
	case path != "":
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			return folder.ReadFor(path, f.solution)
		}
		found.ID, found.Description = stem(path), path
		return found, err
	case namesAFile(f.input):
		found.ID, found.Description = stem(f.input), f.input
	case f.input != "":
		found.ID = hashOf(f.input)
	default:
		found.ID, err = f.hashOfParts()
	}
	return found, err
}

// hashOfParts goes by the first of the problem's programs, or else by the names of its tests.
func (f *problemFlags) hashOfParts() (string, error) {
	if program := cmp.Or(f.generator, cmp.Or(f.references...), f.interactor, f.checker); program != "" {
		return hashOfFile(program)
	}
	return hashOf(f.cmd.Flag("tests").Value.String()), nil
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
func (f *problemFlags) arguments() (args []string) {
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

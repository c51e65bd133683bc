package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/show/export"
	"github.com/refute/refute/internal/term"
)

type exportFlags struct {
	*cobra.Command
	format, out string
	options     engine.Options
	withSaved   bool
}

// ownExports is the default count for a problem that has no suite.
const ownExports = 30

const maxExports = 1_000_000

func exportCommand() *cobra.Command {
	x := &exportFlags{Command: &cobra.Command{
		Use: "export PROBLEM --out DIR", Short: "Write test data for another judge",
		Long: `Write the built-in suite, and --count generated cases, into a new or empty folder,
or into a zip if --out ends in .zip. If it fails, it leaves nothing.
A problem of your own gets its tests, its saved counterexamples, and by default
30 generated cases.

  plain   1.in, 1.out, 2.in, ...
  kattis  a legacy problem package, with statement, validator and solution`,
		Example: `  refute export 12100 --out tests/
  refute export 17837 --format kattis --count 30 --out newgame2/
  refute export sum.refute --reference right.cpp --out tests/`,
		Annotations: map[string]string{cleansUp: "yes"},
	}}
	flags := x.Flags()
	flags.StringVar(&x.format, "format", "plain", "plain or kattis")
	flags.StringVar(&x.out, "out", "", "the folder `DIR` to write, or a .zip")
	flags.IntVar(&x.options.Count, "count", 0, "generated cases to add")
	flags.Uint64Var(&x.options.Seed, "seed", 1, "the seed of the generated cases")
	flags.BoolVar(&x.withSaved, "saved", false, "add the saved counterexamples, as a problem of your own does by default")
	flags.StringVar(&x.options.SaveDir, "save", defaultSaveDir, "the `DIR` that they are saved under")
	complete(x.Command, "format", "plain", "kattis")
	own := addOwnFlags(x.Command, "reference", "input", "generator", "validator", "checker", "size")
	return own.onProblem(0, 0, x.runBuiltIn, x.runOwn)
}

func (x *exportFlags) check() error {
	if x.out == "" {
		return usageError(x.Command, i18n.Errorf("--out is missing"))
	}
	if err := atLeast(x.Command, "count", x.options.Count, 0); err != nil {
		return err
	}
	if x.options.Count > maxExports {
		return i18n.Errorf("--count is %d (allowed: up to %d)", x.options.Count, maxExports)
	}
	return export.CheckTarget(x.out)
}

func (x *exportFlags) runBuiltIn(p game.Game, _ []string) error {
	if err := x.check(); err != nil {
		return err
	}
	return x.write(p.Engine(), p)
}

func (x *exportFlags) runOwn(spec custom.Spec, _ []string) error {
	switch err := x.check(); {
	case err != nil:
		return err
	case x.format == "kattis":
		return needsBuiltIn("--format kattis")
	}
	x.withSaved = x.withSaved || !x.Flags().Changed("saved")
	return withJury(x.Command, spec, func(j *custom.Jury) error {
		hasReference := j.Problem.Reference != nil
		if !x.Flags().Changed("count") && j.CanGenerate() && hasReference {
			x.options.Count = ownExports
		}
		if !hasReference && (x.options.Count > 0 || spec.Tests == nil) {
			return custom.ErrNoReference
		}
		return x.write(j.Problem, nil)
	})
}

// write needs a game for any format but plain.
func (x *exportFlags) write(p *engine.Problem, g game.Game) error {
	session := engine.NewSession(p, engine.NewWorkers(1), x.options)
	session.AddSuite()
	err := store(x.Context(), session, session.LoadTests)
	if err == nil && x.withSaved {
		err = store(x.Context(), session, session.LoadSaved)
	}
	if err != nil {
		return err
	}
	written := 0
	err = export.Whole(x.out, func(dir string) error {
		write, err := startFormat(x.format, g, dir, len(session.Stored)+x.options.Count)
		if err == nil {
			written, err = export.Write(x.Context(), session, write)
		}
		return err
	})
	if err != nil {
		return err
	}
	if name, isValid := export.KattisName(x.out); x.format == "kattis" && !isValid {
		warn(x.Command, i18n.M("Kattis's tools want a name of a-z and 0-9 only, so rename %s.", term.Line(name)))
	}
	return emit(styleOf(x.Command).T("Wrote %d cases to %s.", written, term.Line(x.out)) + "\n")
}

type loader func(context.Context) ([]engine.TestCase, []*engine.FileError, error)

// store adds cases to a session, and names the files that it cannot use.
func store(ctx context.Context, s *engine.Session, load loader) error {
	cases, faulty, err := load(ctx)
	s.Stored = append(s.Stored, cases...)
	for _, f := range faulty {
		complain(i18n.Errorf("not used: %w", f))
	}
	return err
}

func startFormat(name string, p game.Game, dir string, tests int) (export.Format, error) {
	switch name {
	case "plain":
		return export.Plain(dir), nil
	case "kattis":
		return export.Kattis(p, dir, tests)
	}
	return nil, i18n.Errorf("the format is %q (allowed: plain, kattis)", name)
}

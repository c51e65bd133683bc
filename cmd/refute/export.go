package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/cover"
	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/show/export"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/term"
)

type exportFlags struct {
	*cobra.Command
	format, out, saveDir string
	options              engine.Options
	withSaved            bool
	coverage             *coverageFlags
}

const maxExports = 1_000_000

func exportCommand() *cobra.Command {
	x := &exportFlags{Command: &cobra.Command{
		Use: "export PROBLEM --out DIR", Short: "Write test data for another judge",
		Long: `Write the built-in suite, and --count generated cases, into a new or empty folder,
or into a zip if --out ends in .zip. If it fails, it leaves nothing.

A problem of your own gets its tests, its saved counterexamples, and by default
30 more. They are chosen from thousands, to cover all sizes, shapes and answers,
and to fail mutants of the reference and the wrong programs of --kill.

  plain   1.in, 1.out, 2.in, ...
  kattis  a legacy problem package, with statement, validator and solution`,
		Example: `  refute export 12100 --out tests/
  refute export 17837 --format kattis --count 30 --out newgame2/
  refute export sum.refute --reference right.cpp --kill wrong/ --out tests/`,
		Annotations: map[string]string{cleansUp: "yes"},
	}}
	flags := x.Flags()
	flags.StringVar(&x.format, "format", "plain", "plain or kattis")
	flags.StringVar(&x.out, "out", "", "the folder `DIR` to write, or a .zip")
	flags.IntVar(&x.options.Count, "count", 0, "generated cases to add")
	flags.Uint64Var(&x.options.Seed, "seed", 1, "the seed of the generated cases")
	flags.BoolVar(&x.withSaved, "saved", false, "add the saved counterexamples, as a problem of your own does by default")
	flags.StringVar(&x.saveDir, "save", defaultSaveDir, "the `DIR` that they are saved under")
	complete(x.Command, "format", "plain", "kattis")
	x.coverage = addCoverageFlags(x.Command)
	return addProblemFlags(x.Command, custom.ToExport, allParts...).onProblem(0, 0, x.run)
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
	if x.format != "plain" && x.format != "kattis" {
		return i18n.Errorf("the format is %q (allowed: plain, kattis)", x.format)
	}
	return export.CheckTarget(x.out)
}

func (x *exportFlags) run(p *openedProblem, _ []string) error {
	if err := cmp.Or(x.check(), x.coverage.check(p)); err != nil {
		return err
	}
	return p.onceBuilt(func() error {
		startFormat, err := x.chooseFormat(p)
		if err != nil {
			return err
		}
		session, err := x.load(p)
		if err != nil {
			return err
		}
		choice, err := x.choose(p, session)
		if err != nil {
			return err
		}
		return x.write(session, startFormat, choice)
	})
}

// choose makes the best of a user's problem's generated cases stored ones. The session is left to generate any others.
func (x *exportFlags) choose(p *openedProblem, session *engine.Session) (*cover.Choice, error) {
	if p.own == nil {
		return &cover.Choice{}, nil
	}
	defer p.progress.line.Clear(func() {})
	o, err := x.coverage.options(p, session)
	if err != nil {
		return nil, err
	}
	choice, err := cover.Choose(x.Context(), o, session.Count)
	if err == nil {
		session.Count -= len(choice.Tests) - len(session.Stored)
		session.Stored = choice.Tests
	}
	return choice, err
}

// A formatStarter writes what a format has besides its tests, of which there will be so many.
type formatStarter func(dir string, tests int) (export.Format, error)

func (x *exportFlags) chooseFormat(p *openedProblem) (formatStarter, error) {
	switch {
	case x.format == "plain":
		return func(dir string, _ int) (export.Format, error) { return export.Plain(dir), nil }, nil
	case p.own != nil:
		files, err := export.NewPackage(p.own.Parts())
		return files.Start, err
	}
	packager, err := feature[game.Packager](p, "--format kattis")
	return func(dir string, tests int) (export.Format, error) { return export.Kattis(packager, dir, tests) }, err
}

// load returns a session that has the stored cases to export, and the count of generated ones.
func (x *exportFlags) load(p *openedProblem) (*engine.Session, error) {
	canGenerate := p.Engine().Inputs.NewGuide(engine.GuideOptions{Purpose: engine.ForTestSet}) != nil
	if !x.Flags().Changed("count") && canGenerate {
		x.options.Count = p.exportCount
	}
	if !x.Flags().Changed("saved") {
		x.withSaved = p.exportsSaved
	}
	session := p.newParallelSession(x.options)
	tests, err := p.LoadTests(x.Context(), session)
	if err != nil {
		return nil, err
	}
	if needsAnswers := x.options.Count > 0 || tests.Cases == nil; needsAnswers && !p.HasOracle() && p.Interactor() == nil {
		return nil, custom.ErrNoReference
	}
	var saved store.Loaded
	if x.withSaved {
		saved, err = p.savedUnder(x.saveDir).Load(x.Context(), session)
	}
	session.Stored = tests.Cases
	inputs := p.Engine().Inputs
	for _, tc := range saved.Cases {
		if inputs.Validate(x.Context(), tc) == nil && inputs.Caveat(tc).IsZero() {
			session.Stored = append(session.Stored, tc)
		} else {
			warn(i18n.M("%s was left out, since it may not be a legal input.", term.Line(tc.Name)))
		}
	}
	for _, f := range slices.Concat(tests.Faulty, saved.Faulty) {
		complain(i18n.Errorf("not used: %w", f))
	}
	return session, err
}

func (x *exportFlags) write(session *engine.Session, startFormat formatStarter, choice *cover.Choice) error {
	written := 0
	err := export.Whole(x.out, func(dir string) error {
		write, err := startFormat(dir, len(session.Stored)+session.Count)
		if err == nil {
			written, err = export.Write(x.Context(), session, write)
		}
		return err
	})
	if err != nil {
		return err
	}
	if name, isValid := export.KattisName(x.out); x.format == "kattis" && !isValid {
		warn(i18n.M("Kattis's tools want a name of a-z and 0-9 only, so rename %s.", term.Line(name)))
	}
	style := styleOf(x.Command)
	return emit(style.T("Wrote %d cases to %s.", written, term.Line(x.out)) + "\n" + report.ChoiceText(style, choice))
}

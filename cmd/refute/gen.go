package main

import (
	"bufio"
	"cmp"
	"errors"
	"iter"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/show/export"
	"github.com/refute/refute/problem"
)

type genFlags struct {
	*cobra.Command
	parts   *problemFlags
	request game.Request
	count   int
	out     string
}

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "gen PROBLEM", Short: "Generate valid cases",
		Long: `Print valid cases, or write them with their answers under --out. A case depends
only on the flags and its number, so change --seed for new ones.
'refute problems' lists the families. For a problem of your own, the answers come
from --reference.`,
		Example: `  refute gen 12100 --family one-path --count 5 --seed 7
  refute gen 17837 --answer 1000
  refute gen 12094 --size 20 --count 50 --out stress/
  refute gen sum.refute --size 10 --count 5`,
	}
	g, flags := &genFlags{Command: cmd}, cmd.Flags()
	flags.IntVar(&g.count, "count", 1, "how many cases")
	flags.Uint64Var(&g.request.Seed, "seed", 1, "the seed")
	flags.StringVar(&g.request.Family, "family", "", "one stress family (default: a mix)")
	flags.IntVar(&g.request.Answer, "answer", 0, "search for cases with the answer `A`")
	flags.StringVar(&g.out, "out", "", "write NAME.in and NAME.ans into `DIR`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("family", completeFamily))

	g.parts = addProblemFlags(cmd, custom.ToWriteCases, "size", "reference", "validator", "input", "generator", "generator-args")
	g.parts.use = g.use
	flags.Lookup("size").Usage = "the side `N` of the board; for a description, the most that any size may be"
	return g.parts.onProblem(0, 0, g.run)
}

func (g *genFlags) use() custom.Use {
	if g.out == "" {
		return custom.ToPrintCases
	}
	return custom.ToWriteCases
}

func (g *genFlags) run(p *openedProblem, _ []string) error {
	families, err := feature[game.FamilyGenerator](p, i18n.M("--family or --answer"))
	switch given := g.Flags().Changed; {
	case err != nil && (given("family") || given("answer")):
		return err
	case given("answer") && g.request.Answer == 0:
		return i18n.Errorf("no case has the answer 0")
	}
	if err := errors.Join(atLeast(g.Command, "count", g.count, 0), atLeast(g.Command, "size", g.parts.size, 1)); err != nil {
		return err
	}
	return p.onceBuilt(func() error {
		session, guide := p.newSession(engine.Options{Count: g.count}), g.guideOf(p, families)
		switch {
		case g.out == "":
			return printCases(session.Generate(g.Context(), guide, engine.Needless))
		case p.HasOracle():
			return writeCases(session.Generate(g.Context(), guide, engine.Required), g.out)
		}
		return writeCases(session.Generate(g.Context(), guide, engine.Needless), g.out)
	})
}

// guideOf goes by the problem's families, unless those are nil.
func (g *genFlags) guideOf(p *openedProblem, families game.FamilyGenerator) engine.Guide {
	if families != nil {
		g.request.Size = g.parts.size
		return engine.Numbered(func(i int) (problem.Case, error) { return families.Make(g.request, i) })
	}
	// Nothing is kept from case to case, so collecting in the middle of a large one frees little.
	const fewCollections = 1000
	debug.SetGCPercent(fewCollections)
	return p.Engine().Inputs.NewGuide(engine.GuideOptions{Purpose: engine.ForListing, Seed: g.request.Seed})
}

func writeCases(cases iter.Seq2[engine.TestCase, error], dir string) error {
	written := 0
	for tc, err := range cases {
		if err == nil {
			err = export.Generated(dir, written, tc)
		}
		if err != nil {
			return err
		}
		written++
	}
	return nil
}

// printCases flushes now and then, so that a slow search shows its cases as they come.
func printCases(cases iter.Seq2[engine.TestCase, error]) error {
	const flushEvery = 50 * time.Millisecond
	out, flushed := bufio.NewWriter(os.Stdout), time.Now()
	for tc, err := range cases {
		if err == nil {
			_, err = out.WriteString(tc.Case.String())
		}
		if err == nil && time.Since(flushed) > flushEvery {
			err, flushed = out.Flush(), time.Now()
		}
		if err != nil {
			return cmp.Or(out.Flush(), err)
		}
	}
	return out.Flush()
}

func completeFamily(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	for _, p := range games.All {
		if len(args) == 0 || args[0] != p.Facts().ID {
			continue
		}
		for _, f := range p.Families() {
			names = append(names, f.Name+"\t"+f.Purpose)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

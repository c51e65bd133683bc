package main

import (
	"bufio"
	"cmp"
	"errors"
	"iter"
	"os"
	"runtime/debug"
	"strconv"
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
	answer  answerFlag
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
	g, flags := &genFlags{Command: cmd, answer: "0"}, cmd.Flags()
	flags.IntVar(&g.count, "count", 1, "how many cases")
	flags.Uint64Var(&g.request.Seed, "seed", 1, "the seed")
	flags.StringVar(&g.request.Family, "family", "", "one stress family (default: a mix)")
	flags.Var(&g.answer, "answer", "search for cases with the answer `A`")
	flags.StringVar(&g.out, "out", "", "write NAME.in and NAME.ans into `DIR`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("family", completeFamily))

	g.parts = addProblemFlags(cmd, custom.ToWriteCases, "size", "reference", "validator", "input", "generator", "generator-args")
	g.parts.use = g.use
	flags.Lookup("size").Usage = "the side `N` of the board; for a description, the most that any size may be"
	return g.parts.onProblem(0, 0, g.run)
}

func (g *genFlags) use() custom.Use {
	if g.out == "" && !g.Flags().Changed("answer") {
		return custom.ToPrintCases
	}
	return custom.ToWriteCases
}

func (g *genFlags) run(p *openedProblem, _ []string) error {
	families, err := feature[game.FamilyGenerator](p, "--family")
	wantsAnAnswer := g.Flags().Changed("answer")
	switch {
	case err != nil && g.Flags().Changed("family"):
		return err
	case err == nil && wantsAnAnswer:
		if g.request.Answer, err = g.answer.number(); err != nil {
			return err
		}
	}
	if err := errors.Join(atLeast(g.Command, "count", g.count, 0), atLeast(g.Command, "size", g.parts.size, 1)); err != nil {
		return err
	}
	return p.onceBuilt(func() error {
		session, guide := p.newSession(engine.Options{Count: g.count}), g.guideOf(p, families)
		need := engine.Needless
		if g.out != "" && p.HasOracle() {
			need = engine.Required
		}
		cases := session.Generate(g.Context(), guide, need)
		if wantsAnAnswer && families == nil {
			if !p.HasOracle() {
				return custom.ErrNoReference
			}
			session.Seed = g.request.Seed
			cases = session.WithAnswer(g.Context(), string(g.answer))
		}
		if g.out == "" {
			return printCases(cases)
		}
		return writeCases(cases, g.out)
	})
}

// An answerFlag is an integer for a built-in problem, and any text for a user's.
type answerFlag string

func (f *answerFlag) String() string { return string(*f) }
func (*answerFlag) Type() string     { return "int" }

func (f *answerFlag) Set(text string) error {
	*f = answerFlag(text)
	return nil
}

func (f *answerFlag) number() (int, error) {
	number, err := strconv.ParseInt(f.String(), 0, 0)
	switch {
	case err != nil:
		return 0, i18n.Errorf("invalid argument %q for %q flag (allowed: %v)", f.String(), "--answer", i18n.M("an integer"))
	case number == 0:
		return 0, i18n.Errorf("no case has the answer 0")
	}
	return int(number), nil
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

package main

import (
	"context"
	"errors"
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
)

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
	var request game.Request
	flags := cmd.Flags()
	count := flags.Int("count", 1, "how many cases")
	flags.Uint64Var(&request.Seed, "seed", 1, "the seed")
	flags.StringVar(&request.Family, "family", "", "one stress family (default: a mix)")
	own := addOwnFlags(cmd, "size", "reference", "validator", "input", "generator")
	flags.Lookup("size").Usage = "the side `N` of the board; for a description, the most that any size may be"
	flags.IntVar(&request.Answer, "answer", 0, "search for cases with the answer `A`")
	out := flags.String("out", "", "write NAME.in and NAME.ans into `DIR`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("family", completeFamily))
	genOwn := func(spec custom.Spec, _ []string) error {
		if flags.Changed("family") || flags.Changed("answer") {
			return needsBuiltIn("--family or --answer")
		} else if err := atLeast(cmd, "count", *count, 0); err != nil || *count == 0 {
			return err
		}
		spec.Checker = nil
		if *out == "" {
			spec.References, spec.Candidates = nil, nil
		}
		return withJury(cmd, spec, func(j *custom.Jury) error {
			session := engine.NewSession(j.Problem, engine.NewWorkers(1), engine.Options{Seed: request.Seed, Count: *count})
			return generateOwn(cmd.Context(), session, *out)
		})
	}
	genBuiltIn := func(p game.Game, _ []string) error {
		request.Size = own.size
		if err := errors.Join(atLeast(cmd, "count", *count, 0), atLeast(cmd, "size", request.Size, 1)); err != nil {
			return err
		}
		if flags.Changed("answer") && request.Answer == 0 {
			return i18n.Errorf("no case has the answer 0")
		}
		if *out != "" {
			return writeGenerated(p, request, *count, *out)
		}
		f := newCaseFiles(p)
		return f.finish(printGenerated(f, request, *count))
	}
	return own.onProblem(0, 0, genBuiltIn, genOwn)
}

// generateOwn prints the cases if dir is "".
func generateOwn(ctx context.Context, s *engine.Session, dir string) error {
	// Nothing is kept from case to case, so collecting in the middle of one frees little.
	const fewCollections = 1000
	debug.SetGCPercent(fewCollections)
	need := engine.Needless
	if dir != "" && s.Problem.Reference != nil {
		need = engine.Required
	}
	made := 0
	for e, err := range s.Legal(ctx, need) {
		if err == nil && dir == "" {
			err = emit(e.Case.String())
		} else if err == nil {
			err = export.Generated(dir, made, e)
		}
		made++
		if err != nil || made == s.Count {
			return err
		}
	}
	return nil
}

func writeGenerated(p game.Game, request game.Request, count int, dir string) error {
	for i := range count {
		c, err := p.Make(request, i)
		if err != nil {
			return err
		}
		e := engine.TestCase{Case: c, Answer: strconv.Itoa(p.Solve(c)), Trust: engine.Computed}
		if err := export.Generated(dir, i, e); err != nil {
			return err
		}
	}
	return nil
}

// printGenerated flushes now and then, so that a slow search shows its cases as they come.
func printGenerated(f *caseFiles, request game.Request, count int) error {
	const flushEvery = 50 * time.Millisecond
	flushed := time.Now()
	for i := range count {
		c, err := f.problem.Make(request, i)
		if err == nil {
			_, err = f.out.WriteString(c.String())
		}
		if err == nil && time.Since(flushed) > flushEvery {
			err, flushed = f.out.Flush(), time.Now()
		}
		if err != nil {
			return err
		}
	}
	return nil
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

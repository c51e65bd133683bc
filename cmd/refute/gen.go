package main

import (
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/show/export"
)

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "gen ID", Short: "Generate valid cases",
		Long: `Print valid cases, or write them with their answers under --out. A case depends
only on the flags and its number, so change --seed for new ones.
'refute problems' lists the families.`,
		Example: `  refute gen 12100 --family one-path --count 5 --seed 7
  refute gen 17837 --answer 1000
  refute gen 12094 --size 20 --count 50 --out stress/`,
	}
	var request game.Request
	flags := cmd.Flags()
	count := flags.Int("count", 1, "how many cases")
	flags.Uint64Var(&request.Seed, "seed", 1, "the seed")
	flags.StringVar(&request.Family, "family", "", "one stress family (default: a mix)")
	flags.IntVar(&request.Size, "size", 0, "the side `N` of the board")
	flags.IntVar(&request.Answer, "answer", 0, "search for cases with the answer `A`")
	out := flags.String("out", "", "write NAME.in and NAME.ans into `DIR`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("family", completeFamily))
	return onProblem(cmd, 0, 0, func(p game.Problem, _ []string) error {
		if err := errors.Join(atLeast(cmd, "count", *count, 0), atLeast(cmd, "size", request.Size, 1)); err != nil {
			return err
		}
		if flags.Changed("answer") && request.Answer == 0 {
			return errors.New("no case has the answer 0")
		}
		if *out != "" {
			return writeGenerated(p, request, *count, *out)
		}
		f := newCaseFiles(p)
		return f.finish(printGenerated(f, request, *count))
	})
}

func writeGenerated(p game.Problem, request game.Request, count int, dir string) error {
	for i := range count {
		c, err := p.Make(request, i)
		if err != nil {
			return err
		}
		e := engine.Example{Case: c, Answer: strconv.Itoa(p.Solve(c)), Trust: engine.Unconfirmed}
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

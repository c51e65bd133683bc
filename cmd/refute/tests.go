package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/export"
	"github.com/refute/refute/internal/report"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/oracle"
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
	var request oracle.Request
	flags := cmd.Flags()
	count := flags.Int("count", 1, "how many cases")
	flags.Uint64Var(&request.Seed, "seed", 1, "the seed")
	flags.StringVar(&request.Family, "family", "", "one stress family (default: a mix)")
	flags.IntVar(&request.Size, "size", 0, "the side `N` of the board")
	flags.IntVar(&request.Answer, "answer", 0, "search for cases with the answer `A`")
	out := flags.String("out", "", "write NAME.in and NAME.ans into `DIR`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("family", completeFamily))
	return onProblem(cmd, 0, 0, func(p *oracle.Problem, _ []string) error {
		if err := errors.Join(atLeast(cmd, "count", *count, 0), atLeast(cmd, "size", request.Size, 1)); err != nil {
			return err
		}
		if flags.Changed("answer") && request.Answer == 0 {
			return errors.New("no case has the answer 0")
		}
		f := newCaseFiles(p)
		for i, flushed := 0, time.Now(); i < *count; i++ {
			c, err := p.Generate(request, i)
			if err == nil && *out != "" {
				err = export.Generated(*out, i, oracle.Example{Case: c, Answer: p.Solve(c)})
			} else if err == nil {
				_, err = f.out.WriteString(c.String())
			}
			if err == nil && time.Since(flushed) > 50*time.Millisecond {
				err, flushed = f.out.Flush(), time.Now()
			}
			if err != nil {
				return f.finish(err)
			}
		}
		return f.finish(nil)
	})
}

func completeFamily(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	for _, p := range oracle.Problems() {
		for _, f := range p.Families() {
			if len(args) > 0 && args[0] == p.ID {
				names = append(names, f.Name+"\t"+f.Purpose)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "audit ID DIR", Short: "Say which known faults a test set misses",
		Long: `Check a test set: which known faults it lets through, which files are invalid,
and which stored answers (NAME.ans or NAME.out) are wrong. Any of these makes
the exit status 1.`,
		Example: "  refute audit 17837 tests/",
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	return onProblem(cmd, 1, 1, func(p *oracle.Problem, args []string) error {
		audit, err := report.NewAudit(p, args[0])
		if err != nil {
			return err
		}
		text := audit.Text(styleOf(cmd))
		if *asJSON {
			text = audit.JSON()
		}
		if err := emit(text); err != nil || audit.Passed() {
			return err
		}
		return atFault
	})
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export ID --out DIR", Short: "Write test data for another judge",
		Long: `Write the built-in suite, and --count generated cases, into a new or empty folder.

  plain   1.in, 1.out, 2.in, ...
  kattis  a legacy problem package, with statement, validator and solution`,
		Example: "  refute export 12100 --out tests/\n  refute export 17837 --format kattis --count 30 --out newgame2/",
	}
	flags := cmd.Flags()
	format := flags.String("format", "plain", "plain or kattis")
	out := flags.String("out", "", "the folder `DIR` to write")
	count := flags.Int("count", 0, "generated cases to add")
	seed := flags.Uint64("seed", 1, "the seed of the generated cases")
	complete(cmd, "format", export.Formats...)
	return onProblem(cmd, 0, 0, func(p *oracle.Problem, _ []string) error {
		if *out == "" {
			return usageError(cmd, errors.New("--out is missing"))
		}
		if err := atLeast(cmd, "count", *count, 0); err != nil {
			return err
		}
		written, err := export.Write(p, *format, *out, *count, *seed)
		if err != nil {
			return err
		}
		return emit(styleOf(cmd).T("Wrote %d cases to %s.", written, term.Line(*out)) + "\n")
	})
}
